"""Members' tokens for the tools over HTTP. A member has at most one, and only its hash is stored."""

import hashlib
import secrets
from collections.abc import Collection

from sqlalchemy import select

from storage.db.expressions import among
from storage.db.session import Session
from storage.slack.tables import TokenRow

TOKEN_PREFIX = "bylines_"


def make_token(session: Session, user_id: str, now: int) -> str:
    """Returns a new token for the member. It takes the place of their earlier one, and cannot be read again."""
    token = TOKEN_PREFIX + secrets.token_hex(24)
    session.upsert(TokenRow, [{"user_id": user_id, "digest": _digest(token), "made_at": now}])
    return token


def token_holder(session: Session, token: str) -> str | None:
    """Returns the Slack id of the member whose token it is."""
    return session.value(select(TokenRow.user_id).where(TokenRow.digest == _digest(token)))


def token_made_at(session: Session, user_id: str) -> int | None:
    return session.value(select(TokenRow.made_at).where(TokenRow.user_id == user_id))


def revoke_tokens(session: Session, user_ids: Collection[str]) -> None:
    session.delete_where(TokenRow, among(TokenRow.user_id, user_ids))


def read_tokens(session: Session) -> list[TokenRow]:
    rows = session.rows(select(TokenRow.user_id, TokenRow.digest, TokenRow.made_at))
    return [TokenRow(user_id=user_id, digest=digest, made_at=made_at) for user_id, digest, made_at in rows]


def replace_tokens(session: Session, tokens: Collection[TokenRow]) -> None:
    session.delete_where(TokenRow)
    session.add_all(tokens)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()

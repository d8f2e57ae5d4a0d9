"""What the Slack app remembers between requests."""

from sqlalchemy import Index, text
from sqlmodel import Field

from storage.tables.base import NEVER_REUSE_IDS, Table, big

_OPEN = text("decided_at IS NULL")


class AdminRow(Table, table=True):
    """The workspace's admins and owners, as Slack last listed them. It says whom to tell, never who may."""

    __tablename__ = "admins"

    id: str = Field(primary_key=True)


class HandledRow(Table, table=True):
    """An event or a press that must take effect once."""

    __tablename__ = "handled"

    key: str = Field(primary_key=True)
    at: int = big()


class ConversationRow(Table, table=True):
    """Somebody's last question in one place, for follow-ups."""

    __tablename__ = "conversations"

    user_id: str = Field(primary_key=True)
    place: str = Field(primary_key=True)
    question: str
    at: int = big()


class ClaimRow(Table, table=True):
    """A member's word that the commits under an address or a name are theirs."""

    __tablename__ = "claims"
    __table_args__ = (
        Index("ix_claims_open", "user_id", "wanted", unique=True, sqlite_where=_OPEN, postgresql_where=_OPEN),
        NEVER_REUSE_IDS,
    )

    id: int | None = Field(default=None, primary_key=True)
    user_id: str
    name: str
    email: str
    """The claimant's own, in Slack."""
    wanted: str
    made_at: int = big()
    decided_by: str | None
    decided_at: int | None = big()

"""Direct messages about digests that need attention. Each is stored with the change that calls for it."""

import secrets
from dataclasses import dataclass

from storage.database import Transaction


@dataclass(frozen=True, slots=True)
class Notice:
    """See `storage.tables.digests.NoticeRow`."""

    owner: str
    text: str
    for_admin: bool = False


def add_notice(tx: Transaction, notice: Notice, retry_at: float = 0) -> None:
    row = (secrets.token_hex(8), notice.owner, notice.for_admin, notice.text, retry_at)
    tx.insert("notices", "id, owner, for_admin, text, retry_at", [row])


def waiting_notices(tx: Transaction, now: float) -> list[str]:
    return tx.column("SELECT id FROM notices WHERE retry_at <= :now", now=now)


def take_notice(tx: Transaction, notice_id: str) -> Notice | None:
    """None if another process was first."""
    rows = tx.rows("DELETE FROM notices WHERE id = :id RETURNING owner, text, for_admin", id=notice_id)
    return next((Notice(owner, text, bool(for_admin)) for owner, text, for_admin in rows), None)

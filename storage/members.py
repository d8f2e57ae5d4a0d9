"""The copy of the workspace's member list."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from storage.database import Transaction
from storage.markers import DIRECTORY, touch_marker


class Listed(NamedTuple):
    id: str
    email: str
    handle: str
    gone: bool


def replace_members(tx: Transaction, members: Sequence[Listed], admins: Collection[str]) -> None:
    """Slack may stop giving a leaver's address, so the last one known is kept."""
    rows = tx.rows("SELECT id, email, handle, gone FROM members")
    stored = {user: Listed(user, email, handle, bool(gone)) for user, email, handle, gone in rows}
    listed = {one.id: one._replace(email=one.email or stored.get(one.id, one).email) for one in members}
    if listed != stored:
        tx.run("DELETE FROM members WHERE id IN :ids", ids=stored.keys() - listed.keys())
        tx.run_many(
            """INSERT INTO members (id, email, handle, gone) VALUES (:id, :email, :handle, :gone)
            ON CONFLICT (id) DO UPDATE SET email = :email, handle = :handle, gone = :gone""",
            (one._asdict() for one in sorted(listed.values()) if one != stored.get(one.id)),
        )
        touch_marker(tx, DIRECTORY)
    tx.run("DELETE FROM admins")
    tx.run_many("INSERT INTO admins (id) VALUES (:id) ON CONFLICT DO NOTHING", ({"id": id_} for id_ in sorted(admins)))


def read_admins(tx: Transaction) -> list[str]:
    return tx.column("SELECT id FROM admins ORDER BY id")


def member_address(tx: Transaction, user_id: str) -> str | None:
    address: str | None = tx.value("SELECT email FROM members WHERE id = :id", id=user_id)
    return address

"""How contributors are reached in Slack. They are matched to members by address."""

from collections.abc import Collection
from dataclasses import dataclass

from storage.database import Transaction


@dataclass(frozen=True, slots=True)
class Member:
    id: str
    handle: str
    gone: bool


def members_of(tx: Transaction, people: Collection[int] | None = None) -> dict[int, Member]:
    """By person. Somebody with two accounts has left only if both are closed."""
    whose = "i.person_id IS NOT NULL" if people is None else "i.person_id IN :people"
    rows = tx.rows(
        f"""SELECT i.person_id, m.id, m.handle, m.gone FROM identities i JOIN members m ON m.email = i.address
            WHERE {whose} AND m.email <> ''
        UNION SELECT i.person_id, m.id, m.handle, m.gone FROM identities i JOIN appearances a ON a.identity_id = i.id
            JOIN members m ON m.email = a.mapped_email WHERE {whose} AND m.email <> ''
        ORDER BY 4 DESC, 2""",
        people=people,
    )
    return {person: Member(user, handle, bool(gone)) for person, user, handle, gone in rows}

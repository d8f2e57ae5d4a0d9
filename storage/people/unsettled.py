"""Marking the identities whose people must be worked out again."""

from collections.abc import Iterable

from sqlalchemy import insert, select

from storage.db.expressions import among
from storage.db.session import Session, table_of
from storage.people.tables import UnsettledRow


def unsettle(session: Session, identities: Iterable[int | None]) -> dict[int, int]:
    """Marks the identities, and returns them by the id of each new mark."""
    marks = [{"identity_id": identity} for identity in set(identities) if identity]
    if not marks:
        return {}
    adding = insert(table_of(UnsettledRow)).returning(*table_of(UnsettledRow).columns)
    return {row.id: row.identity_id for row in session.run(adding, marks)}


def read_unsettled(session: Session) -> dict[int, int]:
    """Returns the marked identities by the id of each mark."""
    return session.mapping(select(UnsettledRow.id, UnsettledRow.identity_id))


def any_unsettled(session: Session) -> bool:
    return session.value(select(UnsettledRow.id).limit(1)) is not None


def settle(session: Session, marks: Iterable[int]) -> None:
    """Deletes marks by their ids, so that a mark made in the meantime for the same identity stays."""
    session.delete_where(UnsettledRow, among(UnsettledRow.id, marks))

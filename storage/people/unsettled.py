"""Marking the identities whose people no longer match the facts."""

from collections.abc import Iterable

from sqlalchemy import insert, select

from storage.db.expressions import among
from storage.db.session import Session, table_of
from storage.people.tables import UnsettledRow


def unsettle(session: Session, identities: Iterable[int | None]) -> dict[int, int]:
    """Returns each new mark's identity."""
    marks = [{"identity_id": identity} for identity in set(identities) if identity]
    adding = insert(table_of(UnsettledRow)).returning(*table_of(UnsettledRow).columns)
    return {mark: identity for mark, identity in session.run(adding, marks).all()} if marks else {}  # noqa: C416


def read_unsettled(session: Session) -> dict[int, int]:
    """Each mark's identity."""
    return session.mapping(select(UnsettledRow.id, UnsettledRow.identity_id))


def any_unsettled(session: Session) -> bool:
    return session.value(select(UnsettledRow.id).limit(1)) is not None


def settle(session: Session, marks: Iterable[int]) -> None:
    """By id, so that a mark made in the meantime stays."""
    session.delete_where(UnsettledRow, among(UnsettledRow.id, marks))

"""The index from a clue to the identities that have it."""

from collections.abc import Collection, Iterable

from sqlalchemy import func, select

from profiles.people.census import Census
from storage.db.expressions import among
from storage.db.session import Session
from storage.people.tables import ClueRow

StoredClue = tuple[str, int, int]
"""A clue, its bearer and its identity."""


def read_clues(session: Session, identities: Collection[int]) -> set[StoredClue]:
    """Returns the stored clues of those identities."""
    stored = select(ClueRow.clue, ClueRow.bearer, ClueRow.identity_id).where(among(ClueRow.identity_id, identities))
    return {(clue, bearer, identity) for clue, bearer, identity in session.rows(stored)}


def replace_clues(session: Session, identities: Collection[int], clues: Iterable[StoredClue]) -> None:
    """Deletes the clues of those identities, and stores these in their place."""
    session.delete_where(ClueRow, among(ClueRow.identity_id, identities))
    session.bulk_insert(ClueRow, sorted(clues))


def read_census(session: Session, clues: Iterable[str]) -> Census:
    """Counts the different bearers of each of those clues."""
    counts = select(ClueRow.clue, func.count(ClueRow.bearer.distinct())).where(among(ClueRow.clue, clues))
    return Census(session.mapping(counts.group_by(ClueRow.clue)))


def identities_with(session: Session, clues: Iterable[str]) -> set[int]:
    """Returns the identities that have any of those clues."""
    return set(session.column(select(ClueRow.identity_id).where(among(ClueRow.clue, clues))))

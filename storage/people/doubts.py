"""Who signed commits together, and the pairs of people who may be one."""

from collections import Counter
from collections.abc import Collection, Sequence

from sqlalchemy import select, union

from profiles.people.doubts import Cosigning
from profiles.work.tally import Bond
from storage.db.expressions import Condition, among
from storage.db.session import Session
from storage.history.tables import CommitRow, TieRow
from storage.people.tables import DoubtRow

_COAUTHOR = TieRow.bond == Bond.COAUTHOR.value
_OF_COMMIT = TieRow.commit_id == CommitRow.id


def read_cosignings(session: Session, identities: Collection[int]) -> list[Cosigning]:
    """Returns a cosigning for each co-author of each commit that any of those identities authored or co-authored."""
    authored = select(CommitRow.id).where(among(CommitRow.identity_id, identities))
    coauthored = select(TieRow.commit_id).where(among(TieRow.identity_id, identities), _COAUTHOR)
    rows = session.rows(
        select(CommitRow.id, CommitRow.identity_id, TieRow.identity_id, CommitRow.pull_number)
        .join_from(TieRow, CommitRow, _OF_COMMIT)
        .where(TieRow.commit_id.in_(union(authored, coauthored)), _COAUTHOR)
    )
    coauthors_by_commit = Counter(commit for commit, _, _, _ in rows)
    return [
        Cosigning(author, coauthor, squashed_alone=bool(pull) and coauthors_by_commit[commit] == 1)
        for commit, author, coauthor, pull in rows
    ]


def replace_doubts(session: Session, people: Collection[int], pairs: Sequence[tuple[int, int]]) -> None:
    """Deletes the doubts about those people, and stores these pairs in their place."""
    session.delete_where(DoubtRow, _about(people))
    session.bulk_insert(DoubtRow, pairs)


def doubts_about(session: Session, people: Collection[int]) -> list[tuple[int, int]]:
    """Returns the doubted pairs that include any of these people."""
    if not people:
        return []
    rows = session.rows(select(DoubtRow.person_id, DoubtRow.other_id).where(_about(people)))
    return [(one, other) for one, other in rows]


def _about(people: Collection[int]) -> Condition:
    return among(DoubtRow.person_id, people) | among(DoubtRow.other_id, people)

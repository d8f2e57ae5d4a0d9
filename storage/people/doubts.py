"""Who signed commits together, and the pairs of people who may be one."""

import json
from collections import Counter
from collections.abc import Collection, Sequence

from sqlalchemy import select

from profiles.people.doubts import Cosigning
from profiles.work.tally import Bond
from storage.db.markers import PEOPLE_DOUBTS, read_marker, set_marker
from storage.db.session import Session
from storage.history.tables import CommitRow, TieRow

_COSIGNED = (
    select(CommitRow.id, CommitRow.identity_id, TieRow.identity_id, CommitRow.pull_number)
    .join_from(TieRow, CommitRow, CommitRow.id == TieRow.commit_id)
    .where(TieRow.bond == Bond.COAUTHOR.value)
)


def read_cosignings(session: Session) -> list[Cosigning]:
    """One for each co-author of each commit."""
    rows = session.rows(_COSIGNED)
    sizes = Counter(row[0] for row in rows)
    return [Cosigning(author, other, bool(pull) and sizes[commit] == 1) for commit, author, other, pull in rows]


def replace_doubts(session: Session, pairs: Sequence[tuple[int, int]]) -> None:
    set_marker(session, PEOPLE_DOUBTS, json.dumps(pairs, separators=(",", ":")))


def doubts_about(session: Session, people: Collection[int]) -> list[tuple[int, int]]:
    """The pairs that have any of these people."""
    wanted = set(people)
    pairs = json.loads(read_marker(session, PEOPLE_DOUBTS) or "[]") if wanted else []
    return [(one, other) for one, other in pairs if one in wanted or other in wanted]

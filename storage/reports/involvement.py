"""How many of some commits each person wrote, co-authored and reviewed."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import aliased

from profiles.work.tally import Bond
from storage.db.expressions import Condition, among
from storage.forge.tables import PULL_OF_COMMIT, PULL_OF_LINK, PullCommitRow, PullRow, ReviewRow
from storage.history.tables import CommitRow, TieRow
from storage.people.tables import AUTHOR, IdentityRow
from storage.reports.view import View

_Helper = aliased(IdentityRow)
_HELPS_ANOTHER = _Helper.person_id != func.coalesce(IdentityRow.person_id, 0)


class CommitsMade(NamedTuple):
    commits: int = 0
    last_at: int = 0
    """The time of the latest."""


class Help(NamedTuple):
    """What people did for the work of others. Both counts are by person."""

    coauthored: Counter[int]
    reviews: Counter[int]


def count_commits(view: View, commits: Condition) -> dict[int, CommitsMade]:
    """Returns how many of the commits each person wrote."""
    rows = view.session.rows(
        select(IdentityRow.person_id, func.count(), func.max(CommitRow.authored_at))
        .join_from(CommitRow, IdentityRow, AUTHOR)
        .where(commits)
        .group_by(IdentityRow.person_id)
    )
    return {person: CommitsMade(count, min(last, view.now)) for person, count, last in rows if person}


def count_help(view: View, commits: Condition, people: Collection[int]) -> Help:
    """Counts the commits that those people co-authored, and the pull requests with any of them that they reviewed."""
    coauthored = view.session.rows(
        select(_Helper.person_id, CommitRow.id)
        .join_from(CommitRow, TieRow, TieRow.commit_id == CommitRow.id)
        .join(_Helper, _Helper.id == TieRow.identity_id)
        .join(IdentityRow, AUTHOR)
        .where(commits, TieRow.bond == Bond.COAUTHOR.value, among(_Helper.person_id, people), _HELPS_ANOTHER)
        .distinct()
    )
    of_pull = (ReviewRow.repo_id == PullCommitRow.repo_id) & (ReviewRow.number == PullCommitRow.number)
    reviewed = view.session.rows(
        select(_Helper.person_id, ReviewRow.repo_id, ReviewRow.number)
        .join_from(CommitRow, PullCommitRow, PULL_OF_COMMIT)
        .join(ReviewRow, of_pull)
        .join(_Helper, _Helper.id == ReviewRow.identity_id)
        .outerjoin(PullRow, PULL_OF_LINK)
        .outerjoin(IdentityRow, IdentityRow.id == PullRow.identity_id)
        .where(commits, among(_Helper.person_id, people), _HELPS_ANOTHER)
        .distinct()
    )
    return Help(Counter(row.person_id for row in coauthored), Counter(row.person_id for row in reviewed))

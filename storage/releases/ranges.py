"""A range of tags as a condition on commits."""

from typing import Any, NamedTuple

from sqlalchemy import SQLColumnExpression, false, or_

from profiles.errors import BylinesError
from profiles.history.runs import Runs, count_positions, difference, on_branch
from profiles.history.tag_ranges import NOT_TRACED
from profiles.periods import TagPeriod
from storage.db.expressions import Condition, among, during
from storage.db.session import Session
from storage.history.tables import POSITION_BITS
from storage.releases.tags import get_tracing, traced_tags

_MOST_COMPARED = 20
"""The ids of any further runs are listed, since a database limits how many conditions a query may have."""


class CommitRuns(NamedTuple):
    """Some of one repository's commits."""

    repo: int
    runs: Runs

    @property
    def size(self) -> int:
        return count_positions(self.runs)

    def hold(self, commit_id: SQLColumnExpression[Any]) -> Condition:
        """Returns the condition that the id is one of theirs."""
        first_id = self.repo << POSITION_BITS
        ids = [range(first_id + start, first_id + stop) for start, stop in self.runs]
        ids.sort(key=len, reverse=True)
        conditions = [during(commit_id, (run.start, run.stop)) for run in ids[:_MOST_COMPARED]]
        listed: list[int] = []
        for run in ids[_MOST_COMPARED:]:
            listed.extend(run)
        if listed:
            conditions.append(among(commit_id, listed))
        return or_(false(), *conditions)


def commits_between(session: Session, period: TagPeriod) -> CommitRuns:
    """Returns the stored commits of the range."""
    names = [name for name in (period.after_tag, period.up_to_tag) if name]
    tags = {tag.name: tag for tag in traced_tags(session, period.repo, names)}
    if tags.keys() != set(names):
        raise BylinesError("A tag in that question is gone. Please ask the question again.")
    tracing = get_tracing(session, period.repo)
    if period.up_to_tag:
        reached = tags[period.up_to_tag].reach
    else:
        commits_on_branch = tracing.positions if tracing else 0
        reached = ((0, commits_on_branch),)
    earlier = tags[period.after_tag].reach if period.after_tag else ()
    if reached is None or earlier is None:
        raise BylinesError(NOT_TRACED)
    return CommitRuns(period.repo, on_branch(difference(reached, earlier)))

"""What a report looks at: a snapshot, some repositories and a period."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta, tzinfo
from functools import cached_property

from sqlalchemy import (
    SQLColumnExpression,
)

from profiles.people.redaction import redactor
from profiles.periods import Period, midnight, month_at, month_period, shift_month
from profiles.work.tally import Tally
from storage.db.expressions import Condition, among, during, unindexed
from storage.db.session import Session
from storage.history.parts import counted_parts, list_parts
from storage.history.tables import CommitRow, Repo
from storage.people.people import opted_out_names

_END_OF_TIME = 1 << 37


@dataclass(frozen=True, slots=True)
class Cell:
    part: int
    person: int
    month: str
    tally: Tally


@dataclass(frozen=True)
class View:
    session: Session
    repos: Mapping[int, Repo]
    parts: Mapping[int, int]
    """The repository of each part that counts. Filtering by these is what keeps other repositories out."""
    zone: tzinfo
    period: Period | None
    today: date
    redact: Callable[[str], str]
    """For every commit subject and title that is shown."""
    all_parts: Sequence[tuple[int, int, str]]
    counted_ends: dict[int | None, list[Cell]] = field(default_factory=dict, init=False)

    @cached_property
    def bounds(self) -> tuple[int, int]:
        return self.period.bounds(self.zone) if self.period else (0, _END_OF_TIME)

    @property
    def now(self) -> int:
        """The end of today."""
        return midnight(self.today + timedelta(days=1), self.zone)

    @property
    def months(self) -> tuple[str, str]:
        """The first and the last that the period touches."""
        start, end = self.bounds
        return month_at(start, self.zone), month_at(end - 1, self.zone)

    @cached_property
    def commits(self) -> Condition:
        """Holds for the commits that were written in the period and count in these repositories."""
        return among(CommitRow.part_id, self.parts) & during(CommitRow.authored_at, self.bounds)

    def has_part(self, part_id: SQLColumnExpression[int]) -> Condition:
        """For a query that has a better index to start from than the parts."""
        return among(unindexed(part_id, on_postgres=False), self.parts)

    def repo_of(self, part: int) -> Repo:
        return self.repos[self.parts[part]]

    def during(self, period: Period | None) -> "View":
        return replace(self, period=period)

    def within(self, repo_ids: Iterable[int]) -> "View":
        repos = {repo: self.repos[repo] for repo in repo_ids}
        return replace(self, repos=repos, parts=counted_parts(self.all_parts, repos))

    def divide(self) -> tuple[str, str, list[tuple[int, int]]]:
        """The period's first and last whole months, and the runs of days that are left over at its ends."""
        start, end = self.bounds
        first = shift_month(month_at(start - 1, self.zone), 1)
        last = shift_month(month_at(end, self.zone), -1)
        whole_start = month_period(first).bounds(self.zone)[0]
        whole_end = month_period(last).bounds(self.zone)[1]
        ends = [(start, end)] if whole_start > whole_end else [(start, whole_start), (whole_end, end)]
        return first, last, [(begin, stop) for begin, stop in ends if begin < stop]


def open_view(session: Session, repos: Mapping[int, Repo], zone: tzinfo, period: Period | None, today: date) -> View:
    parts = list_parts(session)
    return View(
        session, repos, counted_parts(parts, repos), zone, period, today, redactor(opted_out_names(session)), parts
    )

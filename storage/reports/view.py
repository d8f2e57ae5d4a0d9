"""What a report looks at: a snapshot of the database, and a scope in the form of conditions on it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta, tzinfo
from functools import cached_property
from typing import Any, NamedTuple

from sqlalchemy import SQLColumnExpression, and_, false, func, or_, select, true, union_all

from profiles.periods import Period, TagPeriod, midnight, month_at, month_period, shift_month
from profiles.work.tally import Tally
from profiles.work.units import Kind
from storage.db.expressions import Condition, among, during, unindexed
from storage.db.session import Session
from storage.forge.tables import PULL_OF_COMMIT, PullCommitRow, ReviewRow
from storage.history.parts import counted_parts, list_parts
from storage.history.reverts import restored, undone
from storage.history.tables import CommitRow, Repo
from storage.people.disclosure import Disclosure, open_disclosure
from storage.people.tables import IdentityRow
from storage.releases.ranges import CommitRuns, commits_between

_END_OF_TIME = 1 << 37


@dataclass(frozen=True, slots=True)
class Cell:
    """The work of one part, person and month. It is like a roll-up, but is counted when a question is asked."""

    part: int
    person: int
    month: str
    tally: Tally


class PeriodSplit(NamedTuple):
    """A period, split into the whole months that have stored totals and the days that are left over."""

    whole_months: list[tuple[str, str]]
    """Each run of months, by its first and its last."""
    odd_days: list[tuple[int, int]]
    """Each run of Unix time, by its first second and the first after it."""


@dataclass(frozen=True, eq=False)
class View:
    """A database snapshot, and the repositories, period, people and filters that a report is limited to."""

    session: Session
    repos: Mapping[int, Repo]
    parts: Mapping[int, int]
    """The repository of each part that counts. Filtering by these is what keeps other repositories out."""
    zone: tzinfo
    period: Period | None
    """None means all time. A `TagPeriod` selects commits through `tag_filter`, and not by their dates."""
    today: date
    disclosure: Disclosure
    """Every name, message and path that is shown goes through it."""
    all_parts: Sequence[tuple[int, int, str]]
    """The id, the repository and the earlier repositories of every part, whether it counts here or not."""
    people: frozenset[int] | None = None
    """The people whose work counts. None means everybody."""
    left_out: frozenset[int] = frozenset()
    """The people whose work does not count."""
    filters: tuple[Condition, ...] = ()
    """The further filters on commits: paths, a topic, kinds, tags. Roll-ups cannot serve a view that has any."""
    needs_scan: bool = False
    """Whether no filter has an index to start from, so that each commit of the period must be tested."""
    kinds: frozenset[Kind] | None = None
    """The kinds of work items that count. None means all kinds."""
    late: frozenset[int] = frozenset()
    """For a digest, the ids of commits that count as having landed in the period."""
    unseen: frozenset[int] = frozenset()
    """For a digest, the ids of commits that count as not having landed yet."""
    tagged: CommitRuns | None = None
    """The commits of its range of tags, if its period is one."""
    tag_filter: Condition | None = None
    """The filter that selects the commits of `tagged`. It is in `filters` too."""
    cached_cells: dict[int | None, list[Cell]] = field(default_factory=dict, init=False)
    """What `storage.reports.totals` has counted for this view, so that one answer counts nothing twice."""

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        """The period as runs of Unix time, each with its first second and the first after it."""
        days = self.period.days if isinstance(self.period, TagPeriod) else self.period
        return days.spans(self.zone) if days else [(0, _END_OF_TIME)]

    @property
    def bounds(self) -> tuple[int, int]:
        """Returns the period's first second, and the first second after it."""
        return self.spans[0][0], self.spans[-1][1]

    @cached_property
    def now(self) -> int:
        """The Unix time at which today ends."""
        return midnight(self.today + timedelta(days=1), self.zone)

    @property
    def months(self) -> tuple[str, str]:
        """Returns the first and the last month that the period touches."""
        start, end = self.bounds
        return month_at(start, self.zone), month_at(end - 1, self.zone)

    @property
    def is_plain(self) -> bool:
        """Says whether the view has all the work in its repositories and period."""
        return self.people is None and not self.left_out and not self.filters

    @property
    def work_filters(self) -> tuple[Condition, ...]:
        """Returns the filters on paths, topic and kinds, without the one for a range of tags."""
        return tuple(each for each in self.filters if each is not self.tag_filter)

    @cached_property
    def commits(self) -> Condition:
        """Holds for the commits in the view, whoever wrote them."""
        in_view = and_(among(CommitRow.part_id, self.parts), self.in_period(CommitRow.authored_at), *self.filters)
        if not self.filters or self.people is not None:
            return in_view
        # Finding them is most of the work, and an answer needs them several times.
        ids = select(CommitRow.id).where(in_view)
        if self.needs_scan and not self.tagged:
            ids = ids.where(among(CommitRow.repo_id, self.repos))  # The index by repository and time then serves.
        return among(CommitRow.id, self.session.column(ids))

    @cached_property
    def reverted(self) -> set[int]:
        """The commits that landed in the period, were reverted, and were not back at its end."""
        end = self.bounds[1]
        if self.tagged:
            last = select(func.max(CommitRow.landed_at)).where(self.in_range(CommitRow.id))
            end = (self.session.value(last) or 0) + 1
        return undone(self.session, self._landed, end)

    @cached_property
    def reapplied(self) -> set[int]:
        """The commits that came back in the period, after they had landed and been reverted in one earlier period.

        The digest of that earlier period left them out, so this one tells of them.
        """
        if self.tagged:
            return set()
        start, end = self.bounds
        is_month = self.bounds == month_period(self.months[0]).bounds(self.zone)

        def period_of(at: int) -> object:
            if is_month:
                return month_at(at, self.zone)
            return (at - start) // (end - start)

        commits = set()
        for commit, landed_at, reverted_at in restored(self.session, self._landed, end):
            if reverted_at < start and period_of(landed_at) == period_of(reverted_at):
                commits.add(commit)
        return commits

    @property
    def _landed(self) -> Condition:
        landed = among(CommitRow.repo_id, self.repos) & self.has_landed(CommitRow.id, CommitRow.landed_at)
        return landed & self.in_range(CommitRow.id)

    def in_range(self, commit_id: SQLColumnExpression[Any]) -> Condition:
        """Holds for the commits in the view's range of tags, and for every commit if it has none."""
        return self.tagged.hold(commit_id) if self.tagged else true()

    @property
    def split_off(self) -> Condition:
        """Holds for a commit whose work item is led by one outside the range of tags, as a hotfix often is.

        That item belongs to another release, so in the range the commit is an item of its own.
        """
        if not self.tagged:
            return false()
        return CommitRow.lead_id.is_not(None) & ~self.in_range(CommitRow.lead_id)

    @property
    def reviews_in_range(self) -> Condition:
        """Holds for the reviews of pull requests that have a commit in the range of tags, or for all without one."""
        if not self.tagged:
            return true()
        pulls = select(PullCommitRow.number).join_from(CommitRow, PullCommitRow, PULL_OF_COMMIT)
        return ReviewRow.number.in_(pulls.where(self.in_range(CommitRow.id)).correlate(None))

    def in_period(self, moment: SQLColumnExpression[Any]) -> Condition:
        """Holds where the time is in the period, and in none of its gaps."""
        in_bounds = during(moment, self.bounds)
        if len(self.spans) == 1:
            return in_bounds
        return in_bounds & or_(*(during(unindexed(moment), span) for span in self.spans))

    def has_landed(self, commit_id: SQLColumnExpression[int], landed_at: SQLColumnExpression[int]) -> Condition:
        """Holds for what landed in the period. For a digest, `late` and `unseen` overrule the date."""
        landed = self.in_period(landed_at)
        if self.unseen:
            landed &= ~among(commit_id, self.unseen)
        if self.late:
            landed |= among(commit_id, self.late)
        return landed

    def has_part(self, part_id: SQLColumnExpression[int]) -> Condition:
        """Holds for the view's parts, in a query that has a better index to start from than theirs."""
        return among(unindexed(part_id, on_postgres=False), self.parts)

    def has_person(self, person: int) -> bool:
        """Says whether the person's work counts in the view."""
        return person not in self.left_out and (self.people is None or person in self.people)

    def of_people(self, person_id: SQLColumnExpression[Any]) -> list[Condition]:
        """Returns the conditions that keep the view's people. There are none if everybody counts."""
        if self.people is not None:
            return [among(person_id, self.people - self.left_out)]
        return [~among(person_id, self.left_out)] if self.left_out else []

    def of_identities(self, identity_id: SQLColumnExpression[int]) -> list[Condition]:
        """Returns the same as `of_people`, for a table that names identities."""
        if self.people is not None:
            return [among(identity_id, self._identities_of(self.people - self.left_out))]
        if self.left_out:
            return [~among(identity_id, self._identities_of(self.left_out))]
        return []

    def _identities_of(self, people: Iterable[int]) -> list[int]:
        return self.session.column(select(IdentityRow.id).where(among(IdentityRow.person_id, people)))

    def repo_of(self, part: int) -> Repo:
        return self.repos[self.parts[part]]

    def during(self, period: Period | None) -> "View":
        """Returns the view of another period, which takes the place of a range of tags as well."""
        view = replace(self, period=period, late=frozenset(), unseen=frozenset())
        if isinstance(period, TagPeriod):
            repos = self.repos.keys() & {period.repo}
            tagged = commits_between(self.session, period) if repos else CommitRuns(period.repo, ())
            in_range = tagged.hold(CommitRow.id)
            view = replace(view, filters=(*self.work_filters, in_range), tagged=tagged, tag_filter=in_range)
            return view.within(repos)
        if self.tagged:
            return replace(view, filters=self.work_filters, tagged=None, tag_filter=None).within(self.repos)
        return view

    def within(self, repo_ids: Iterable[int]) -> "View":
        """Returns the view of only those of its repositories."""
        repos = {repo: self.repos[repo] for repo in repo_ids}
        if self.tagged:
            # As in git, a cherry-picked copy counts too: it may be all that a patch release has.
            return replace(self, repos=repos, parts={part: repo for part, repo, _ in self.all_parts if repo in repos})
        return replace(self, repos=repos, parts=counted_parts(self.all_parts, repos))

    def plain(self) -> "View":
        """Returns the view of everybody's work in the same repositories and period."""
        if self.is_plain:
            return self
        filters = () if self.tag_filter is None else (self.tag_filter,)
        return replace(self, people=None, left_out=frozenset(), filters=filters, kinds=None)

    @cached_property
    def period_split(self) -> PeriodSplit:
        """The months that roll-ups serve, and the time whose commits must be counted. With filters, that is all."""
        if self.filters:
            return PeriodSplit([], self.spans)
        whole_months, odd_days = [], []
        for start, last_day_end in self.spans:
            end = self._stretched(last_day_end)
            first = shift_month(month_at(start - 1, self.zone), 1)
            last = shift_month(month_at(end, self.zone), -1)
            if first > last:
                odd_days.append((start, end))
                continue
            whole_months.append((first, last))
            odd_days.append((start, month_period(first).bounds(self.zone)[0]))
            odd_days.append((month_period(last).bounds(self.zone)[1], end))
        return PeriodSplit(whole_months, [(start, end) for start, end in odd_days if start < end])

    def _stretched(self, end: int) -> int:
        """Moves an end that is today's to the end of the month, unless some work is dated between the two."""
        if end != self.now:
            return end
        month_end = month_period(month_at(end - 1, self.zone)).bounds(self.zone)[1]
        if month_end == end:
            return end
        later = (end, month_end)
        commits = select(CommitRow.repo_id).where(among(CommitRow.repo_id, self.repos))
        commits = commits.where(during(CommitRow.authored_at, later))
        reviews = select(ReviewRow.repo_id).where(among(ReviewRow.repo_id, self.repos), during(ReviewRow.at, later))
        has_later_work = bool(self.session.column(union_all(commits, reviews).limit(1)))
        return end if has_later_work else month_end


def open_view(
    session: Session, repos: Mapping[int, Repo], zone: tzinfo, today: date, names: Mapping[int, str] | None = None
) -> View:
    """Returns the view of all the work in those repositories. `names` take the place of some people's usual names."""
    parts = list_parts(session)
    disclosure = open_disclosure(session, names or {})
    return View(session, repos, counted_parts(parts, repos), zone, None, today, disclosure, parts)

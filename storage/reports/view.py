"""What a report looks at: a snapshot of the database, and a scope in the form of conditions on it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta, tzinfo
from functools import cached_property
from typing import Any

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
    part: int
    person: int
    month: str
    tally: Tally


@dataclass(frozen=True, eq=False)
class View:
    session: Session
    repos: Mapping[int, Repo]
    parts: Mapping[int, int]
    """The repository of each part that counts. Filtering by these is what keeps other repositories out."""
    zone: tzinfo
    period: Period | None
    """None is all time. A `TagPeriod` selects commits through `picks`, not by their dates."""
    today: date
    disclosure: Disclosure
    """Every name, message and path that is shown goes through it."""
    all_parts: Sequence[tuple[int, int, str]]
    people: frozenset[int] | None = None
    """None is everybody."""
    left_out: frozenset[int] = frozenset()
    """People."""
    picks: tuple[Condition, ...] = ()
    """What a commit must meet besides: paths, a topic, kinds, tags. Roll-ups cannot serve a view that has any."""
    scans: bool = False
    """Whether no pick has an index to start from."""
    kinds: frozenset[Kind] | None = None
    """Of the work items that count. None is all."""
    late: frozenset[int] = frozenset()
    """For a digest, the ids of commits that count as having landed in the period."""
    unseen: frozenset[int] = frozenset()
    """For a digest, those that count as not having landed yet."""
    tagged: CommitRuns | None = None
    """The commits of its range of tags, if its period is one."""
    tag_pick: Condition | None = None
    """The one of `picks` that selects those."""
    counted: dict[int | None, list[Cell]] = field(default_factory=dict, init=False)

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        """The period as runs of Unix time, each with its first second and the first after it."""
        days = self.period.days if isinstance(self.period, TagPeriod) else self.period
        return days.spans(self.zone) if days else [(0, _END_OF_TIME)]

    @property
    def bounds(self) -> tuple[int, int]:
        return self.spans[0][0], self.spans[-1][1]

    @cached_property
    def now(self) -> int:
        """The end of today."""
        return midnight(self.today + timedelta(days=1), self.zone)

    @property
    def months(self) -> tuple[str, str]:
        """The first and the last that the period touches."""
        start, end = self.bounds
        return month_at(start, self.zone), month_at(end - 1, self.zone)

    @property
    def is_plain(self) -> bool:
        """Whether it is all the work in its repositories and period."""
        return self.people is None and not self.left_out and not self.picks

    @property
    def work_picks(self) -> tuple[Condition, ...]:
        """Returns the picks that say what work is meant, as against when: its paths, topic and kinds."""
        return tuple(pick for pick in self.picks if pick is not self.tag_pick)

    @cached_property
    def commits(self) -> Condition:
        """Holds for the commits in the view, whoever wrote them."""
        held = and_(among(CommitRow.part_id, self.parts), self.in_period(CommitRow.authored_at), *self.picks)
        if not self.picks or self.people is not None:
            return held
        # Finding them is most of the work, and an answer needs them several times.
        by_time = [among(CommitRow.repo_id, self.repos)] if self.scans and not self.tagged else []
        return among(CommitRow.id, self.session.column(select(CommitRow.id).where(held, *by_time)))

    @cached_property
    def reverted(self) -> set[int]:
        """The commits that were taken out in the period, and were not back at its end."""
        end = self.bounds[1]
        if self.tagged:
            last = select(func.max(CommitRow.landed_at)).where(self.in_range(CommitRow.id))
            end = (self.session.value(last) or 0) + 1
        return undone(self.session, self._landed, end)

    @cached_property
    def reapplied(self) -> set[int]:
        """Those that came back in it, after being taken out within the earlier period in which they had landed."""
        if self.tagged:
            return set()
        start, end = self.bounds
        is_month = self.bounds == month_period(self.months[0]).bounds(self.zone)

        def period_of(at: int) -> object:
            return month_at(at, self.zone) if is_month else (at - start) // (end - start)

        back = restored(self.session, self._landed, end)
        return {key for key, landed, out in back if out < start and period_of(landed) == period_of(out)}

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
        whole = during(moment, self.bounds)
        return whole if len(self.spans) == 1 else whole & or_(*(during(unindexed(moment), s) for s in self.spans))

    def has_landed(self, commit_id: SQLColumnExpression[int], landed_at: SQLColumnExpression[int]) -> Condition:
        in_period = and_(self.in_period(landed_at), *([~among(commit_id, self.unseen)] if self.unseen else []))
        return in_period | among(commit_id, self.late) if self.late else in_period

    def has_part(self, part_id: SQLColumnExpression[int]) -> Condition:
        """For a query that has a better index to start from than the parts."""
        return among(unindexed(part_id, on_postgres=False), self.parts)

    def has_person(self, person: int) -> bool:
        return person not in self.left_out and (self.people is None or person in self.people)

    def of_people(self, person_id: SQLColumnExpression[Any]) -> list[Condition]:
        if self.people is not None:
            return [among(person_id, self.people - self.left_out)]
        return [~among(person_id, self.left_out)] if self.left_out else []

    def of_identities(self, identity_id: SQLColumnExpression[int]) -> list[Condition]:
        """The same as `of_people`, for a table that names identities."""
        if self.people is None and not self.left_out:
            return []
        people = self.left_out if self.people is None else self.people - self.left_out
        theirs = among(
            identity_id, self.session.column(select(IdentityRow.id).where(among(IdentityRow.person_id, people)))
        )
        return [~theirs if self.people is None else theirs]

    def repo_of(self, part: int) -> Repo:
        return self.repos[self.parts[part]]

    def during(self, period: Period | None) -> "View":
        """Returns the view of another period, which takes the place of a range of tags as well."""
        view = replace(self, period=period, late=frozenset(), unseen=frozenset())
        if isinstance(period, TagPeriod):
            repos = self.repos.keys() & {period.repo}
            tagged = commits_between(self.session, period) if repos else CommitRuns(period.repo, ())
            pick = tagged.hold(CommitRow.id)
            return replace(view, picks=(*self.work_picks, pick), tagged=tagged, tag_pick=pick).within(repos)
        if self.tagged:
            return replace(view, picks=self.work_picks, tagged=None, tag_pick=None).within(self.repos)
        return view

    def within(self, repo_ids: Iterable[int]) -> "View":
        repos = {repo: self.repos[repo] for repo in repo_ids}
        if self.tagged:
            # As in git, a cherry-picked copy counts too: it may be all that a patch release has.
            return replace(self, repos=repos, parts={part: repo for part, repo, _ in self.all_parts if repo in repos})
        return replace(self, repos=repos, parts=counted_parts(self.all_parts, repos))

    def plain(self) -> "View":
        """Returns the view of everybody's work in the same repositories and period."""
        if self.is_plain:
            return self
        picks = () if self.tag_pick is None else (self.tag_pick,)
        return replace(self, people=None, left_out=frozenset(), picks=picks, kinds=None)

    @cached_property
    def divided(self) -> tuple[list[tuple[str, str]], list[tuple[int, int]]]:
        """The runs of whole months that roll-ups serve, by their first and last, and the time that is left over."""
        if self.picks:
            return [], self.spans
        months, rest = [], []
        for start, end in self.spans:
            end = self._stretched(end)
            first = shift_month(month_at(start - 1, self.zone), 1)
            last = shift_month(month_at(end, self.zone), -1)
            if first > last:
                rest.append((start, end))
            else:
                months.append((first, last))
                rest += [
                    (start, month_period(first).bounds(self.zone)[0]),
                    (month_period(last).bounds(self.zone)[1], end),
                ]
        return months, [(begin, stop) for begin, stop in rest if begin < stop]

    def _stretched(self, end: int) -> int:
        """A period that ends today may as well end with its month, unless some work is dated later."""
        later = (end, month_period(month_at(end - 1, self.zone)).bounds(self.zone)[1]) if end == self.now else None
        if later is None or later[1] == end:
            return end
        commits = select(CommitRow.repo_id).where(
            among(CommitRow.repo_id, self.repos), during(CommitRow.authored_at, later)
        )
        reviews = select(ReviewRow.repo_id).where(among(ReviewRow.repo_id, self.repos), during(ReviewRow.at, later))
        return end if self.session.column(union_all(commits, reviews).limit(1)) else later[1]


def open_view(
    session: Session, repos: Mapping[int, Repo], zone: tzinfo, today: date, names: Mapping[int, str] | None = None
) -> View:
    """Of all their work, over all time."""
    parts, disclosure = list_parts(session), open_disclosure(session, names or {})
    return View(session, repos, counted_parts(parts, repos), zone, None, today, disclosure, parts)

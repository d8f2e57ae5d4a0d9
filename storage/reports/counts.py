"""Exact counts and ordered lists of commits.

Whole months come from `commit_counts` wherever that can tell the chosen commits apart. The rest are gone through.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, TypeVar

from sqlalchemy import SQLColumnExpression, func, or_, select

from profiles.periods import Period, day_of, month_at, month_period
from storage.db.expressions import Condition, among, unindexed
from storage.history.tables import ChangeRow, CommitRow, PathRow
from storage.people.tables import IdentityRow
from storage.reports.choosing import ChosenCommits, view_of
from storage.reports.paths import paths_called
from storage.reports.view import View
from storage.work.counts import repos_with_stale_counts
from storage.work.tables import ALL_TIME, CommitCountRow, RollupRow

Key = TypeVar("Key")
Order = Literal["newest", "oldest", "largest"]
Split = Literal["month", "kind", "part"]

_SORT_KEYS: Mapping[Order, SQLColumnExpression[int]] = {
    "newest": unindexed(CommitRow.authored_at),
    "oldest": unindexed(CommitRow.authored_at),
    "largest": CommitRow.added + CommitRow.deleted,
}


@dataclass(slots=True)
class CommitCount:
    """How many commits a group has, and the author times of its first and its last."""

    commits: int
    first_at: int
    last_at: int


class FirstCommits(NamedTuple):
    ids: list[int]
    total: int
    """How many there are, with those that come after these."""


class _Divided(NamedTuple):
    stored: list[Condition]
    """They select the rows of `commit_counts` that serve. There are none if no row does."""
    rest: list[ChosenCommits]


def count_commits(chosen: ChosenCommits) -> int:
    session, (stored, rest) = chosen.view.session, _divide(chosen)
    queries = [select(func.count()).select_from(CommitRow).where(*_in_view(view_of(each))) for each in rest]
    if stored:
        queries.append(select(func.sum(CommitCountRow.commits)).where(*stored))
    return sum(session.value(query) or 0 for query in queries)


def first_commits(chosen: ChosenCommits, order: Order, limit: int) -> FirstCommits:
    """Returns the chosen commits that come first in that order. Commits of the same second keep git's order."""
    if order == "largest" or not _divide(chosen).stored:
        return _first_in_view(view_of(chosen), order, limit)
    months = list(count_by_month(chosen).values())
    if not months:
        return FirstCommits([], 0)
    needed: list[CommitCount] = []
    for month in reversed(months) if order == "newest" else months:
        needed.append(month)
        if sum(each.commits for each in needed) >= limit:
            break
    start, end = min(each.first_at for each in needed), max(each.last_at for each in needed)
    found = _first_in_view(view_of(_between(chosen, start, end)), order, limit)
    return FirstCommits(found.ids, sum(month.commits for month in months))


def count_by_month(chosen: ChosenCommits) -> dict[str, CommitCount]:
    """Returns the months that have commits, the oldest first."""
    return dict(sorted(_count_by(chosen, "month").items()))


def count_by_kind(chosen: ChosenCommits) -> dict[str, CommitCount]:
    return _count_by(chosen, "kind")


def count_by_repo(chosen: ChosenCommits) -> dict[int, CommitCount]:
    return added_up((chosen.view.parts[part], count) for part, count in _count_by(chosen, "part").items())


def count_by_person(chosen: ChosenCommits) -> dict[int | None, CommitCount]:
    """Counts the commits that each person wrote. Those whose authors a sync has yet to work out are under None."""
    view = view_of(chosen)
    by_identity = dict(_grouped(view, unindexed(CommitRow.identity_id)))
    owners = view.session.mapping(
        select(IdentityRow.id, IdentityRow.person_id).where(among(IdentityRow.id, by_identity))
    )
    return added_up((owners[identity], count) for identity, count in by_identity.items())


def commit_times(chosen: ChosenCommits, limit: int) -> dict[int, int]:
    """Returns the author time of each chosen commit by its id, for no more commits than the limit."""
    times = select(CommitRow.id, CommitRow.authored_at).where(*_in_view(view_of(chosen)))
    return chosen.view.session.mapping(times.limit(limit))


def commits_by_path(view: View, commits: Collection[int], within: Iterable[str]) -> dict[str, list[int]]:
    """Returns those of the commits that changed each written file, or each in the given files, folders or patterns."""
    changes = select(ChangeRow.path_id, ChangeRow.commit_id).where(among(ChangeRow.commit_id, commits))
    by_path_id: dict[int, list[int]] = defaultdict(list)
    for path_id, commit in view.session.rows(changes):
        by_path_id[path_id].append(commit)
    paths = select(PathRow.id, PathRow.path).where(among(PathRow.id, by_path_id))
    if wanted := [paths_called(view, typed) for typed in within]:
        paths = paths.where(or_(*wanted))
    by_path: dict[str, list[int]] = defaultdict(list)
    for path_id, path in view.session.rows(paths):
        by_path[path] += by_path_id[path_id]
    return by_path


def added_up(counts: Iterable[tuple[Key, CommitCount]]) -> dict[Key, CommitCount]:
    """Adds up the counts that have the same key. They must have no commit in common."""
    sums: dict[Key, CommitCount] = {}
    for key, count in counts:
        total = sums.setdefault(key, CommitCount(0, count.first_at, count.last_at))
        total.commits += count.commits
        total.first_at, total.last_at = min(total.first_at, count.first_at), max(total.last_at, count.last_at)
    return sums


def _divide(chosen: ChosenCommits) -> _Divided:
    """Divides the commits between the stored counts and the rest: other repositories, and a period's odd days."""
    view = chosen.view
    if chosen.folder is None or view.people is not None or view.tagged:
        return _Divided([], [chosen])
    months, odd_days = replace(view, filters=()).period_split
    others = view.repos.keys() & (repos_with_stale_counts(view.session) | _repos_of(view, view.left_out))
    served = chosen.within(view.repos.keys() - others)
    if not months or not served.view.repos:
        return _Divided([], [chosen])

    stored = [among(CommitCountRow.part_id, served.view.parts), CommitCountRow.folder == chosen.folder]
    if view.kinds is not None:
        stored.append(among(CommitCountRow.kind, sorted(view.kinds)))
    if not chosen.bots:
        stored.append(~CommitCountRow.by_bots)
    rest = []
    if view.period:
        stored.append(or_(*(CommitCountRow.month.between(first, last) for first, last in months)))
        rest += [_between(served, start, end - 1) for start, end in odd_days]
    if others:
        rest.append(chosen.within(others))
    return _Divided(stored, rest)


def _repos_of(view: View, people: Iterable[int]) -> set[int]:
    """Returns the view's repositories in which any of the people ever made a commit."""
    if not people:
        return set()
    theirs = (among(RollupRow.person_id, people), RollupRow.month == ALL_TIME, RollupRow.commits > 0)
    parts = view.session.column(select(RollupRow.part_id).where(*theirs, view.has_part(RollupRow.part_id)))
    return {view.parts[part] for part in parts}


def _between(chosen: ChosenCommits, first_at: int, last_at: int) -> ChosenCommits:
    """Keeps the commits from the day of one time to the day of the other. Both must be in the chosen period."""
    zone = chosen.view.zone
    return chosen.during(Period(day_of(first_at, zone), day_of(last_at, zone), label=""))


def _count_by(chosen: ChosenCommits, split: Split) -> dict[Any, CommitCount]:
    stored, rest = _divide(chosen)
    counts: list[tuple[Any, CommitCount]] = []
    if stored:
        key = {"month": CommitCountRow.month, "kind": CommitCountRow.kind, "part": CommitCountRow.part_id}[split]
        sums = (func.sum(CommitCountRow.commits), func.min(CommitCountRow.first_at), func.max(CommitCountRow.last_at))
        rows = chosen.view.session.rows(select(key, *sums).where(*stored).group_by(key))
        counts += [(group, CommitCount(*count)) for group, *count in rows]
    for view in map(view_of, rest):
        if split == "month":
            counts += _by_month(view)
        else:
            counts += _grouped(view, CommitRow.kind if split == "kind" else CommitRow.part_id)
    return added_up(counts)


def _first_in_view(view: View, order: Order, limit: int) -> FirstCommits:
    """Returns the view's first commits and their total. One query gives both, because finding them is slow."""
    found = select(CommitRow.id, _SORT_KEYS[order].label("key")).where(*_in_view(view)).cte()
    total = select(func.count()).select_from(found).correlate(None).scalar_subquery()
    keys = (found.c.key, found.c.id) if order == "oldest" else (found.c.key.desc(), found.c.id.desc())
    rows = view.session.rows(select(found.c.id, total.label("total")).order_by(*keys).limit(limit))
    return FirstCommits([row.id for row in rows], rows[0].total if rows else 0)


def _by_month(view: View) -> Iterator[tuple[str, CommitCount]]:
    times = sorted(view.session.column(select(CommitRow.authored_at).where(*_in_view(view))))
    start = 0
    while start < len(times):
        month = month_at(times[start], view.zone)
        stop = bisect_left(times, month_period(month).bounds(view.zone)[1], lo=start + 1)
        yield month, CommitCount(stop - start, times[start], times[stop - 1])
        start = stop


def _grouped(view: View, key: SQLColumnExpression[Any]) -> Iterator[tuple[Any, CommitCount]]:
    counts = select(key, func.count(), func.min(CommitRow.authored_at), func.max(CommitRow.authored_at))
    for group, commits, first_at, last_at in view.session.rows(counts.where(*_in_view(view)).group_by(key)):
        yield group, CommitCount(commits, first_at, last_at)


def _in_view(view: View) -> list[Condition]:
    conditions = [view.has_part(CommitRow.part_id), view.in_period(CommitRow.authored_at), *view.filters]
    conditions += view.of_identities(CommitRow.identity_id)
    has_better_index = view.people is not None or view.tagged or (view.filters and not view.needs_scan)
    return conditions if has_better_index else [*conditions, among(CommitRow.repo_id, view.repos)]

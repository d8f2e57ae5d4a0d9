"""Exact counts and ordered lists of the commits in any view."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeVar

from sqlalchemy import SQLColumnExpression, func, or_, select

from profiles.periods import month_at, month_period
from storage.db.expressions import Condition, among, unindexed
from storage.history.tables import POSITION_BITS, ChangeRow, CommitRow, PathRow
from storage.people.tables import IdentityRow, PersonRow
from storage.reports.paths import paths_called
from storage.reports.view import View

Key = TypeVar("Key")
Order = Literal["newest", "oldest", "largest"]


@dataclass(slots=True)
class CommitCount:
    """How many commits a group has, and the author times of its first and its last."""

    commits: int
    first_at: int
    last_at: int


@dataclass(slots=True)
class PathCommits:
    """The commits that changed one path."""

    repos: set[int] = field(default_factory=set)
    times: dict[int, int] = field(default_factory=dict)
    """The author time of each, by its id."""


def without_bots(view: View) -> View:
    """Returns the view of people's commits alone."""
    bots = view.session.column(select(PersonRow.id).where(PersonRow.bot))
    return replace(view, left_out=view.left_out.union(bots))


def count_commits(view: View) -> int:
    return view.session.value(select(func.count()).select_from(CommitRow).where(*_in_view(view))) or 0


def commits_in_order(view: View, order: Order, offset: int, limit: int) -> list[int]:
    """Returns one page of the ids of the view's commits. Commits of the same second keep git's order."""
    when, position = unindexed(CommitRow.authored_at), unindexed(CommitRow.id)
    keys = {
        "newest": (when.desc(), position.desc()),
        "oldest": (when, position),
        "largest": ((CommitRow.added + CommitRow.deleted).desc(), position.desc()),
    }
    ids = select(CommitRow.id).where(*_in_view(view)).order_by(*keys[order])
    return view.session.column(ids.offset(offset).limit(limit))


def count_by_month(view: View) -> dict[str, CommitCount]:
    """Returns the months that have commits, the oldest first."""
    times = sorted(view.session.column(select(CommitRow.authored_at).where(*_in_view(view))))
    months, start = {}, 0
    while start < len(times):
        month = month_at(times[start], view.zone)
        stop = bisect_left(times, month_period(month).bounds(view.zone)[1], lo=start + 1)
        months[month] = CommitCount(stop - start, times[start], times[stop - 1])
        start = stop
    return months


def count_by_kind(view: View) -> dict[str, CommitCount]:
    return dict(_grouped(view, CommitRow.kind))


def count_by_repo(view: View) -> dict[int, CommitCount]:
    return dict(_grouped(view, CommitRow.repo_id))


def count_by_person(view: View) -> dict[int, CommitCount]:
    """Counts the commits that each person wrote. Co-authoring does not count."""
    by_identity = dict(_grouped(view, unindexed(CommitRow.identity_id)))
    owners = view.session.mapping(
        select(IdentityRow.id, IdentityRow.person_id).where(among(IdentityRow.id, by_identity))
    )
    return added_up((person, count) for identity, count in by_identity.items() if (person := owners[identity]))


def commits_by_path(view: View, within: Iterable[str]) -> dict[str, PathCommits]:
    """Returns the view's commits for each written file, or for those in the given files, folders or patterns."""
    times = view.session.mapping(select(CommitRow.id, CommitRow.authored_at).where(*_in_view(view)))
    changes = view.session.rows(select(ChangeRow.path_id, ChangeRow.commit_id).where(among(ChangeRow.commit_id, times)))
    paths = select(PathRow.id, PathRow.path).where(among(PathRow.id, {path_id for path_id, _ in changes}))
    if wanted := [paths_called(view, typed) for typed in within]:
        paths = paths.where(or_(*wanted))
    names = view.session.mapping(paths)
    by_path = {path: PathCommits() for path in names.values()}
    for path_id, commit in changes:
        if path_id in names:
            by_path[names[path_id]].repos.add(commit >> POSITION_BITS)
            by_path[names[path_id]].times[commit] = times[commit]
    return by_path


def added_up(counts: Iterable[tuple[Key, CommitCount]]) -> dict[Key, CommitCount]:
    """Adds up the counts that have the same key. They must have no commit in common."""
    sums: dict[Key, CommitCount] = {}
    for key, count in counts:
        total = sums.setdefault(key, CommitCount(0, count.first_at, count.last_at))
        total.commits += count.commits
        total.first_at, total.last_at = min(total.first_at, count.first_at), max(total.last_at, count.last_at)
    return sums


def _grouped(view: View, key: SQLColumnExpression[Any]) -> Iterator[tuple[Any, CommitCount]]:
    counts = select(key, func.count(), func.min(CommitRow.authored_at), func.max(CommitRow.authored_at))
    for group, commits, first_at, last_at in view.session.rows(counts.where(*_in_view(view)).group_by(key)):
        yield group, CommitCount(commits, first_at, last_at)


def _in_view(view: View) -> list[Condition]:
    conditions = [view.has_part(CommitRow.part_id), view.in_period(CommitRow.authored_at), *view.picks]
    conditions += view.of_identities(CommitRow.identity_id)
    has_better_index = view.people is not None or view.tagged or (view.picks and not view.scans)
    return conditions if has_better_index else [*conditions, among(CommitRow.repo_id, view.repos)]

"""The tool that counts commits in groups."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date
from typing import Literal, NamedTuple

from bot.tools.changes.change import names_of
from bot.tools.changes.selecting import ChangeFilters, selected_commits, what_is_counted
from bot.tools.cursors import Cursor, as_many_as_fit, next_cursor, offset_of
from bot.tools.reading import Reading
from bot.tools.result import Result
from profiles.errors import BylinesError
from profiles.history.areas import folder_to_count
from profiles.periods import day_of
from storage.history.tables import POSITION_BITS
from storage.reports.choosing import ChosenCommits
from storage.reports.contributors import alphabetical_key
from storage.reports.counts import (
    CommitCount,
    added_up,
    commit_times,
    commits_by_path,
    count_by_kind,
    count_by_month,
    count_by_person,
    count_by_repo,
    count_commits,
)
from storage.reports.view import View

Grouping = Literal["month", "quarter", "year", "kind", "repo", "folder", "file", "person"]

MOST_SPLIT_BY_PATH = 100_000
"""A scope with more commits than this is not counted by folder or file."""
_PER_PAGE = 150
_MOST_REPOS_NAMED = 3
_BY_PATH = (
    "A commit counts in each {0} that it changed, under the name that the {0} had then, so the groups add up to more"
    " than the total. Generated, vendored and lock files are left out. The most changed come first."
)
_EXPLANATIONS: Mapping[Grouping, str] = {
    "month": "Months without commits are left out.",
    "quarter": "Quarters without commits are left out.",
    "year": "Years without commits are left out.",
    "kind": "Most kinds are estimated from the subject.",
    "repo": "A commit that several repositories have counts once.",
    "folder": _BY_PATH.format("folder") + " A key that ends in /* stands for the files directly in that folder.",
    "file": _BY_PATH.format("file"),
    "person": "People are in alphabetical order. Whoever opted out is in the total, and has no group.",
}


class CountChangesArguments(ChangeFilters):
    by: Grouping | None = None
    """Without it there is only the total. With `paths`, "folder" and "file" go through what is inside those."""
    cursor: Cursor = ""


class CountedGroup(Result):
    key: str
    commits: int
    first: date
    last: date
    repos: list[str]
    """For a folder or a file, up to three of the repositories that it is in."""


class CountedChanges(Result):
    total: int
    """The commits in the scope, each counted once."""
    groups: list[CountedGroup]
    total_groups: int
    next_cursor: str | None
    counted: str


class _Group(NamedTuple):
    key: str
    size: CommitCount
    repos: tuple[int, ...] = ()


def count_changes(reading: Reading, arguments: CountChangesArguments) -> CountedChanges:
    """Counts the commits in a scope exactly, by month, quarter, year, kind, repository, folder, file or person.

    Use it for how many, for trends, and to see where some work was. Counts by person are no ranking.
    """
    chosen = selected_commits(reading, arguments)
    view = chosen.view
    groups, total = _groups_and_total(reading, chosen, arguments)
    start = offset_of(arguments.cursor)
    page = as_many_as_fit([_describe(view, group) for group in groups[start : start + _PER_PAGE]])
    counted = what_is_counted(view, arguments)
    return CountedChanges(
        total=total,
        groups=page,
        total_groups=len(groups),
        next_cursor=next_cursor(arguments.cursor, len(page), len(groups)),
        counted=f"{counted} {_EXPLANATIONS[arguments.by]}" if arguments.by else counted,
    )


def _groups_and_total(
    reading: Reading, chosen: ChosenCommits, arguments: CountChangesArguments
) -> tuple[list[_Group], int]:
    match arguments.by:
        case None:
            return [], count_commits(chosen)
        case "month" | "quarter" | "year":
            months = count_by_month(chosen).items()
            units = added_up((_unit_of(month, arguments.by), count) for month, count in months)
            groups = [_Group(unit, count) for unit, count in units.items()]
        case "kind":
            groups = _largest_first([_Group(kind, count) for kind, count in count_by_kind(chosen).items()])
        case "repo":
            repos = chosen.view.repos
            groups = _largest_first([_Group(repos[repo].name, count) for repo, count in count_by_repo(chosen).items()])
        case "person":
            return _by_person(reading, chosen)
        case "folder" | "file":
            return _by_path(chosen, arguments)
    return groups, sum(group.size.commits for group in groups)


def _unit_of(month: str, unit: str) -> str:
    """Returns 2026-05 as it is, as 2026-Q2 or as 2026."""
    year, number = month.split("-")
    if unit == "quarter":
        return f"{year}-Q{(int(number) + 2) // 3}"
    return year if unit == "year" else month


def _by_person(reading: Reading, chosen: ChosenCommits) -> tuple[list[_Group], int]:
    counts = count_by_person(chosen)
    names = names_of(reading, set(filter(None, counts)) - chosen.view.disclosure.opted_out())
    groups = [_Group(name, counts[person]) for person, name in names.items()]
    return sorted(groups, key=lambda group: alphabetical_key(group.key)), sum(each.commits for each in counts.values())


def _by_path(chosen: ChosenCommits, arguments: CountChangesArguments) -> tuple[list[_Group], int]:
    times = commit_times(chosen, limit=MOST_SPLIT_BY_PATH + 1)
    if len(times) > MOST_SPLIT_BY_PATH:
        raise BylinesError(
            f"That scope has {count_commits(chosen):,} commits, and at most {MOST_SPLIT_BY_PATH:,} can be counted by"
            f" {arguments.by}. Give a repository, a path or a period."
        )
    places: dict[str, set[int]] = defaultdict(set)
    for path, commits in commits_by_path(chosen.view, times, arguments.paths).items():
        place = path if arguments.by == "file" else folder_to_count(path, arguments.paths)
        places[chosen.view.disclosure.text(place)].update(commits)
    groups = []
    for key, ids in places.items():
        own_times = [times[commit] for commit in ids]
        repos = sorted({commit >> POSITION_BITS for commit in ids})
        groups.append(_Group(key, CommitCount(len(ids), min(own_times), max(own_times)), tuple(repos)))
    return _largest_first(groups), len(times)


def _largest_first(groups: list[_Group]) -> list[_Group]:
    return sorted(groups, key=lambda group: (-group.size.commits, group.key))


def _describe(view: View, group: _Group) -> CountedGroup:
    return CountedGroup(
        key=group.key,
        commits=group.size.commits,
        first=day_of(group.size.first_at, view.zone),
        last=day_of(group.size.last_at, view.zone),
        repos=[view.repos[repo].name for repo in group.repos[:_MOST_REPOS_NAMED]],
    )

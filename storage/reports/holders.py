"""Whose lines are in the files that a topic's commits changed."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Collection

from sqlalchemy import select

from profiles.expertise import Credit, Hand, worth
from profiles.history.files import FileRole
from storage.authorship.failures import read_failures
from storage.authorship.files import repos_with_failed_files
from storage.authorship.tables import AuthorshipRow, Task, TreeFile
from storage.db.expressions import among, unindexed
from storage.history.tables import ChangeRow, PathRow
from storage.people.tables import IdentityRow
from storage.reports.authors import read_listed
from storage.reports.gaps import Gaps, find_gaps
from storage.reports.topics import Search
from storage.reports.view import View

_BEST_COMMITS = 60
_MAIN_FILES = 40
_MOST_FILES_IN_A_COMMIT = 50
_ENOUGH_BLAMED = 0.8
_IN_PASSING = 0.2
"""What a file counts for when it is not the product's code, and again when it is not named after the topic."""


def line_shares(view: View, search: Search, people: Collection[int]) -> dict[int, float]:
    """Returns each person's share of today's lines in the topic's main files, or nothing until those are blamed."""
    if not _goes_by_lines(view, search):
        return {}
    weights, lines = _main_files(view, search)
    blamed = sum(weight for file, weight in weights.items() if lines[file])
    blamed_or_waiting = sum(weight for file, weight in weights.items() if lines[file] != 0)
    if blamed <= _ENOUGH_BLAMED * blamed_or_waiting:
        return {}
    shares: dict[int, float] = defaultdict(float)
    for file, person, own in view.session.rows(
        select(AuthorshipRow.file_id, IdentityRow.person_id, AuthorshipRow.lines)
        .join(IdentityRow, IdentityRow.id == unindexed(AuthorshipRow.identity_id))
        .where(among(AuthorshipRow.file_id, weights))
    ):
        if person and person in people:
            shares[person] += weights[file] / blamed * own / (lines[file] or own)
    return shares


def gaps_in_topic(view: View, search: Search) -> Gaps | None:
    """Returns what failed to be read for `line_shares`, or None if nothing did."""
    repos = {match.repo for match in search.matches}
    if not (repos and _goes_by_lines(view, search)):
        return None
    failures = read_failures(view.session, repos, Task.LISTING, Task.RULES, Task.BLAME)
    if not failures and repos.isdisjoint(repos_with_failed_files(view.session)):
        return None
    ids: set[int] = set()
    for topic in search.parts or [search]:
        weights, _ = _main_files(view, topic)
        ids.update(weights)
    return find_gaps(view, repos, read_listed(view, ids))


def _goes_by_lines(view: View, search: Search) -> bool:
    """Says whether lines count for the search. Blame tells only of today, and loose matches name no files."""
    return not (view.period or search.partial)


def _main_files(view: View, search: Search) -> tuple[dict[int, float], dict[int, int | None]]:
    """Returns two things by file: how much of the best commits' work went into it, and its lines if it is blamed."""
    worths = {}
    for match in search.matches:
        if match.files <= _MOST_FILES_IN_A_COMMIT and not match.is_routine:
            worths[match.id] = worth(Credit(match, Hand.AUTHOR, match.at), view.now)
    best = heapq.nlargest(_BEST_COMMITS, worths, key=worths.__getitem__)
    rows = view.session.rows(
        select(ChangeRow.commit_id, ChangeRow.added + ChangeRow.deleted)
        .add_columns(TreeFile.id, TreeFile.path, TreeFile.role, TreeFile.lines)
        .join_from(ChangeRow, PathRow, PathRow.id == unindexed(ChangeRow.path_id))
        .join(TreeFile, (TreeFile.repo_id == PathRow.repo_id) & (TreeFile.path == PathRow.path))
        .where(among(ChangeRow.commit_id, best))
    )
    named = {path: search.names_file(path) for path in {row.path for row in rows}}
    sizes = Counter[int]()
    for commit, changed, *_ in rows:
        sizes[commit] += changed + 1
    weights: dict[int, float] = defaultdict(float)
    for commit, changed, file, path, role, _ in rows:
        weight = 1 if role == FileRole.CODE else _IN_PASSING
        if not named[path]:
            weight *= _IN_PASSING
        weights[file] += weight * worths[commit] * (changed + 1) / sizes[commit]
    main = heapq.nlargest(_MAIN_FILES, sorted(weights), key=weights.__getitem__)
    return {file: weights[file] for file in main}, {file: lines for _, _, file, _, _, lines in rows}

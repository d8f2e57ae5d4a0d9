"""The commits to a file or folder, under whichever names it has had."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from fnmatch import fnmatchcase
from typing import NamedTuple

from rapidfuzz import fuzz, process
from sqlalchemy import Select, SQLColumnExpression, false, func, select
from sqlalchemy.orm import aliased

from storage.db.expressions import Condition, among, unindexed
from storage.history.tables import ChangeRow, CommitRow, PathRow
from storage.reports.matches import Matches, read_selected
from storage.reports.view import View
from storage.search.index import Selection

_MAX_PATHS = 4_000
"""A folder with more files than this is selected by its name, and its files' renames are not followed."""
_MOST_COMPARED = 50_000
_MAX_RENAMES = 10
_MAX_REPOS_AHEAD = 3
_FOREVER = 1 << 62
_OldPath = aliased(PathRow)
_CHANGED_PATH = ChangeRow.path_id == PathRow.id
_MOVES = select(ChangeRow.path_id, func.coalesce(ChangeRow.old_path_id, 0), ChangeRow.commit_id).where(
    ChangeRow.old_path_id.is_not(None)
)


class _Span(NamedTuple):
    """The first and the last commit id at which a path was the file in question. A name can be used again."""

    first: int
    last: int


_Spans = dict[int, _Span]
"""The key is a path's id."""
_ALWAYS = _Span(0, _FOREVER)


class _Found(NamedTuple):
    """The paths that something typed stands for."""

    ids: list[int]
    """Their ids, up to the limit that was asked for."""
    fits: Condition
    """It holds for all of them, however many they are."""
    is_folder: bool


def has_path(view: View, typed: str) -> bool:
    """Says whether any file or folder of the view's repositories was ever called that."""
    return _find(view, typed, most=1) is not None


def nearest_paths(view: View, typed: str) -> list[str]:
    """Returns the files and folders whose names are nearest to the last part of a path that does not exist."""
    wanted = like_pattern(typed)[0].rpartition("/")[2].lower()
    paths = select(PathRow.path).where(among(PathRow.repo_id, view.repos)).limit(_MOST_COMPARED)
    by_name: dict[str, str] = {}
    for path in view.session.column(paths):
        folder, _, name = path.rpartition("/")
        by_name.setdefault(name.lower(), path)
        by_name.setdefault(folder.rpartition("/")[2].lower(), f"{folder}/")
    nearest = process.extract(wanted, list(by_name), scorer=fuzz.ratio, score_cutoff=65, limit=10)
    return [by_name[name] for name, _, _ in nearest if view.disclosure.shows(by_name[name])][:3]


def touching(view: View, typed: str) -> Selection:
    """Selects the commits that `git log` lists for a folder, or `git log --follow` for a file."""
    found = _find(view, typed, top_first=True) or _Found([], false(), is_folder=True)
    changes = select(ChangeRow.commit_id)
    if len(found.ids) > _MAX_PATHS:
        in_folder = changes.join(PathRow, _CHANGED_PATH).where(found.fits)
        return Selection(in_folder.where(among(PathRow.repo_id, view.repos)), lambda: _has_any(in_folder))

    direct = changes.where(among(ChangeRow.path_id, found.ids))
    spans = {} if found.is_folder else _with_earlier_names(view, dict.fromkeys(found.ids, _ALWAYS))
    earlier_names = spans.keys() - found.ids
    if not earlier_names:
        return Selection(direct, lambda: _has_any(changes.where(among(unindexed(ChangeRow.path_id), found.ids))))

    commits = set(view.session.column(direct))
    under_earlier_names = select(ChangeRow.commit_id, ChangeRow.path_id).where(among(ChangeRow.path_id, earlier_names))
    for commit, path in view.session.rows(under_earlier_names):
        if commit <= spans[path].last:
            commits.add(commit)
    is_listed = among(CommitRow.id, commits)
    return Selection(select(CommitRow.id).where(is_listed), lambda: is_listed)


def paths_called(view: View, typed: str) -> Condition:
    """Holds for the paths whose commits `touching` selects, under their present names."""
    found = _find(view, typed, top_first=True, most=1)
    return found.fits if found else false()


def whole_folder(view: View, typed: str) -> str | None:
    """Returns the one folder whose commits `touching` selects, as it is spelt, if its whole path was typed."""
    path = like_pattern(typed)[0]
    found = _find(view, typed, top_first=True, most=1)
    if found is None or not found.is_folder or "*" in path:
        return None
    starts = select(func.substr(PathRow.path, 1, len(path) + 1)).where(among(PathRow.repo_id, view.repos), found.fits)
    spellings: list[str] = view.session.column(starts.distinct().limit(2))
    if [each.lower() for each in spellings] != [f"{path.lower()}/"]:
        return None
    return spellings[0].removesuffix("/")


def path_matches(view: View, typed: str) -> Matches | None:
    """Returns the commits to a file or folder under all of its names, or None if nothing is called that."""
    found = _find(view, typed)
    if found is None:
        return None
    if len(found.ids) > _MAX_PATHS:
        return _in_huge_folder(view, found.fits)
    spans = _with_earlier_names(view, dict.fromkeys(found.ids, _ALWAYS))
    return _matches(view, spans | _later_names(view, found.ids))


def _find(view: View, typed: str, *, top_first: bool = False, most: int = _MAX_PATHS + 1) -> _Found | None:
    """Finds the files that are called what was typed, or else those in a folder that is. `*` stands for anything.

    The start of a path may be left off. With `top_first`, that is tried only if no whole path is called that.
    """
    if not view.disclosure.shows(typed):
        return None
    path, like = like_pattern(typed)
    name = path.rpartition("/")[2].lower()
    for pattern, is_folder in file_then_folder(typed, like):
        paths = select(PathRow.id).limit(most)
        if is_folder or "*" in name:
            paths = paths.where(among(PathRow.repo_id, view.repos))
        else:
            paths = paths.where(PathRow.name == name, among(unindexed(PathRow.repo_id), view.repos))
        for fits in _places_to_try(view, pattern, only_top=typed.startswith("/"), top_first=top_first):
            if "*" in path:
                fits &= ~among(PathRow.id, _given_away(view, fits, path))
            if ids := view.session.column(paths.where(fits)):
                return _Found(ids, fits, is_folder)
    return None


def file_then_folder(typed: str, like: str) -> list[tuple[str, bool]]:
    """Returns the patterns to try in turn, each with whether it is a folder's. A last slash rules out a file."""
    as_folder = (f"{like}/%", True)
    return [as_folder] if typed.endswith("/") else [(like, False), as_folder]


def _places_to_try(view: View, pattern: str, *, only_top: bool, top_first: bool) -> list[Condition]:
    """Returns the conditions to try in turn: that a path fits from its start, or from any of its folders."""
    at_top = is_like(view, pattern)
    if only_top:
        return [at_top]
    anywhere = is_like(view, f"%/{pattern}", "/" + PathRow.path)
    return [at_top, anywhere] if top_first else [anywhere]


def _given_away(view: View, fits: Condition, typed: str) -> list[int]:
    """Returns the paths that fit a pattern only through a withheld name."""
    if not view.disclosure.withholds_anything:
        return []
    paths = view.session.rows(select(PathRow.id, PathRow.path).where(among(PathRow.repo_id, view.repos), fits))
    return [key for key, path in paths if not may_be_found(view, path, typed)]


def may_be_found(view: View, path: str, typed: str) -> bool:
    """Says whether what was typed fits the path as it may be shown, so that no guess can spell out a withheld name."""
    shown = view.disclosure.text(path)
    if shown == path:
        return True
    pattern = re.sub(r"[?[]", r"[\g<0>]", typed.lower())
    return fnmatchcase(f"/{shown.lower()}/", f"*/{pattern}/*")


def before_renames(view: View, commits: Collection[int], fits: Callable[[str], bool]) -> Matches:
    """Returns the earlier history of the files to which those commits first gave a name that fits."""
    rows = view.session.rows(
        select(_OldPath.id, ChangeRow.commit_id, PathRow.path, _OldPath.path)
        .join_from(ChangeRow, _OldPath, _OldPath.id == ChangeRow.old_path_id)
        .join(PathRow, _CHANGED_PATH)
        .where(among(ChangeRow.commit_id, commits))
        .order_by(ChangeRow.commit_id)
        .limit(_MAX_PATHS)
    )
    spans = {old: _Span(0, commit) for old, commit, path, old_path in rows if fits(path) and not fits(old_path)}
    return _matches(view, _with_earlier_names(view, spans)) if spans else Matches()


def like_pattern(typed: str) -> tuple[str, str]:
    """Returns the path without its outer slashes, and the same as a pattern for `is_like`."""
    path = typed.replace("\\", "/").removeprefix("./").strip("/")
    return path, re.sub(r"[!%_]", r"!\g<0>", path).replace("*", "%")


def is_like(view: View, pattern: str, path: SQLColumnExpression[str] = PathRow.path) -> Condition:
    """Holds for a path that fits the pattern, whatever its case."""
    # SQLite's LIKE ignores case by itself, and is faster than folding both sides.
    return (path.like if view.session.sqlite else path.ilike)(pattern, escape="!")


def _with_earlier_names(view: View, spans: _Spans) -> _Spans:
    """Returns the spans with those of the names that the files had before, following one rename at a time."""
    spans = dict(spans)
    to_follow = list(spans)
    for _ in range(_MAX_RENAMES):
        moves = view.session.rows(_MOVES.where(among(ChangeRow.path_id, to_follow)))
        to_follow = []
        for path, old_path, commit in moves:
            known_until = spans[old_path].last if old_path in spans else 0
            if known_until < commit <= spans[path].last:
                spans[old_path] = _Span(0, commit)
                to_follow.append(old_path)
        if not to_follow:
            break
    return spans


def _later_names(view: View, ids: Collection[int]) -> _Spans:
    """Returns the spans of the names that the files moved to, if nothing was written under the old ones afterwards."""
    repos = view.session.column(select(PathRow.repo_id).where(among(PathRow.id, ids)).distinct())
    if len(repos) > _MAX_REPOS_AHEAD:  # A name that every repository has is not an old one.
        return {}
    last = view.session.value(select(func.max(unindexed(ChangeRow.commit_id))).where(among(ChangeRow.path_id, ids)))
    moves = view.session.rows(
        _MOVES.join(PathRow, _CHANGED_PATH)
        .where(among(PathRow.repo_id, repos), unindexed(ChangeRow.commit_id) > (last or 0))
        .order_by(ChangeRow.commit_id)
    )
    known = set(ids)
    spans = {}
    for path, old, commit in moves:
        if old in known and path not in known:
            known.add(path)
            spans[path] = _Span(commit, _FOREVER)
    return spans


def _in_huge_folder(view: View, fits: Condition) -> Matches:
    """Returns the latest commits to a folder that has too many files to list them."""
    changes = select(ChangeRow.commit_id).join(PathRow, _CHANGED_PATH).where(fits)
    selection = Selection(changes.where(among(PathRow.repo_id, view.repos)), lambda: _has_any(changes))
    matches = read_selected(view, selection)
    return Matches(matches.found, matches.terms, cut=True)


def _has_any(changes: Select[int]) -> Condition:
    """Holds for a commit that made any of those changes."""
    # Not EXISTS, which PostgreSQL would turn into a join over all of those changes.
    return changes.where(ChangeRow.commit_id == CommitRow.id).limit(1).scalar_subquery().is_not(None)


def _matches(view: View, spans: _Spans) -> Matches:
    """Returns the commits to the files, each with its lines in them and the folder of the one that it changed most."""
    changes = select(ChangeRow.commit_id)
    in_paths = among(unindexed(ChangeRow.path_id), spans)
    selection = Selection(changes.where(among(ChangeRow.path_id, spans)), lambda: _has_any(changes.where(in_paths)))
    matches = read_selected(view, selection)
    lines: Counter[int] = Counter()
    folders: dict[int, str] = {}
    size = ChangeRow.added + ChangeRow.deleted
    for commit, path_id, path, changed in view.session.rows(
        select(ChangeRow.commit_id, ChangeRow.path_id, PathRow.path, size)
        .join(PathRow, PathRow.id == unindexed(ChangeRow.path_id))
        .where(among(ChangeRow.commit_id, (match.id for match in matches.found)), in_paths)
        .order_by(size, PathRow.path)
    ):
        if spans[path_id].first <= commit <= spans[path_id].last:
            lines[commit] += changed
            folders[commit] = path.rpartition("/")[0]
    found = [each._replace(lines=lines[each.id], area=folders[each.id]) for each in matches.found if each.id in folders]
    return Matches(found, cut=matches.cut)

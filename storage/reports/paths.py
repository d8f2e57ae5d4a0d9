"""The commits to a file or folder, under whichever names it has had."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping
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
_MOST_COMPARED = 50_000
_MAX_RENAMES = 10
_MAX_REPOS_AHEAD = 3
_FOREVER = 1 << 62
_OldPath = aliased(PathRow)
_CHANGED_PATH = ChangeRow.path_id == PathRow.id
_MOVES = select(ChangeRow.path_id, func.coalesce(ChangeRow.old_path_id, 0), ChangeRow.commit_id).where(
    ChangeRow.old_path_id.is_not(None)
)

Spans = dict[int, tuple[int, int]]
"""By path id, the first and last commit ids at which the path was the file in question: a name can be used again."""


class _Found(NamedTuple):
    ids: list[int]
    """No more than just past _MAX_PATHS."""
    fits: Condition
    is_folder: bool


def has_path(view: View, typed: str) -> bool:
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
    """The commits that `git log` lists for a folder, or `git log --follow` for a file."""
    found = _find(view, typed, top_first=True) or _Found([], false(), is_folder=True)
    changes = select(ChangeRow.commit_id)
    if len(found.ids) > _MAX_PATHS:
        in_folder = changes.join(PathRow, _CHANGED_PATH).where(found.fits)
        return Selection(in_folder.where(among(PathRow.repo_id, view.repos)), lambda: _has_any(in_folder))
    direct = changes.where(among(ChangeRow.path_id, found.ids))
    spans = {} if found.is_folder else _with_earlier(view, dict.fromkeys(found.ids, (0, _FOREVER)))
    if not (earlier := spans.keys() - found.ids):
        return Selection(direct, lambda: _has_any(changes.where(among(unindexed(ChangeRow.path_id), found.ids))))
    rows = view.session.rows(select(ChangeRow.commit_id, ChangeRow.path_id).where(among(ChangeRow.path_id, earlier)))
    ids = among(CommitRow.id, {*view.session.column(direct), *(key for key, path in rows if key <= spans[path][1])})
    return Selection(select(CommitRow.id).where(ids), lambda: ids)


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
    """None where no file or folder is called that."""
    if (found := _find(view, typed)) is None:
        return None
    if len(found.ids) > _MAX_PATHS:
        return _in_huge_folder(view, found.fits)
    return _matches(view, _with_earlier(view, dict.fromkeys(found.ids, (0, _FOREVER))) | _later(view, found.ids))


def _find(view: View, typed: str, *, top_first: bool = False, most: int = _MAX_PATHS + 1) -> _Found | None:
    """`*` is anything. The start of a path may be left off; with `top_first`, only if no whole path is called that."""
    if not view.disclosure.shows(typed):
        return None
    path, like = like_pattern(typed)
    name = path.rpartition("/")[2].lower()
    for pattern in [f"{like}/%"] if typed.endswith("/") else [like, f"{like}/%"]:
        is_folder, top = pattern.endswith("/%"), is_like(view, pattern)
        paths = select(PathRow.id).limit(most)
        if is_folder or "*" in name:
            paths = paths.where(among(PathRow.repo_id, view.repos))
        else:
            paths = paths.where(PathRow.name == name, among(unindexed(PathRow.repo_id), view.repos))
        anywhere = [] if typed.startswith("/") else [is_like(view, f"%/{pattern}", "/" + PathRow.path)]
        for fits in [top, *anywhere] if top_first or not anywhere else anywhere:
            if "*" in path:
                fits &= ~among(PathRow.id, _given_away(view, fits, path))
            if ids := view.session.column(paths.where(fits)):
                return _Found(ids, fits, is_folder)
    return None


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
    """The earlier history of the files that those commits gave a fitting name."""
    rows = view.session.rows(
        select(_OldPath.id, ChangeRow.commit_id, PathRow.path, _OldPath.path)
        .join_from(ChangeRow, _OldPath, _OldPath.id == ChangeRow.old_path_id)
        .join(PathRow, _CHANGED_PATH)
        .where(among(ChangeRow.commit_id, commits))
        .order_by(ChangeRow.commit_id)
        .limit(_MAX_PATHS)
    )
    spans = {old: (0, commit) for old, commit, path, old_path in rows if fits(path) and not fits(old_path)}
    return _matches(view, _with_earlier(view, spans)) if spans else Matches()


def like_pattern(typed: str) -> tuple[str, str]:
    """The path without its outer slashes, and as a pattern for `is_like`."""
    path = typed.replace("\\", "/").removeprefix("./").strip("/")
    return path, re.sub(r"[!%_]", r"!\g<0>", path).replace("*", "%")


def is_like(view: View, pattern: str, path: SQLColumnExpression[str] = PathRow.path) -> Condition:
    # SQLite's LIKE ignores case by itself, and is faster than folding both sides.
    return (path.like if view.session.sqlite else path.ilike)(pattern, escape="!")


def _with_earlier(view: View, spans: Spans) -> Spans:
    spans, newest = dict(spans), list(spans)
    for _ in range(_MAX_RENAMES):
        rows, newest = view.session.rows(_MOVES.where(among(ChangeRow.path_id, newest))), []
        for path, old, commit in rows:
            if spans.get(old, (0, 0))[1] < commit <= spans[path][1]:
                spans[old] = (0, commit)
                newest.append(old)
        if not newest:
            break
    return spans


def _later(view: View, ids: Collection[int]) -> Spans:
    """Where the files went, if nothing was written under the old name afterwards."""
    repos = view.session.column(select(PathRow.repo_id).where(among(PathRow.id, ids)).distinct())
    if len(repos) > _MAX_REPOS_AHEAD:  # A name that every repository has is not an old one.
        return {}
    last = view.session.value(select(func.max(unindexed(ChangeRow.commit_id))).where(among(ChangeRow.path_id, ids)))
    moves = view.session.rows(
        _MOVES.join(PathRow, _CHANGED_PATH)
        .where(among(PathRow.repo_id, repos), unindexed(ChangeRow.commit_id) > (last or 0))
        .order_by(ChangeRow.commit_id)
    )
    known, spans = set(ids), {}
    for path, old, commit in moves:
        if old in known and path not in known:
            known.add(path)
            spans[path] = (commit, _FOREVER)
    return spans


def _in_huge_folder(view: View, fits: Condition) -> Matches:
    changes = select(ChangeRow.commit_id).join(PathRow, _CHANGED_PATH).where(fits)
    matches = read_selected(
        view, Selection(changes.where(among(PathRow.repo_id, view.repos)), lambda: _has_any(changes))
    )
    return Matches(matches.found, matches.terms, cut=True)


def _has_any(changes: Select[int]) -> Condition:
    # Not EXISTS, which PostgreSQL would turn into a join over all of those changes.
    return changes.where(ChangeRow.commit_id == CommitRow.id).limit(1).scalar_subquery().is_not(None)


def _matches(view: View, spans: Mapping[int, tuple[int, int]]) -> Matches:
    """Each with the lines that it changed in these files, and the folder of the one that it changed most."""
    changes, in_paths = select(ChangeRow.commit_id), among(unindexed(ChangeRow.path_id), spans)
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
        if spans[path_id][0] <= commit <= spans[path_id][1]:
            lines[commit] += changed
            folders[commit] = path.rpartition("/")[0]
    found = [m._replace(lines=lines[m.id], area=folders[m.id]) for m in matches.found if m.id in folders]
    return Matches(found, cut=matches.cut)

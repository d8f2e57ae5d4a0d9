"""The commits to a file or folder, under whichever names it has had."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping

from storage.reports.matches import Matches, read_selected
from storage.reports.view import View
from storage.search import Selection

_MAX_PATHS = 4_000
_MAX_RENAMES = 10
_MAX_REPOS_AHEAD = 3
_FOREVER = 1 << 62

Spans = dict[int, tuple[int, int]]
"""By path id, the first and last commit ids at which the path was the file in question: a name can be used again."""


def path_matches(view: View, typed: str) -> Matches | None:
    """None where no file or folder is called that. The start of a path may be left off, and `*` is anything."""
    path = typed.replace("\\", "/").removeprefix("./").strip("/")
    like = re.sub(r"[!%_]", r"!\g<0>", path).replace("*", "%")
    name = path.rpartition("/")[2].lower()
    for pattern in [f"{like}/%"] if typed.endswith("/") else [like, f"{like}/%"]:
        by_name = not (pattern.endswith("/%") or "*" in name)
        among = "p.name = :name AND p.repo_id + 0 IN :repos" if by_name else "p.repo_id IN :repos"
        patterns = {"top": pattern, "deep": pattern if typed.startswith("/") else f"%/{pattern}"}
        sql = f"SELECT p.id FROM paths p WHERE {among} AND {_fits(view)} LIMIT :limit"
        if ids := view.tx.column(sql, name=name, repos=view.repos.keys(), limit=_MAX_PATHS + 1, **patterns):
            if len(ids) > _MAX_PATHS:
                return _in_huge_folder(view, patterns)
            spans = dict.fromkeys(ids, (0, _FOREVER))
            return _matches(view, _with_earlier(view, spans) | _later(view, ids))
    return None


def before_renames(view: View, commits: Collection[int], fits: Callable[[str], bool]) -> Matches:
    """The earlier history of the files that those commits gave a fitting name."""
    rows = view.tx.rows(
        f"""SELECT f.old_path_id, f.commit_id, p.path, o.path FROM changes f
        JOIN paths o ON o.id = f.old_path_id JOIN paths p ON p.id = f.path_id
        WHERE f.commit_id IN :commits ORDER BY f.commit_id LIMIT {_MAX_PATHS}""",
        commits=commits,
    )
    spans = {old: (0, commit) for old, commit, path, old_path in rows if fits(path) and not fits(old_path)}
    return _matches(view, _with_earlier(view, spans)) if spans else Matches()


def _fits(view: View) -> str:
    like = "LIKE" if view.tx.sqlite else "ILIKE"
    return f"(p.path {like} :top ESCAPE '!' OR p.path {like} :deep ESCAPE '!')"


def _with_earlier(view: View, spans: Spans) -> Spans:
    spans, newest = dict(spans), list(spans)
    for _ in range(_MAX_RENAMES):
        sql = """SELECT path_id, old_path_id, commit_id FROM changes
            WHERE path_id IN :ids AND old_path_id IS NOT NULL"""
        rows, newest = view.tx.rows(sql, ids=newest), []
        for path, old, commit in rows:
            if spans.get(old, (0, 0))[1] < commit <= spans[path][1]:
                spans[old] = (0, commit)
                newest.append(old)
        if not newest:
            break
    return spans


def _later(view: View, ids: Collection[int]) -> Spans:
    """Where the files went, if nothing was written under the old name afterwards."""
    repos = view.tx.column("SELECT DISTINCT repo_id FROM paths WHERE id IN :ids", ids=ids)
    if len(repos) > _MAX_REPOS_AHEAD:  # A name that every repository has is not an old one.
        return {}
    last = view.tx.value("SELECT max(commit_id + 0) FROM changes WHERE path_id IN :ids", ids=ids) or 0
    moves = view.tx.rows(
        """SELECT f.old_path_id, f.path_id, f.commit_id FROM paths p JOIN changes f ON f.path_id = p.id
        WHERE p.repo_id IN :repos AND f.old_path_id IS NOT NULL AND f.commit_id + 0 > :last ORDER BY 3""",
        repos=repos,
        last=last,
    )
    known, spans = set(ids), {}
    for old, path, commit in moves:
        if old in known and path not in known:
            known.add(path)
            spans[path] = (commit, _FOREVER)
    return spans


def _in_huge_folder(view: View, patterns: Mapping[str, str]) -> Matches:
    source = f"paths p JOIN changes f ON f.path_id = p.id WHERE {_fits(view)}"
    ids = f"SELECT f.commit_id AS id FROM {source} AND p.repo_id IN :repos"
    test = f"(SELECT 1 FROM {source} AND f.commit_id = c.id LIMIT 1) = 1"
    matches = read_selected(view, Selection(ids, test, patterns))
    return Matches(matches.found, matches.terms, cut=True)


def _matches(view: View, spans: Mapping[int, tuple[int, int]]) -> Matches:
    """Each with the lines that it changed in these files, and the folder of the one that it changed most."""
    ids = "SELECT commit_id AS id FROM changes WHERE path_id IN :paths"
    test = "(SELECT 1 FROM changes f WHERE f.commit_id = c.id AND f.path_id + 0 IN :paths LIMIT 1) = 1"
    matches = read_selected(view, Selection(ids, test, {"paths": spans.keys()}))
    lines: Counter[int] = Counter()
    folders: dict[int, str] = {}
    for commit, path_id, path, changed in view.tx.rows(
        """SELECT f.commit_id, f.path_id, p.path, f.added + f.deleted
        FROM changes f JOIN paths p ON p.id = f.path_id + 0
        WHERE f.commit_id IN :ids AND f.path_id + 0 IN :paths ORDER BY 4, 3""",
        ids=[match.id for match in matches.found],
        paths=spans.keys(),
    ):
        if spans[path_id][0] <= commit <= spans[path_id][1]:
            lines[commit] += changed
            folders[commit] = path.rpartition("/")[0]
    found = [m._replace(lines=lines[m.id], area=folders[m.id]) for m in matches.found if m.id in folders]
    return Matches(found, cut=matches.cut)

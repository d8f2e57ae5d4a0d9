"""Finding the folder into which a merge put another project's commits, whose own paths lack it."""

import re
from collections.abc import Iterator, Sequence

from jobs.git.diffs import read_records
from jobs.git.objects import MAX_MESSAGE, read_headers, read_objects
from jobs.git.run import Git, GitError
from jobs.git.walk import Landing
from profiles.history.commits import Diff
from profiles.history.references import squashed_folders, subtree_folder
from profiles.text import decode

_CHANGED_FOLDER = re.compile(rb":\d+ 040000 \w+ (\w+) \w\0([^\0]*)\0")
_MOST_FOLDERS = 300

_Entries = set[tuple[bytes, bytes]]
"""A folder's names, each with its object."""


def subtree_prefixes(git: Git, landings: Sequence[Landing]) -> dict[str, str]:
    """Returns the folder, with its slash, of each commit that came in as part of a subtree."""
    tips = {landing.sha: landing.merges[-1] for landing in landings if landing.merges}
    if not tips:
        return {}
    # A landing names two merges at most, and the subtree's may lie between them.
    merged = list(dict.fromkeys(tips.values()))
    request = "".join(f"{name}\n" for name in (*merged, f"^{merged[0]}^")).encode()
    options = ("--merges", "--parents", "--topo-order", "--invert-grep", "--grep=^Merge pull request #")
    rows = [line.split() for line in git.run("rev-list", *options, "--stdin", input=request).decode().splitlines()]
    prefixes: dict[str, str] = {}
    for (merge, first, second, *_), folder in _subtree_merges(git, rows):
        members = git.text("rev-list", second, f"^{first}", "--").split()
        landed_by = {tips[sha] for sha in members if sha in tips}
        earlier = {tip for tip in landed_by if git.text("rev-list", "-1", merge, f"^{tip}", "--")}
        prefix = f"{prefixes.get(merge, '')}{folder}/"
        prefixes |= {sha: prefix for sha in members if tips.get(sha) not in earlier}
    return prefixes


def squash_prefix(message: str, diff: Diff) -> str:
    """Returns the folder, with its slash, of a squashed subtree that no merge put in its place, as after a rebase."""
    folders = squashed_folders(message) if message.startswith("Squashed '") else []
    if not folders:
        return ""
    prefix = f"{folders[0]}/"
    is_in_place = any(file.path.startswith(prefix) for file in diff.files)
    return "" if is_in_place else prefix


def with_prefix(prefix: str, diff: Diff) -> Diff:
    """Returns the diff with the prefix before each of its paths."""
    if not prefix:
        return diff
    files = []
    for file in diff.files:
        old_path = prefix + file.old_path if file.old_path else None
        files.append(file._replace(path=prefix + file.path, old_path=old_path))
    return diff._replace(files=files)


def squash_commits(git: Git, head: str) -> dict[str, tuple[str, ...]]:
    """Returns the commits that copied another project's files in, each with how the paths of those files begin."""
    shas = git.text("rev-list", "--no-merges", "--grep=git-subtree-dir:", "--grep=Squashed '", head, "--").split()
    squashes: dict[str, tuple[str, ...]] = {}
    for sha, header in zip(shas, read_headers(git, shas), strict=True):
        if folders := tuple(f"{folder}/" for folder in squashed_folders(header.message)):
            squashes[sha] = ("",) if header.message.startswith("Squashed '") else folders
    return squashes


def _subtree_merges(git: Git, rows: Sequence[list[str]]) -> Iterator[tuple[list[str], str]]:
    """Yields the merges that brought in a subtree, each with its folder. A row is a merge and its parents.

    Only `git subtree add` names the folder. Later pulls and `git merge -s subtree` show it in their trees.
    """
    headers = read_headers(git, [row[0] for row in rows])
    named = [
        subtree_folder(header.message) if "git-subtree-mainline:" in header.message else None for header in headers
    ]
    for row, declared, shown in zip(rows, named, _folders_by_trees(git, rows), strict=True):
        if folder := declared or shown:
            yield row, folder


def _folders_by_trees(git: Git, rows: Sequence[list[str]]) -> list[str | None]:
    """Returns for each merge the folder that its second parent's files went into, or None for the top."""
    if not rows:
        return []
    try:
        width = len(rows[0][0]) // 2
        tops = _read_trees(git, [f"{sha}^{{tree}}" for row in rows for sha in (row[0], row[2])], width)
        owns = tops[::2]
        sides = tops[1::2]
        # After an ordinary merge, most of what the side had at the top is still there.
        doubtful = [row for row, own, side in zip(rows, owns, sides, strict=True) if 2 * len(side & own) <= len(side)]
        changed = _changed_folders(git, doubtful)
        names = list({tree for folders in changed.values() for tree in folders.values()})
        trees = dict(zip(names, _read_trees(git, names, width), strict=True))
    except GitError:  # The clone lacks some tree, which must not decide about the other merges.
        if len(rows) == 1:
            return [None]
        return [_folders_by_trees(git, [row])[0] for row in rows]
    found = []
    for row, own, side in zip(rows, owns, sides, strict=True):
        candidates = {"": own}
        for path, tree in changed.get(row[0], {}).items():
            candidates[path] = trees[tree]
        found.append(_most_like(side, candidates) or None)
    return found


def _changed_folders(git: Git, rows: Sequence[list[str]]) -> dict[str, dict[str, str]]:
    """Returns the folders that each merge changed, with their trees, topmost first."""
    options = ("-t", "--always", "--raw", "--no-renames")
    records = read_records(git, [f"{row[0]} {row[1]}" for row in rows], options) if rows else ()
    changed = {}
    for row, record in zip(rows, records, strict=True):
        folders = sorted(_CHANGED_FOLDER.findall(record or b""), key=lambda pair: pair[1].count(b"/"))
        changed[row[0]] = {decode(path): tree.decode() for tree, path in folders[:_MOST_FOLDERS]}
    return changed


def _most_like(side: _Entries, folders: dict[str, _Entries]) -> str:
    """Returns the first of the folders, unless another has most of the side's names and is more like it."""
    names = {name for name, _ in side}

    def likeness(path: str) -> int:
        shared = sum(name in names for name, _ in folders[path])
        return shared + 2 * len(folders[path] & side) if 2 * shared > len(names) else 0

    return max(folders, key=likeness) if len(folders) > 1 else ""


def _read_trees(git: Git, names: Sequence[str], width: int) -> list[_Entries]:
    # A large tree is cut short. Its broken last entry matches too, with no object, so that it is read only once.
    entry = re.compile(rf"\d{{1,6}} ([^\0]++)(?:\0(.{{{width}}})|.*)".encode(), re.DOTALL)
    trees = read_objects(git, names, MAX_MESSAGE)
    return [{(name, sha) for name, sha in entry.findall(data) if sha} for data, _ in trees]

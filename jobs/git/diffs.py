"""Getting each commit's diff, whatever is missing from the repository."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress

from jobs.git.patches import file_diff, parse_counts, parse_entries, parse_patch, split_records
from jobs.git.run import Git, GitError
from profiles.history.commits import Diff, FileDiff, Flag

MAX_PATCH = 32 << 20
MAX_FILES = 100_000
_DIFF_TREE = ("diff-tree", "--stdin", "-r", "-z", "--root", "--no-abbrev", "--no-textconv", "--no-ext-diff")
_FILES = ("--always", "--raw", "--ignore-submodules=none")
_MATCHING = ("-M", "-l1000", "--diff-algorithm=myers", "--indent-heuristic")
_PATCH = (*_FILES, *_MATCHING, "-p", "-U0", "--inter-hunk-context=0", "--full-index")


def read_diffs(git: Git, shas: Sequence[str]) -> Iterator[tuple[str, Diff]]:
    """Yields every commit's diff, in any order.

    git stops at the first commit that it cannot read, and is then started again on the rest.
    """
    pending = list(shas)
    looked_for_missing = False
    while pending:
        done = 0
        try:
            for sha, record in zip(pending, read_records(git, pending, _PATCH), strict=True):
                yield sha, _diff_from(git, sha, record)
                done += 1
            return
        except GitError:
            failed = pending[done]
            pending = pending[done + 1 :]
        yield failed, _list_files(git, failed)
        if not looked_for_missing:
            # A partial clone may lack nearly every file: finding those commits at once saves a git process for each.
            looked_for_missing = True
            incomplete = dict(_find_incomplete(git, pending))
            yield from incomplete.items()
            pending = [sha for sha in pending if sha not in incomplete]


def read_patches(git: Git, shas: Sequence[str], paths: Sequence[str]) -> Iterator[list[FileDiff]]:
    """Yields each commit's changes to those paths, or none if they are too large. It raises if git cannot read them."""
    for record in read_records(git, shas, (*_PATCH, "--", *paths)):
        yield parse_patch(record or b"") or []


def touching(git: Git, shas: Sequence[str], folders: Sequence[str]) -> set[str]:
    """Returns the commits that change something in the folders, and those that cannot be shown not to."""
    try:
        listing = git.run(*_DIFF_TREE, "--no-patch", "--", *folders, input=_lines(shas))
    except GitError:
        if len(shas) == 1:
            return set(shas)
        unknown = _without_trees(git, shas, _missing_objects(git, shas))
        rest = [sha for sha in shas if sha not in unknown]
        halves = (rest[: len(rest) // 2], rest[len(rest) // 2 :])
        return unknown.union(*(touching(git, half, folders) for half in halves))
    return set(listing.decode().replace("\0", " ").split())


def count_files(git: Git, shas: Sequence[str]) -> list[int]:
    """Returns how many files each commit changes, with a rename as two.

    The count is 0 from the first commit that cannot be read onwards.
    """
    counts = []
    with suppress(GitError):
        for record in read_records(git, shas, (*_FILES, "--no-renames")):
            counts.append(MAX_FILES if record is None else record.count(b"\0") // 2)
    return counts + [0] * (len(shas) - len(counts))


def read_records(git: Git, shas: Sequence[str], options: Sequence[str]) -> Iterator[bytes | None]:
    """Yields what `git diff-tree` prints for each commit, or None where that is over MAX_PATCH."""
    # diff-tree echoes any input line that is no object id. No file can hold a random one.
    end = f"#{secrets.token_hex(16)}\n"
    request = "".join(f"{sha}\n{end}" for sha in shas).encode()
    return split_records(git.stream(*_DIFF_TREE, *options, input=request), end.encode(), MAX_PATCH)


def _diff_from(git: Git, sha: str, record: bytes | None) -> Diff:
    """Parses a commit's patch. Where that is too large or would give wrong counts, it asks git for the counts."""
    files = None if record is None else parse_patch(record)
    diff = _count_lines(git, sha, large=record is None) if files is None else Diff(files)
    if len(diff.files) > MAX_FILES:
        return Diff([], Flag.TOO_MANY_FILES)
    return diff


def _count_lines(git: Git, sha: str, *, large: bool) -> Diff:
    """Returns a commit's diff with only the counts of its lines."""
    # Counts depend a little on -U0, which also prints the patch. They come first, so the rest is not read.
    start = bytearray()
    with closing(git.stream(*_DIFF_TREE, *_PATCH, "--numstat", input=_lines([sha]))) as blocks:
        for block in blocks:
            start += block
            if len(start) > MAX_PATCH:
                break
    files = parse_counts(bytes(start))
    if files is None:
        return Diff([], Flag.TOO_MANY_FILES)
    return Diff(files, Flag.LARGE_PATCH if large else None)


def _list_files(git: Git, sha: str) -> Diff:
    """Returns the diff of a commit that git cannot compare: its paths if they are known, and no lines."""
    try:
        [record] = read_records(git, [sha], (*_FILES, "--no-renames"))
    except GitError:
        record = None
    return Diff([file_diff(entry) for entry in parse_entries(record or b"")[0][:MAX_FILES]], Flag.MISSING_OBJECTS)


def _find_incomplete(git: Git, shas: Sequence[str]) -> Iterator[tuple[str, Diff]]:
    """Yields the commits that certainly need a missing object. One that only moves such a file may be readable."""
    missing = _missing_objects(git, shas)
    treeless = _without_trees(git, shas, missing)
    yield from ((sha, Diff([], Flag.MISSING_OBJECTS)) for sha in treeless)
    rest = [sha for sha in shas if sha not in treeless]
    with suppress(GitError):  # Where a folder's tree is missing, the commits after it are tried one by one.
        for sha, record in zip(rest, read_records(git, rest, (*_FILES, "--no-renames")), strict=True):
            entries = parse_entries(record or b"")[0]
            changed = {entry.old_blob for entry in entries} ^ {entry.new_blob for entry in entries}
            if changed & missing:
                yield sha, Diff([file_diff(entry) for entry in entries[:MAX_FILES]], Flag.MISSING_OBJECTS)


def _missing_objects(git: Git, shas: Sequence[str]) -> set[str]:
    listing = _list_with_parents(git, shas, "--objects", "--quiet", "--missing=print")
    return {line[1:] for line in listing if line.startswith("?")}


def _without_trees(git: Git, shas: Sequence[str], missing: set[str]) -> set[str]:
    """Returns the commits whose own top folder is missing, or whose parent's is."""
    lines = _list_with_parents(git, shas, "--format=%H %T %P")
    rows = [line.split() for line in lines if not line.startswith("commit ")]
    treeless = {sha for sha, tree, *_ in rows if tree in missing}
    affected = {sha for sha, _, *parents in rows if not treeless.isdisjoint((sha, *parents))}
    return affected.intersection(shas)


def _list_with_parents(git: Git, shas: Sequence[str], *options: str) -> list[str]:
    request = _lines([*shas, *(f"{sha}^@" for sha in shas)])
    try:
        return git.run("rev-list", *options, "--no-walk", "--stdin", input=request).decode().splitlines()
    except GitError:
        return []


def _lines(names: Sequence[str]) -> bytes:
    return "".join(f"{name}\n" for name in names).encode()

"""Getting each commit's diff, whatever is missing from the repository."""

import secrets
from collections.abc import Iterator, Sequence

from jobs.git.patches import file_diff, parse_counts, parse_entries, parse_patch, split_records
from jobs.git.run import Git, GitError
from profiles.commits import Diff, Flag

MAX_PATCH = 32 << 20
MAX_FILES = 100_000
_DIFF_TREE = ("diff-tree", "--stdin", "-r", "-z", "--root", "--no-abbrev", "--no-textconv", "--no-ext-diff")
_FILES = ("--always", "--raw", "--ignore-submodules=none")
_LINES = (*_FILES, "-M", "-l1000", "--diff-algorithm=myers", "--indent-heuristic")
_PATCH = (*_LINES, "-p", "-U0")
_COUNTS = (*_LINES, "--numstat")


def read_diffs(git: Git, shas: Sequence[str]) -> Iterator[tuple[str, Diff]]:
    """Every commit's diff, in any order. git stops at the first commit that it cannot read, and is started again."""
    pending = list(shas)
    checked = False
    while pending:
        done = 0
        try:
            for sha, record in zip(pending, _records(git, pending, _PATCH), strict=True):
                files = None if record is None else parse_patch(record)
                diff = Diff(files) if files is not None else _count_lines(git, sha, large=record is None)
                yield sha, diff if len(diff.files) <= MAX_FILES else Diff([], Flag.TOO_MANY_FILES)
                done += 1
            return
        except GitError:
            failed, pending = pending[done], pending[done + 1 :]
        yield failed, _list_files(git, failed)
        if not checked:
            # A partial clone may lack nearly every file: finding those commits at once saves a git process for each.
            checked = True
            incomplete = dict(_find_incomplete(git, pending))
            yield from incomplete.items()
            pending = [sha for sha in pending if sha not in incomplete]


def touching(git: Git, shas: Sequence[str], folders: Sequence[str]) -> set[str]:
    """The commits that change something in the folders."""
    request = "".join(f"{sha}\n" for sha in shas).encode()
    return set(git.run(*_DIFF_TREE, "--no-patch", "--", *folders, input=request).decode().replace("\0", " ").split())


def patch_text(git: Git, sha: str, limit: int) -> str:
    """The start of one commit's patch with context, for a reader."""
    blocks = git.stream("diff-tree", "-r", "--root", "--no-textconv", "--no-ext-diff", "--no-commit-id", "-Mp", sha)
    try:
        return next(blocks, b"")[:limit].decode(errors="replace")
    finally:
        blocks.close()


def _records(git: Git, shas: Sequence[str], options: Sequence[str]) -> Iterator[bytes | None]:
    # diff-tree echoes any input line that is no object id. No file can hold a random one.
    end = f"#{secrets.token_hex(16)}\n"
    request = "".join(f"{sha}\n{end}" for sha in shas).encode()
    return split_records(git.stream(*_DIFF_TREE, *options, input=request), end.encode(), MAX_PATCH)


def _count_lines(git: Git, sha: str, *, large: bool) -> Diff:
    [record] = _records(git, [sha], _COUNTS)
    if record is None:
        return Diff([], Flag.TOO_MANY_FILES)
    return Diff(parse_counts(record), Flag.LARGE_PATCH if large else None)


def _list_files(git: Git, sha: str) -> Diff:
    try:
        [record] = _records(git, [sha], (*_FILES, "--no-renames"))
    except GitError:
        record = None
    return Diff([file_diff(entry) for entry in parse_entries(record or b"")[0][:MAX_FILES]], Flag.MISSING_OBJECTS)


def _find_incomplete(git: Git, shas: Sequence[str]) -> Iterator[tuple[str, Diff]]:
    """Commits that certainly need a missing file. One that only moves it may still be readable."""
    request = "".join(f"{sha}\n{sha}^@\n" for sha in shas).encode()
    try:
        listing = git.run("rev-list", "--objects", "--quiet", "--missing=print", "--no-walk", "--stdin", input=request)
        missing = {line[1:] for line in listing.decode().split() if line.startswith("?")}
        for sha, record in zip(shas, _records(git, shas, (*_FILES, "--no-renames")), strict=True):
            entries = parse_entries(record or b"")[0]
            changed = {entry.old_blob for entry in entries} ^ {entry.new_blob for entry in entries}
            if changed & missing:
                yield sha, Diff([file_diff(entry) for entry in entries[:MAX_FILES]], Flag.MISSING_OBJECTS)
    except GitError:
        return  # Trees are missing too, so the rest are tried one by one.

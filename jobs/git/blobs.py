"""Reading many files of one commit, past those that cannot be read."""

from collections import deque
from collections.abc import Collection, Generator
from contextlib import closing
from typing import NamedTuple

from jobs.git.objects import split_objects
from jobs.git.run import Git, GitError


class Blob(NamedTuple):
    start: bytes
    has_more: bool


def read_blobs(
    git: Git, head: str, shas: Collection[str], limit: int
) -> Generator[tuple[str, Blob | GitError], None, None]:
    """Yields each blob, in any order, with its first `limit` bytes or the reason why it cannot be read."""
    pending = deque(shas)
    looked_for_missing = False
    while pending:
        request = "".join(f"{sha}\n" for sha in pending).encode()
        try:
            with closing(git.stream("cat-file", "--batch", "--buffer", input=request)) as blocks:
                for data, has_more in split_objects(blocks, limit):
                    yield pending.popleft(), Blob(data, has_more)
            if pending:
                raise GitError("git ended before it had given every file")
        except GitError as error:
            if not pending:
                raise
            yield pending.popleft(), error
        if pending and not looked_for_missing:
            # git stops at the first blob that it cannot read, and a partial clone may lack nearly all of them.
            looked_for_missing = True
            missing = _missing_objects(git, head)
            for sha in missing.intersection(pending):
                yield sha, GitError(f"object {sha} is missing")
            pending = deque(sha for sha in pending if sha not in missing)


def _missing_objects(git: Git, head: str) -> set[str]:
    listing = git.text("rev-list", "--objects", "--quiet", "--missing=print", "--no-walk", head, "--")
    return {line[1:] for line in listing.splitlines() if line.startswith("?")}

"""Reading a repository's tags. One that is broken does not hide the others."""

from typing import NamedTuple

from jobs.git.failures import failure_from
from jobs.git.run import Git, GitError
from jobs.git.walk import plausible
from profiles.authorship.unread import Cause, Failure

ALL_TAGS = ""
"""In `Tags.failures`, the name that stands for every tag."""
_LONGEST_NAME = 200


class Tags(NamedTuple):
    dates: dict[str, int]
    """When each tag's commit was made."""
    failures: dict[str, Failure]
    """The tags that could not be read."""


def read_tags(git: Git) -> Tags:
    try:
        return _read_tags(git)
    except GitError as error:
        return Tags({}, {ALL_TAGS: failure_from(error)})


def _read_tags(git: Git) -> Tags:
    # Asked for dates as well, for-each-ref would give up at the first missing object.
    listing = git.text("for-each-ref", "--format=%(objectname) %(refname:strip=2)", "refs/tags")
    if not listing:
        return Tags({}, {})
    refs = [line.split(" ", 1) for line in listing.split("\n")]
    targets = _ask(git, [f"{sha}^{{}}" for sha, _ in refs], "cat-file", "--batch-check=%(objectname) %(objecttype)")
    commits = [sha for sha, kind in targets if kind == "commit"]
    times = {sha: int(time) for time, sha in _ask(git, commits, "rev-list", "--no-walk", "--timestamp", "--stdin")}
    tags = Tags({}, {})
    for (sha, name), (target, kind) in zip(refs, targets, strict=True):
        if kind == "missing":
            tags.failures[name[:_LONGEST_NAME]] = Failure(Cause.INCOMPLETE, f"object {sha} or its target is missing")
        elif plausible(times.get(target, 0)):
            tags.dates[name[:_LONGEST_NAME]] = times[target]
    return tags


def _ask(git: Git, names: list[str], *command: str) -> list[list[str]]:
    """Gives the names to a command, and returns the words of each line that it prints."""
    if not names:
        return []
    output = git.run(*command, input="".join(f"{name}\n" for name in names).encode())
    return [line.split() for line in output.decode().splitlines()]

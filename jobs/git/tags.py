"""Listing a repository's tags. One that is broken does not hide the others."""

from typing import NamedTuple

from jobs.git.failures import failure_from
from jobs.git.run import Git, GitError
from profiles.authorship.unread import Cause, Failure

ALL_TAGS = ""
"""In `TagListing.failures`, the name that stands for every tag."""
_LONGEST_NAME = 200


class TagListing(NamedTuple):
    targets: dict[str, str]
    """The hash of each tag's commit. A tag of a file or a folder is left out."""
    failures: dict[str, Failure]
    """The tags that could not be read."""


def list_tags(git: Git) -> TagListing:
    try:
        return _list_tags(git)
    except GitError as error:
        return TagListing({}, {ALL_TAGS: failure_from(error)})


def _list_tags(git: Git) -> TagListing:
    # Asked for the commits as well, for-each-ref would give up at the first missing object.
    lines = git.text("for-each-ref", "--format=%(objectname) %(refname:strip=2)", "refs/tags")
    listing = TagListing({}, {})
    if not lines:
        return listing
    refs = [line.split(" ", 1) for line in lines.split("\n")]
    peeled = "".join(f"{sha}^{{}}\n" for sha, _ in refs)
    objects = git.run("cat-file", "--batch-check=%(objectname) %(objecttype)", input=peeled.encode())
    for (sha, name), line in zip(refs, objects.decode().splitlines(), strict=True):
        target, kind = line.split()
        if kind == "missing":
            listing.failures[name[:_LONGEST_NAME]] = Failure(Cause.INCOMPLETE, f"object {sha} or its target is missing")
        elif kind == "commit":
            listing.targets[name[:_LONGEST_NAME]] = target
    return listing

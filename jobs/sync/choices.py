"""Refusing a folder that a repository does not have, before it costs any stored commit."""

from collections.abc import Sequence
from difflib import get_close_matches

from jobs.git.run import Git, GitError
from profiles.errors import BylinesError
from profiles.text import decode


def check_folders(git: Git, head: str, folders: Sequence[str]) -> None:
    """Raises unless some commit has one of the folders. One that was deleted since still has a history."""
    if not folders or any(git.attempt("rev-parse", "--quiet", "--verify", f"{head}:{each}") for each in folders):
        return
    try:
        if git.run("rev-list", "-1", "--full-history", head, "--", *folders):
            return
        existing = decode(git.run("ls-tree", "-r", "-d", "-z", "--name-only", head)).split("\0")
    except GitError:  # A clone without its trees cannot tell.
        return
    nearest = get_close_matches(folders[0], existing, n=1)
    cure = f"Did you mean --folder {nearest[0]}?" if nearest else "Give --folder a path from the repository's top."
    raise BylinesError(f"No commit has a folder {' or '.join(folders)}. {cure}")

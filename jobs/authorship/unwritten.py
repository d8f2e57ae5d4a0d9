"""Keeping what nobody wrote out of blame, where a file's path does not show it."""

from functools import lru_cache
from typing import NamedTuple

from jobs.git.run import Git
from jobs.git.subtrees import squash_commits
from profiles.authorship.lines import Origins
from profiles.authorship.unread import Skip
from profiles.history.commits import Nature
from profiles.history.contents import is_pointer, nature_of
from profiles.history.data import is_bulk_data
from profiles.history.exclusions import Exclusions
from profiles.history.notebooks import is_notebook, typed_lines

_NOBODY = "0" * 40


def skip_for(path: str, text: bytes, exclusions: Exclusions) -> Skip | None:
    """Says why nobody can have written a file that begins with this text, or returns None if somebody did."""
    if not text:
        return Skip.EMPTY
    if b"\0" in text:
        return Skip.BINARY
    if is_pointer(text):
        return Skip.POINTER
    if nature_of(path, text) is Nature.GENERATED and not exclusions.insists_on(path, "generated"):
        return Skip.GENERATED
    if is_bulk_data(path, text.split(b"\n")) and not exclusions.insists_on(path, "generated"):
        return Skip.DATA
    return None


class Unwritten(NamedTuple):
    """What tells the lines that nobody wrote, in a file that somebody did."""

    exclusions: Exclusions
    squashes: dict[str, tuple[str, ...]]
    """For each commit that squashed in a subtree, the folders that it filled."""

    def hide(self, path: str, text: bytes, origins: Origins) -> Origins | Skip:
        """Gives copied lines and notebook output to no commit. They stay, so that the others keep their numbers."""
        copied = {sha for sha, folders in self.squashes.items() if path.startswith(folders)}
        if copied and not self.exclusions.insists_on(path, "vendored"):
            origins = [_NOBODY if sha in copied else sha for sha in origins]
            if set(origins) == {_NOBODY}:
                return Skip.COPIED
        if is_notebook(path):
            typed = typed_lines(text)
            origins = [sha if index in typed else _NOBODY for index, sha in enumerate(origins)]
            if set(origins) == {_NOBODY}:
                return Skip.NO_CELLS
        return origins


@lru_cache(maxsize=8)
def squashes_at(git: Git, head: str) -> dict[str, tuple[str, ...]]:
    """Returns `squash_commits` for a tip. It is cached, because every batch of files asks again."""
    return squash_commits(git, head)

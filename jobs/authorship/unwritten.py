"""Keeping what nobody wrote out of blame, where a file's path does not show it."""

from functools import lru_cache
from typing import NamedTuple

from jobs.git.run import Git
from jobs.git.subtrees import squash_commits
from jobs.git.tree import Listing
from profiles.authorship.lines import Origins
from profiles.history.commits import Nature
from profiles.history.contents import is_pointer, nature_of
from profiles.history.exclusions import Exclusions, exclusions_from
from profiles.history.notebooks import is_notebook, typed_lines

_NOBODY = "0" * 40


class Unwritten(NamedTuple):
    exclusions: Exclusions
    squashes: dict[str, tuple[str, ...]]

    def is_whole_file(self, path: str, text: bytes) -> bool:
        generated = nature_of(path, text) is Nature.GENERATED
        return is_pointer(text) or (generated and not self.exclusions.insists_on(path, "generated"))

    def hide(self, path: str, text: bytes, origins: Origins) -> Origins:
        """Such lines come from no commit. They keep their place, so that the others keep their numbers."""
        copied = {sha for sha, folders in self.squashes.items() if path.startswith(folders)}
        if copied and not self.exclusions.insists_on(path, "vendored"):
            origins = [_NOBODY if sha in copied else sha for sha in origins]
        if is_notebook(path):
            typed = typed_lines(text)
            origins = [sha if index in typed else _NOBODY for index, sha in enumerate(origins)]
        return origins if any(sha != _NOBODY for sha in origins) else []


@lru_cache(maxsize=8)
def unwritten_at(git: Git, head: str, patterns: tuple[str, ...]) -> Unwritten:
    return Unwritten(exclusions_from(Listing(git, head).rule_files, patterns), squash_commits(git, head))

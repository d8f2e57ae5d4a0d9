"""The files that a commit holds."""

import re
from dataclasses import dataclass
from functools import cached_property

from jobs.git.objects import read_file
from jobs.git.run import Git, GitError
from profiles.text import decode

_FILE = re.compile(rb"(?<![^\0])100\d{3} blob (\w+)\t([^\0]+)\0")
_RULE_FILE = re.compile(rb"(?<![^\0])\d+ blob (\w+)\t((?:[^\0]*/)?\.gitattributes|\.git-blame-ignore-revs)\0")


@dataclass(frozen=True)
class Snapshot:
    """git is asked once, and only if something is wanted."""

    git: Git
    head: str

    @cached_property
    def rule_files(self) -> dict[str, str]:
        """Every `.gitattributes`, and `.git-blame-ignore-revs`, by path."""
        found = _RULE_FILE.findall(self._entries or b"")
        return {decode(path): read_file(self.git, blob.decode()) for blob, path in found}

    @property
    def mailmap(self) -> str:
        """The blob of `.mailmap`, or nothing."""
        if self._entries is not None and b"\t.mailmap\0" not in self._entries:
            return ""
        return self.git.attempt("rev-parse", "--quiet", "--verify", f"{self.head}:.mailmap")

    def blobs(self) -> dict[str, str] | None:
        """Of the regular files, by path. None in a clone without its trees."""
        if self._entries is None:
            return None
        return {decode(path): blob.decode() for blob, path in _FILE.findall(self._entries)}

    @cached_property
    def _entries(self) -> bytes | None:
        try:
            return self.git.run("ls-tree", "-r", "-z", self.head)
        except GitError:
            return None

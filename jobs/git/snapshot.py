"""The files that a commit holds."""

from dataclasses import dataclass, field
from functools import cached_property

from jobs.git.failures import failure_from
from jobs.git.objects import TooLarge, read_file
from jobs.git.run import Git, GitError
from profiles.authorship.unread import Failure
from profiles.text import decode

TREE = ""
"""In `Snapshot.failures`, the path that stands for the list of files itself."""


@dataclass(frozen=True)
class Snapshot:
    """The files of one commit. git is asked for each thing once, and only when it is wanted.

    A history can be read without any of them, so a failure here is noted in `failures` and not raised.
    """

    git: Git
    head: str
    branch: str = ""
    """The name of the branch that it is the tip of, where that is known."""
    failures: dict[str, Failure] = field(default_factory=dict, compare=False)
    """What could not be read so far, by path."""

    @cached_property
    def blobs(self) -> dict[str, str]:
        """Returns the blob of each regular file, by path."""
        return self._with_mode(b"100")

    @cached_property
    def symlinks(self) -> dict[str, str]:
        """Returns the blob of each symbolic link, by path. It holds the link's target."""
        return self._with_mode(b"120")

    @cached_property
    def rule_files(self) -> dict[str, str]:
        """Returns the text of every `.gitattributes`, and of `.git-blame-ignore-revs`, by path."""
        return {path: self.read(path) for path in self.blobs if _is_rule_file(path)}

    @cached_property
    def mailmap(self) -> str:
        """Returns git's name for the blob of `.mailmap`, or nothing if there is none that can be read."""
        if ".mailmap" not in self.blobs and TREE not in self.failures:
            return ""
        # A clone that lacks some folder may still have this file.
        name = f"{self.head}:.mailmap"
        try:
            self.git.run("cat-file", "blob", name)
        except GitError as error:
            if ".mailmap" in self.blobs:
                self.failures[".mailmap"] = failure_from(error)
            return ""
        return name

    def check_rules(self) -> dict[str, Failure]:
        """Reads the files of rules, if that has not been done, and returns every failure so far."""
        _ = self.rule_files, self.mailmap
        return self.failures

    def read(self, path: str) -> str:
        """Returns the text of a small file. Where it cannot, it notes the failure and returns nothing."""
        try:
            return read_file(self.git, self.blobs[path])
        except (GitError, TooLarge) as error:
            self.failures[path] = failure_from(error)
            return ""

    @cached_property
    def _listing(self) -> bytes:
        try:
            return self.git.run("ls-tree", "-r", "-z", self.head)
        except GitError as error:
            self.failures[TREE] = failure_from(error)
            return b""

    def _with_mode(self, start: bytes) -> dict[str, str]:
        blobs = {}
        for entry in self._listing.split(b"\0"):
            description, _, path = entry.partition(b"\t")
            if description.startswith(start):
                blobs[decode(path)] = description.split()[-1].decode()
        return blobs


def _is_rule_file(path: str) -> bool:
    return path in (".gitattributes", ".git-blame-ignore-revs") or path.endswith("/.gitattributes")

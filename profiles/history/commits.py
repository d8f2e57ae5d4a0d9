"""A commit as git gives it, and as it is stored."""

from enum import StrEnum
from typing import NamedTuple

from profiles.work.units import Kind


class Flag(StrEnum):
    """Why a commit is not known in full."""

    MISSING_OBJECTS = "missing_objects"
    SHALLOW_BOUNDARY = "shallow_boundary"
    TOO_MANY_FILES = "too_many_files"
    LARGE_PATCH = "large_patch"
    LONG_MESSAGE = "long_message"


LINES_UNKNOWN = (Flag.MISSING_OBJECTS, Flag.SHALLOW_BOUNDARY, Flag.TOO_MANY_FILES)


class Nature(StrEnum):
    """What a file's text shows it to be, whatever it is called."""

    GENERATED = "generated"
    TRANSLATION = "translation"


class FileDiff(NamedTuple):
    path: str
    old_path: str | None
    old_blob: int
    """0 where the file is new."""
    new_blob: int
    submodule: bool
    added: int
    deleted: int
    hunks: str | None
    """The ranges of the hunk headers, as in "3,2 +3 9,0 +9,4". None where only counts are known."""
    patch: bytes
    objects: tuple[str, str] = ("", "")
    """The old and the new blob's full ids."""
    nature: Nature | None = None
    in_cells: tuple[int, int] | None = None
    """For a notebook, the lines added to and deleted from the source of its cells."""


class Diff(NamedTuple):
    files: list[FileDiff]
    flag: Flag | None = None


class FileChange(NamedTuple):
    """A file that people wrote, as one commit changed it."""

    path: str
    old_path: str | None
    old_blob: int
    new_blob: int
    added: int
    deleted: int
    hunks: str | None


class Blamed(NamedTuple):
    """The earlier commits that a message says it reverts or fixes."""

    shas: tuple[str, ...]
    """Possibly abbreviated."""
    pull_number: int | None
    subject: str | None


class KeptMessage(NamedTuple):
    """What is kept of a commit's message, and of its merge's, apart from the commit's own row."""

    words: str
    """As `profiles.search.findable.Findable.words` gives them."""
    declared_kind: str | None
    tickets: str
    """With spaces between them."""
    breaking: bool
    security: bool
    merge_sha: str | None
    merge_title: str
    body_cut: bool
    description_cut: bool
    body: str
    description: str


class Commit(NamedTuple):
    """Everything that is known of a commit from itself alone."""

    position: int
    """Its place in the order of landing."""
    sha: str
    author: tuple[str, str]
    coauthors: tuple[tuple[str, str], ...]
    authored_at: int
    landed_at: int
    subject: str
    """Its title, without a forge's wrapper."""
    kind: Kind
    added: int
    deleted: int
    excluded: int
    flag: Flag | None
    area: str
    signals: int
    branch: str | None
    pull_number: int | None
    terms: str
    details: str
    """`profiles.history.analysis.Details` as JSON."""
    blamed: Blamed | None
    files: list[FileChange]
    message: KeptMessage
    content: int | None = None
    """Equal for its copies."""

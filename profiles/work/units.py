"""The units that work is counted in: kinds, changes and work items."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    FEATURE = "feature"
    FIX = "fix"
    REFACTOR = "refactor"
    PERFORMANCE = "performance"
    DOCS = "docs"
    TEST = "test"
    BUILD = "build"
    CI = "ci"
    STYLE = "style"
    REVERT = "revert"
    CHORE = "chore"


SHIPPED = (Kind.FEATURE, Kind.FIX, Kind.PERFORMANCE)


class Change(NamedTuple):
    """One commit, as far as grouping needs to know it."""

    sha: str
    authored_at: int
    subject: str
    kind: Kind
    lines: int
    """Added plus deleted, written by people."""
    paths: tuple[str, ...]
    """The files with most lines changed, at most 20."""
    branch: str | None = None
    """Equal for the commits of one pull request or merged branch."""
    pull_number: int | None = None
    pull_title: str | None = None
    pull_kind: Kind | None = None
    """What the pull request's labels say, where a forge is connected."""
    mentions: tuple[int, ...] = ()
    """The numbers of other pull requests and issues that the message refers to."""
    why: str = ""
    """From the body of its pull request, or else of its message."""
    other_lines: int = 0
    """Those of its lines that are in tests, data or prose."""
    created: tuple[str, ...] = ()
    """The largest code files that it created."""
    body_length: int = 0
    """The characters of its message after the title, or of its merge's."""
    security: bool = False
    breaking: bool = False
    in_changelog: bool = False
    """Whether it changed code and added to the project's changelog."""


class About(NamedTuple):
    """What a piece of work is about, besides its title."""

    scopes: tuple[str, ...] = ()
    """The prefixes of its subject, such as "tls" in `tls: Renew early`."""
    why: str = ""
    paths: tuple[str, ...] = ()
    """The files that it changed most, code first."""
    created: tuple[str, ...] = ()
    declared_fix: bool = False
    """Whether a prefix such as `fix:` was taken off its title."""


class Piece(NamedTuple):
    """One author's changes that make one piece of work."""

    lead: Change
    """The change that dates the piece and that a link to it opens."""
    changes: tuple[Change, ...]
    kind: Kind
    title: str
    weight: float
    """How much it deserves a mention beside other pieces. Never shown, never summed per person."""
    about: About


@dataclass(frozen=True, slots=True)
class WorkItem:
    """A stored piece of work, as reports give it."""

    title: str
    kind: Kind
    repo: str
    month: str
    """`YYYY-MM`."""
    sha: str
    url: str | None
    """The pull request or the lead commit; None where the forge is unknown."""
    commits: int
    weight: float
    area: str
    """The folder that most of it is in; empty at the top level."""
    author: str | None = None
    """None for a bot, or for someone who opted out."""
    scopes: tuple[str, ...] = ()
    why: str = ""
    paths: tuple[str, ...] = ()
    created: tuple[str, ...] = ()
    declared_fix: bool = False
    """These five are its `About`."""

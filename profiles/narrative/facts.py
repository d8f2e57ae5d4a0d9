"""What a summary may draw on. Nothing else reaches its sentences."""

from collections.abc import Sequence
from dataclasses import dataclass

from profiles.work.units import WorkItem


@dataclass(frozen=True, slots=True)
class Theme:
    name: str
    """Fit for a heading."""
    items: tuple[WorkItem, ...]
    """Heaviest first."""
    topic: str = ""
    """The noun that its titles share, as written inside a sentence; empty for a folder, a repository or the rest."""


@dataclass(frozen=True, slots=True)
class PersonFacts:
    name: str
    period: str = ""
    """Such as "in April 2025"; empty for all time."""
    commits: int = 0
    coauthored_commits: int = 0
    reviews: int = 0
    features: int = 0
    fixes: int = 0
    repos: Sequence[tuple[str, int]] = ()
    """Names with commits, strongest first."""
    areas: Sequence[tuple[str, int]] = ()
    """Folders with commits, strongest first."""
    skills: Sequence[str] = ()
    languages: Sequence[str] = ()
    items: Sequence[WorkItem] = ()
    """The heaviest, up to 200, in any order. For someone with no commits, those that they co-authored."""


@dataclass(frozen=True, slots=True)
class ActivityFacts:
    """A period in one repository, or in all those of a digest."""

    repos: Sequence[str]
    """The names of those with commits, busiest first; if none has any, of those that were asked about."""
    period: str = ""
    """Such as "in April 2025"; empty for all time."""
    commits: int = 0
    people: int = 0
    features: int = 0
    fixes: int = 0
    items: Sequence[WorkItem] = ()
    paths: Sequence[str] = ()
    themes: Sequence[Theme] = ()
    """The themes that the reader will see below. Found from `items` when left out."""

"""The work in one scope, as a summary and its headings draw on it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from profiles.history.releases import Released
from profiles.narrative.titles import reverted_title
from profiles.projects.cover import Project, find_projects, mass_of
from profiles.work.units import WorkItem

MOST_PROJECTS = 12
LISTED_IN_FULL = 5
"""With no more items than this, each is listed, and headings would only repeat them."""
_LEAST_FOR_ONE = 0.025
"""The share of the work that one heading must have."""
_LEAST_FOR_ALL = 0.15
"""The share that all headings must have together."""


@dataclass(frozen=True)
class Story:
    """The work in one scope."""

    items: Sequence[WorkItem]
    """Heaviest first."""
    complete: bool = True
    """Whether those are all of them, so that a project's commits can be counted."""
    releases: Sequence[Released] = ()
    """Latest first."""
    new_folders: Mapping[str, str] = field(default_factory=dict)
    """By an item's hash, the folder that began with it and that its project is named after."""

    @cached_property
    def projects(self) -> list[Project]:
        """Returns the named projects and the large single items, largest first."""
        return find_projects(self.items, MOST_PROJECTS)

    @property
    def has_projects(self) -> bool:
        """Says whether the work is better told under headings than item by item."""
        return bool(self.named_projects(1))

    def named_projects(self, most: int) -> list[Project]:
        """Returns the largest projects that deserve a heading. Where they hold too little of the work, none does."""
        return self._named[:most]

    def share_of(self, projects: Sequence[Project]) -> float:
        """Returns how much of the work is in those projects, from 0 to 1."""
        own = sum(mass_of(item) for project in projects for item in project.items)
        return own / self._mass if own else 0

    @cached_property
    def _named(self) -> list[Project]:
        if len(self.items) <= LISTED_IN_FULL:
            return []
        named = [project for project in self.projects if project.name and self.share_of([project]) >= _LEAST_FOR_ONE]
        return named if self.share_of(named) >= _LEAST_FOR_ALL else []

    @cached_property
    def _mass(self) -> float:
        return sum(map(mass_of, self.items))

    def outside(self, projects: Sequence[Project]) -> list[WorkItem]:
        """Returns the items that are in none of those projects, heaviest first."""
        taken = {item.sha for project in projects for item in project.items}
        return [item for item in self.items if item.sha not in taken]


def lasting(items: Sequence[WorkItem]) -> Sequence[WorkItem]:
    """Returns the items without what was reverted and not put back."""
    reverted = _titles_reverted_by(item.title for item in items)
    if not reverted:
        return items
    put_back = _titles_reverted_by(reverted.elements())
    undone = reverted - put_back
    done = Counter(item.title.casefold() for item in items)
    return [item for item in items if done[item.title.casefold()] > undone[item.title.casefold()]]


def _titles_reverted_by(titles: Iterable[str]) -> Counter[str]:
    """Counts how often each title, in lower case, is quoted by one that reverts it."""
    reverted = filter(None, map(reverted_title, titles))
    return Counter(title.casefold() for title in reverted)

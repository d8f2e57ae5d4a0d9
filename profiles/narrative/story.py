"""What a summary may draw on. Nothing else reaches its sentences, or a language model."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from profiles.history.releases import Released
from profiles.narrative.titles import reverted_title
from profiles.projects.cover import Project, find_projects
from profiles.work.units import WorkItem

MOST_PROJECTS = 12
TOLD_IN_FULL = 4
"""With no more items than this, each is told, and projects would only repeat them."""


@dataclass(frozen=True)
class Story:
    """The work in one scope."""

    items: Sequence[WorkItem]
    """Heaviest first."""
    complete: bool = True
    """Whether those are all of them, so that a project's commits can be counted."""
    fixes: int = 0
    releases: Sequence[Released] = ()
    """Latest first."""
    new_folders: Mapping[str, str] = field(default_factory=dict)
    """By an item's hash, the folder that began with it."""
    main_author_of: Sequence[str] = ()
    """The folders in which most commits are this person's."""

    @cached_property
    def projects(self) -> list[Project]:
        """Largest first."""
        return find_projects(self.items, MOST_PROJECTS)

    @property
    def has_projects(self) -> bool:
        """Whether the work is better told by project than by item."""
        return len(self.items) > TOLD_IN_FULL and any(len(project.items) > 2 for project in self.projects[:3])

    def named_projects(self, most: int) -> list[Project]:
        """The largest, to head sections with. None where the work is better told by item."""
        return [project for project in self.projects[: most + 1] if project.name and self.has_projects][:most]


def lasting(items: Sequence[WorkItem]) -> Sequence[WorkItem]:
    """Without what was reverted and not put back."""
    undone = Counter(title.casefold() for item in items if (title := reverted_title(item.title)))
    if not undone:
        return items
    undone -= Counter(again.casefold() for title in undone.elements() if (again := reverted_title(title)))
    done = Counter(item.title.casefold() for item in items)
    return [item for item in items if done[item.title.casefold()] > undone[item.title.casefold()]]

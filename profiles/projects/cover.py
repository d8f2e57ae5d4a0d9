"""Finding projects: take the name that accounts for most work, set its items aside, and repeat."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePosixPath

from profiles.projects.headings import ProjectName, find_headings
from profiles.projects.names import key_of
from profiles.work.units import SHIPPED, Kind, WorkItem

_NAMING = (*SHIPPED, Kind.REFACTOR)
"""Upkeep may belong to a project, but never makes one: its names would be "release", "ci" and "typo"."""
_LEAST = 3
"""Two items that share a name may be chance."""


@dataclass(frozen=True, slots=True)
class Project:
    """Work in one repository that the team has a name for, or a single large piece of work."""

    name: str
    """Empty for a single piece, which its title names."""
    items: tuple[WorkItem, ...]
    """Heaviest first."""
    weight: float
    is_code: bool = False
    """Whether the name is a path or an identifier, as against words."""
    is_prefix: bool = False
    """Whether it is a prefix of subjects, whose case is the team's own."""
    by_path: frozenset[str] = frozenset()
    """The hashes of the items that belong to it only by their files."""

    @property
    def repo(self) -> str:
        return self.items[0].repo

    @property
    def commits(self) -> int:
        return sum(item.commits for item in self.items)

    @property
    def months(self) -> tuple[str, str]:
        return min(item.month for item in self.items), max(item.month for item in self.items)

    @property
    def founding(self) -> list[WorkItem]:
        """Returns the items whose largest new file is in a folder of the project's name."""
        created = (item for item in self.items if item.created and not self.is_code)
        return [item for item in created if key_of(PurePosixPath(item.created[0]).parent.name) == key_of(self.name)]

    @property
    def people(self) -> list[str]:
        """Returns its authors in alphabetical order."""
        return sorted({item.author for item in self.items if item.author}, key=str.casefold)


def find_projects(items: Sequence[WorkItem], most: int) -> list[Project]:
    """Returns the largest projects first. `items` come heaviest first."""
    return list(_cover(tuple(items), most))


def mass_of(item: WorkItem) -> float:
    """Returns what an item adds to a project. People remember a few large things better than many small ones."""
    return float(item.weight**1.5)


@lru_cache(maxsize=64)
def _cover(items: Sequence[WorkItem], most: int) -> list[Project]:
    """Chooses the projects one after another, each from the items that are still free.

    The result is kept, because a follow-up, a button or a colleague's question is often about the same items.
    """
    masses = _masses(items)
    free = set(range(len(items)))

    def score(heading: ProjectName) -> float:
        own = [masses[at] * share for at, share in heading.shares.items() if at in free and masses[at]]
        return sum(own) * heading.fitness if len(own) >= _LEAST else 0

    headings = find_headings(items, _LEAST)
    projects: list[Project] = []
    while len(projects) < most and free:
        single = max(sorted(free), key=masses.__getitem__)
        best = max(headings, key=score, default=None)
        if best and score(best) > masses[single]:
            projects.append(_project(best, items, sorted(free.intersection(best.shares)), score(best)))
            free.difference_update(best.shares)
            headings = [other for other in headings if not _says_the_same(other, best)]
        elif masses[single]:
            projects.append(Project("", (items[single],), masses[single]))
            free.remove(single)
        else:
            break
    return projects


def _masses(items: Sequence[WorkItem]) -> list[float]:
    """Returns each item's mass. Upkeep has none, unless it is most of the work."""
    is_mostly_upkeep = sum(item.kind in _NAMING for item in items) < max(len(items) / 4, 1)
    return [mass_of(item) if item.kind in _NAMING or is_mostly_upkeep else 0 for item in items]


def _project(heading: ProjectName, items: Sequence[WorkItem], members: Sequence[int], weight: float) -> Project:
    by_path = frozenset(items[at].sha for at in members if heading.shares[at] < 1)
    own = tuple(items[at] for at in members)
    return Project(heading.name, own, weight, heading.is_code, heading.is_prefix, by_path)


def _says_the_same(later: ProjectName, earlier: ProjectName) -> bool:
    """Says whether a name only repeats a part of an earlier one, as "pools" would after "IP pools"."""
    return later.repo == earlier.repo and later.words <= earlier.words

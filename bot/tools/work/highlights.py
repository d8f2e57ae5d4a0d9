"""The few pieces of work that stand out most in a scope."""

from collections.abc import Sequence

from bot.tools.reading import Reading
from bot.tools.result import ForScreens
from bot.tools.work.work import ProjectOutline, WorkResult, outlines_of, read_projects
from profiles.narrative.choosing import unrepeated
from profiles.projects.cover import Project, find_projects
from profiles.work.units import WorkItem

USUAL_HIGHLIGHTS = 5
_MOST_HIGHLIGHTS = 25


class HighlightsResult(WorkResult):
    """The work in a scope, with its largest pieces."""

    highlights: list[ProjectOutline]
    """Largest first. Size counts new and lasting code, and is not value."""
    chosen: ForScreens[list[Project]]
    wanted: ForScreens[int]


def read_highlights(reading: Reading) -> HighlightsResult:
    """Reads as many as the argument asks for, as in "5", or "3 changes" where single items are meant."""
    work = read_projects(reading)
    count, _, unit = reading.argument.partition(" ")
    wanted = USUAL_HIGHLIGHTS
    if count.isdecimal() and int(count):
        wanted = min(int(count), _MOST_HIGHLIGHTS)
    chosen = _largest(work.story.items, wanted, by_item=bool(unit or reading.scope.kinds))
    return HighlightsResult(**dict(work), highlights=outlines_of(chosen), chosen=chosen, wanted=wanted)


def _largest(items: Sequence[WorkItem], count: int, *, by_item: bool) -> list[Project]:
    """Returns the largest projects. Where they are too few, single items stand in their place."""
    if not by_item:
        projects = find_projects(items, count)
        if len(projects) == count:
            return projects
    singles = unrepeated(items, count)
    singles += [item for item in items[: 2 * count] if item not in singles]
    return [Project("", (item,), item.weight) for item in singles[:count]]

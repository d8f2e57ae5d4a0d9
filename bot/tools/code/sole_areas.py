"""The areas in which one person made most commits: the result for a period, and where blame is lacking."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Literal, TypeVar

from bot.tools.code.caveats import Caveat, CodeResult, caveat_fields
from bot.tools.code.contributors import Citation, Contact, cite, contact_fields
from bot.tools.reading import Reading
from bot.tools.result import ForScreens, PageOf, Result
from profiles.expertise import recency
from profiles.periods import day_of
from storage.people.people import Person
from storage.reports.authors import ListedFile, locate
from storage.reports.ownership import SoleArea, area_people, sole_areas
from storage.reports.presence import Presence, read_presence
from storage.reports.view import View
from storage.reports.work import Evidence

_PER_PAGE = 6

Entry = TypeVar("Entry")


class Area(Result):
    """A folder in which one person made most of the commits."""

    repo: str
    area: str
    name: str
    commits: int
    of_commits: int
    person: ForScreens[Person]


class NextBest(Contact):
    """Somebody else who has worked on an area."""

    commits: int
    """Their commits there, over all time."""
    last_touched: date


class AreaInDetail(Area):
    """Such a folder, with who else knows it."""

    latest_change: Citation | None
    """The person's latest commit there."""
    next_best: NextBest | None


class SoleAreasResult(CodeResult):
    """What rests on one person, going by commits."""

    went_by: Literal["commits"] = "commits"
    areas: list[AreaInDetail]
    """One page of them, busiest first."""
    area_count: int
    has_more: bool
    blame_failed: ForScreens[bool]
    """Whether it stands in for a blame that failed. Finding no area then does not show that there is none."""


def page_or_all(reading: Reading, entries: Sequence[Entry]) -> PageOf[Entry]:
    """Returns the page that was asked for. A document has every entry, even after "more"."""
    if reading.whole:
        return PageOf(entries, has_more=False)
    return reading.page_of(entries, _PER_PAGE)


def find_sole_areas(reading: Reading) -> list[SoleArea]:
    """Returns the areas of the reading's people that hold any file of its paths."""
    view = reading.view
    scope = reading.scope
    areas = [each for each in sole_areas(view) if view.has_person(each.person.id)]
    if not areas or not (scope.paths or scope.left_out.paths):
        return areas
    files: set[ListedFile] = set()
    for path in scope.paths or [""]:
        for location in locate(view, path, scope.left_out.paths):
            files.update((*location.files, *location.set_aside))
    return [each for each in areas if _has_any(each, files)]


def _has_any(area: SoleArea, files: set[ListedFile]) -> bool:
    """Says whether any of the files is in the area."""
    return any(file.repo == area.repo.id and file.path.startswith(f"{area.stored_area}/") for file in files)


def read_sole_areas(reading: Reading, caveat: Caveat, *, blame_failed: bool = False) -> SoleAreasResult:
    """Reads the page of areas that was asked for."""
    areas = find_sole_areas(reading)
    page = page_or_all(reading, areas)
    return SoleAreasResult(
        **caveat_fields(caveat),
        areas=areas_in_detail(reading, page.items),
        area_count=len(areas),
        has_more=page.has_more,
        blame_failed=blame_failed,
    )


def area_of(sole: SoleArea) -> Area:
    person = sole.person
    return Area(
        repo=sole.repo.name, area=sole.area, name=person.name, commits=sole.commits, of_commits=sole.of, person=person
    )


def areas_in_detail(reading: Reading, areas: Sequence[SoleArea], leaving: Sequence[int] = ()) -> list[AreaInDetail]:
    """Adds to each area its latest commit, and the best of the others who have not left and are not `leaving`."""
    view = reading.view
    each_area = [area_people(view, sole) for sole in areas]
    everybody: set[int] = set()
    for people in each_area:
        everybody.update(person.id for person, _, _ in people)
    presence = read_presence(reading.visible, everybody) if everybody else {}
    staying = {key: each for key, each in presence.items() if not each.left and key not in leaving}
    return [_in_detail(view, sole, people, staying) for sole, people in zip(areas, each_area, strict=True)]


def _in_detail(
    view: View, sole: SoleArea, people: Sequence[tuple[Person, int, Evidence]], staying: Mapping[int, Presence]
) -> AreaInDetail:
    """Describes an area, given each of its `people` with their number of commits and their latest one.

    The next best is whoever has most commits there, weighted by how recent the latest is.
    """
    latest_change = None
    candidates = []
    for person, commits, latest in people:
        if person.id == sole.person.id:
            latest_change = cite(view, latest)
        elif person.id in staying:
            worth = commits * recency(view.now - latest.at)
            candidates.append((worth, person.name, person.id, commits, latest.at))
    next_best = None
    if candidates:
        _, _, best, commits, at = max(candidates)
        fields = contact_fields(view, staying[best])
        next_best = NextBest(**fields, commits=commits, last_touched=day_of(at, view.zone))
    return AreaInDetail(**dict(area_of(sole)), latest_change=latest_change, next_best=next_best)

"""The tool for what rests on people who are leaving, and for the bus factor."""

from collections.abc import Sequence
from typing import Literal, Self

from pydantic import model_validator

from bot.tools.changes.open_pulls import PullsInHand, read_pulls_in_hand
from bot.tools.code.caveats import Caveat, CodeResult, about_gaps, caveat_fields, instead_of_lines, refusal, remark
from bot.tools.code.contributors import Citation, Contact, contact_fields, name_for_tools, told_apart
from bot.tools.code.holdings import (
    Code,
    DependentCode,
    Successor,
    active_authors,
    dependent_code,
    find_successors,
    key_people,
    main_author,
    read_code,
)
from bot.tools.code.left_out import ABOUT_LEFT_OUT, LeftOut
from bot.tools.code.places import place_names, places_of, repos_named, with_rest
from bot.tools.code.sole_areas import AreaInDetail, areas_in_detail, find_sole_areas
from bot.tools.code.subsystems import DependentSubsystem, describe_subsystem, read_latest_work
from bot.tools.cursors import Cursor, as_many_as_fit, next_cursor, offset_of
from bot.tools.reading import Reading
from bot.tools.scope import Names, ScopeArguments, narrowed
from bot.tools.tool import MOST_CHARACTERS, Arguments
from profiles.authorship.holdings import KNOWN_SHARE, Holding, orphaned, resting_on, resting_on_all, subsystems_of
from profiles.prose import counted
from storage.reports.authors import locate
from storage.reports.gaps import Gaps
from storage.reports.ownership import MIN_COMMITS, MIN_SHARE

_PER_PAGE = 15
_ROOM_FOR_THE_LIST = MOST_CHARACTERS - 4_000
_SUBSYSTEMS = 6
_ROOM_FOR_SUBSYSTEMS = _ROOM_FOR_THE_LIST - 3_000
_MOST_KEY_PEOPLE = 30
_PLACES_NAMED = 5
_OF_LEAVERS = (
    "A file is listed when the people named together wrote two thirds of it, or are the main author of a large one."
)
_OF_BUS_FACTOR = (
    "The bus factor is the fewest active people without whom over half of the code that has active authors would have"
    f" none; a file has them while they wrote {KNOWN_SHARE:.0%} of it. A file is listed when one active person wrote"
    " two thirds of it."
)
_OF_ORPHANS = f"A file is listed when people who have gone wrote over {1 - KNOWN_SHARE:.0%} of it."
_BY_BLAME = (
    "Today’s lines by git blame, in {where}. Only product code counts."
    f" {ABOUT_LEFT_OUT}"
    " {rule} Entries under 30 lines are left out, and large code that still changes comes first. A successor has"
    " committed in the last 180 days, and has made a change there, or else in the folder around it, that is more than"
    " an update of dependencies, a sweep or tidying. At the top, `path_lines` is the size of all the entries, `lines`"
    " that of all the product code, and `orphaned_lines` that of the code whose authors have gone. Quiet means no"
    " commit for 180 days, gone none for a year, and left a closed Slack account."
)
_BY_COMMITS = (
    f"Folders of {{where}} in which one person made at least {MIN_COMMITS} and {MIN_SHARE:.0%} of the commits in the"
    " repository’s latest year. Each is counted whole, even if `paths` has only a part of it. No bus factor is known."
)


class PlanHandoverArguments(Arguments):
    people: Names = ()
    """Those who are leaving, by name, handle or address. Leave it out for a bus factor."""
    repos: Names = ()
    """Repositories, by full name or last part. By default, all."""
    paths: Names = ()
    """Only the code in these files, folders or patterns. Start one with / to match only from the top."""
    orphaned: bool = False
    """Lists the code whose authors have already gone instead. It takes no `people`."""
    cursor: Cursor = ""
    """The `next_cursor` of the page before."""

    @model_validator(mode="after")
    def _one_question(self) -> Self:
        if self.people and self.orphaned:
            raise ValueError("Give either people or orphaned, not both")
        return self


class MainAuthor(Contact):
    """Somebody on whom some code rests."""

    lines: int


class PathToHandOver(DependentCode):
    """A file, or those files of a folder that are in the same hands, where that is nearly all of it."""

    authors: list[MainAuthor]
    """Those of the leavers who have lines there, or else its main author if they may be named."""
    successors: list[Successor]
    """Up to two. An empty list means that nobody else who is active has a real stake there."""


class PlanHandoverResult(CodeResult):
    went_by: Literal["blame", "commits"]
    total: int
    """How many entries all the pages have."""
    subsystems: Sequence[DependentSubsystem] = ()
    """The largest packages or folders that rest on the `people`. Only the first page has them."""
    subsystem_count: int | None = None
    latest_work: Sequence[Citation] = ()
    """What the `people` were last working on."""
    in_flight: PullsInHand | None = None
    """Their open pull requests, on the first page and without `paths`. find_open_pulls lists all."""
    paths: Sequence[PathToHandOver] = ()
    areas: Sequence[AreaInDetail] = ()
    """They stand in for `paths` where the result goes by commits."""
    next_cursor: str | None
    path_files: int | None = None
    path_lines: int | None = None
    """These two add up the files, and everybody's lines in them, over all the pages."""
    lines: int | None = None
    """All the product code that was looked at."""
    orphaned_lines: int | None = None
    """The part of that whose authors have gone."""
    bus_factor: int | None = None
    """It is given only without `people`."""
    key_people: Sequence[str] = ()
    """Those who make up the bus factor and may be named, in alphabetical order."""
    left_out: Sequence[LeftOut] = ()
    counted: str


def plan_handover(reading: Reading, arguments: PlanHandoverArguments) -> PlanHandoverResult:
    """Lists the code that rests mainly on some people, with who could take over each part.

    Use it when one or several people leave or move on. Without `people` it gives the bus factor of the repositories,
    and the code that rests on any one person.
    """
    scope = ScopeArguments(people=arguments.people, repos=arguments.repos, paths=arguments.paths)
    reading = narrowed(reading, scope)
    code = read_code(reading)
    if isinstance(code, Gaps):
        return _by_commits(reading, arguments, code)
    return _by_blame(reading, arguments, code)


def _holdings_asked_for(
    reading: Reading, arguments: PlanHandoverArguments, code: Code
) -> tuple[Sequence[Holding], str]:
    """Returns the code to list, and the sentence that says by which rule it was chosen."""
    if reading.scope.people:
        return resting_on_all(code.files, reading.scope.people), _OF_LEAVERS
    if arguments.orphaned:
        return orphaned(code.files, code.gone), _OF_ORPHANS
    return resting_on(code.files, active_authors(reading, code)), _OF_BUS_FACTOR


def _by_blame(reading: Reading, arguments: PlanHandoverArguments, code: Code) -> PlanHandoverResult:
    """Reads a page of the paths. A handover's first page also has its subsystems, which leave less room for paths."""
    leavers = reading.scope.people or ()
    holdings, rule = _holdings_asked_for(reading, arguments, code)
    start = offset_of(arguments.cursor)
    opens_a_handover = bool(leavers) and start == 0
    in_flight = _in_flight(reading, start)
    latest_work = read_latest_work(reading) if opens_a_handover else ()

    parts = subsystems_of(code.files, holdings) if opens_a_handover else []
    subsystems = [
        _with_names_for_tools(reading, describe_subsystem(reading, code, each, leavers)) for each in parts[:_SUBSYSTEMS]
    ]
    subsystems = as_many_as_fit(subsystems, _ROOM_FOR_SUBSYSTEMS - _size(in_flight))

    paths = [_describe(reading, code, holding) for holding in holdings[start : start + _PER_PAGE]]
    taken = sum(len(each.model_dump_json()) for each in (*subsystems, *latest_work)) + _size(in_flight)
    paths = as_many_as_fit(paths, _ROOM_FOR_THE_LIST - taken)

    key_ids = None
    if code.files and not leavers and not arguments.orphaned:
        key_ids = key_people(reading, code, code.files)
    names = sorted((name_for_tools(reading, each.person) for each in code.named(key_ids or ())), key=str.casefold)
    how = _BY_BLAME.format(where=_where(reading, code), rule=rule)
    if len(names) > _MOST_KEY_PEOPLE:
        how += f" `key_people` is cut to the first {_MOST_KEY_PEOPLE} names."
    return PlanHandoverResult(
        **caveat_fields(about_gaps(reading.view, code.gaps) + _about_paths(reading)),
        went_by="blame",
        total=len(holdings),
        subsystems=subsystems,
        subsystem_count=len(parts) if parts else None,
        latest_work=latest_work,
        in_flight=in_flight,
        paths=paths,
        next_cursor=next_cursor(arguments.cursor, len(paths), len(holdings)),
        path_files=sum(len(holding.files) for holding in holdings),
        path_lines=sum(holding.lines for holding in holdings),
        lines=sum(file.lines for file in code.files),
        orphaned_lines=code.orphaned_lines(code.files),
        bus_factor=None if key_ids is None else len(key_ids),
        key_people=names[:_MOST_KEY_PEOPLE],
        left_out=code.left_out,
        counted=how,
    )


def _in_flight(reading: Reading, start: int) -> PullsInHand | None:
    """Reads the leavers' open pull requests, which only the first page has."""
    return read_pulls_in_hand(reading) if reading.scope.people and not start else None


def _size(in_flight: PullsInHand | None) -> int:
    return len(in_flight.model_dump_json()) if in_flight else 0


def _describe(reading: Reading, code: Code, holding: Holding) -> PathToHandOver:
    authors: Sequence[int] = [main_author(holding)[0]]
    if leavers := reading.scope.people:
        authors = [person for person, _ in holding.authors.most_common() if person in leavers]
    main_authors = [
        MainAuthor(**contact_fields(reading.view, each), lines=holding.authors[each.person.id])
        for each in code.named(authors)
    ]
    return PathToHandOver(
        **dict(dependent_code(reading, holding)),
        authors=[told_apart(reading, each) for each in main_authors],
        successors=[told_apart(reading, each) for each in find_successors(reading, code, holding)],
    )


def _with_names_for_tools(reading: Reading, subsystem: DependentSubsystem) -> DependentSubsystem:
    return subsystem.model_copy(update={"successors": [told_apart(reading, each) for each in subsystem.successors]})


def _where(reading: Reading, code: Code) -> str:
    repos = {location.repo for location in code.locations} or reading.view.repos
    names = repos_named(sorted(reading.view.repos[repo].name for repo in repos))
    return f"those paths of {names}" if reading.scope.paths else names


def _about_paths(reading: Reading) -> Caveat:
    """Tells of each path that fits nothing today, or several places."""
    view = reading.view
    caveat = Caveat()
    for path in reading.scope.paths:
        locations = locate(view, path)
        if not locations:
            caveat += remark(f"“{path}” is not in today’s code of those repositories.")
        elif len(locations) > 1:
            names = place_names(places_of(view, locations[:_PLACES_NAMED]), with_repos=True)
            fits = f"“{path}” fits {counted(len(locations), 'place')}, and all count: "
            caveat += remark(fits, with_rest(names, len(locations)), ".")
    return caveat


def _by_commits(reading: Reading, arguments: PlanHandoverArguments, gaps: Gaps) -> PlanHandoverResult:
    """Reads a page of the areas in which one person made most commits, for where too little is blamed."""
    view = reading.view
    if arguments.orphaned:
        raise refusal(remark("I can’t tell what is orphaned without blame.") + about_gaps(view, gaps))
    found = find_sole_areas(reading)
    start = offset_of(arguments.cursor)
    areas = areas_in_detail(reading, found[start : start + _PER_PAGE], reading.scope.people or ())
    in_flight = _in_flight(reading, start)
    areas = as_many_as_fit([_with_unique_names(reading, area) for area in areas], _ROOM_FOR_THE_LIST - _size(in_flight))
    return PlanHandoverResult(
        **caveat_fields(instead_of_lines(view, gaps)),
        went_by="commits",
        total=len(found),
        in_flight=in_flight,
        areas=areas,
        next_cursor=next_cursor(arguments.cursor, len(areas), len(found)),
        counted=_BY_COMMITS.format(where=repos_named(sorted(repo.name for repo in view.repos.values()))),
    )


def _with_unique_names(reading: Reading, area: AreaInDetail) -> AreaInDetail:
    next_best = told_apart(reading, area.next_best) if area.next_best else None
    return area.model_copy(update={"name": name_for_tools(reading, area.person), "next_best": next_best})

"""Code that rests on one person, with who could take it over; the bus factor; and code whose authors have gone."""

from collections.abc import Sequence
from typing import Literal

from bot.tools.changes.open_pulls import PullsInHand, read_pulls_in_hand
from bot.tools.code.caveats import Caveat, CodeResult, about_gaps, caveat_fields, instead_of_lines
from bot.tools.code.contributors import Citation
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
from bot.tools.code.left_out import LeftOut
from bot.tools.code.sole_areas import Area, SoleAreasResult, area_of, find_sole_areas, page_or_all, read_sole_areas
from bot.tools.code.subsystems import DependentSubsystem, describe_subsystem, read_latest_work
from bot.tools.reading import Reading
from bot.tools.result import ForScreens, PageOf
from profiles.authorship.holdings import Holding, orphaned, resting_on, resting_on_all, subsystems_of
from profiles.prose import listed, plain
from storage.reports.gaps import Gaps

_TEAM_SHARE = 0.5
_SUBSYSTEMS_PER_PAGE = 3


class DependentPath(DependentCode):
    """Some code that rests on few people, and who could take it over."""

    name: str | None
    """Its main author, if they may be named."""
    lines: int
    """That author's lines."""
    successors: list[str]
    successor_details: list[Successor]


class HoldingsResult(CodeResult):
    """What the results that go by the blame of the product's code share."""

    went_by: Literal["blame"] = "blame"
    paths: list[DependentPath]
    """One page of them. Large code that still changes comes first."""
    has_more: bool
    path_files: int
    path_lines: int
    """These two add up the paths of every page."""
    path_repos: list[str]
    left_out: list[LeftOut]
    """The files that no figure counts."""
    areas: list[Area] | None
    """What rests on one person going by commits. It is null on a single screen."""
    lacks_files: ForScreens[bool]
    """Whether some files were not read, so that a claim covers only the rest."""


class HandoverResult(HoldingsResult):
    """The code that rests on the people who leave. On a screen, `has_more` is about `subsystems`."""

    name: str
    """Theirs, or those of all of them as one text."""
    names: list[str]
    subsystems: list[DependentSubsystem]
    """The same code by package or folder, with what explains it and who could take over."""
    latest_work: Sequence[Citation]
    """What they were last working on."""
    in_flight: PullsInHand | None
    """Their open pull requests. It is null where only some paths were asked about."""


class BusFactorResult(HoldingsResult):
    """How few people some code depends on. Its paths rest on one active person each."""

    bus_factor: int
    key_people: list[str]
    """Those who make it up and may be named, in alphabetical order."""
    lines: int
    """The lines of the code. A team's code is the files that it wrote half of."""
    orphaned_lines: int


class OrphanedResult(HoldingsResult):
    """The code whose authors have gone."""

    lines: int
    orphaned_lines: int


class UnblamedResult(CodeResult):
    """What is known where too little of the code is blamed to tell what is orphaned."""

    went_by: Literal["commits"] = "commits"
    paths: tuple[()] = ()
    areas: list[Area] | None
    blame_failed: ForScreens[bool]


def read_depends(reading: Reading) -> HandoverResult | BusFactorResult | SoleAreasResult:
    """Reads what rests on the people who are named, or for a team or a place the bus factor."""
    if reading.view.period:  # Blame tells only of today.
        return read_sole_areas(reading, Caveat())
    code = read_code(reading)
    if isinstance(code, Gaps):
        return read_sole_areas(reading, instead_of_lines(reading.view, code), blame_failed=code.failed_to_read)
    if reading.scope.people and not reading.scope.teams:
        return _read_handover(reading, code)
    return _read_bus_factor(reading, code)


def read_orphaned(reading: Reading) -> OrphanedResult | UnblamedResult:
    """Reads which code was written by people who have gone."""
    code = read_code(reading)
    if isinstance(code, Gaps):
        caveat = about_gaps(reading.view, code)
        return UnblamedResult(**caveat_fields(caveat), areas=_areas(reading), blame_failed=code.failed_to_read)
    shared = _read_holdings(reading, code, orphaned(code.files, code.gone))
    lines = sum(file.lines for file in code.files)
    return OrphanedResult(**dict(shared), lines=lines, orphaned_lines=code.orphaned_lines(code.files))


def _read_handover(reading: Reading, code: Code) -> HandoverResult:
    names = [person.name for person in reading.people]
    leavers = {each.person.id for each in code.named(person.id for person in reading.people)}
    holdings = resting_on_all(code.files, leavers)
    page = reading.page_of(subsystems_of(code.files, holdings), _SUBSYSTEMS_PER_PAGE)
    shared = _read_holdings(reading, code, holdings, PageOf(holdings if reading.whole else [], page.has_more))
    return HandoverResult(
        **dict(shared),
        name=plain(listed(names)),
        names=names,
        subsystems=[describe_subsystem(reading, code, each, leavers) for each in page.items],
        latest_work=read_latest_work(reading),
        in_flight=read_pulls_in_hand(reading),
    )


def _read_bus_factor(reading: Reading, code: Code) -> BusFactorResult:
    team = reading.view.people
    files = [file for file in code.files if team is None or file.share_of(team) >= _TEAM_SHARE]
    key_ids = key_people(reading, code, files)
    shared = _read_holdings(reading, code, resting_on(code.files, active_authors(reading, code)))
    return BusFactorResult(
        **dict(shared),
        bus_factor=len(key_ids),
        key_people=sorted((each.person.name for each in code.named(key_ids)), key=str.casefold),
        lines=sum(file.lines for file in files),
        orphaned_lines=code.orphaned_lines(files),
    )


def _read_holdings(
    reading: Reading, code: Code, holdings: Sequence[Holding], page: PageOf[Holding] | None = None
) -> HoldingsResult:
    """Reads the fields that these results share. It describes the `page`, by default the one that was asked for."""
    view = reading.view
    if page is None:
        page = page_or_all(reading, holdings)
    return HoldingsResult(
        **caveat_fields(about_gaps(view, code.gaps)),
        paths=[_describe(reading, code, holding) for holding in page.items],
        has_more=page.has_more,
        path_files=sum(len(holding.files) for holding in holdings),
        path_lines=sum(holding.lines for holding in holdings),
        path_repos=sorted({view.repos[holding.repo].name for holding in holdings}),
        left_out=code.left_out,
        areas=_areas(reading),
        lacks_files=code.gaps.lack_files,
    )


def _describe(reading: Reading, code: Code, holding: Holding) -> DependentPath:
    author, lines = main_author(holding)
    named = code.named([author])
    successors = find_successors(reading, code, holding)
    return DependentPath(
        **dict(dependent_code(reading, holding)),
        name=named[0].person.name if named else None,
        lines=lines,
        successors=[each.name for each in successors],
        successor_details=successors,
    )


def _areas(reading: Reading) -> list[Area] | None:
    if not reading.whole:
        return None
    return [area_of(each) for each in find_sole_areas(reading)]

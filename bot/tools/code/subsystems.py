"""A handover's parts: for each subsystem, what rests on those who leave, what explains it, and who could take over."""

from collections.abc import Collection, Sequence

from bot.tools.code.contributors import Citation, cite
from bot.tools.code.holdings import Code, Successor, find_successors
from bot.tools.code.places import place_at
from bot.tools.reading import Reading
from bot.tools.result import Result
from profiles.authorship.holdings import Subsystem
from profiles.narrative.words import is_telling
from profiles.work.routine import is_routine
from storage.reports.stakes import explaining_changes
from storage.reports.totals import repos_with_commits
from storage.reports.work import commits_at_end

_FILES_NAMED = 3
_EXPLAINING = 2
_LATEST = 3
_LATEST_TRIED = 12


class DependentFile(Result):
    path: str
    url: str | None
    lines: int
    """Those of the people who leave."""
    of_lines: int


class DependentSubsystem(Result):
    """A package or a folder in which some code rests on the people who leave."""

    repo: str
    path: str
    """It ends in a slash, and is empty for the files at the top of the repository."""
    url: str | None
    lines: int
    """Their lines in all of its product code."""
    of_lines: int
    files: int
    """How many of its files rest on them."""
    main_files: list[DependentFile]
    """The largest of those that still change."""
    explained_by: list[Citation]
    """Their commits that most of that code comes from, which are the place to start reading."""
    successors: list[Successor]
    """Up to two. An empty list means that nobody else who is active has done real work there."""


def describe_subsystem(
    reading: Reading, code: Code, subsystem: Subsystem, leavers: Collection[int]
) -> DependentSubsystem:
    """Describes what rests on the leavers in a subsystem, the commits that explain it, and who could take over."""
    view = reading.view
    holding = subsystem.holding
    place = place_at(view, holding.repo, holding.path)
    main_files = []
    for file in holding.files[:_FILES_NAMED]:
        own = place_at(view, file.repo, file.path)
        main_files.append(DependentFile(path=own.path, url=own.url, lines=file.lines_of(leavers), of_lines=file.lines))
    return DependentSubsystem(
        repo=place.repo,
        path=place.path,
        url=place.url,
        lines=sum(file.lines_of(leavers) for file in subsystem.files),
        of_lines=sum(file.lines for file in subsystem.files),
        files=len(holding.files),
        main_files=main_files,
        explained_by=[cite(view, each) for each in explaining_changes(view, holding.files, leavers, _EXPLAINING)],
        successors=find_successors(reading, code, holding, around=subsystem.files),
    )


def read_latest_work(reading: Reading) -> Sequence[Citation]:
    """Reads what the scope's people were last working on, without routine commits and titles that say nothing."""
    latest = commits_at_end(reading.view.within(repos_with_commits(reading.view)), _LATEST_TRIED, latest=True)
    real = [each for each in latest if is_telling(each.item.title) and not is_routine(each.item.title)]
    return [cite(reading.view, each) for each in real[:_LATEST]]

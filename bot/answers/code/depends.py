"""The screens for a handover, the bus factor, and code whose authors have gone."""

from bot.answers.code.handover import show_handover, successors_line
from bot.answers.code.sole_areas import show_sole_areas
from bot.answers.code.wording import left_out_sentence, percent, with_caveat
from bot.answers.common.controls import paging_buttons, switch
from bot.answers.common.wording import by_whom, everywhere, first_of, footer, where
from bot.answers.frame import Frame
from bot.render.reply import Bullets, Controls, Note, Paragraph, Reply
from bot.tools.code.depends import (
    BusFactorResult,
    DependentPath,
    HandoverResult,
    HoldingsResult,
    OrphanedResult,
    UnblamedResult,
)
from bot.tools.code.sole_areas import SoleAreasResult
from profiles.authorship.holdings import KNOWN_SHARE
from profiles.prose import Prose, bold, code, counted, prose

_PEOPLE_NAMED = 6
_ABOUT_RESTING = (
    "A file rests on somebody who wrote two thirds of its lines. Large code that still changes comes first."
)
_ABOUT_BUS_FACTOR = (
    "The bus factor is the fewest active people without whom over half of the code that has active authors would have"
    f" none. A file has them while they wrote {KNOWN_SHARE:.0%} of it."
)
_ONLY_CODE = "Tests, docs and data are left out."
_ABOUT_ORPHANS = (
    f"Those who are gone wrote over {1 - KNOWN_SHARE:.0%} of each. Gone: no commit for a year, or left the workspace."
)


def show_depends(result: HandoverResult | BusFactorResult | SoleAreasResult, frame: Frame) -> Reply:
    """Shows what rests on somebody, in the way that it could be worked out."""
    if isinstance(result, HandoverResult):
        return show_handover(result, frame)
    if isinstance(result, BusFactorResult):
        return _show_bus_factor(result, frame)
    return show_sole_areas(result, frame)


def show_orphaned(result: OrphanedResult | UnblamedResult, frame: Frame) -> Reply:
    """Shows the code whose authors have gone, or says why that is not known."""
    if isinstance(result, UnblamedResult):
        sentence = f"I haven’t finished working out who wrote the code{everywhere(frame)}. Ask again in a while."
        if result.blame_failed:
            sentence = f"I can’t tell who wrote the code{everywhere(frame)}."
        return with_caveat(Reply(prose(sentence)), result)
    amount = percent(result.orphaned_lines, result.lines).capitalize() if result.orphaned_lines else "None"
    which = f"{_that_i_read(result)}{everywhere(frame)}{frame.leaving_out}"
    lead = prose(bold(f"{amount} of the code"), f"{which} is in files whose authors have gone.")
    parts = (
        Bullets(_lines(result, frame)),
        Note(prose(f"{_ABOUT_ORPHANS} {_ONLY_CODE}")),
        Controls(tuple(paging_buttons(frame, result.has_more))),
    )
    return with_caveat(Reply(lead, parts, footer(frame)), result)


def _show_bus_factor(result: BusFactorResult, frame: Frame) -> Reply:
    place = everywhere(frame) if frame.scope.everybody else where(frame)
    what = f"code{by_whom(frame)}{_that_i_read(result)}{place}{frame.leaving_out}"
    lead = prose(f"I found no {what}.")
    if result.lines:
        lead = prose(f"The {what} has a ", bold(f"bus factor of {result.bus_factor}"), ".")
    buttons = [*paging_buttons(frame, result.has_more), switch(frame, "Code whose authors have gone", "orphaned")]
    parts = (
        Paragraph(_bus_factor_summary(result)),
        Bullets(_lines(result, frame), "Rests on one person"),
        Note(prose(f"{_ABOUT_BUS_FACTOR} {_ABOUT_RESTING} {left_out_sentence(result.left_out)}")),
        Controls(tuple(buttons)),
    )
    return with_caveat(Reply(lead, parts, footer(frame)), result)


def _bus_factor_summary(result: BusFactorResult) -> Prose:
    summary: Prose = ()
    if result.key_people:
        summary = prose("That is ", first_of(result.key_people, _PEOPLE_NAMED, result.bus_factor), ". ")
    if result.orphaned_lines:
        lines = counted(result.lines, "line")
        share = percent(result.orphaned_lines, result.lines)
        summary = prose(summary, f"Of its {lines}, {share} are in files whose authors have gone.")
    return summary


def _that_i_read(result: HoldingsResult) -> str:
    """Returns the words that follow "the code" where some of it is missing."""
    return " that I could read" if result.lacks_files else ""


def _lines(result: HoldingsResult, frame: Frame) -> tuple[Prose, ...]:
    lines = []
    for path in result.paths:
        place = prose(code(path.path, path.url), f" in {path.repo}" if len(frame.repos) > 1 else "")
        successors = successors_line(path.successor_details[:1], lacks_files=result.lacks_files)
        lines.append(prose(place, f": {_figures(path)}.\n", successors))
    return tuple(lines)


def _figures(path: DependentPath) -> str:
    figures = [counted(path.files, "file")] if path.files > 1 else []
    lines = counted(path.of_lines, "line")
    if path.name:
        figures.append(f"{path.lines:,} of {lines} by {path.name}")
    else:
        figures.append(lines)
    commits = counted(path.commits_last_year, "commit") if path.commits_last_year else "no commits"
    return ", ".join([*figures, f"{commits} in the last year"])

"""The screen for the areas in which one person made most commits."""

from bot.answers.code.wording import with_caveat
from bot.answers.common.controls import paging_buttons
from bot.answers.common.wording import everywhere, footer, hash_link, of_whom, repo_names, when, where
from bot.answers.frame import Frame
from bot.questions.kind import Who
from bot.render.reply import Bullets, Controls, Note, Reply
from bot.tools.code.sole_areas import AreaInDetail, SoleAreasResult
from profiles.periods import day_name
from profiles.prose import Prose, bold, code, counted, prose
from storage.reports.ownership import MIN_COMMITS, MIN_SHARE


def show_sole_areas(result: SoleAreasResult, frame: Frame) -> Reply:
    """Shows one page of the areas, each with who else knows it."""
    span = "in the period" if frame.period else "in the repository’s latest year"
    rule = f"An area is listed when one person made at least {MIN_COMMITS} and {MIN_SHARE:.0%} of its commits {span}."
    parts = (
        Bullets(tuple(_line(frame, each) for each in result.areas)),
        Note(prose(rule)),
        Controls(tuple(paging_buttons(frame, result.has_more))),
    )
    return with_caveat(Reply(_lead(result, frame), parts, footer(frame)), result)


def _lead(result: SoleAreasResult, frame: Frame) -> Prose:
    is_about_one = Who.of(frame.scope) is Who.ONE
    who = prose(f"one person{of_whom(frame)}")
    if is_about_one:
        who = prose(bold(frame.directory.people[frame.question.people[0]].name))
    if result.blame_failed and not result.area_count:
        return prose(f"I can’t tell what code{everywhere(frame)} rests mainly on ", who, f"{when(frame)}.")
    count = counted(result.area_count, "area") if result.area_count else "No area"
    rests = "rest" if result.area_count > 1 else "rests"
    place = prose(where(frame)) if is_about_one or frame.scope.paths else prose(" of ", bold(repo_names(frame)))
    return prose(count, place, f" {rests} mainly on ", who, f"{when(frame)}.")


def _line(frame: Frame, area: AreaInDetail) -> Prose:
    repo = f" in {area.repo}" if len(frame.repos) > 1 else ""
    by = "" if Who.of(frame.scope) is Who.ONE else f" by {area.name}"
    line = prose(code(area.area), f"{repo}: {area.commits:,} of {counted(area.of_commits, 'commit')}{by} ")
    if area.latest_change:
        line = prose(line, hash_link(area.latest_change.item))
    other = area.next_best
    if other is None:
        return prose(line, ". Nobody else who is here has worked on it.")
    last = f"{counted(other.commits, 'commit')}, last on {day_name(other.last_touched)}"
    return prose(line, ". Next best: ", bold(other.name), f" ({last}).")

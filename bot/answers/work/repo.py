"""A repository: its activity, what shipped, and who contributes."""

from bot.answers.common.charts import work_chart
from bot.answers.common.controls import period_menu, switch
from bot.answers.common.found_in import found_in
from bot.answers.common.outline import Room, shared_outline
from bot.answers.common.wording import facts, first_of, footer, repo_names, roll_names, shares, when
from bot.answers.frame import Frame
from bot.answers.work.work import show_work
from bot.questions.question import Intent
from bot.render.blocks import fits
from bot.render.reply import Controls, Figures, Paragraph, Part, Reply
from bot.tools.work.repo import NAMES_ON_A_SCREEN, Overview, RepoResult
from bot.tools.work.work import WorkResult
from profiles.narrative.sentences import paragraph
from profiles.narrative.summaries import from_whom, group_summary
from profiles.periods import day_name
from profiles.prose import Prose, bold, code, counted, joined, listed, prose

_OTHER_SCREENS = {
    "Projects": Intent.PROJECTS,
    "Contributors": Intent.CONTRIBUTORS,
    "Newcomers": Intent.NEWCOMERS,
    "Who to ask": Intent.EXPERTS,
}
_ROOMS = (Room(headings=3, titles_each=2, others=3), Room(3, 1, 2), Room(2, 1, 1))
"""Tried in turn until the screen fits one message."""
_ROOM_IN_A_DOCUMENT = Room(headings=6, titles_each=4, others=8)


def show_repo(result: RepoResult | WorkResult, frame: Frame) -> Reply:
    """Shows the fullest overview that fits. Where the scope is only part of the work, it shows that work."""
    if isinstance(result, WorkResult):
        return show_work(result, frame)
    overview = result.overview
    if overview is None:
        return _show_no_commits(result, frame)
    lead, opening = _opening(result, frame)
    shipped_in = overview.shipped_in.label if overview.shipped_in and not frame.period else ""
    buttons = [switch(frame, label, intent) for label, intent in _OTHER_SCREENS.items()]
    rooms = (_ROOM_IN_A_DOCUMENT,) if frame.whole else _ROOMS
    for room in rooms:
        parts = (
            Paragraph(opening),
            Paragraph(group_summary(overview.shipped, shipped_in)),
            *shared_outline(overview.shipped, room, shipped_in),
            _figures(result),
            *work_chart(overview.months),
            _facts(result, overview, frame),
            Controls((*buttons, period_menu(frame))),
        )
        reply = Reply(lead, parts, footer(frame))
        if fits(reply):
            break
    return reply


def _opening(result: RepoResult, frame: Frame) -> tuple[Prose, Prose]:
    """Returns the lead and the paragraph after it: what the repository is, who maintains it, and how large it is."""
    name = bold(repo_names(found_in(frame, result.found_in)))
    maintained: Prose = ()
    if result.maintainers:
        maintained = prose("Going by the last year’s commits, it is maintained by ", listed(result.maintainers))
    if result.about:
        return prose(name, ": ", result.about), paragraph([maintained, prose("It", _size(result, frame))])
    return prose(name, _size(result, frame)), paragraph([maintained])


def _size(result: RepoResult, frame: Frame) -> str:
    """Returns words such as " has 120 commits from 4 people, the latest on 3 May 2026."."""
    amount = counted(result.commits, "commit") + from_whom(result.commits, result.bot_commits, result.people)
    latest = f", the latest on {day_name(result.last_commit)}" if result.last_commit and result.commits > 1 else ""
    verb = "has" if len(result.found_in) == 1 else "have"
    if frame.period:
        verb = "had"
    return f" {verb} {amount}{when(frame)}{latest}."


def _show_no_commits(result: RepoResult, frame: Frame) -> Reply:
    latest = f" The latest was on {day_name(result.latest_ever)}." if result.latest_ever else ""
    lead = prose("There are no commits in ", bold(repo_names(frame)), f"{when(frame)}.{latest}")
    return Reply(lead, (Controls((period_menu(frame),)),), footer(frame))


def _figures(result: RepoResult) -> Figures:
    by_bots = f" ({result.bot_commits:,} by bots)" if result.bot_commits else ""
    pairs = (
        ("Commits", f"{result.commits:,}{by_bots}"),
        ("Lines", f"+{result.lines_added:,} −{result.lines_deleted:,}"),
        ("Features", f"{result.features:,}"),
        ("Fixes", f"{result.fixes:,}"),
    )
    return Figures(pairs)


def _facts(result: RepoResult, overview: Overview, frame: Frame) -> Part:
    since = f" {overview.newcomers_in.label}" if overview.newcomers_in and not frame.period else ""
    new: Prose = ()
    if result.newcomer_count:
        new = roll_names(result.newcomers, result.newcomer_count, None if frame.whole else NAMES_ON_A_SCREEN)
    sole_areas = [prose(code(area), f" ({name})") for area, name in overview.sole_areas]
    return facts(
        _contributors(result, overview, frame),
        (f"Newcomers{since}", new),
        ("Busiest areas", joined([code(area) for area in result.areas[:5]], ", ")),
        ("Languages", shares(overview.lines_by_language, 5)),
        ("Rests on one person", first_of(sole_areas, 3)),
    )


def _contributors(result: RepoResult, overview: Overview, frame: Frame) -> tuple[str, Prose]:
    """Names them in alphabetical order. Where they do not all fit, it names the latest, never the busiest."""
    if len(result.contributors) > NAMES_ON_A_SCREEN and not frame.whole:
        return "Latest contributors", first_of(overview.latest_contributors, None, result.people)
    names = roll_names(result.contributors, result.people) if result.people else ()
    return "Contributors", names

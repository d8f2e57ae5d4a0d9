"""A repository: its activity, what shipped, and who contributes."""

from bot.answers.common.charts import work_chart
from bot.answers.common.controls import period_menu, switch
from bot.answers.common.found_in import found_in
from bot.answers.common.highlights import credited, spread
from bot.answers.common.wording import facts, first_of, footer, repo_names, roll_names, shares, when
from bot.answers.frame import Frame
from bot.answers.work.work import show_work
from bot.questions.question import Intent
from bot.render.reply import Bullets, Controls, Figures, Paragraph, Part, Reply
from bot.tools.work.repo import NAMES_ON_A_SCREEN, Overview, RepoResult
from bot.tools.work.work import WorkResult
from profiles.narrative.headlines import capitalise
from profiles.narrative.summaries import from_people, group_summary
from profiles.periods import day_name
from profiles.prose import Prose, bold, code, counted, joined, prose
from profiles.work.units import Kind

_OTHER_SCREENS = {
    "Projects": Intent.PROJECTS,
    "Contributors": Intent.CONTRIBUTORS,
    "Newcomers": Intent.NEWCOMERS,
    "Who to ask": Intent.EXPERTS,
}


def show_repo(result: RepoResult | WorkResult, frame: Frame) -> Reply:
    if isinstance(result, WorkResult):
        return show_work(result, frame)
    overview = result.overview
    if overview is None:
        return _quiet(result, frame)
    summary = _summary(overview, frame)
    buttons = [switch(frame, label, intent) for label, intent in _OTHER_SCREENS.items()]
    parts = (
        Paragraph(summary),
        _figures(result),
        *work_chart(overview.months),
        _shipped(overview, summary, frame),
        _facts(result, overview, frame),
        Controls((*buttons, period_menu(frame))),
    )
    return Reply(_lead(result, frame), parts, footer(frame))


def _lead(result: RepoResult, frame: Frame) -> Prose:
    amount = counted(result.commits, "commit") + from_people(result.commits, result.people)
    latest = f", the latest on {day_name(result.last_commit)}" if result.last_commit and result.commits > 1 else ""
    verb = "has" if len(result.found_in) == 1 else "have"
    if frame.period:
        verb = "had"
    return prose(bold(repo_names(found_in(frame, result.found_in))), f" {verb} {amount}{when(frame)}{latest}.")


def _quiet(result: RepoResult, frame: Frame) -> Reply:
    latest = f" The latest was on {day_name(result.latest_ever)}." if result.latest_ever else ""
    lead = prose("There are no commits in ", bold(repo_names(frame)), f"{when(frame)}.{latest}")
    return Reply(lead, (Controls((period_menu(frame),)),), footer(frame))


def _summary(overview: Overview, frame: Frame) -> Prose:
    summary = group_summary(overview.shipped, examples=True)
    if summary and overview.shipped_in and not frame.period:
        return prose(bold(f"{capitalise(overview.shipped_in.label)}: "), summary)
    return summary


def _figures(result: RepoResult) -> Figures:
    by_bots = f" ({result.bot_commits:,} by bots)" if result.bot_commits else ""
    pairs = (
        ("Commits", f"{result.commits:,}{by_bots}"),
        ("Lines", f"+{result.lines_added:,} −{result.lines_deleted:,}"),
        ("Features", f"{result.features:,}"),
        ("Fixes", f"{result.fixes:,}"),
    )
    return Figures(pairs)


def _shipped(overview: Overview, summary: Prose, frame: Frame) -> Bullets:
    """Lists features and fixes that the summary has not linked to."""
    linked = {span.url for span in summary if span.url}
    items = [
        item for item in overview.shipped.items if item.kind in (Kind.FEATURE, Kind.FIX) and item.url not in linked
    ]
    lines = tuple(credited(item) for item in spread(items, 15 if frame.whole else 3))
    return Bullets(lines, "Also shipped" if linked else "Shipped")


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
    return "Contributors", roll_names(result.contributors, result.people) if result.people else ()

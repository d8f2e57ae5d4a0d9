"""Who somebody is: one screen, or a document with every section."""

from collections.abc import Iterator, Sequence

from bot.answers.common.charts import work_chart
from bot.answers.common.controls import person_controls
from bot.answers.common.wording import facts, first_of, footer, shares
from bot.answers.frame import Frame
from bot.answers.people.activity import activity_parts
from bot.answers.people.history import timeline_of
from bot.answers.people.lead import activity_line, after_name, show_absence
from bot.answers.people.network import network_parts
from bot.answers.people.quality import quality_parts
from bot.answers.people.repositories import repository_facts
from bot.answers.people.skills import skill_facts
from bot.render.blocks import fits
from bot.render.reply import Bullets, Facts, Figure, Figures, Note, Paragraph, Part, Reply, Section
from bot.tools.people.profile import ProfileGlance, ProfileResult, ProfileSections
from profiles.periods import month_name
from profiles.prose import Prose, bold, joined, prose

_IMPORTED = Note(prose("Includes text and figures imported from a saved page, not checked against git."))
_LANGUAGES, _SKILLS, _REPOS = 5, 6, 4


def show_profile(result: ProfileResult, frame: Frame) -> Reply:
    if result.absence:
        return show_absence(result.name, result.absence, frame)
    if result.sections:
        return _reply(result, frame, _document(result, result.sections, frame))
    assert result.glance is not None
    for body in _screens(result, result.glance):
        reply = _reply(result, frame, body)
        if fits(reply):
            break
    return reply


def _reply(result: ProfileResult, frame: Frame, body: Sequence[Part]) -> Reply:
    caveats = [_IMPORTED] if result.imported else []
    parts = (*body, *caveats, person_controls(frame))
    return Reply(activity_line(result, frame), parts, footer(frame), subject=result.name)


def _screens(result: ProfileResult, glance: ProfileGlance) -> Iterator[list[Part]]:
    """Yields ever shorter bodies, since links take up much of a message. The latest months go first, then the chart."""
    opening, chart, details = _opening(result), work_chart(result.figures_by_month), _details(result, glance)
    months = tuple(prose(bold(f"{month_name(each.month)}: "), each.story) for each in glance.latest_months)
    for count in range(len(months), 0, -1):
        yield [*opening, *chart, details, Bullets(months[:count], "Latest work")]
    yield [*opening, *chart, details]
    yield [*opening, details]


def _document(result: ProfileResult, sections: ProfileSections, frame: Frame) -> list[Part]:
    return [
        *_opening(result),
        *work_chart(result.figures_by_month),
        facts(("Languages", _languages(result))),
        Section("Activity", tuple(activity_parts(sections.commits_by_day, frame))),
        Section("Work history", (timeline_of(sections.months, frame),)),
        Section("Skills", (skill_facts(sections.skills),)),
        Section("Repositories", (repository_facts(result.repos, sections.repos),)),
        Section("Network", tuple(network_parts(sections.network))),
        Section("Quality signals", tuple(quality_parts(sections.quality))),
    ]


def _opening(result: ProfileResult) -> list[Part]:
    """Returns the summary and the figures. For somebody who only reviewed, a summary would repeat the lead."""
    if not (result.commits or result.coauthored_commits):
        return [_figures(result)]
    return [Paragraph(after_name(result.linked_summary, result.name)), _figures(result)]


def _figures(result: ProfileResult) -> Figures:
    figures = _own_figures(result) if result.commits else []
    if result.coauthored_commits:
        figures.append(Figure("Co-authored", f"{result.coauthored_commits:,}"))
    if result.reviews:
        figures.append(Figure("Reviews", f"{result.reviews:,}"))
    return Figures(tuple(figures))


def _own_figures(result: ProfileResult) -> list[Figure]:
    """Returns the figures of their commits. A saved page does not tell added lines from deleted, or count upkeep."""
    split = "" if result.imported else f"+{result.lines_added:,} −{result.lines_deleted:,}"
    figures = [
        Figure("Commits", f"{result.commits:,}"),
        Figure("Lines", f"{result.lines_added + result.lines_deleted:,}", detail=split),
        Figure("Features", f"{result.features:,}"),
        Figure("Fixes", f"{result.fixes:,}"),
    ]
    if shipped := result.features + result.fixes:
        figures.append(Figure("Feature share", f"{result.features / shipped:.0%}"))
    if not result.imported:
        figures.append(Figure("Upkeep", f"{result.upkeep:,}"))
    figures.append(Figure("Active months", f"{result.active_months:,}"))
    return figures


def _details(result: ProfileResult, glance: ProfileGlance) -> Facts:
    """Returns the screen's labelled lines. The lead already names one or two repositories."""
    return facts(
        ("Languages", _languages(result)),
        ("Skills", joined(result.skills[:_SKILLS], ", ")),
        ("Repositories", first_of(result.repos, _REPOS) if len(result.repos) > 2 else ""),
        ("Works with", joined(glance.works_with, ", ")),
    )


def _languages(result: ProfileResult) -> Prose:
    """Lists their languages with their shares, which a saved page does not give."""
    if result.imported:
        return joined(result.languages, ", ")
    return shares(list(result.lines_by_language.items()), _LANGUAGES)

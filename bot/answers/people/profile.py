"""Who somebody is: one screen, or a document with every section."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.answers.changes.open_pulls import in_flight_buttons, in_flight_parts
from bot.answers.common.charts import work_chart
from bot.answers.common.controls import person_controls
from bot.answers.common.outline import Chapter, Room, as_lists, own_chapters, own_outline
from bot.answers.common.scope_words import what_words
from bot.answers.common.wording import cited, facts, first_of, footer
from bot.answers.frame import Frame
from bot.answers.people.activity import activity_parts
from bot.answers.people.history import timeline_of
from bot.answers.people.lead import activity_line, show_absence
from bot.answers.people.network import network_parts
from bot.answers.people.quality_words import NAMED
from bot.answers.people.sources import (
    caveats,
    language_words,
    lines_figure,
    quality_parts,
    repository_facts,
    skill_facts,
    upkeep_figures,
)
from bot.render.blocks import fits
from bot.render.reply import Controls, Facts, Figure, Figures, Paragraph, Part, Reply, Section
from bot.tools.people.months import PersonMonth
from bot.tools.people.profile import ProfileGlance, ProfileResult, ProfileSections
from profiles.narrative.choosing import best_told
from profiles.narrative.headlines import quoted, reason
from profiles.narrative.story import LISTED_IN_FULL
from profiles.periods import month_name
from profiles.prose import joined, plain
from profiles.work.units import WorkItem

_SKILLS = 6
_REPOS = 4
_ROOMS_WITH_CHART = (Room(headings=3, titles_each=3, others=3), Room(3, 2, 2), Room(3, 2, 1))
_ROOMS_WITHOUT_CHART = (Room(3, 2, 2), Room(3, 1, 1), Room(2, 1, 1))
"""Tried in turn until the screen fits one message, much of which links take up."""
_ROOM_IN_A_DOCUMENT = Room(headings=6, titles_each=4, others=6)
_LATEST_TITLES = 2


def show_profile(result: ProfileResult, frame: Frame) -> Reply:
    """Shows the whole document, or the fullest screen that fits one message."""
    if result.absence:
        reply = show_absence(result.name, result.absence, frame)
        return replace(reply, parts=(*_in_flight(result, frame), *reply.parts))
    if result.sections:
        return _reply(result, frame, _document(result, result.sections, frame))
    assert result.glance is not None
    for body in _screens(result, result.glance, _in_flight(result, frame)):
        reply = _reply(result, frame, body)
        if fits(reply):
            break
    return reply


def _reply(result: ProfileResult, frame: Frame, body: Sequence[Part]) -> Reply:
    """Leads with the summary. Where the question narrowed the work, a line that counts it comes first."""
    parts = (*body, *caveats(result), person_controls(frame))
    is_narrowed = bool(what_words(frame.scope) or frame.scope.paths or frame.leaving_out or frame.period)
    if is_narrowed or not result.committed_to:
        summary = Paragraph(result.linked_summary)
        return Reply(activity_line(result, frame), (summary, *parts), footer(frame), subject=result.name)
    return Reply(result.linked_summary, parts, footer(frame), subject=result.name)


def _screens(result: ProfileResult, glance: ProfileGlance, in_flight: Sequence[Part]) -> Iterator[list[Part]]:
    """Yields ever shorter bodies for the screen. The chart is dropped before a heading is cut to one title."""
    figures = _figures(result)
    chart = work_chart(result.figures_by_month)
    details = _details(result, glance)
    for room in _ROOMS_WITH_CHART:
        yield [*_work(result, room, glance.latest_month), *in_flight, figures, *chart, details]
    for room in _ROOMS_WITHOUT_CHART:
        yield [*_work(result, room, glance.latest_month), *in_flight, figures, details]


def _work(result: ProfileResult, room: Room, latest_month: PersonMonth | None = None) -> Sequence[Part]:
    """Lists their work. A single linked title is in the summary, so then only its reason is left to show."""
    story = result.story
    if len(story.items) == 1 and story.items[0].url and _is_quoted(story.items[0], result):
        return [Paragraph(reason(story.items[0]))]
    if len(story.items) <= LISTED_IN_FULL:
        return own_outline(story, room)
    chapters = own_chapters(story, room)
    latest = [_latest(latest_month, chapters)] if latest_month else []
    if story.has_projects:
        # The summary may have just quoted a change that is under no heading.
        unquoted = [item for item in chapters[0].items if not (item.url and _is_quoted(item, result))]
        chapters[0] = chapters[0]._replace(items=unquoted)
    return as_lists([*chapters, *latest], cited)


def _is_quoted(item: WorkItem, result: ProfileResult) -> bool:
    return plain(quoted(item)) in (result.summary or "")


def _latest(month: PersonMonth, chapters: Sequence[Chapter]) -> Chapter:
    """Chooses what they did in their latest month, as far as that is not under a heading already."""
    shown = {item.sha for chapter in chapters for item in chapter.items}
    items = best_told([item for item in month.story.items if item.sha not in shown], _LATEST_TITLES)
    return Chapter("Latest", month_name(month.month), items)


def _in_flight(result: ProfileResult, frame: Frame) -> list[Part]:
    """Lists their open pull requests, with buttons to those that are only counted."""
    parts = in_flight_parts(result.in_flight, frame)
    if buttons := in_flight_buttons(result.in_flight, frame):
        parts.append(Controls(tuple(buttons)))
    return parts


def _document(result: ProfileResult, sections: ProfileSections, frame: Frame) -> list[Part]:
    """Returns every section of the profile. The quality signals are among them only if the question named them."""
    quality = quality_parts(sections.quality) if frame.question.argument == NAMED else []
    return [
        *_work(result, _ROOM_IN_A_DOCUMENT),
        *_in_flight(result, frame),
        _figures(result),
        *work_chart(result.figures_by_month),
        facts(("Languages", language_words(result))),
        Section("Activity", tuple(activity_parts(sections.commits_by_day, frame))),
        Section("Work history", (timeline_of(sections.months, frame),)),
        Section("Skills", (skill_facts(sections.skills),)),
        Section("Repositories", (repository_facts(result.repos, sections.repos),)),
        Section("Network", tuple(network_parts(sections.network))),
        Section("Quality signals", tuple(quality)),
    ]


def _figures(result: ProfileResult) -> Figures:
    figures = _own_figures(result) if result.commits else []
    if result.coauthored_commits:
        figures.append(Figure("Co-authored", f"{result.coauthored_commits:,}"))
    if result.reviews:
        figures.append(Figure("Reviews", f"{result.reviews:,}"))
    return Figures(tuple(figures))


def _own_figures(result: ProfileResult) -> list[Figure]:
    """Returns the figures of the commits that they authored."""
    figures = [
        Figure("Commits", f"{result.commits:,}"),
        lines_figure(result),
        Figure("Features", f"{result.features:,}"),
        Figure("Fixes", f"{result.fixes:,}"),
    ]
    if shipped := result.features + result.fixes:
        figures.append(Figure("Feature share", f"{result.features / shipped:.0%}"))
    figures += upkeep_figures(result)
    figures.append(Figure("Active months", f"{result.active_months:,}"))
    return figures


def _details(result: ProfileResult, glance: ProfileGlance) -> Facts:
    """Returns the screen's labelled lines. The lead already names one or two repositories."""
    return facts(
        ("Languages", language_words(result)),
        ("Skills", joined(result.skills[:_SKILLS], ", ")),
        ("Repositories", first_of(result.repos, _REPOS) if len(result.repos) > 2 else ""),
        ("Works with", joined(glance.works_with, ", ")),
    )

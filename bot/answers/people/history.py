"""What one person did, month by month."""

from collections.abc import Sequence

from bot.answers.common.controls import paging_buttons, person_controls
from bot.answers.common.estimates import estimate_parts
from bot.answers.common.highlights import explained
from bot.answers.common.outline import Room, own_outline
from bot.answers.common.scope_words import kind_nouns
from bot.answers.common.wording import cited, footer
from bot.answers.frame import Frame
from bot.answers.people.lead import activity_line, show_absence
from bot.render.reply import Bullets, Paragraph, Part, Reply, Timeline, TimelineEntry
from bot.tools.people.history import HistoryResult
from bot.tools.people.months import PersonMonth
from profiles.narrative.choosing import best_told
from profiles.narrative.story import LISTED_IN_FULL
from profiles.periods import month_name
from profiles.prose import counted, prose
from profiles.work.units import Kind, WorkItem

_TITLES_ON_A_SCREEN = 4
_TITLES_IN_A_DOCUMENT = 10
_ROOM_FOR_ONE_MONTH = Room(headings=3, titles_each=3, others=4)


def show_history(result: HistoryResult, frame: Frame) -> Reply:
    """Shows a page of one person's work."""
    if result.absence:
        return show_absence(result.name, result.absence, frame)
    paging = paging_buttons(frame, result.has_more, "Earlier" if result.pages_by_month else "More")
    parts = (*_body(result, frame), *estimate_parts(frame, result.near_kinds), person_controls(frame, *paging))
    return Reply(activity_line(result, frame), parts, footer(frame), subject=result.name)


def timeline_of(months: Sequence[PersonMonth], frame: Frame) -> Timeline:
    """Returns an entry for each month, with its largest titles."""
    most = _TITLES_IN_A_DOCUMENT if frame.whole else _TITLES_ON_A_SCREEN
    return Timeline(tuple(_entry(month, most) for month in months))


def _body(result: HistoryResult, frame: Frame) -> list[Part]:
    """Returns a list where kinds of work were asked for, and otherwise the only month or a page of months."""
    items = [change.item for change in result.work_items]
    if frame.scope.kinds:
        return [Bullets(tuple(prose(cited(item), f" ({month_name(item.month)})") for item in items))]
    if not result.pages_by_month:
        return _one_month(result.timeline[0], items, frame)
    if not result.timeline:
        return [Paragraph(prose("There is nothing earlier."))]
    return [Paragraph(result.opening), timeline_of(result.timeline, frame)]


def _one_month(month: PersonMonth, items: Sequence[WorkItem], frame: Frame) -> list[Part]:
    """Shows the month under headings where it has any, and otherwise that page of its work."""
    if month.story.has_projects and not frame.question.page:
        return [Paragraph(month.opening), *own_outline(month.story, _ROOM_FOR_ONE_MONTH)]
    line = explained if len(items) <= LISTED_IN_FULL else cited
    return [Paragraph(() if frame.question.page else month.opening), Bullets(tuple(map(line, items)))]


def _entry(month: PersonMonth, most: int) -> TimelineEntry:
    """Returns a month's entry, with at most that many titles."""
    amounts = (
        (month.commits, ("commit", "commits")),
        (month.features, kind_nouns(Kind.FEATURE)),
        (month.fixes, kind_nouns(Kind.FIX)),
    )
    counts = tuple(counted(count, *nouns) for count, nouns in amounts if count)
    shown = month.story.items
    if len(shown) > most:
        shown = best_told(shown, most) or shown[:most]
    return TimelineEntry(month_name(month.month), counts, month.opening, tuple(map(cited, shown)))

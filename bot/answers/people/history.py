"""What one person did, month by month."""

from collections.abc import Sequence

from bot.answers.common.controls import paging_buttons, person_controls
from bot.answers.common.scope_words import kind_nouns
from bot.answers.common.wording import cited, footer
from bot.answers.frame import Frame
from bot.answers.people.lead import activity_line, after_name, show_absence
from bot.render.reply import Bullets, Paragraph, Part, Reply, Timeline, TimelineEntry
from bot.tools.people.history import TOLD_IN_SENTENCES, HistoryResult
from bot.tools.people.months import PersonMonth
from profiles.periods import month_name
from profiles.prose import counted, prose
from profiles.work.units import Kind, WorkItem

_ITEMS_PER_MONTH = 10


def show_history(result: HistoryResult, frame: Frame) -> Reply:
    if result.absence:
        return show_absence(result.name, result.absence, frame)
    paging = paging_buttons(frame, result.has_more, "Earlier" if result.pages_by_month else "More")
    parts = (*_body(result, frame), person_controls(frame, *paging))
    return Reply(activity_line(result, frame), parts, footer(frame), subject=result.name)


def timeline_of(months: Sequence[PersonMonth], frame: Frame) -> Timeline:
    """Returns an entry for each month. In a document, a month with more work than its summary tells has a list."""
    entries = []
    for month in months:
        has_list = frame.whole and len(month.items) > TOLD_IN_SENTENCES
        entries.append(_entry(month, month.items[:_ITEMS_PER_MONTH] if has_list else []))
    return Timeline(tuple(entries))


def _body(result: HistoryResult, frame: Frame) -> list[Part]:
    items = [change.item for change in result.work_items]
    if frame.scope.kinds:
        return [Bullets(tuple(prose(cited(item), f" ({month_name(item.month)})") for item in items))]
    if not result.pages_by_month:
        return [Timeline((_entry(result.timeline[0], items),))]
    if not result.timeline:
        return [Paragraph(prose("There is nothing earlier."))]
    timeline = timeline_of(result.timeline, frame)
    if result.opening:
        return [Paragraph(after_name(result.opening, result.name)), timeline]
    return [timeline]


def _entry(month: PersonMonth, listed: Sequence[WorkItem]) -> TimelineEntry:
    amounts = (
        (month.commits, ("commit", "commits")),
        (month.features, kind_nouns(Kind.FEATURE)),
        (month.fixes, kind_nouns(Kind.FIX)),
    )
    counts = tuple(counted(count, *nouns) for count, nouns in amounts if count)
    return TimelineEntry(month_name(month.month), counts, month.story, tuple(map(cited, listed)))

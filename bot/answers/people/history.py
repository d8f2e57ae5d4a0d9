"""What somebody did, month by month."""

from collections.abc import Sequence

from bot.answers.common.controls import page_of, person_controls
from bot.answers.common.scope_words import kind_nouns
from bot.answers.common.wording import cited, footer
from bot.answers.people.person import Subject, activity_line, after_name, month_story, nothing_found, read_subject
from bot.answers.people.summary import summary_of
from bot.answers.request import Request, Response
from bot.answers.work.work import answer_work
from bot.questions.kind import Who
from bot.render.reply import Bullets, Paragraph, Part, Reply, Timeline, TimelineEntry
from profiles.periods import month_name
from profiles.prose import Prose, counted, prose
from profiles.work.tally import Tally
from profiles.work.units import Kind, WorkItem
from storage.reports.work import coauthored_items, items_by_month

_MONTHS_PER_PAGE = 4
_ITEMS_PER_PAGE = 12
_ITEMS_PER_MONTH = 10
_TOLD_IN_FULL = 5
"""A month with no more work items than this has them all in its sentences."""


def answer_history(request: Request) -> Response:
    if Who.of(request.scope) is not Who.ONE:
        return answer_work(request)
    subject = read_subject(request)
    if not subject.profile.total.active:
        return Response(nothing_found(request, subject.person))
    if request.scope.kinds:
        return Response(_listed(request, subject))
    months = list(reversed(subject.profile.months))
    if len(months) == 1 and not request.whole:
        return Response(_one_month(request, subject, months[0]))
    shown, paging = page_of(request.frame, months, _MONTHS_PER_PAGE, "Earlier")
    parts = history_parts(request, subject, shown) or [Paragraph(prose("There is nothing earlier."))]
    if request.whole and len(shown) > 1:
        parts.insert(0, Paragraph(after_name(summary_of(request, subject), subject)))
    return Response(
        Reply(activity_line(request, subject), (*parts, person_controls(request.frame, *paging)), footer(request.frame))
    )


def history_parts(request: Request, subject: Subject, months: Sequence[str]) -> list[Part]:
    items = items_by_month(request.view, subject.person.id, months)
    entries = []
    for month in months:
        listed = items[month][:_ITEMS_PER_MONTH] if request.whole and len(items[month]) > _TOLD_IN_FULL else []
        entries.append(_month(subject, month, items[month], listed))
    return [Timeline(tuple(entries))] if entries else []


def _month(subject: Subject, month: str, items: list[WorkItem], listed: Sequence[WorkItem]) -> TimelineEntry:
    counts, story = tuple(_counts(subject.profile.months[month])), month_story(subject, month, items)
    return TimelineEntry(month_name(month), counts, story, tuple(map(cited, listed)))


def _counts(month: Tally) -> list[str]:
    counts = ((month.commits, "commit", "commits"), (month.features, *kind_nouns(Kind.FEATURE)))
    return [counted(*count) for count in (*counts, (month.fixes, *kind_nouns(Kind.FIX))) if count[0]]


def _one_month(request: Request, subject: Subject, month: str) -> Reply:
    items = items_by_month(request.view, subject.person.id, [month])[month]
    listed = items if len(items) > _TOLD_IN_FULL else []
    if not subject.profile.total.commits:
        listed = coauthored_items(request.view, subject.person.id, _ITEMS_PER_PAGE)
    shown, paging = page_of(request.frame, listed, _ITEMS_PER_PAGE)
    parts = (Timeline((_month(subject, month, items, shown),)), person_controls(request.frame, *paging))
    return Reply(activity_line(request, subject), parts, footer(request.frame))


def _listed(request: Request, subject: Subject) -> Reply:
    """Latest month first."""
    by_month = items_by_month(request.view, subject.person.id, list(reversed(subject.in_git.months)))
    items = [item for items in by_month.values() for item in items]
    lead = activity_line(request, subject)
    shown, paging = page_of(request.frame, items, _ITEMS_PER_PAGE)
    return Reply(
        lead, (Bullets(tuple(map(_dated, shown))), person_controls(request.frame, *paging)), footer(request.frame)
    )


def _dated(item: WorkItem) -> Prose:
    return prose(cited(item), f" ({month_name(item.month)})")

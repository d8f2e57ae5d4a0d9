"""What one person did: month by month, or as a list where kinds of work were asked for."""

from itertools import chain

from bot.tools.people.months import PersonMonth, read_months
from bot.tools.people.person import PersonChange, PersonTotals, person_change, person_totals, read_absence, read_subject
from bot.tools.reading import Reading
from bot.tools.result import ForScreens, PageOf, page_of
from bot.tools.work.near_kinds import NearKinds, read_near_kinds
from profiles.prose import Prose
from profiles.work.units import WorkItem
from storage.reports.work import coauthored_items, items_by_month

_MONTHS_PER_PAGE = 4
_ITEMS_PER_PAGE = 12


class HistoryResult(PersonTotals):
    timeline: list[PersonMonth]
    """The months in which they did anything, latest first. It is empty where kinds of work were asked for."""
    work_items: list[PersonChange]
    """Their work of the kinds that were asked for, latest month first, or on a screen that of the only month."""
    has_more: ForScreens[bool] = False
    pages_by_month: ForScreens[bool] = False
    """Whether the next page has earlier months, as against more work items."""
    opening: ForScreens[Prose] = ()
    """The names of the main work of several months."""
    near_kinds: ForScreens[NearKinds | None] = None
    """It is given where kinds of work were asked for."""


def read_history_result(reading: Reading) -> HistoryResult:
    """Reads the history of the scope's one person."""
    subject = read_subject(reading)
    totals = person_totals(subject, read_absence(reading))
    if totals.absence:
        return HistoryResult(**dict(totals), timeline=[], work_items=[])
    if reading.scope.kinds:
        by_month = items_by_month(reading.view, subject.person.id, list(reversed(subject.in_git.months)))
        items = list(chain.from_iterable(by_month.values()))
        of_kinds = _with_items(totals, [], reading.page_of(items, _ITEMS_PER_PAGE))
        return of_kinds.model_copy(update={"near_kinds": read_near_kinds(reading)})
    if len(subject.profile.months) == 1 and not reading.whole:
        return _one_month(reading, totals)
    return _by_month(reading, totals)


def _by_month(reading: Reading, totals: PersonTotals) -> HistoryResult:
    """Reads a page of their months, latest first. A first page of several months opens with their main work."""
    subject = read_subject(reading)
    page = reading.page_of(list(reversed(subject.profile.months)), _MONTHS_PER_PAGE)
    has_opening = len(page.items) > 1 and not reading.page and subject.story.has_projects
    opening = subject.work_summary() if has_opening else ()
    return HistoryResult(
        **dict(totals),
        timeline=read_months(subject, page.items),
        work_items=[],
        has_more=page.has_more,
        pages_by_month=True,
        opening=opening,
    )


def _one_month(reading: Reading, totals: PersonTotals) -> HistoryResult:
    """Reads the only month. Where its work has headings, they are the first page, and all its titles follow."""
    subject = read_subject(reading)
    [month] = read_months(subject, list(subject.profile.months))
    if not totals.commits:
        coauthored = coauthored_items(reading.view, subject.person.id, _ITEMS_PER_PAGE)
        return _with_items(totals, [month], reading.page_of(coauthored, _ITEMS_PER_PAGE))
    if not month.story.has_projects:
        return _with_items(totals, [month], reading.page_of(month.story.items, _ITEMS_PER_PAGE))
    if not reading.page:
        return _with_items(totals, [month], PageOf([], has_more=True))
    return _with_items(totals, [month], page_of(month.story.items, reading.page - 1, _ITEMS_PER_PAGE))


def _with_items(totals: PersonTotals, timeline: list[PersonMonth], page: PageOf[WorkItem]) -> HistoryResult:
    changes = [person_change(item) for item in page.items]
    return HistoryResult(**dict(totals), timeline=timeline, work_items=changes, has_more=page.has_more)

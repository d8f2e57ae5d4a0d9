"""Who comes and goes: who has gone quiet, who came back, which newcomers stayed, and contributors by month."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import Any

from bot.tools.reading import Reading
from bot.tools.result import Result
from bot.tools.work.work import names_of_repos
from profiles.expertise import QUIET_DAYS
from profiles.periods import DAY, Period, day_of, month_at, month_period, shift_month
from storage.reports.community import Tenure, read_tenures, repos_joined
from storage.reports.view import View

STAYING_DAYS = 30
_REGULAR_MONTHS = (3, 6, 12)
"""The first of these that leaves no more than `_MOST_REGULARS` is what makes somebody a regular."""
_MOST_REGULARS = 24


class Participant(Result):
    """When somebody was active in the scope's repositories, as an author or a co-author, over all time."""

    name: str
    first_commit: date
    last_commit: date
    active_months: int


class Returner(Participant):
    """Somebody who came back."""

    away_since: date
    """The day of their last commit before they were away."""
    back_on: date


class QuietResult(Result):
    """The regular contributors who have made no commit since some day."""

    count: int
    people: list[Participant]
    """The latest to stop comes first. Those who opted out are neither listed nor counted."""
    since: date
    least_months: int
    """The number of active months that makes somebody a regular."""
    contributed_to: list[str]
    """The repositories that they used to contribute to."""


class ReturnedResult(Result):
    """Those who came back in the period, after a long time without a commit."""

    count: int
    """With those who opted out."""
    people: list[Returner]
    """In alphabetical order."""
    contributed_to: list[str]
    """The repositories that they came back to."""


class StayedResult(Result):
    """The period's newcomers who committed again 30 days or more after their first commit."""

    count: int
    """With those who opted out."""
    people: list[Participant]
    """In alphabetical order."""
    newcomer_count: int
    """The newcomers who began long enough ago to tell."""
    too_recent: int
    """The other newcomers."""
    contributed_to: list[str]
    """The repositories that the newcomers began in."""


class GrowthMonth(Result):
    """The authors and co-authors of one month, without bots."""

    month: str
    contributors: int
    new: int
    """Those of them whose first month it was."""


class GrowthResult(Result):
    """The number of contributors in each month."""

    months: list[GrowthMonth]
    """Oldest first, from the first month with any contributor. It is empty where the period had none."""
    contributed_to: list[str]
    """The repositories that they contributed to."""


def read_quiet(reading: Reading) -> QuietResult:
    """Reads who has no commit since the period began, or with no period, for a long time."""
    view = reading.view
    since = view.bounds[0] if view.period else view.now - QUIET_DAYS * DAY
    silent = [tenure for tenure in read_tenures(view) if tenure.last_at < since and tenure.name is not None]
    for least in _REGULAR_MONTHS:
        regulars = [tenure for tenure in silent if len(tenure.months) >= least]
        if len(regulars) <= _MOST_REGULARS:
            break
    regulars.sort(key=lambda tenure: -tenure.last_at)
    return QuietResult(
        count=len(regulars),
        people=[Participant(**_fields_of(view, tenure)) for tenure in regulars],
        since=day_of(since, view.zone),
        least_months=least,
        contributed_to=_repos_of(view.during(None), regulars),
    )


def read_returned(reading: Reading) -> ReturnedResult:
    """Reads who came back in the period, after a long time without a commit."""
    view = reading.view
    comebacks = {}
    back = []
    for tenure in read_tenures(view):
        if absence := _comeback(view, tenure):
            comebacks[tenure.person] = absence
            back.append(tenure)
    people = []
    for tenure in _by_name(back):
        left, returned = comebacks[tenure.person]
        away_since = day_of(left, view.zone)
        people.append(Returner(**_fields_of(view, tenure), away_since=away_since, back_on=day_of(returned, view.zone)))
    return ReturnedResult(count=len(back), people=people, contributed_to=_repos_of(view, back))


def read_stayed(reading: Reading) -> StayedResult:
    """Reads which of the period's newcomers went on committing."""
    view = reading.view
    new = [tenure for tenure in read_tenures(view) if _in_period(view, tenure.first_at)]
    judged = [tenure for tenure in new if tenure.first_at < view.now - STAYING_DAYS * DAY]
    stayed = [tenure for tenure in judged if tenure.last_at - tenure.first_at >= STAYING_DAYS * DAY]
    return StayedResult(
        count=len(stayed),
        people=[Participant(**_fields_of(view, tenure)) for tenure in _by_name(stayed)],
        newcomer_count=len(judged),
        too_recent=len(new) - len(judged),
        contributed_to=_repos_of(view, judged or new),
    )


def read_growth(reading: Reading) -> GrowthResult:
    """Reads the contributors of each month. A period is widened to whole months."""
    view = reading.view
    tenures = read_tenures(view)
    active: Counter[str] = Counter()
    for tenure in tenures:
        active.update(each.month for each in tenure.months)
    new = Counter(tenure.months[0].month for tenure in tenures)
    first, last = view.months
    last = min(last, month_at(view.now - 1, view.zone))
    if not any(first <= month <= last for month in active):
        return GrowthResult(months=[], contributed_to=[])

    months = []
    month = max(first, min(active))
    while month <= last:
        months.append(GrowthMonth(month=month, contributors=active[month], new=new[month]))
        month = shift_month(month, 1)
    widened = Period(month_period(months[0].month).start, month_period(last).end, "")
    return GrowthResult(months=months, contributed_to=_repos_of(view.during(widened), tenures))


def _comeback(view: View, tenure: Tenure) -> tuple[int, int] | None:
    """Returns the start and the end of their latest long absence that ended in the period."""
    for left, back in reversed(tenure.absences):
        if back - left > QUIET_DAYS * DAY and _in_period(view, back):
            return left, back
    return None


def _in_period(view: View, at: int) -> bool:
    return any(start <= at < end for start, end in view.spans)


def _by_name(tenures: Sequence[Tenure]) -> list[Tenure]:
    """Returns those who may be named, in alphabetical order."""
    named = [tenure for tenure in tenures if tenure.name is not None]
    return sorted(named, key=lambda tenure: (tenure.name or "").casefold())


def _fields_of(view: View, tenure: Tenure) -> dict[str, Any]:
    """Returns the fields of a `Participant`."""
    return {
        "name": tenure.name,
        "first_commit": day_of(tenure.first_at, view.zone),
        "last_commit": day_of(tenure.last_at, view.zone),
        "active_months": len(tenure.months),
    }


def _repos_of(view: View, tenures: Sequence[Tenure]) -> list[str]:
    return names_of_repos(view, repos_joined(view, [tenure.person for tenure in tenures]))

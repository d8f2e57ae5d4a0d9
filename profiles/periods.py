"""Spans of days, and the months that they touch. A month is written as "2025-04"."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from itertools import pairwise

MONTH_NAMES = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
DAY = 86_400
ONE_DAY = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Period:
    """The days from `start` to `end`, both included."""

    start: date
    end: date
    label: str
    """The end of the sentence "Ann made 3 commits …", such as "in April 2025" or "in the last 90 days"."""
    gaps: tuple[tuple[date, date], ...] = ()
    """The first and last day of each run of days that is left out of it, in order."""

    @property
    def runs(self) -> list[tuple[date, date]]:
        """Returns the first and last day of each unbroken run of days in the period."""
        runs = []
        first = self.start
        for gap_first, gap_last in self.gaps:
            runs.append((first, gap_first - ONE_DAY))
            first = gap_last + ONE_DAY
        runs.append((first, self.end))
        return runs

    def spans(self, zone: tzinfo) -> list[tuple[int, int]]:
        """Returns the first second of each run and the first second after it, as Unix times."""
        return [(midnight(first, zone), midnight(last + ONE_DAY, zone)) for first, last in self.runs]

    def bounds(self, zone: tzinfo) -> tuple[int, int]:
        """Returns the first second of the period and the first second after it, as Unix times."""
        return midnight(self.start, zone), midnight(self.end + ONE_DAY, zone)


@dataclass(frozen=True, slots=True, kw_only=True)
class TagPeriod(Period):
    """A stretch of one repository's history, as git's A..B. Its days are those of its tags, and select nothing."""

    repo: int
    after_tag: str | None
    up_to_tag: str | None
    """The tag at which it ends. None means the tip of the branch."""
    off_branch: int = 0
    """How many of its commits are not on the branch that is read, and so are in no figure."""
    days: Period | None = None
    """The days that it is narrowed to as well, if any."""
    earlier: "TagPeriod | None" = None
    """The release before it."""


def midnight(day: date, zone: tzinfo) -> int:
    """Returns the Unix time at which the day begins."""
    return int(datetime.combine(day, time.min, zone).timestamp())


def day_of(timestamp: int, zone: tzinfo) -> date:
    return datetime.fromtimestamp(timestamp, zone).date()


def month_of(day: date) -> str:
    return f"{day.year:04}-{day.month:02}"


def shift_month(month: str, by: int) -> str:
    """Returns the month that is `by` months later, or earlier if `by` is negative."""
    year, index = divmod(int(month[:4]) * 12 + int(month[5:]) - 1 + by, 12)
    return f"{year:04}-{index + 1:02}"


def months_touched(first: date, last: date) -> int:
    """Counts the calendar months from one day to another, including the months of both."""
    return 12 * (last.year - first.year) + last.month - first.month + 1


def month_name(month: str) -> str:
    return f"{MONTH_NAMES[int(month[5:]) - 1]} {month[:4]}"


def day_name(day: date) -> str:
    return f"{day.day} {MONTH_NAMES[day.month - 1][:3]} {day.year}"


def month_period(month: str) -> Period:
    following = date.fromisoformat(f"{shift_month(month, 1)}-01")
    return Period(date.fromisoformat(f"{month}-01"), following - ONE_DAY, f"in {month_name(month)}")


def month_at(timestamp: int, zone: tzinfo) -> str:
    return month_of(day_of(timestamp, zone))


def combined(periods: Iterable[Period], without: Iterable[Period], label: str) -> Period | None:
    """Returns the days that are in any of `periods` and in none of `without`, or None if no day is left."""
    wanted = _runs_of(periods)
    unwanted = _runs_of(without)
    # Between two neighbouring edges, either every day is wanted or none is.
    edges: set[date] = set()
    for first, last in (*wanted, *unwanted):
        edges.update((first, last + ONE_DAY))

    runs: list[tuple[date, date]] = []
    for first, following in pairwise(sorted(edges)):
        if not _is_in(first, wanted) or _is_in(first, unwanted):
            continue
        if runs and runs[-1][1] + ONE_DAY == first:
            first, _ = runs.pop()  # It continues the previous run.
        runs.append((first, following - ONE_DAY))
    if not runs:
        return None
    gaps = tuple((last + ONE_DAY, first - ONE_DAY) for (_, last), (first, _) in pairwise(runs))
    return Period(runs[0][0], runs[-1][1], label, gaps)


def _runs_of(periods: Iterable[Period]) -> list[tuple[date, date]]:
    return [run for period in periods for run in period.runs]


def _is_in(day: date, runs: Iterable[tuple[date, date]]) -> bool:
    return any(first <= day <= last for first, last in runs)


def months_period(first: str, count: int) -> Period:
    """Returns `count` whole months from `first`. They are called a quarter, a half or a year if they are one."""
    last = shift_month(first, count - 1)
    start = month_period(first).start
    end = month_period(last).end
    earlier_units, months_over = divmod(start.month - 1, count)
    number = earlier_units + 1
    names = {1: month_name(first), 3: f"Q{number} {start.year}", 6: f"H{number} {start.year}", 12: str(start.year)}
    if count in names and not months_over:
        return Period(start, end, f"in {names[count]}")
    # The year is given only once if both months have it.
    first_name = month_name(first).removesuffix(f" {last[:4]}")
    return Period(start, end, f"from {first_name} to {month_name(last)}")


def period_before(period: Period) -> Period:
    """Returns the period to compare this one with.

    That is the previous release for a range of tags, as many months for whole months, and otherwise as many days.
    """
    if isinstance(period, TagPeriod) and period.earlier:
        return period.earlier
    if period.start.day == 1 and (period.end + ONE_DAY).day == 1 and period.start.year > 1970:
        count = months_touched(period.start, period.end)
        return months_period(shift_month(month_of(period.start), -count), count)
    # Python has no dates before the year 1, so a very long period gets a shorter one before it.
    length = min(period.end - period.start + ONE_DAY, period.start - date(2, 1, 1))
    label = "the week before" if length.days == 7 else f"in the {length.days:,} days before"
    return Period(period.start - length, period.start - ONE_DAY, label)

"""Spans of days, and the months that they touch."""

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
    """From `start` to `end`, both days included."""

    start: date
    end: date
    label: str
    """Completes "Ann made 3 commits …": "in April 2025", "since March", "in the last 90 days"."""
    gaps: tuple[tuple[date, date], ...] = ()
    """The first and last days of each run in between that is not part of it, in order."""

    @property
    def runs(self) -> list[tuple[date, date]]:
        """The first and last days of each run that is."""
        starts = (self.start, *(last + ONE_DAY for _, last in self.gaps))
        return list(zip(starts, (*(first - ONE_DAY for first, _ in self.gaps), self.end), strict=True))

    def spans(self, zone: tzinfo) -> list[tuple[int, int]]:
        return [(midnight(first, zone), midnight(last + ONE_DAY, zone)) for first, last in self.runs]

    def bounds(self, zone: tzinfo) -> tuple[int, int]:
        """The first second inside the period and the first after it, as Unix times."""
        return midnight(self.start, zone), midnight(self.end + ONE_DAY, zone)


@dataclass(frozen=True, slots=True, kw_only=True)
class TagPeriod(Period):
    """A stretch of one repository's history, as git's A..B. Its days are those of its tags, and select nothing."""

    repo: int
    after_tag: str | None
    up_to_tag: str | None
    """None is the tip of the branch."""
    off_branch: int = 0
    """How many of its commits are not on the branch that is read, and so are in no figure."""
    days: Period | None = None
    """The days that it is narrowed to as well, if any."""
    earlier: "TagPeriod | None" = None
    """The release before it."""


def midnight(day: date, zone: tzinfo) -> int:
    return int(datetime.combine(day, time.min, zone).timestamp())


def day_of(timestamp: int, zone: tzinfo) -> date:
    return datetime.fromtimestamp(timestamp, zone).date()


def month_of(day: date) -> str:
    return f"{day.year:04}-{day.month:02}"


def shift_month(month: str, by: int) -> str:
    year, index = divmod(int(month[:4]) * 12 + int(month[5:]) - 1 + by, 12)
    return f"{year:04}-{index + 1:02}"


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
    """The days that are in any of the first and in none of the second. None where no day is left."""
    wanted, unwanted = ([run for period in each for run in period.runs] for each in (periods, without))
    edges = sorted({day for first, last in (*wanted, *unwanted) for day in (first, last + ONE_DAY)})
    runs: list[tuple[date, date]] = []
    for first, after in pairwise(edges):
        if any(a <= first <= b for a, b in wanted) and not any(a <= first <= b for a, b in unwanted):
            joins = runs and runs[-1][1] + ONE_DAY == first
            runs.append((runs.pop()[0] if joins else first, after - ONE_DAY))
    gaps = tuple((one[1] + ONE_DAY, other[0] - ONE_DAY) for one, other in pairwise(runs))
    return Period(runs[0][0], runs[-1][1], label, gaps) if runs else None


def months_period(first: str, count: int) -> Period:
    """That many whole months, called a quarter, a half or a year where they are one."""
    start, last = month_period(first), shift_month(first, count - 1)
    year, number = start.start.year, (start.start.month - 1) // count + 1
    names = {1: month_name(first), 3: f"Q{number} {year}", 6: f"H{number} {year}", 12: str(year)}
    if count in names and (start.start.month - 1) % count == 0:
        return Period(start.start, month_period(last).end, f"in {names[count]}")
    return Period(
        start.start,
        month_period(last).end,
        f"from {month_name(first).removesuffix(f' {last[:4]}')} to {month_name(last)}",
    )


def period_before(period: Period) -> Period:
    """The release before a range of tags, as many months before whole months, and otherwise as many days."""
    if isinstance(period, TagPeriod) and period.earlier:
        return period.earlier
    if period.start.day == 1 and (period.end + ONE_DAY).day == 1 and period.start.year > 1970:
        count = 12 * (period.end.year - period.start.year) + period.end.month - period.start.month + 1
        return months_period(shift_month(month_of(period.start), -count), count)
    length = min(period.end - period.start + ONE_DAY, period.start - date(2, 1, 1))
    label = "the week before" if length.days == 7 else f"in the {length.days:,} days before"
    return Period(period.start - length, period.start - ONE_DAY, label)

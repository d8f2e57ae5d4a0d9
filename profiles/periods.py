"""Spans of days, and the months that they touch."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo

MONTH_NAMES = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
DAY = 86_400


@dataclass(frozen=True, slots=True)
class Period:
    """From `start` to `end`, both days included."""

    start: date
    end: date
    label: str
    """Completes "Ann made 3 commits …": "in April 2025", "since v1.2", "in the last 90 days"."""

    def bounds(self, zone: tzinfo) -> tuple[int, int]:
        """The first second inside the period and the first after it, as Unix times."""
        return midnight(self.start, zone), midnight(self.end + timedelta(days=1), zone)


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
    return Period(date.fromisoformat(f"{month}-01"), following - timedelta(days=1), f"in {month_name(month)}")


def month_at(timestamp: int, zone: tzinfo) -> str:
    return month_of(day_of(timestamp, zone))


def last_days(days: int, today: date) -> Period:
    return Period(today - timedelta(days=days - 1), today, f"in the last {days} days")


def period_before(period: Period) -> Period:
    """The month before a calendar month, and otherwise as many days as the period has."""
    if period.start.day == 1 and period.end == month_period(month_of(period.start)).end:
        return month_period(shift_month(month_of(period.start), -1))
    length = min(period.end - period.start + timedelta(days=1), period.start - date(2, 1, 1))
    label = "the week before" if length.days == 7 else f"in the {length.days:,} days before"
    return Period(period.start - length, period.start - timedelta(days=1), label)

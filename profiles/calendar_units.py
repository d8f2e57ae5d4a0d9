"""Whole days, weeks, months, quarters and years as periods, each with its name."""

from datetime import date, timedelta

from profiles.periods import (
    ONE_DAY,
    Period,
    day_name,
    month_of,
    month_period,
    months_period,
    months_touched,
    shift_month,
)

DAYS_IN = {"day": 1, "week": 7, "fortnight": 14, "sprint": 14}
MONTHS_IN = {"month": 1, "quarter": 3, "half": 6, "year": 12}
_RECENT_DAYS = 90


def a_year_before(period: Period) -> Period:
    """Returns the same days a year earlier. A period that ends with a month still ends with that month."""
    first = _a_year_earlier(period.start)
    last = _a_year_earlier(period.end)
    if (period.end + ONE_DAY).day == 1:
        last = month_period(month_of(last)).end
    return days_between(first, last)


def _a_year_earlier(day: date) -> date:
    return _day_in(shift_month(month_of(day), -12), day.day)


def _day_in(month: str, number: int) -> date:
    """Returns the day of a month that has this number, or its last day if the month is too short."""
    last = month_period(month).end
    return last.replace(day=min(number, last.day))


def share_of(whole: Period, index: int, shares: int) -> Period:
    """Cuts a period into equal shares, and returns the one at `index`. They are whole months if those divide evenly."""
    months = months_touched(whole.start, whole.end)
    if months % shares == 0:
        length = months // shares
        return months_period(shift_month(month_of(whole.start), index * length), length)
    days = (whole.end - whole.start).days + 1
    if months == 1 and whole.start.day == 1 and whole.end.day >= 28:
        days = 30  # Every month is cut on the same days.
    first = whole.start + timedelta(days=days * index // shares)
    if index == shares - 1:
        return days_between(first, whole.end)
    following = whole.start + timedelta(days=days * (index + 1) // shares)
    return days_between(first, following - ONE_DAY)


def one_day(day: date) -> Period:
    return Period(day, day, f"on {day_name(day)}")


def days_between(first: date, last: date) -> Period:
    """Returns the period from one day to another, both included. Whole months are named as months."""
    if first.day == 1 and (last + ONE_DAY).day == 1:
        return months_period(month_of(first), months_touched(first, last))
    return Period(first, last, f"from {day_name(first)} to {day_name(last)}")


def months_from(year: int, month: int, length: int) -> Period:
    """Returns `length` whole months, beginning with the given one."""
    return months_period(month_of(date(year, month, 1)), length)


def whole_unit(unit: str, today: date, back: int) -> Period:
    """Returns the whole week, month, quarter, half or year that is `back` units before today's."""
    if unit == "week":
        monday = today - timedelta(days=today.weekday() + 7 * back)
        return Period(monday, monday + timedelta(days=6), f"in the week of {day_name(monday)}")
    length = MONTHS_IN[unit]
    months_into_unit = (today.month - 1) % length
    first = shift_month(month_of(today), -months_into_unit - back * length)
    return months_period(first, length)


def rolling(count: int, unit: str, today: date) -> Period:
    """Returns the last `count` days, weeks or other units. The period ends today, which counts as one of its days."""
    if unit in DAYS_IN:
        day_before = today - timedelta(days=count * DAYS_IN[unit])
    else:
        day_before = _day_in(shift_month(month_of(today), -count * MONTHS_IN[unit]), today.day)
    return Period(day_before + ONE_DAY, today, _rolling_label(count, unit, (today - day_before).days))


def _rolling_label(count: int, unit: str, days: int) -> str:
    """Names a rolling period in a unit that leaves no doubt. "The last month" could mean the calendar month."""
    if unit in ("fortnight", "sprint"):
        count *= 2
        unit = "week"
    elif unit in ("quarter", "half") or (unit == "year" and count == 1):
        count *= MONTHS_IN[unit]
        unit = "month"
    elif count == 1:
        count = days
        unit = "day"
    return f"in the last {count} {unit}s" if count > 1 else "today"


def recent(today: date) -> Period:
    """Returns the period that "recently" means."""
    return rolling(_RECENT_DAYS, "day", today)

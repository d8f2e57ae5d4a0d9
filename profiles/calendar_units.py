"""Whole days, weeks, months, quarters and years as periods, each with its name."""

from datetime import date, timedelta

from profiles.periods import ONE_DAY, Period, day_name, month_of, month_period, months_period, shift_month

DAYS_IN = {"day": 1, "week": 7, "fortnight": 14, "sprint": 14}
MONTHS_IN = {"month": 1, "quarter": 3, "half": 6, "year": 12}
_RECENT_DAYS = 90


def a_year_before(period: Period) -> Period:
    first, last = (month_period(shift_month(month_of(day), -12)) for day in (period.start, period.end))
    whole = (period.end + ONE_DAY).day == 1
    end = last.end if whole else last.end.replace(day=min(period.end.day, last.end.day))
    return days_between(first.start.replace(day=min(period.start.day, first.end.day)), end)


def share_of(whole: Period, index: int, shares: int) -> Period:
    """In whole months where they divide evenly."""
    months = 12 * (whole.end.year - whole.start.year) + whole.end.month - whole.start.month + 1
    if months % shares == 0:
        return months_period(shift_month(month_of(whole.start), index * months // shares), months // shares)
    days = 30 if months == 1 and whole.start.day == 1 and whole.end.day >= 28 else (whole.end - whole.start).days + 1
    start, after = (whole.start + timedelta(days=days * at // shares) for at in (index, index + 1))
    return days_between(start, whole.end if index == shares - 1 else after - ONE_DAY)


def one_day(day: date) -> Period:
    return Period(day, day, f"on {day_name(day)}")


def days_between(first: date, last: date) -> Period:
    if first.day == 1 and (last + ONE_DAY).day == 1:
        return months_period(month_of(first), 12 * (last.year - first.year) + last.month - first.month + 1)
    return Period(first, last, f"from {day_name(first)} to {day_name(last)}")


def months_from(year: int, month: int, length: int) -> Period:
    return months_period(month_of(date(year, month, 1)), length)


def whole_unit(unit: str, today: date, back: int) -> Period:
    """The whole week, month, quarter, half or year that is `back` before today's."""
    if unit == "week":
        monday = today - timedelta(days=today.weekday() + 7 * back)
        return Period(monday, monday + timedelta(days=6), f"in the week of {day_name(monday)}")
    length = MONTHS_IN[unit]
    start = date.fromisoformat(f"{shift_month(month_of(today), -((today.month - 1) % length) - back * length)}-01")
    return months_from(start.year, start.month, length)


def rolling(count: int, unit: str, today: date) -> Period:
    """Ends today, which counts as one of the days."""
    if unit in DAYS_IN:
        before = today - timedelta(days=count * DAYS_IN[unit])
    else:
        month = whole_unit("month", today, count * MONTHS_IN[unit])
        before = month.start.replace(day=min(today.day, month.end.day))
    if unit in ("fortnight", "sprint"):
        count, unit = count * 2, "week"
    elif unit in ("quarter", "half") or (unit, count) == ("year", 1):
        count, unit = count * MONTHS_IN[unit], "month"
    elif count == 1:
        count, unit = (today - before).days, "day"
    return Period(before + ONE_DAY, today, f"in the last {count} {unit}s" if count > 1 else "today")


def recent(today: date) -> Period:
    return rolling(_RECENT_DAYS, "day", today)

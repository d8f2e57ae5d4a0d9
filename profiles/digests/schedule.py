"""Which days a digest covers, and when it is due."""

from dataclasses import dataclass
from datetime import date, datetime, time, tzinfo
from zoneinfo import ZoneInfo

from profiles.periods import ONE_DAY, Period, day_name, day_of, month_of, month_period, shift_month

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


@dataclass(frozen=True, slots=True)
class Schedule:
    weekday: int | None = None
    """The day of a weekly digest, where Monday is 0. It is None for a monthly one."""
    day: int = 1
    """The day of a monthly digest. A month that is too short uses its last day."""
    at: time = time(9)
    zone: str | None = None
    """The name of its time zone. None means the installation's."""

    def zone_or(self, home: tzinfo) -> tzinfo:
        return ZoneInfo(self.zone) if self.zone else home


def period_between(start: date, end: date) -> Period:
    """Returns the period from one day to another, named as a month, a week or a day if it is one."""
    month = month_period(month_of(start))
    if (start, end) == (month.start, month.end):
        return month
    if end - start == 6 * ONE_DAY:
        return Period(start, end, f"in the week of {day_name(start)}")
    if start == end:
        return Period(start, end, f"on {day_name(start)}")
    return Period(start, end, f"from {day_name(start)} to {day_name(end)}")


def period_around(schedule: Schedule, day: date) -> Period:
    """Returns the period that the day is in: a calendar month, or a week that begins on the schedule's weekday."""
    if schedule.weekday is None:
        return month_period(month_of(day))
    start = day - (day.weekday() - schedule.weekday) % 7 * ONE_DAY
    return period_between(start, start + 6 * ONE_DAY)


def period_after(schedule: Schedule, period: Period) -> Period:
    return period_around(schedule, period.end + ONE_DAY)


def last_whole_period(schedule: Schedule, today: date) -> Period:
    """Returns the latest period that ended before today."""
    return period_around(schedule, period_around(schedule, today).start - ONE_DAY)


def due_at(schedule: Schedule, period: Period, home: tzinfo) -> int:
    """Returns the Unix time at which a period's digest is due.

    That is never before the period has ended in `home`, the zone that its days are cut in. When clocks change, a time
    that occurs twice means the first, and one that is skipped comes that much later.
    """
    day = period.end + ONE_DAY
    if schedule.weekday is None:
        last = month_period(shift_month(month_of(period.end), 1)).end
        day = last.replace(day=min(schedule.day, last.day))
    wanted = datetime.combine(day, schedule.at, schedule.zone_or(home))
    return max(int(wanted.timestamp()), period.bounds(home)[1])


def first_period(schedule: Schedule, now: float, home: tzinfo) -> Period:
    """Returns the earliest period whose digest is not due yet."""
    # Two days of margin, because the schedule's zone may still be in the day before.
    period = last_whole_period(schedule, day_of(int(now), home) - 2 * ONE_DAY)
    while due_at(schedule, period, home) <= now:
        period = period_after(schedule, period)
    return period


def rescheduled(owed: Period, old: Schedule, new: Schedule, now: float, home: tzinfo) -> Period:
    """Returns the next period after a change of schedule.

    It starts where the period that was owed did, so that no day is lost or covered twice.
    """
    if old.weekday == new.weekday:
        return owed
    end = max(first_period(new, now, home).end, period_around(new, owed.start).end)
    return period_between(owed.start, end)

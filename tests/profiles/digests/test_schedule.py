from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from profiles.digests.schedule import Schedule, due_at, first_period, period_after, period_around, rescheduled
from profiles.periods import month_period

ZONES = st.sampled_from(["UTC", "Europe/Berlin", "America/Santiago", "Pacific/Kiritimati", "Pacific/Pago_Pago"])
SCHEDULES = st.builds(Schedule, st.none() | st.integers(0, 6), st.integers(1, 31), st.times(), st.none() | ZONES)
MOMENTS = st.integers(1_700_000_000, 1_900_000_000)
QUICK = settings(derandomize=True, max_examples=150, deadline=None)


@pytest.mark.parametrize(
    ("schedule", "month", "expected"),
    [
        (Schedule(), "2026-12", "2027-01-01T09:00"),
        (Schedule(day=31), "2026-01", "2026-02-28T09:00"),
        (Schedule(day=31), "2028-01", "2028-02-29T09:00"),
        (Schedule(day=31), "2026-02", "2026-03-31T09:00"),
        # 02:30 is skipped in March and comes twice in October.
        (Schedule(day=29, at=time(2, 30), zone="Europe/Berlin"), "2026-02", "2026-03-29T01:30"),
        (Schedule(day=25, at=time(2, 30), zone="Europe/Berlin"), "2026-09", "2026-10-25T00:30"),
        # At nine in Auckland the month is not over in UTC.
        (Schedule(zone="Pacific/Auckland"), "2026-01", "2026-02-01T00:00"),
    ],
)
def test_a_month_is_due_on_its_day_of_the_next(schedule, month, expected):
    assert due_at(schedule, month_period(month), UTC) == datetime.fromisoformat(expected + "Z").timestamp()


def test_a_week_is_the_seven_days_before_its_weekday():
    week = period_around(Schedule(weekday=4), date(2026, 1, 1))
    assert (week.start, week.end, week.label) == (date(2025, 12, 26), date(2026, 1, 1), "in the week of 26 Dec 2025")


@QUICK
@given(SCHEDULES, MOMENTS, ZONES.map(ZoneInfo))
def test_the_first_period_is_the_earliest_not_yet_due_and_has_ended_by_then(schedule, now, home):
    first = first_period(schedule, now, home)
    before = period_around(schedule, first.start - timedelta(days=1))
    assert due_at(schedule, before, home) <= now < due_at(schedule, first, home)
    assert due_at(schedule, first, home) >= first.bounds(home)[1]


@QUICK
@given(SCHEDULES, SCHEDULES, MOMENTS, st.integers(0, 10_000_000), ZONES.map(ZoneInfo))
def test_a_change_of_schedule_leaves_no_gap_and_no_overlap(old, new, subscribed, later, home):
    owed = first_period(old, subscribed, home)
    bridge = rescheduled(owed, old, new, subscribed + later, home)
    assert owed.start == bridge.start <= bridge.end
    assert period_after(new, bridge).start == bridge.end + timedelta(days=1)

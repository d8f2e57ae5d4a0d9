"""An activity calendar: a square for each day and a column for each week. `templates/drawings.html` draws it."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from bot.render.reply import Heatmap
from profiles.periods import MONTH_NAMES, day_name
from profiles.prose import counted

_SHADES = 4


class DayCell(NamedTuple):
    week: int
    weekday: int


class ShadedDay(NamedTuple):
    cell: DayCell
    shade: int
    tip: str


@dataclass(slots=True)
class DrawnYear:
    number: int
    amount: str
    """Its commits, as in "12 commits"."""
    months: list[tuple[int, str]]
    """Each month's short name, after the week that it stands over."""
    active: list[ShadedDay] = field(default_factory=list)
    idle: list[DayCell] = field(default_factory=list)
    unknown: list[DayCell] = field(default_factory=list)
    """The days that were not looked at."""


@dataclass(frozen=True, slots=True)
class DrawnCalendar:
    years: list[DrawnYear]
    key: list[tuple[int, str]]
    """Each shade, with the numbers of commits that it stands for."""


def draw_calendar(heatmap: Heatmap) -> DrawnCalendar:
    """Lays out each year that has a commit, the latest first."""
    days = dict(heatmap.days)
    years = sorted({day.year for day in days}, reverse=True)
    limits = _limits(sorted(days.values()))
    return DrawnCalendar([_year(year, days, heatmap.runs, limits) for year in years], _key(limits))


def _limits(counts: Sequence[int]) -> list[int]:
    """Returns the most commits that each shade stands for, given the days' counts in ascending order.

    Each shade takes half of the days that are left, so that one huge day does not make all the others pale.
    """
    if len(set(counts)) <= _SHADES:
        return sorted(set(counts))
    limits: list[int] = []
    while counts and len(limits) < _SHADES - 1:
        limits.append(counts[(len(counts) - 1) // 2])
        counts = [count for count in counts if count > limits[-1]]
    return [*limits, *counts[-1:]]


def _shade(number: int, limits: Sequence[int]) -> int:
    """Returns the shade for that limit. With fewer than four the palest is not used, so a lone commit stands out."""
    if len(limits) == 1:
        return 2
    return number + 1 if len(limits) < _SHADES else number


def _key(limits: Sequence[int]) -> list[tuple[int, str]]:
    """Returns each shade with its range of commits, or nothing where every active day has one commit."""
    if limits == [1]:
        return []
    key = []
    low = 1
    for number, high in enumerate(limits):
        label = f"{low:,}" if low == high else f"{low:,}–{high:,}"
        key.append((_shade(number, limits), label))
        low = high + 1
    return key


def _year(year: int, days: Mapping[date, int], runs: Sequence[tuple[date, date]], limits: Sequence[int]) -> DrawnYear:
    commits = sum(count for day, count in days.items() if day.year == year)
    # A month's name stands over the first week that is wholly its own.
    months = [(_cell(date(year, number, 7)).week, name[:3]) for number, name in enumerate(MONTH_NAMES, 1)]
    drawn = DrawnYear(year, counted(commits, "commit"), months)
    for ordinal in range(date(year, 1, 1).toordinal(), date(year, 12, 31).toordinal() + 1):
        day = date.fromordinal(ordinal)
        if count := days.get(day):
            shade = _shade(bisect_left(limits, count), limits)
            drawn.active.append(ShadedDay(_cell(day), shade, f"{day_name(day)}: {counted(count, 'commit')}"))
        elif any(first <= day <= last for first, last in runs):
            drawn.idle.append(_cell(day))
        else:
            drawn.unknown.append(_cell(day))
    return drawn


def _cell(day: date) -> DayCell:
    """Returns the day's place in its year. Weeks begin on Monday."""
    new_year = date(day.year, 1, 1)
    return DayCell(((day - new_year).days + new_year.weekday()) // 7, day.weekday())

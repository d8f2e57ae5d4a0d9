"""Charts of features, fixes and upkeep."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from bot.render.reply import Chart, Series
from profiles.periods import MONTH_NAMES, month_name, shift_month
from profiles.work.tally import Tally, total
from profiles.work.units import Kind, WorkItem

_MOST_PLACES = 5
_FEWEST_FOR_A_CHART = 3


class _Grain(NamedTuple):
    """The stretch of time that one bar stands for."""

    name: str
    most_bars: int
    """How many of its labels fit side by side."""
    label: Callable[[str], str]
    """Gives the label of the bar that a month belongs to."""


_GRAINS = (
    _Grain("month", 12, lambda month: MONTH_NAMES[int(month[5:]) - 1][:3]),
    _Grain("quarter", 8, lambda month: f"Q{(int(month[5:]) + 2) // 3} {month[:4]}"),
    _Grain("year", 12, lambda month: month[:4]),
)


def work_chart(months: Mapping[str, Tally]) -> tuple[Chart, ...]:
    """Returns a chart by month, quarter or year, whichever fits, or none where too few months give no shape."""
    worked = [month for month, tally in months.items() if tally.commits]
    if len(worked) < _FEWEST_FOR_A_CHART:
        return ()
    span = [worked[0]]
    while span[-1] < worked[-1]:
        span.append(shift_month(span[-1], 1))
    grain = _finest_grain(span)
    bars = {grain.label(month): Tally() for month in span}
    for month in worked:
        bars[grain.label(month)].add(months[month])
    title = f"Work items by {grain.name}"
    if grain.name == "month":
        title += f", to {month_name(span[-1])}"
    return (_work_bars(title, _with_earliest_together(bars, grain.most_bars)),)


def mix_chart(items: Sequence[WorkItem]) -> tuple[Chart, ...]:
    """Returns a chart by repository where there are several, else by area, and by kind alone where all is in one."""
    if len(items) < _FEWEST_FOR_A_CHART:
        return ()
    by_repo = len({item.repo for item in items}) > 1
    places: dict[str, Tally] = defaultdict(Tally)
    for item in items:
        place = item.repo if by_repo else item.area
        places[place or "(top level)"].add(_as_tally(item))
    by_size = sorted(places, key=lambda name: (-places[name].commits, name))
    busiest = {name: places[name] for name in by_size[:_MOST_PLACES]}
    # Whole paths overlap under the bars, so the last part stands for each where that tells them apart.
    short = {name.rpartition("/")[2]: tally for name, tally in busiest.items()}
    title = "Work items by repository" if by_repo else "Work items by area"
    if len(places) > _MOST_PLACES:
        title += f", busiest {_MOST_PLACES}"
    bars = _work_bars(title, short if len(short) == len(busiest) else busiest)
    if len(places) > 1:
        return (bars,)
    kinds = {series.name: series.values[0] for series in bars.series}
    return (Chart("Work items by kind", tuple(kinds), (Series("Work items", tuple(kinds.values())),), pie=True),)


def _with_earliest_together(bars: Mapping[str, Tally], most: int) -> Mapping[str, Tally]:
    """Returns at most that many bars. Where there are more, the first stands for all the earliest."""
    labels = list(bars)
    if len(labels) <= most:
        return bars
    earliest, later = labels[: 1 - most], labels[1 - most :]
    first = {f"≤{earliest[-1]}": total(bars[label] for label in earliest)}
    return first | {label: bars[label] for label in later}


def _finest_grain(months: Sequence[str]) -> _Grain:
    """Returns the finest grain that has room for all those months, or else the coarsest."""
    for grain in _GRAINS:
        if len(list(groupby(months, grain.label))) <= grain.most_bars:
            return grain
    return _GRAINS[-1]


def _as_tally(item: WorkItem) -> Tally:
    if item.kind is Kind.FEATURE:
        return Tally(commits=1, features=1)
    if item.kind is Kind.FIX:
        return Tally(commits=1, fixes=1)
    return Tally(commits=1, upkeep=1)


def _work_bars(title: str, bars: Mapping[str, Tally]) -> Chart:
    series = (
        Series("Features", tuple(tally.features for tally in bars.values())),
        Series("Fixes", tuple(tally.fixes for tally in bars.values())),
        Series("Upkeep", tuple(tally.upkeep for tally in bars.values())),
    )
    return Chart(title, tuple(bars), series)

"""Charts of features, fixes and upkeep."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby

from bot.render.reply import Chart, Series
from profiles.periods import MONTH_NAMES, month_name, shift_month
from profiles.work.tally import Tally
from profiles.work.units import Kind, WorkItem

_MOST_PLACES = 5
# Each with the number of its labels that fit side by side.
_GRAINS: tuple[tuple[str, int, Callable[[str], str]], ...] = (
    ("month", 12, lambda month: MONTH_NAMES[int(month[5:]) - 1][:3]),
    ("quarter", 8, lambda month: f"Q{(int(month[5:]) + 2) // 3} {month[:4]}"),
    ("year", 12, lambda month: month[:4]),
)


def work_chart(months: Mapping[str, Tally]) -> tuple[Chart, ...]:
    """By month, quarter or year, whichever fits. Nothing where there are too few months to see a shape in."""
    worked = [month for month, tally in months.items() if tally.commits]
    if len(worked) < 3:
        return ()
    span = [worked[0]]
    while span[-1] < worked[-1]:
        span.append(shift_month(span[-1], 1))
    grain, most, label = next((g for g in _GRAINS if len(list(groupby(span, g[2]))) <= g[1]), _GRAINS[-1])
    bars = {label(month): Tally() for month in span}
    for month in worked:
        bars[label(month)].add(months[month])
    until = f", to {month_name(span[-1])}" if grain == "month" else ""
    return (_work_bars(f"Work items by {grain}{until}", dict(list(bars.items())[-most:])),)


def mix_chart(items: Sequence[WorkItem]) -> tuple[Chart, ...]:
    """By repository where there are several, else by area, and by kind alone where all is in one."""
    if len(items) < 3:
        return ()
    by_repo = len({item.repo for item in items}) > 1
    places: dict[str, Tally] = defaultdict(Tally)
    for item in items:
        feature, fix = item.kind is Kind.FEATURE, item.kind is Kind.FIX
        work = Tally(1, features=int(feature), fixes=int(fix), upkeep=int(not (feature or fix)))
        places[item.repo if by_repo else item.area or "(top level)"].add(work)
    busiest = dict(sorted(places.items(), key=lambda place: (-place[1].commits, place[0]))[:_MOST_PLACES])
    # Whole paths overlap under the bars, so the last part stands for each where that tells them apart.
    short = {name.rpartition("/")[2]: tally for name, tally in busiest.items()}
    cut = f", busiest {_MOST_PLACES}" if len(places) > _MOST_PLACES else ""
    title = f"Work items by {'repository' if by_repo else 'area'}{cut}"
    bars = _work_bars(title, short if len(short) == len(busiest) else busiest)
    if len(places) > 1:
        return (bars,)
    kinds = {series.name: series.values[0] for series in bars.series}
    return (Chart("Work items by kind", tuple(kinds), (Series("Work items", tuple(kinds.values())),), pie=True),)


def _work_bars(title: str, bars: Mapping[str, Tally]) -> Chart:
    series = (
        Series("Features", tuple(tally.features for tally in bars.values())),
        Series("Fixes", tuple(tally.fixes for tally in bars.values())),
        Series("Upkeep", tuple(tally.upkeep for tally in bars.values())),
    )
    return Chart(title, tuple(bars), series)

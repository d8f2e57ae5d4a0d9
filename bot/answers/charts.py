"""The chart of work over time."""

from collections.abc import Callable, Mapping
from itertools import groupby

from bot.render.reply import Chart, Series
from profiles.periods import MONTH_NAMES, month_name, shift_month
from profiles.tally import Tally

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
    return (work_bars(f"Work items by {grain}{until}", dict(list(bars.items())[-most:])),)


def work_bars(title: str, bars: Mapping[str, Tally]) -> Chart:
    series = (
        Series("Features", tuple(tally.features for tally in bars.values())),
        Series("Fixes", tuple(tally.fixes for tally in bars.values())),
        Series("Upkeep", tuple(tally.upkeep for tally in bars.values())),
    )
    return Chart(title, tuple(bars), series)

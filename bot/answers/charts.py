"""The chart of work over time."""

from collections.abc import Callable, Mapping

from bot.render.reply import Chart, Series
from profiles.periods import MONTH_NAMES, shift_month
from profiles.tally import Tally

_MOST_BARS = 13
_GRAINS: tuple[tuple[str, Callable[[str], str]], ...] = (
    ("month", lambda month: f"{MONTH_NAMES[int(month[5:]) - 1][:3]} {month[:4]}"),
    ("quarter", lambda month: f"Q{(int(month[5:]) + 2) // 3} {month[:4]}"),
    ("year", lambda month: month[:4]),
)


def work_chart(months: Mapping[str, Tally]) -> tuple[Chart, ...]:
    """By month, quarter or year, whichever fits. Nothing where there are too few months to see a shape in."""
    worked = [month for month, tally in months.items() if tally.commits]
    if len(worked) < 3:
        return ()
    span = [worked[0]]
    while span[-1] < worked[-1]:
        span.append(shift_month(span[-1], 1))
    grain, label = next((g for g in _GRAINS if len(set(map(g[1], span))) <= _MOST_BARS), _GRAINS[-1])
    bars = {label(month): Tally() for month in span}
    for month in worked:
        bars[label(month)].add(months[month])
    shown = dict(list(bars.items())[-_MOST_BARS:])
    return (work_bars(f"Work items by {grain}", shown),)


def work_bars(title: str, bars: Mapping[str, Tally]) -> Chart:
    series = (
        Series("Features", tuple(tally.features for tally in bars.values())),
        Series("Fixes", tuple(tally.fixes for tally in bars.values())),
        Series("Upkeep", tuple(tally.upkeep for tally in bars.values())),
    )
    return Chart(title, tuple(bars), series)

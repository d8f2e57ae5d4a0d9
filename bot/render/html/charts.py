"""Where the bars of a cleaned chart go. `templates/drawings.html` draws them."""

from dataclasses import dataclass

from bot.render.bars import folded, percentage
from bot.render.reply import Chart

_FEWEST_COLUMNS = 3
_MOST_COLUMNS = 12
_LONGEST_COLUMN_LABEL = 7


@dataclass(frozen=True, slots=True)
class BarSegment:
    """One series' part of a bar. Its place is in percent of the longest bar."""

    series: int
    start: float
    size: float


@dataclass(frozen=True, slots=True)
class DrawnBar:
    label: str
    figure: str
    tip: str
    segments: list[BarSegment]


@dataclass(frozen=True, slots=True)
class DrawnChart:
    series_names: list[str]
    bars: list[DrawnBar]
    upright: bool
    """Whether the bars are columns, as against rows."""


def draw_chart(chart: Chart) -> DrawnChart:
    """Lays the chart out as columns where short labels fit under them, and else as rows. A pie is rows of shares."""
    series = folded(chart.series)
    rows = []
    for values in zip(*(one.values for one in series), strict=True):
        rows.append([max(value, 0) for value in values])
    totals = [sum(row) for row in rows]
    longest = max(*totals, 1)
    whole = sum(totals)
    bars = []
    for label, row in zip(chart.categories, rows, strict=True):
        figure = percentage(sum(row), whole) if chart.pie else f"{sum(row):,}"
        tip = ", ".join(f"{one.name} {value:,}" for one, value in zip(series, row, strict=True))
        bars.append(DrawnBar(label, figure, tip, _stacked(row, longest)))
    has_short_labels = max(map(len, chart.categories)) <= _LONGEST_COLUMN_LABEL
    upright = has_short_labels and not chart.pie and _FEWEST_COLUMNS <= len(bars) <= _MOST_COLUMNS
    return DrawnChart([one.name for one in series], bars, upright)


def _stacked(row: list[int], longest: int) -> list[BarSegment]:
    """Places a bar's values end to end."""
    segments = []
    reached = 0.0
    for number, value in enumerate(row):
        if value:
            size = 100 * value / longest
            segments.append(BarSegment(number, reached, size))
            reached += size
    return segments

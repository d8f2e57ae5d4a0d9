"""A chart as lines of fixed-width text."""

from rich.cells import cell_len

from bot.render.literal import clip
from bot.render.reply import Chart, Series

SHADES = "█▒░▪"
_LONGEST_LABEL = 24


def bar_lines(chart: Chart, width: int = 20) -> list[str]:
    """Draws a bar for each category of a cleaned chart. Several series are stacked, and get a key."""
    series = folded(chart.series)
    rows = list(zip(*(one.values for one in series), strict=True))
    totals = [sum(row) for row in rows]
    whole = sum(totals)
    figures = [percentage(total, whole) if chart.pie else f"{total:,}" for total in totals]
    labels = [clip(label, _LONGEST_LABEL) for label in chart.categories]
    label_width = max(map(cell_len, labels))
    figure_width = max(map(len, figures))
    longest = max(_length(row) for row in rows)
    lines = []
    for label, figure, row in zip(labels, figures, rows, strict=True):
        padding = " " * (label_width - cell_len(label))
        lines.append(f"{label}{padding}  {figure:>{figure_width}} {_bar(row, longest, width)}".rstrip())
    if len(series) > 1:
        key = (f"{shade} {clip(one.name, _LONGEST_LABEL)}" for shade, one in zip(SHADES, series, strict=False))
        lines.append("  ".join(key))
    return lines


def folded(series: tuple[Series, ...]) -> tuple[Series, ...]:
    """Returns no more series than there are shades to tell them apart, by adding up the last ones as "Other"."""
    if len(series) <= len(SHADES):
        return series
    named = len(SHADES) - 1
    rest = zip(*(one.values for one in series[named:]), strict=True)
    return (*series[:named], Series("Other", tuple(map(sum, rest))))


def percentage(value: int, whole: int) -> str:
    """Writes a share that is never 0%, and is 100% only for the whole."""
    percent = round(100 * value / whole)
    if percent == 100 and value < whole:
        return ">99%"
    return f"{percent}%" if percent else "<1%"


def _length(row: tuple[int, ...]) -> int:
    """Returns the amount that a row's bar stands for. A negative value is not drawn."""
    return sum(value for value in row if value > 0)


def _bar(row: tuple[int, ...], longest: int, width: int) -> str:
    """Draws one bar. It rounds the running total and not each part, so that equal totals give equal bars."""
    bar = ""
    reached = 0
    for shade, value in zip(SHADES, row, strict=False):
        if value > 0:
            reached += value
            bar += shade * (round(width * reached / longest) - len(bar))
    if reached and not bar:
        # An amount that rounds to nothing still gets one character, in the shade of its largest part.
        return SHADES[row.index(max(row))]
    return bar

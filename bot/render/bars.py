"""A chart as lines of fixed-width text."""

from rich.cells import cell_len

from bot.render.literal import clip
from bot.render.reply import Chart, Series

SHADES = "█▒░▪"
_LONGEST_LABEL = 24


def bar_lines(chart: Chart, width: int = 20) -> list[str]:
    """A bar for each category of a cleaned chart, with its series stacked, and a key if there are several."""
    series = folded(chart.series)
    rows = list(zip(*(one.values for one in series), strict=True))
    totals = [sum(row) for row in rows]
    whole = sum(totals)
    figures = [percentage(total, whole) if chart.pie else f"{total:,}" for total in totals]
    labels = [clip(label, _LONGEST_LABEL) for label in chart.categories]
    label_width, figure_width = max(map(cell_len, labels)), max(map(len, figures))
    longest = max(sum(value for value in row if value > 0) for row in rows)
    lines = [
        f"{label}{' ' * (label_width - cell_len(label))}  {figure:>{figure_width}} {_bar(row, longest, width)}".rstrip()
        for label, figure, row in zip(labels, figures, rows, strict=True)
    ]
    if len(series) > 1:
        key = (f"{shade} {clip(one.name, _LONGEST_LABEL)}" for shade, one in zip(SHADES, series, strict=False))
        lines.append("  ".join(key))
    return lines


def folded(series: tuple[Series, ...]) -> tuple[Series, ...]:
    """No more series than there are shades to tell them apart."""
    if len(series) <= len(SHADES):
        return series
    named = len(SHADES) - 1
    rest = zip(*(one.values for one in series[named:]), strict=True)
    return (*series[:named], Series("Other", tuple(map(sum, rest))))


def percentage(value: int, whole: int) -> str:
    percent = round(100 * value / whole)
    if percent == 100 and value < whole:
        return ">99%"
    return f"{percent}%" if percent else "<1%"


def _bar(row: tuple[int, ...], longest: int, width: int) -> str:
    """Round the running total, not each part, so that equal totals give equal bars."""
    bar, reached = "", 0
    for shade, value in zip(SHADES, row, strict=False):
        if value > 0:
            reached += value
            bar += shade * (round(width * reached / longest) - len(bar))
    return bar or (SHADES[row.index(max(row))] if reached else "")

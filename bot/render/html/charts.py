"""A cleaned chart as bars. Only the bars are SVG, so that labels wrap and keep their size on any screen."""

from html import escape

from bot.render.bars import folded, percentage
from bot.render.reply import Chart

_FEWEST_COLUMNS, _MOST_COLUMNS, _COLUMN_LABEL = 3, 12, 7


def chart_figure(chart: Chart) -> str:
    """Columns where short labels fit under them, else rows. A pie is rows of shares."""
    series = folded(chart.series)
    rows = [tuple(max(value, 0) for value in row) for row in zip(*(one.values for one in series), strict=True)]
    longest, whole = max(*map(sum, rows), 1), sum(map(sum, rows))
    short = max(map(len, chart.categories)) <= _COLUMN_LABEL
    upright = short and not chart.pie and _FEWEST_COLUMNS <= len(rows) <= _MOST_COLUMNS
    bars = []
    for label, row in zip(chart.categories, rows, strict=True):
        figure = percentage(sum(row), whole) if chart.pie else f"{sum(row):,}"
        detail = escape(", ".join(f"{one.name} {value:,}" for one, value in zip(series, row, strict=True)))
        drawing = f'<svg role="img"><title>{detail}</title>{_stack(row, longest, upright)}</svg>'
        bars.append(f"<div><span>{escape(label)}</span><b>{escape(figure)}</b>{drawing}</div>")
    key = "".join(f'<span><i class="s{n}"></i>{escape(one.name)}</span>' for n, one in enumerate(series))
    key = f'<span class="key">{key}</span>' if len(series) > 1 else ""
    caption = f"<figcaption><h3>{escape(chart.title)}</h3>{key}</figcaption>"
    return (
        f'<figure>{caption}<div class="{"columns" if upright else "bars"}">\n' + "\n".join(bars) + "\n</div></figure>"
    )


def _stack(row: tuple[int, ...], longest: int, upright: bool) -> str:
    shapes, reached = "", 0.0
    for number, value in enumerate(row):
        if size := 100 * value / longest:
            if upright:
                place = f'y="{max(100 - reached - size, 0):.1f}%" width="100%" height="{size:.1f}%"'
            else:
                place = f'x="{reached:.1f}%" width="{size:.1f}%" height="100%"'
            shapes += f'<rect class="s{number}" {place}/>'
            reached += size
    return shapes

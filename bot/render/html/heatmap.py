"""An activity calendar: a square for each day, a column for each week and a drawing for each year."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from datetime import date

from bot.render.reply import Heatmap
from profiles.periods import MONTH_NAMES, day_name
from profiles.prose import counted

_STEP, _SIDE, _TOP, _WEEKS = 12, 10, 14, 54
_SHADES = 4
_MOST_WIDE_YEARS = 2


def heatmap_figure(heatmap: Heatmap) -> str:
    """The latest year first. A year without a commit is left out, and many years are drawn at half the size."""
    days = dict(heatmap.days)
    years = sorted({day.year for day in days}, reverse=True)
    limits = _limits(sorted(days.values()))
    drawings = "\n".join(_year(year, days, heatmap.runs, limits) for year in years)
    size = " many" if len(years) > _MOST_WIDE_YEARS else ""
    return f'<figure class="calendar"><div class="years{size}">\n{drawings}\n</div>{_key(limits)}</figure>'


def _limits(counts: Sequence[int]) -> list[int]:
    """The most commits of each shade. They follow the person's own days, so that one huge day pales no others."""
    if len(set(counts)) <= _SHADES:
        return sorted(set(counts))
    limits: list[int] = []
    while counts and len(limits) < _SHADES - 1:
        limits.append(counts[(len(counts) - 1) // 2])
        counts = [count for count in counts if count > limits[-1]]
    return [*limits, *counts[-1:]]


def _shade(number: int, limits: Sequence[int]) -> str:
    """With fewer than four shades the palest is not used, so that a lone commit stands out."""
    return f"d{number + (len(limits) < _SHADES) + (len(limits) == 1)}"


def _key(limits: Sequence[int]) -> str:
    if limits == [1]:
        return ""
    ranges = zip((1, *(limit + 1 for limit in limits)), limits, strict=False)
    labels = (f"{low:,}" if low == high else f"{low:,}–{high:,}" for low, high in ranges)
    swatches = "".join(f'<span><i class="{_shade(n, limits)}"></i>{label}</span>' for n, label in enumerate(labels))
    return f'<figcaption class="key"><span>Commits a day</span>{swatches}</figcaption>'


def _year(year: int, days: Mapping[date, int], runs: Sequence[tuple[date, date]], limits: Sequence[int]) -> str:
    idle, unknown, squares, total = "", "", "", 0
    for ordinal in range(date(year, 1, 1).toordinal(), date(year, 12, 31).toordinal() + 1):
        day = date.fromordinal(ordinal)
        x, y = _corner(day)
        if count := days.get(day, 0):
            total += count
            place = f'x="{x}" y="{y}" width="{_SIDE}" height="{_SIDE}" rx="2"'
            tip = f"<title>{day_name(day)}: {counted(count, 'commit')}</title>"
            squares += f'<rect class="{_shade(bisect_left(limits, count), limits)}" {place}>{tip}</rect>'
        elif any(first <= day <= last for first, last in runs):
            idle += f"M{x + 1} {y + 1}h{_SIDE - 2}v{_SIDE - 2}h-{_SIDE - 2}z"
        else:
            unknown += f"M{x + _SIDE // 2} {y + _SIDE // 2}h0"
    # A month's name stands over the first week that is wholly its own.
    starts = ((_corner(date(year, number, 7))[0], name[:3]) for number, name in enumerate(MONTH_NAMES, 1))
    months = "".join(f'<text x="{x}" y="{_TOP - 4}">{name}</text>' for x, name in starts)
    amount, box = counted(total, "commit"), f"0 -2 {_WEEKS * _STEP} {_TOP + 7 * _STEP + 2}"
    return (
        f"<div><h3>{year} <small>{amount}</small></h3>"
        f'<svg viewBox="{box}" role="img" aria-label="{amount} in {year}, by day">'
        f'{months}<path class="idle" d="{idle}"/><path class="unknown" d="{unknown}"/>{squares}</svg></div>'
    )


def _corner(day: date) -> tuple[int, int]:
    """Weeks begin on Monday."""
    new_year = date(day.year, 1, 1)
    return ((day - new_year).days + new_year.weekday()) // 7 * _STEP, _TOP + day.weekday() * _STEP

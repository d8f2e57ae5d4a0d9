"""Makes a Reply safe to show anywhere. Every renderer starts here."""

import re
from dataclasses import replace
from itertools import groupby
from urllib.parse import quote

from bot.render.reply import (
    Bullets,
    Button,
    Chart,
    Controls,
    Fact,
    Facts,
    Figure,
    Figures,
    Heading,
    Heatmap,
    Menu,
    Part,
    Reply,
    Section,
    Series,
    Timeline,
    TimelineEntry,
    Verbatim,
)
from profiles.prose import Prose, Span

ELLIPSIS = "…"
_LONGEST_URL = 1000
_MOST_SLICES = 12
_OTHER = "Other"

_SPACING = re.compile("[\t\v\f\r\x85\u2028\u2029]")
# Colour codes go whole, so that no "[31m" is left. Joiners stay: Persian names and emoji need them.
_HIDDEN = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x09\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
)
# An address with a user name in it may hold a token, or disguise its host.
_WEB_URL = re.compile(r"https?://[^\s/?#@]+(?:[/?#]\S*)?", re.IGNORECASE)


def visible(text: str) -> str:
    """Drops control characters other than the newline, direction overrides and lone surrogates."""
    return _HIDDEN.sub("", _SPACING.sub(" ", text))


def one_line(text: str) -> str:
    """Returns the visible text, with single spaces in place of line breaks and runs of spaces."""
    return " ".join(visible(text).split())


def units(text: str) -> int:
    """Returns the length in UTF-16, the stricter of the two ways in which a limit may be counted."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def clip(text: str, limit: int) -> str:
    """Cuts the text to `limit` units of UTF-16, with an ellipsis where there was more."""
    if units(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore").rstrip() + ELLIPSIS


def merged(text: Prose) -> Prose:
    """Joins neighbouring spans of one style."""
    runs = groupby((span for span in text if span.text), key=lambda span: (span.url, span.bold, span.code))
    return tuple(Span("".join(span.text for span in run), *style) for style, run in runs)


def cleaned(reply: Reply) -> Reply:
    """Returns the same reply with only visible text and web links, and without its empty parts."""
    return Reply(_prose(reply.lead), _parts(reply.parts), _prose(reply.footer), one_line(reply.subject))


def _url(url: str | None) -> str | None:
    """Returns a web address quoted, or None if it is not safe to link to."""
    if not url or not _WEB_URL.fullmatch(url) or visible(url) != url:
        return None
    # What is left unquoted can end a link in none of the three formats.
    quoted = quote(url, safe="/:?#@!$&+,;=%")
    return quoted if len(quoted) <= _LONGEST_URL else None


def _span(span: Span) -> Span:
    text = visible(span.text)
    url = _url(span.url)
    if not text.strip():
        return Span(text)
    if url or span.bold or span.code:
        text = text.replace("\n", " ")
    return Span(text, url, span.bold and not span.code, span.code)


def _prose(text: Prose) -> Prose:
    spans = merged(tuple(map(_span, text)))
    return spans if any(span.text.strip() for span in spans) else ()


def _items(items: tuple[Prose, ...]) -> tuple[Prose, ...]:
    return tuple(filter(None, map(_prose, items)))


def _parts(parts: tuple[Part, ...]) -> tuple[Part, ...]:
    return tuple(filter(None, map(_part, parts)))


def _part(part: Part) -> Part | None:
    """Returns the part cleaned, or None if that leaves nothing of it."""
    match part:
        case Section():
            parts = _parts(part.parts)
            return Section(one_line(part.title), parts) if parts else None
        case Timeline():
            return Timeline(tuple(map(_entry, part.entries))) if part.entries else None
        case Facts():
            return _facts(part)
        case Heading():
            title = one_line(part.text)
            return Heading(title) if title else None
        case Verbatim():
            lines = visible(part.text).strip("\n")
            return Verbatim(lines) if lines.strip() else None
        case Figures():
            figures = [Figure(*map(one_line, figure)) for figure in part.figures]
            kept = tuple(figure for figure in figures if any(figure))
            return Figures(kept) if kept else None
        case Bullets():
            items = _items(part.items)
            return Bullets(items, one_line(part.title), one_line(part.detail)) if items else None
        case Chart():
            return _chart(part)
        case Heatmap():
            days = tuple((day, commits) for day, commits in part.days if commits > 0)
            return replace(part, days=days) if days else None
        case Controls():
            controls = tuple(_control(item) for item in part.items if isinstance(item, Button) or item.options)
            return Controls(controls) if controls else None
        case _:
            text = _prose(part.text)
            return replace(part, text=text) if text else None


def _label(text: str) -> str:
    return one_line(text) or "–"


def _entry(entry: TimelineEntry) -> TimelineEntry:
    counts = tuple(filter(None, map(one_line, entry.counts)))
    return TimelineEntry(_label(entry.title), counts, _prose(entry.story), _items(entry.items))


def _facts(facts: Facts) -> Facts | None:
    """Leaves out each fact that has nothing to say."""
    kept = []
    for fact in facts.items:
        if text := _prose(fact.text):
            kept.append(Fact(_label(fact.label), text, one_line(fact.detail)))
    return Facts(tuple(kept), one_line(facts.title), facts.bulleted) if kept else None


def _button(button: Button) -> Button:
    return replace(button, label=_label(button.label), value=button.value.encode(errors="ignore").decode())


def _control(item: Button | Menu) -> Button | Menu:
    if isinstance(item, Button):
        return _button(item)
    return Menu(_label(item.placeholder), tuple(map(_button, item.options)))


def _chart(chart: Chart) -> Chart | None:
    """Gives every series one value for each category. A chart with nothing above zero is left out."""
    size = len(chart.categories)
    series = []
    for one in chart.series:
        padded = (*one.values, *[0] * size)
        series.append(Series(_label(one.name), padded[:size]))
    drawn = series[:1] if chart.pie else series
    if not any(max(one.values, default=0) > 0 for one in drawn):
        return None
    chart = Chart(_label(chart.title), tuple(map(_label, chart.categories)), tuple(series), chart.pie)
    return _pie(chart) if chart.pie else chart


def _pie(chart: Chart) -> Chart:
    """Keeps one slice for each label with a share. Where they are too many to tell apart, it adds up the smallest."""
    slices: dict[str, int] = {}
    for label, value in zip(chart.categories, chart.series[0].values, strict=True):
        if value > 0:
            slices[label] = slices.get(label, 0) + value
    if len(slices) > _MOST_SLICES:
        total = sum(slices.values())
        slices.pop(_OTHER, None)
        slices = dict(sorted(slices.items(), key=lambda item: -item[1])[: _MOST_SLICES - 1])
        slices[_OTHER] = total - sum(slices.values())
    return replace(chart, categories=tuple(slices), series=(Series(chart.series[0].name, tuple(slices.values())),))

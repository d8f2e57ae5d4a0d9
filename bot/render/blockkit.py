"""Lays a flat Reply out as Block Kit, within the limits of each block. The whole message's are in `blocks`."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from itertools import count
from typing import Any, TypeVar

from bot.render.bars import bar_lines
from bot.render.flat import FlatReply
from bot.render.literal import clip, merged, units
from bot.render.reply import (
    Bullets,
    Button,
    Chart,
    Controls,
    Figures,
    FlatPart,
    Heading,
    Menu,
    Note,
    Paragraph,
    Verbatim,
)
from profiles.prose import Prose, Span, bold, plain, prose

Block = dict[str, Any]
T = TypeVar("T")

# These are the most things that Slack takes in one place.
_MOST_CHARTS = 2
_MOST_SERIES = 12
_MOST_POINTS = 20
_MOST_FIELDS = 10
_MOST_ACTIONS = 25
_MOST_OPTIONS = 100

# These are the lengths of the longest texts that fit.
_LONGEST_CHART_LABEL = 20
_LONGEST_CHART_TITLE = 50
_COLUMN_WIDTH = 38
_LONGEST_SMALL_TEXT = 2000
_LONGEST_HEADER = 150
_LONGEST_CONTROL_LABEL = 75
_LONGEST_BUTTON_VALUE = 2000
_LONGEST_ACTION = 240
_LONGEST_OPTION_VALUE = 150

# mrkdwn has no escape for these, so text that holds one is never put in it.
_MARKUP = re.compile(r"[*~`@|\n]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])|:[^\s:]+:|://")


def lay_out(reply: FlatReply, *, charts: bool) -> list[Block]:
    """Returns the blocks of the whole reply. With `charts`, Slack draws as many of the charts itself as it can."""
    blocks: list[Block] = []
    control_numbers = count()
    charts_left = _MOST_CHARTS if charts else 0
    for part in (Paragraph(reply.lead), *reply.parts, Note(reply.footer)):
        native = _native_chart(part) if charts_left and isinstance(part, Chart) else None
        if native:
            charts_left -= 1
            blocks.append(native)
        else:
            blocks.extend(_blocks(part, control_numbers))
    return blocks or [_rich(_section(prose("–")))]


def can_press(button: Button) -> bool:
    """Says whether Slack takes the button. Its value cannot be shortened without changing what it does."""
    return units(button.value) <= _LONGEST_BUTTON_VALUE and units(button.action) <= _LONGEST_ACTION


def escaped(text: str) -> str:
    return escape(text, quote=False)


def _blocks(part: FlatPart, numbers: Iterator[int]) -> list[Block]:
    """Returns the blocks of one part. Each control takes the next of `numbers`, which makes its id unique."""
    match part:
        case Heading(text) if units(text) <= _LONGEST_HEADER:
            return [{"type": "header", "text": plain_text(text)}]
        case Heading(text):
            return [_rich(*_title(text))]
        case Paragraph(text):
            return [_rich(_section(text))] if text else []
        case Note(text):
            return [_note(text)] if text else []
        case Figures():
            return _figures(part)
        case Bullets(items):
            listing = {"type": "rich_text_list", "style": "bullet", "elements": [_section(item) for item in items]}
            return [_rich(_section(part.heading), listing) if part.title else _rich(listing)]
        case Chart():
            return [_rich(*_title(clip(part.title, _LONGEST_HEADER)), _preformatted("\n".join(bar_lines(part))))]
        case Verbatim(lines):
            return [_rich(_preformatted(lines))]
        case Controls(items):
            elements = []
            for item in items:
                elements += _control(item, numbers)
            return [{"type": "actions", "elements": row} for row in _batches(elements, _MOST_ACTIONS)]


def _batches(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _rich(*elements: Block) -> Block:
    return {"type": "rich_text", "elements": list(elements)}


def _title(text: str) -> list[Block]:
    return [_section((bold(text),))] if text else []


def _section(text: Prose) -> Block:
    return {"type": "rich_text_section", "elements": [_inline(span) for span in merged(text)]}


def _preformatted(lines: str) -> Block:
    return {"type": "rich_text_preformatted", "elements": [_inline(Span(lines))]}


def _inline(span: Span) -> Block:
    element: Block = {"type": "link", "url": span.url} if span.url else {"type": "text"}
    element["text"] = span.text
    if span.bold or span.code:
        element["style"] = {"code" if span.code else "bold": True}
    return element


def plain_text(text: str) -> Block:
    """Returns a text object in which Slack reads no markup and no emoji."""
    return {"type": "plain_text", "text": text, "emoji": False}


def _small_text(text: Prose) -> Block | None:
    """Returns a text object for a field or a context block, neither of which takes rich text.

    It returns None where the text is too long, or would lose a link.
    """
    has_style = any(span.url or span.bold or span.code for span in text)
    if has_style and not _MARKUP.search(plain(text)):
        element = {"type": "mrkdwn", "text": "".join(map(_mrkdwn, merged(text))), "verbatim": True}
    elif any(span.url for span in text):
        return None
    else:
        element = plain_text(plain(text))
    return element if units(str(element["text"])) <= _LONGEST_SMALL_TEXT else None


def _mrkdwn(span: Span) -> str:
    """Writes a span in Slack's markup. Spaces at its ends stay outside the marks, where Slack needs them."""
    words = span.text.strip()
    if not words:
        return span.text
    marked = escaped(words)
    if span.url:
        marked = f"<{escaped(span.url)}|{marked}>"
    if span.code:
        marked = f"`{marked}`"
    elif span.bold:
        marked = f"*{marked}*"
    return span.text.replace(words, marked, 1)


def _note(text: Prose) -> Block:
    element = _small_text(text)
    return {"type": "context", "elements": [element]} if element else _rich(_section(text))


def _figures(figures: Figures) -> list[Block]:
    """Puts short figures in two columns. Those that would wrap there follow, a line each."""
    fields = [_small_text(line) for line in figures.lines if len(plain(line)) <= _COLUMN_WIDTH]
    wide = [_section(line) for line in figures.lines if len(plain(line)) > _COLUMN_WIDTH]
    grid = [{"type": "section", "fields": batch} for batch in _batches(fields, _MOST_FIELDS)]
    return [*grid, _rich(*wide)] if wide else grid


def _native_chart(chart: Chart) -> Block | None:
    """Returns a chart that Slack draws itself, or None where it could not draw all of it or tell its labels apart."""
    labels = [clip(label, _LONGEST_CHART_LABEL) for label in chart.categories]
    names = [clip(series.name, _LONGEST_CHART_LABEL) for series in chart.series]
    if len(labels) > _MOST_POINTS or len(names) > _MOST_SERIES:
        return None
    if len(set(labels)) < len(labels) or len(set(names)) < len(names):
        return None
    points = [_points(labels, series.values) for series in chart.series]
    drawing: Block
    if chart.pie:
        drawing = {"type": "pie", "segments": points[0]}
    else:
        series = [{"name": name, "data": data} for name, data in zip(names, points, strict=True)]
        drawing = {"type": "bar", "series": series, "axis_config": {"categories": labels}}
    return {"type": "data_visualization", "title": clip(chart.title, _LONGEST_CHART_TITLE), "chart": drawing}


def _points(labels: Sequence[str], values: Sequence[int]) -> list[Block]:
    return [{"label": label, "value": value} for label, value in zip(labels, values, strict=True)]


def _control(item: Button | Menu, numbers: Iterator[int]) -> list[Block]:
    buttons = (item,) if isinstance(item, Button) else item.options
    if isinstance(item, Menu) and _selectable(buttons):
        return [_select(item.placeholder, options, next(numbers)) for options in _batches(buttons, _MOST_OPTIONS)]
    # A button holds a longer value than an option does, so a menu that Slack would refuse still works.
    return [_button(button, next(numbers)) for button in buttons]


def _selectable(options: Sequence[Button]) -> bool:
    """Says whether Slack takes these as one menu: they share an action, and their values are short and differ."""
    return (
        len({option.action for option in options}) == 1
        and len({option.value for option in options}) == len(options)
        and all(0 < units(option.value) <= _LONGEST_OPTION_VALUE for option in options)
    )


def _label(text: str) -> Block:
    return plain_text(clip(text, _LONGEST_CONTROL_LABEL))


def _select(placeholder: str, options: Sequence[Button], number: int) -> Block:
    return {
        "type": "static_select",
        "action_id": f"{options[0].action}:{number}",
        "placeholder": _label(placeholder),
        "options": [{"text": _label(option.label), "value": option.value} for option in options],
    }


def _button(button: Button, number: int) -> Block:
    element = {"type": "button", "action_id": f"{button.action}:{number}", "text": _label(button.label)}
    if button.value:
        element["value"] = button.value
    if button.primary:
        element["style"] = "primary"
    return element

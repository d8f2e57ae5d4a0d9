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

_CHARTS, _SERIES, _POINTS, _CHART_LABEL, _CHART_TITLE = 2, 12, 20, 20, 50
_FIELDS, _COLUMN, _SMALL_TEXT, _HEADER = 10, 38, 2000, 150
_ACTIONS, _CONTROL_LABEL, _BUTTON_VALUE, _ACTION_NAME, _OPTIONS, _OPTION_VALUE = 25, 75, 2000, 240, 100, 150
# mrkdwn has no escape for these, so text that holds one is never put in it.
_MARKUP = re.compile(r"[*~`@|\n]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])|:[^\s:]+:|://")


def lay_out(reply: FlatReply, *, charts: bool) -> list[Block]:
    blocks: list[Block] = []
    numbers = count()
    charts_left = _CHARTS if charts else 0
    for part in (Paragraph(reply.lead), *reply.parts, Note(reply.footer)):
        if isinstance(part, Chart) and charts_left and (native := _native_chart(part)):
            charts_left -= 1
            blocks.append(native)
        else:
            blocks.extend(_blocks(part, numbers))
    return blocks or [_rich(_section(prose("–")))]


def can_press(button: Button) -> bool:
    """A value cannot be shortened without changing what the button does."""
    return units(button.value) <= _BUTTON_VALUE and units(button.action) <= _ACTION_NAME


def escaped(text: str) -> str:
    return escape(text, quote=False)


def _blocks(part: FlatPart, numbers: Iterator[int]) -> list[Block]:
    match part:
        case Heading(text) if units(text) <= _HEADER:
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
            return [_rich(*_title(clip(part.title, _HEADER)), _preformatted("\n".join(bar_lines(part))))]
        case Verbatim(lines):
            return [_rich(_preformatted(lines))]
        case Controls(items):
            elements = [element for item in items for element in _control(item, numbers)]
            return [{"type": "actions", "elements": row} for row in _batches(elements, _ACTIONS)]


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
    return {"type": "plain_text", "text": text, "emoji": False}


def _small_text(text: Prose) -> Block | None:
    """A text object for a field or a context block, neither of which takes rich text. None if a link would be lost."""
    if any(span.url or span.bold or span.code for span in text) and not _MARKUP.search(plain(text)):
        element = {"type": "mrkdwn", "text": "".join(map(_mrkdwn, merged(text))), "verbatim": True}
    elif any(span.url for span in text):
        return None
    else:
        element = plain_text(plain(text))
    return element if units(str(element["text"])) <= _SMALL_TEXT else None


def _mrkdwn(span: Span) -> str:
    words = span.text.strip()
    mark = "`" if span.code else "*" if span.bold else ""
    inner = f"<{escaped(span.url)}|{escaped(words)}>" if span.url else escaped(words)
    return span.text.replace(words, f"{mark}{inner}{mark}", 1) if words else span.text


def _note(text: Prose) -> Block:
    element = _small_text(text)
    return {"type": "context", "elements": [element]} if element else _rich(_section(text))


def _figures(figures: Figures) -> list[Block]:
    """Short figures go in two columns; those that would wrap there follow, a line each."""
    fields = [_small_text(line) for line in figures.lines if len(plain(line)) <= _COLUMN]
    wide = [_section(line) for line in figures.lines if len(plain(line)) > _COLUMN]
    grid = [{"type": "section", "fields": batch} for batch in _batches(fields, _FIELDS)]
    return [*grid, _rich(*wide)] if wide else grid


def _native_chart(chart: Chart) -> Block | None:
    """None where Slack could not draw all of the chart, or could not tell its labels apart."""
    labels = [clip(label, _CHART_LABEL) for label in chart.categories]
    names = [clip(series.name, _CHART_LABEL) for series in chart.series]
    if len(labels) > _POINTS or len(names) > _SERIES or len(set(labels)) < len(labels) or len(set(names)) < len(names):
        return None
    points = [
        [{"label": label, "value": value} for label, value in zip(labels, series.values, strict=True)]
        for series in chart.series
    ]
    drawing: Block = {"type": "pie", "segments": points[0]}
    if not chart.pie:
        series = [{"name": name, "data": data} for name, data in zip(names, points, strict=True)]
        drawing = {"type": "bar", "series": series, "axis_config": {"categories": labels}}
    return {"type": "data_visualization", "title": clip(chart.title, _CHART_TITLE), "chart": drawing}


def _control(item: Button | Menu, numbers: Iterator[int]) -> list[Block]:
    buttons = (item,) if isinstance(item, Button) else item.options
    if isinstance(item, Menu) and _selectable(buttons):
        return [_select(item.placeholder, options, next(numbers)) for options in _batches(buttons, _OPTIONS)]
    # A button holds a longer value than an option does, so a menu that Slack would refuse still works.
    return [_button(button, next(numbers)) for button in buttons]


def _selectable(options: Sequence[Button]) -> bool:
    return (
        len({option.action for option in options}) == 1
        and len({option.value for option in options}) == len(options)
        and all(0 < units(option.value) <= _OPTION_VALUE for option in options)
    )


def _label(text: str) -> Block:
    return plain_text(clip(text, _CONTROL_LABEL))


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

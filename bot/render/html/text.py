"""Cleaned prose as HTML. All text passes through `escape`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from html import escape

from bot.render.literal import merged
from profiles.prose import Prose, Span

_AFTER_LABEL = re.compile(r"^: |^ \(([^()]*)\)(?=:)")


def inline(text: Prose) -> str:
    return "".join(map(_span, text))


def lines_of(text: Prose) -> list[Prose]:
    lines: list[list[Span]] = [[]]
    for span in text:
        first, *others = (replace(span, text=words) for words in span.text.split("\n"))
        lines[-1].append(first)
        lines += ([other] for other in others)
    return [line for spans in lines if (line := merged(tuple(spans)))]


def labelled(lines: Sequence[Prose]) -> str | None:
    """Two columns, where every line opens as “**Label**: ” or “**Label** (figures): ”. Otherwise None."""
    rows = []
    for label, *rest in lines:
        if not (label.bold and rest and (label.text.endswith(": ") or _AFTER_LABEL.match(rest[0].text))):
            return None
        name = Span(label.text.removesuffix(": "), label.url)
        opening = replace(rest[0], text=_AFTER_LABEL.sub(r"\1", rest[0].text)) if name.text == label.text else rest[0]
        rows.append(f"<div><dt>{_span(name)}</dt><dd>{inline((opening, *rest[1:]))}</dd></div>")
    return '<dl class="rows">\n' + "\n".join(rows) + "\n</dl>"


def _span(span: Span) -> str:
    html = escape(span.text).replace("\n", "<br>")
    html = f"<code>{html}</code>" if span.code else f"<strong>{html}</strong>" if span.bold else html
    return f'<a href="{escape(span.url)}">{html}</a>' if span.url else html

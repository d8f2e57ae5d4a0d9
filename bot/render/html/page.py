"""The page and its layout. A Reply is flat, so sections and timelines are read from the shape of its parts."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from hashlib import sha256
from html import escape
from importlib.resources import files
from itertools import groupby

from bot.render.html.charts import chart_figure
from bot.render.html.heatmap import heatmap_figure
from bot.render.html.text import inline, labelled, lines_of
from bot.render.literal import cleaned, clip, one_line
from bot.render.reply import Bullets, Chart, Controls, Figures, Heading, Heatmap, Note, Paragraph, Part, Reply, Verbatim
from profiles.prose import Prose, Span, plain

_OPEN_ENTRIES, _FEWEST_FOLDED = 6, 3
_LONGEST_TITLE, _LONGEST_FIGURE = 100, 14
_BETWEEN = " · "


@dataclass(frozen=True, slots=True)
class _Entry:
    """A step of a timeline, such as a month: a bold title and its counts, a story under it, and perhaps a list."""

    title: Span
    counts: str
    story: Prose
    items: tuple[Prose, ...] = ()


def to_html(reply: Reply) -> str:
    """Controls are left out."""
    reply = cleaned(reply)
    style, policy = _style()
    opening, *sections = _sections(reply.parts)
    # A long timeline goes last, or on paper it would bury what follows it.
    sections.sort(key=lambda section: sum(isinstance(part, _Entry) for part in section) > _OPEN_ENTRIES)
    lines = (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        '<meta name="referrer" content="no-referrer">',
        '<meta http-equiv="x-dns-prefetch-control" content="off">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(clip(one_line(plain(reply.lead)), _LONGEST_TITLE) or 'Bylines')}</title>",
        f"<style>{style}</style>\n</head>\n<body>\n<main>",
        f"<header>{_lead(reply.lead)}</header>",
        *(f"<section>\n{_flow(section)}\n</section>" for section in (opening, *sections) if section),
        f"<footer><span>{inline(reply.footer)}</span><span>Bylines</span></footer>",
        "</main>\n</body>\n</html>\n",
    )
    return "\n".join(lines)


@cache
def _style() -> tuple[str, str]:
    """The style sheet, and a policy that allows nothing else."""
    style = files(__package__).joinpath("page.css").read_text(encoding="utf-8")
    digest = b64encode(sha256(style.encode()).digest()).decode()
    return style, f"default-src 'none'; style-src 'sha256-{digest}'; base-uri 'none'; form-action 'none'"


def _lead(lead: Prose) -> str:
    """A lead that opens with its one bold name has that for a headline."""
    if len(lead) > 1 and lead[0].bold and lead[1].text.startswith(" ") and not any(span.bold for span in lead[1:]):
        return f"<h1>{inline(lead[:1])}</h1><p>{inline(lead[1:])}</p>"
    return f'<h1 class="sentence">{inline(lead)}</h1>' if lead else ""


def _sections(parts: Sequence[Part]) -> list[list[Part | _Entry]]:
    """The first is what comes before any heading."""
    sections: list[list[Part | _Entry]] = [[]]
    for part in parts:
        last = sections[-1][-1] if sections[-1] else None
        if isinstance(part, Heading):
            sections.append([part])
        elif isinstance(part, Bullets) and not part.title and isinstance(last, _Entry) and not last.items:
            sections[-1][-1] = replace(last, items=part.items)
        elif not isinstance(part, Controls):
            sections[-1].append(_as_entry(part) or part)
    return sections


def _as_entry(part: Part) -> _Entry | None:
    if not isinstance(part, Paragraph) or len(lines := lines_of(part.text)) != 2:
        return None
    (title, *counts), story = lines
    if not title.bold or len(counts) > 1 or any(span.url or not span.text.startswith(_BETWEEN) for span in counts):
        return None
    return _Entry(title, plain(tuple(counts)).removeprefix(_BETWEEN), story)


def _flow(section: Sequence[Part | _Entry]) -> str:
    html = []
    for _, run in groupby(section, key=lambda part: isinstance(part, _Entry)):
        parts = list(run)
        html += [_part(part) for part in parts if not isinstance(part, _Entry)]
        html += [_timeline(entries)] if (entries := [part for part in parts if isinstance(part, _Entry)]) else []
    return "\n".join(html)


def _timeline(entries: Sequence[_Entry]) -> str:
    steps = list(map(_step, entries))
    if len(rest := entries[_OPEN_ENTRIES:]) >= _FEWEST_FOLDED:
        summary = escape(f"{len(rest):,} more, from {rest[0].title.text} to {rest[-1].title.text}")
        steps.insert(_OPEN_ENTRIES, f'<details class="earlier"><summary>{summary}</summary>')
        steps.append("</details>")
    return "\n".join(steps)


def _step(entry: _Entry) -> str:
    side = f"<div><h3>{inline((replace(entry.title, bold=False),))}</h3><small>{escape(entry.counts)}</small></div>"
    items = _list(entry.items) if entry.items else ""
    if len(entry.items) >= _FEWEST_FOLDED:
        items = f"<details><summary>{len(entry.items):,} items</summary>{items}</details>"
    return f"<article>{side}<div><p>{inline(entry.story)}</p>{items}</div></article>"


def _part(part: Part) -> str:
    match part:
        case Heading(text):
            return f"<h2>{escape(text)}</h2>"
        case Paragraph(text):
            return labelled(lines_of(text)) or f"<p>{inline(text)}</p>"
        case Note(text):
            return f'<p class="note">{inline(text)}</p>'
        case Verbatim(lines):
            return f"<pre>{escape(lines)}</pre>"
        case Figures(pairs):
            return '<dl class="figures">\n' + "\n".join(_figure(*pair) for pair in pairs) + "\n</dl>"
        case Bullets(items, title):
            return (f"<h3>{escape(title)}</h3>" if title else "") + (labelled(items) or _list(items))
        case Chart():
            return chart_figure(part)
        case Heatmap():
            return heatmap_figure(part)
        case Controls():
            return ""


def _list(items: Sequence[Prose]) -> str:
    return "<ul>\n" + "".join(f"<li>{inline(item)}</li>\n" for item in items) + "</ul>"


def _figure(label: str, value: str) -> str:
    """The number is large, and what follows it in brackets is small."""
    number, _, detail = value[:-1].partition(" (") if " (" in value and value.endswith(")") else (value, "", "")
    shown = f"<b>{escape(number)}</b>" if len(number) <= _LONGEST_FIGURE else escape(number)
    small = f" <small>{escape(detail)}</small>" if detail else ""
    return f"<div><dt>{escape(label)}</dt><dd>{shown}{small}</dd></div>"

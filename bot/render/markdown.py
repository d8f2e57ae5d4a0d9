"""A Reply as CommonMark. Only what would be read as markup is escaped, so the source reads naturally."""

import re
from dataclasses import replace
from itertools import groupby

from bot.render.bars import bar_lines
from bot.render.flat import flattened
from bot.render.literal import merged
from bot.render.reply import Bullets, Chart, Controls, Figures, FlatPart, Heading, Note, Paragraph, Reply, Verbatim
from profiles.prose import Prose, Span, bold, plain, prose

# The end of a span counts as dangerous wherever the next character would matter.
_INLINE = re.compile(
    r"""(?P<harmless> (?<=[^\W_]) _+ (?=[^\W_]) | (?<=\S[ ]) [*_] (?=[ ]\S) )
    | [`*_] | \\(?![^\W_]) | <(?![ ]) | &(?=\#?\w+;) | \](?=\()
    | :(?=//) | (?<=\bwww)\.  # GitHub links bare addresses
    """,
    re.VERBOSE | re.IGNORECASE,
)
_DEFINITION = re.compile(r"\[(?:\\.|[^\\\[\]])*\]:", re.DOTALL)
_BLOCK_OPENING = re.compile(r"\d{1,9}(?=[.)](?: |$))|(?=#{1,6}(?: |$)|>|[-+] |\+$|[-=|: ]+$|\[[ xX]\])")


def to_markdown(reply: Reply) -> str:
    """Controls and calendars are left out."""
    flat = flattened(reply.without_controls())
    sections: list[str] = []
    for part in (Paragraph(flat.lead), *flat.parts, Note(flat.footer)):
        # Two lists in a row would run together if they shared a marker.
        marker = "*" if sections and sections[-1].rpartition("\n\n")[2].startswith("- ") else "-"
        if section := _part(part, marker):
            sections.append(section)
    return "\n\n".join(sections) + "\n"


def _part(part: FlatPart, marker: str) -> str:
    match part:
        case Heading(text):
            return "## " + re.sub(r"(?<= )(?=#+$)", r"\\", _text(prose(text)))
        case Paragraph(text) | Note(text):
            return _text(text)
        case Figures():
            return _list(part.lines, marker)
        case Bullets(items, title):
            return f"{_text(part.heading)}\n\n{_list(items, '-')}" if title else _list(items, marker)
        case Chart():
            return "\n\n".join((_text(prose(bold(part.title))), _fenced("\n".join(bar_lines(part)))))
        case Verbatim(lines):
            return _fenced(lines)
        case Controls():
            return ""


def _fenced(lines: str) -> str:
    fence = _backticks(lines, at_least=3)
    return f"{fence}text\n{lines}\n{fence}"


def _list(items: tuple[Prose, ...], marker: str) -> str:
    return "\n".join(f"{marker} " + _text(item).replace("\n", "\n  ") for item in items)


def _text(text: Prose) -> str:
    # It takes two tildes to strike anything out.
    strikes = plain(text).count("~") > 1
    runs = [tuple(spans) for _, spans in groupby(_showable(text), key=lambda span: span.bold)]
    source = ""
    for run in runs:
        inner = ""
        for url, spans in groupby(run, key=lambda span: span.url):
            words = "".join(_span(span, strikes) for span in spans)
            inner = _append(inner, f"[{words}]({url})" if url else words, link=bool(url))
        if run[0].bold:
            source += inner.replace(inner.strip(), f"**{inner.strip()}**", 1)
        else:
            source = _append(source, inner, link=bool(run[0].url))
    lines = (line.strip() for line in source.split("\n"))
    source = "\\\n".join(_opening(line) for line in lines if line)
    return "\\" + source if _DEFINITION.match(source) else source


def _append(source: str, more: str, *, link: bool) -> str:
    """An exclamation mark before a link would make it an image."""
    return f"{source[:-1]}\\!{more}" if link and source.endswith("!") else source + more


def _showable(text: Prose) -> Prose:
    """Without the styles that Markdown cannot show where they stand."""
    text = tuple(replace(span, code=False) if span.url and "]" in span.text else span for span in text)
    runs = [tuple(spans) for _, spans in groupby(text, key=lambda span: span.bold)]
    edges = [" ", *("".join(f"`{one.text}`" if one.url or one.code else one.text for one in run) for run in runs), " "]
    spans: list[Span] = []
    for run, before, own, after in zip(runs, edges, edges[1:], edges[2:], strict=False):
        # Stars take effect only beside certain characters. Elsewhere they would show.
        opens = own[0] == " " or before[-1] in " \n(“" or own.lstrip()[0:1].isalnum()
        closes = own[-1] == " " or after[0] in " \n.,:;)”" or own.rstrip()[-1:].isalnum()
        spans += run if opens and closes else (replace(span, bold=False) for span in run)
    return merged(tuple(spans))


def _span(span: Span, strikes: bool) -> str:
    if span.code:
        ticks = _backticks(span.text, at_least=1)
        pad = " " if {span.text[0], span.text[-1]} & {"`", " "} else ""
        source = f"{ticks}{pad}{span.text}{pad}{ticks}"
    else:
        source = _INLINE.sub(lambda match: match["harmless"] or "\\" + match[0], span.text)
        source = source.replace("~", "\\~") if strikes else source
        source = re.sub(r"\[|\](?!\()", r"\\\g<0>", source) if span.url else source
    return source


def _opening(line: str) -> str:
    match = _BLOCK_OPENING.match(line)
    is_link = line[3:4] == "(" and line.startswith("[")
    return f"{match[0]}\\{line[match.end() :]}" if match and not is_link else line


def _backticks(text: str, at_least: int) -> str:
    return "`" * max([at_least, *(len(run) + 1 for run in re.findall("`+", text))])

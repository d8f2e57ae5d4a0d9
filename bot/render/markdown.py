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
    r"""(?P<not_markup> (?<=[^\W_]) _+ (?=[^\W_]) | (?<=\S[ ]) [*_] (?=[ ]\S) )
    | [`*_] | \\(?![^\W_]) | <(?![ ]) | &(?=\#?\w+;) | \](?=\()
    | :(?=//) | (?<=\bwww)\.  # GitHub links bare addresses
    """,
    re.VERBOSE | re.IGNORECASE,
)
_DEFINITION = re.compile(r"\[(?:\\.|[^\\\[\]])*\]:", re.DOTALL)
_BLOCK_OPENING = re.compile(r"\d{1,9}(?=[.)](?: |$))|(?=#{1,6}(?: |$)|>|[-+] |\+$|[-=|: ]+$|\[[ xX]\])")


def to_markdown(reply: Reply) -> str:
    """Returns the reply as a Markdown document. Controls and calendars are left out."""
    flat = flattened(reply.without_controls())
    sections: list[str] = []
    for part in (Paragraph(flat.lead), *flat.parts, Note(flat.footer)):
        # Two lists in a row would run together if they shared a marker.
        last_block = sections[-1].rpartition("\n\n")[2] if sections else ""
        marker = "*" if last_block.startswith("- ") else "-"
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
    """Writes prose with its styles, links and line breaks."""
    escape_tildes = plain(text).count("~") > 1  # It takes two to strike anything out.
    source = ""
    for run in _runs(_showable(text)):
        inner = _with_links(run, escape_tildes=escape_tildes)
        if run[0].bold:
            source += inner.replace(inner.strip(), f"**{inner.strip()}**", 1)
        else:
            source = _append(source, inner, link=bool(run[0].url))
    lines = (line.strip() for line in source.split("\n"))
    source = "\\\n".join(_escape_opening(line) for line in lines if line)
    return "\\" + source if _DEFINITION.match(source) else source


def _runs(text: Prose) -> list[Prose]:
    """Divides the text where bold begins or ends."""
    return [tuple(spans) for _, spans in groupby(text, key=lambda span: span.bold)]


def _with_links(run: Prose, *, escape_tildes: bool) -> str:
    """Writes the spans, with one link for all the neighbours that share an address."""
    source = ""
    for url, spans in groupby(run, key=lambda span: span.url):
        words = "".join(_span(span, escape_tildes=escape_tildes) for span in spans)
        if url:
            source = _append(source, f"[{words}]({url})", link=True)
        else:
            source += words
    return source


def _append(source: str, more: str, *, link: bool) -> str:
    """Adds to the source. An exclamation mark before a link is escaped, or it would make the link an image."""
    return f"{source[:-1]}\\!{more}" if link and source.endswith("!") else source + more


def _showable(text: Prose) -> Prose:
    """Returns the text without the styles that Markdown cannot show where they stand."""
    text = tuple(replace(span, code=False) if span.url and "]" in span.text else span for span in text)
    runs = _runs(text)
    outlines = [" ", *map(_outline, runs), " "]
    spans: list[Span] = []
    for run, before, own, after in zip(runs, outlines, outlines[1:], outlines[2:], strict=False):
        # Stars take effect only beside certain characters. Elsewhere they would show.
        opens = own[0] == " " or before[-1] in " \n(“" or own.lstrip()[0:1].isalnum()
        closes = own[-1] == " " or after[0] in " \n.,:;)”" or own.rstrip()[-1:].isalnum()
        if opens and closes:
            spans += run
        else:
            spans += [replace(span, bold=False) for span in run]
    return merged(tuple(spans))


def _outline(run: Prose) -> str:
    """Returns the run's text with punctuation around each link and piece of code, as its source will have."""
    return "".join(f"`{span.text}`" if span.url or span.code else span.text for span in run)


def _span(span: Span, *, escape_tildes: bool) -> str:
    """Writes a span as code, or as text in which nothing is read as markup."""
    if span.code:
        ticks = _backticks(span.text, at_least=1)
        pad = " " if {span.text[0], span.text[-1]} & {"`", " "} else ""
        return f"{ticks}{pad}{span.text}{pad}{ticks}"
    source = _INLINE.sub(lambda match: match["not_markup"] or "\\" + match[0], span.text)
    if escape_tildes:
        source = source.replace("~", "\\~")
    if span.url:
        source = re.sub(r"\[|\](?!\()", r"\\\g<0>", source)
    return source


def _escape_opening(line: str) -> str:
    """Escapes the start of a line that would be read as a list, a heading, a quotation or a rule."""
    match = _BLOCK_OPENING.match(line)
    is_link = line[3:4] == "(" and line.startswith("[")
    return f"{match[0]}\\{line[match.end() :]}" if match and not is_link else line


def _backticks(text: str, at_least: int) -> str:
    """Returns a run of backticks that is longer than any in the text."""
    return "`" * max([at_least, *(len(run) + 1 for run in re.findall("`+", text))])

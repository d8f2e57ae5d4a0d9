"""A Reply as CommonMark. Only what would be read as markup is escaped, so the source reads naturally."""

import re
from itertools import groupby

from bot.render.bars import bar_lines
from bot.render.literal import cleaned
from bot.render.reply import Bullets, Chart, Controls, Figures, Heading, Note, Paragraph, Part, Reply
from profiles.prose import Prose, Span, bold, plain, prose

# The end of a span counts as dangerous wherever the next character would matter.
_INLINE = re.compile(
    r"""(?P<harmless> (?<=[^\W_]) _+ (?=[^\W_]) | (?<=[ ]) [*_] (?=[ ]) )
    | [`*_] | \\(?![^\W_]) | <(?![ ]) | &(?=\#?\w+;) | \](?=[(:])
    | :(?=//) | (?<=\bwww)\.  # GitHub links bare addresses
    """,
    re.VERBOSE | re.IGNORECASE,
)
_BLOCK_OPENING = re.compile(r"\d{1,9}(?=[.)](?: |$))|(?=#{1,6}(?: |$)|>|[-+] |\+$|[-=|: ]+$|\[[ xX]\])")


def to_markdown(reply: Reply) -> str:
    """Controls are left out."""
    reply = cleaned(reply)
    sections: list[str] = []
    for part in (Paragraph(reply.lead), *reply.parts, Note(reply.footer)):
        # Two lists in a row would run together if they shared a marker.
        marker = "*" if sections and sections[-1].rpartition("\n\n")[2].startswith("- ") else "-"
        if section := _part(part, marker):
            sections.append(section)
    return "\n\n".join(sections) + "\n"


def _part(part: Part, marker: str) -> str:
    match part:
        case Heading(text):
            return "## " + re.sub(r"(?<= )(?=#+$)", r"\\", _text(prose(text)))
        case Paragraph(text) | Note(text):
            return _text(text)
        case Figures():
            return _list(part.lines, marker)
        case Bullets(items, title):
            return f"{_text(prose(bold(title)))}\n\n{_list(items, '-')}" if title else _list(items, marker)
        case Chart():
            bars = "\n".join(bar_lines(part))
            fence = _backticks(bars, at_least=3)
            return f"{_text(prose(bold(part.title)))}\n\n{fence}text\n{bars}\n{fence}"
        case Controls():
            return ""


def _list(items: tuple[Prose, ...], marker: str) -> str:
    return "\n".join(f"{marker} " + _text(item).replace("\n", "\n  ") for item in items)


def _text(text: Prose) -> str:
    # It takes two tildes to strike anything out.
    strikes = plain(text).count("~") > 1
    runs = [(strong, _run(tuple(spans), strikes)) for strong, spans in groupby(text, key=lambda span: span.bold)]
    source = ""
    for index, (strong, run) in enumerate(runs):
        following = runs[index + 1][1][0] if index + 1 < len(runs) else ""
        source = _append(source, _strong(run, source[-1:], following) if strong else run, text)
    lines = (line.strip() for line in source.split("\n"))
    return "\\\n".join(_opening(line) for line in lines if line)


def _append(source: str, more: str, spans: Prose) -> str:
    """An exclamation mark before a link would make it an image."""
    if source.endswith("!") and more.startswith("[") and any(span.url for span in spans):
        source = source[:-1] + "\\!"
    return source + more


def _run(spans: Prose, strikes: bool) -> str:
    source = ""
    for span in spans:
        source = _append(source, _span(span, strikes), (span,))
    return source


def _strong(run: str, before: str, after: str) -> str:
    """Stars take effect only beside certain characters. Elsewhere they would show, so the text is left plain."""
    words = run.strip()
    opens = run[0].isspace() or words[0].isalnum() or before in " \n(“"
    closes = run[-1].isspace() or words[-1].isalnum() or after in " \n.,:;)”"
    return run.replace(words, f"**{words}**", 1) if opens and closes else run


def _span(span: Span, strikes: bool) -> str:
    if span.code:
        ticks = _backticks(span.text, at_least=1)
        pad = " " if {span.text[0], span.text[-1]} & {"`", " "} else ""
        source = f"{ticks}{pad}{span.text}{pad}{ticks}"
    else:
        source = _INLINE.sub(lambda match: match["harmless"] or "\\" + match[0], span.text)
        source = source.replace("~", "\\~") if strikes else source
        source = re.sub(r"\[|\](?![(:])", r"\\\g<0>", source) if span.url else source
    return f"[{source}]({span.url})" if span.url else source


def _opening(line: str) -> str:
    match = _BLOCK_OPENING.match(line)
    is_link = line[3:4] == "(" and line.startswith("[")
    return f"{match[0]}\\{line[match.end() :]}" if match and not is_link else line


def _backticks(text: str, at_least: int) -> str:
    return "`" * max([at_least, *(len(run) + 1 for run in re.findall("`+", text))])

"""Finding the paragraphs of a README, past its headings, code, lists, tables, directives and HTML."""

import re
from collections.abc import Iterator

from profiles.readmes.places import Markup
from profiles.text import word_set

_FENCE = re.compile(r"`{3,}|~{3,}")
_ASCIIDOC_FENCE = re.compile(r"-{4,}|\.{4,}|/{4,}|\+{4,}|={4,}|\*{4,}|\|={3,}")
_RULE_CHARACTERS = "=-~^*_+#\"'`."
_NO_PROSE = re.compile(r"#|={1,6} |\[[^\[\]]+\]: ")
"""A heading, or the definition of a link."""
_NO_PROSE_IN_ASCIIDOC = re.compile(r"//|:[^:\s]+:|[a-z]+::|\.[^\s.]|\[.*\]$")
"""A comment, an attribute, a macro, or the title or the options of a block."""
_OTHER_BLOCK = re.compile(r"[-*+•] |\d{1,3}[.)] |\.\.(?: |$)|\| |\|[^|]*\|[^|]*\|$|\+[-=]{2}|\$ |>>> ")
"""The start of a list, a directive, a table or a session, which lasts until a blank line."""
_FIELD = re.compile(r":[^:`]+: ")
"""The start of a list of fields in reStructuredText."""
_LEAST_INDENT = {Markup.MARKDOWN: 4, Markup.RESTRUCTURED: 1, Markup.ASCIIDOC: 1}
"""How far code or the body of a directive is indented. Plain text may indent its prose."""

_CODE_OR_HTML = re.compile(r"`[^`\n]*`|<!--|-->|<(/?)([a-zA-Z][a-zA-Z0-9]*)(?:[\s/][^<>]*)?>")
_SKIPPED_TAGS = word_set("h1 h2 h3 h4 h5 h6 pre script style svg details ul ol")
_BLOCK_TAGS = word_set("p div center section header blockquote hr table thead tbody tr td th li dl dt dd figure")
_INLINE_TAGS = word_set("b i em strong u s span font code tt kbd samp sub sup small big img picture source video")
LINK_START = "\x02"
LINK_END = "\x03"
"""These are put around the text of a link, so that a row of links can be told from a sentence."""


def paragraphs_of(text: str, markup: Markup) -> Iterator[str]:
    """Yields each paragraph as one line. It has no HTML, but still has the rest of its inline markup."""
    lines = _without_code(_without_front_matter(text.expandtabs(4).splitlines()), markup)
    lines = _without_html("\n".join(lines)).split("\n")
    paragraph: list[str] = []
    in_other_block = False
    for line in [*lines, ""]:
        line = line.strip()
        if not line.startswith(">>>"):
            line = line.lstrip("> ")
        if _is_rule(line):
            paragraph = paragraph[:-1]  # The line above it is a heading.
        elif _opens_other_block(line, markup):
            in_other_block = True
        elif not line:
            in_other_block = False
        elif not (in_other_block or _is_no_prose(line, markup)):
            paragraph.append(line)
            continue
        if paragraph:
            yield " ".join(paragraph)
        paragraph = []


def _is_rule(line: str) -> bool:
    """Says whether the line underlines a heading or a table's first row, or parts two sections."""
    if len(line) < 2:
        return False
    if line[0] in _RULE_CHARACTERS and not line.replace(" ", "").strip(line[0]):
        return True
    return "-" in line and not line.strip("|-: ")


def _opens_other_block(line: str, markup: Markup) -> bool:
    if markup is Markup.ASCIIDOC and line.startswith("= "):
        return True  # The authors and the revision follow the document's title.
    return bool(_OTHER_BLOCK.match(line) or (markup is Markup.RESTRUCTURED and _FIELD.match(line)))


def _is_no_prose(line: str, markup: Markup) -> bool:
    return bool(_NO_PROSE.match(line) or (markup is Markup.ASCIIDOC and _NO_PROSE_IN_ASCIIDOC.match(line)))


def _without_front_matter(lines: list[str]) -> list[str]:
    if lines and lines[0] in ("---", "+++") and lines[0] in lines[1:]:
        return lines[lines.index(lines[0], 1) + 1 :]
    return lines


def _without_code(lines: list[str], markup: Markup) -> list[str]:
    """Returns the lines with a blank one for each that is in a fenced or an indented block."""
    kept = [""]
    closing = ""
    for line in lines:
        if closing:
            if line.lstrip().startswith(closing):
                closing = ""
            kept.append("")
        else:
            closing = _fence_opened_by(line.strip(), kept[-1], markup)
            is_indented_block = not kept[-1] and _is_indented(line, markup)
            kept.append("" if closing or is_indented_block else line.strip())
    return kept


def _fence_opened_by(line: str, line_before: str, markup: Markup) -> str:
    """Returns what will close the block that the line opens, or nothing if it opens none."""
    if markup is Markup.ASCIIDOC and _ASCIIDOC_FENCE.fullmatch(line):
        is_underline = line[0] in "-=+" and line_before and not _is_no_prose(line_before, markup)
        return "" if is_underline else line
    # In the other two, a row of tildes or backticks underlines a heading.
    fence = _FENCE.match(line) if markup in (Markup.MARKDOWN, Markup.ASCIIDOC) else None
    return fence[0] if fence and "`" not in line[fence.end() :] else ""


def _is_indented(line: str, markup: Markup) -> bool:
    text = line.lstrip()
    if markup not in _LEAST_INDENT:
        return False
    is_html = text.startswith("<") or text.endswith("-->")
    if markup is Markup.MARKDOWN and is_html:
        return False
    return len(line) - len(text) >= _LEAST_INDENT[markup]


def _without_html(text: str) -> str:
    """Removes tags, comments, and the text of headings and the like. What is no known tag stays, as `Vec<T>` does."""
    kept = []
    position = 0
    skipping_to = ""
    for found in _CODE_OR_HTML.finditer(text):
        tag = (found[2] or "").lower()
        is_closing = bool(found[1])
        if not skipping_to:
            kept += [text[position : found.start()], _in_place_of(found[0], tag, is_closing)]
            if found[0] == "<!--":
                skipping_to = "-->"
            elif tag in _SKIPPED_TAGS and not is_closing:
                skipping_to = tag.rstrip("123456")  # Any heading's closing tag ends a heading.
        elif skipping_to == found[0] or (is_closing and skipping_to == tag.rstrip("123456")):
            skipping_to = ""
        position = found.end()
    if not skipping_to:
        kept.append(text[position:])
    return "".join(kept)


def _in_place_of(written: str, tag: str, is_closing: bool) -> str:
    """Returns what stands for a tag in plain text."""
    if tag == "a":
        return LINK_END if is_closing else LINK_START
    if tag == "br":
        return " "
    if tag in _BLOCK_TAGS or tag in _SKIPPED_TAGS:
        return "\n\n"
    if tag in _INLINE_TAGS or written == "<!--":
        return ""
    return written

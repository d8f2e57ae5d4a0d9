"""The part of a commit's message that is worth a model's context."""

import re
from collections.abc import Iterator
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

from profiles.messages.cleaning import OMITTED

_MOST_READ = 6_000
_NO_PROSE = re.compile(
    r"\[[ xX]?\]|\||(?:Fixes|Closes|Resolves|Refs?|See):? \S+$|[A-Z][\w-]{0,30}-(?:Id|RevId): ", re.I
)
"""A checklist's item, a table, a bare reference or a tool's trailer."""
_BLOCKS_LEFT_OUT = ("blockquote_open", "blockquote_close", "heading_open", "heading_close")


def prose_of(message: str) -> str:
    """Returns the paragraphs and bullets on one line, without code, logs, tables, headings and quotes."""
    if len(message) > _MOST_READ:
        start = message[:_MOST_READ]
        whole_lines = start.rpartition("\n")[0]
        message = whole_lines or start.rpartition(" ")[0]
    paragraphs = dict.fromkeys(_paragraphs(message))
    return " ".join(each if each.endswith((".", ":", "!", "?", "。")) else f"{each}." for each in paragraphs)


def shortened(text: str, most: int) -> str:
    """Returns at most that many characters, and whole sentences unless that would lose more than half."""
    if len(text) <= most:
        return text
    full_stop = text.rfind(". ", most // 2, most)
    if full_stop > 0:
        return text[: full_stop + 1]
    space = text.rfind(" ", most // 2, most)
    if space > 0:
        return text[:space] + OMITTED
    return text[: most - 1] + OMITTED


@cache
def _parser() -> MarkdownIt:
    # In a message, `__init__` and `*args` are no emphasis.
    return MarkdownIt("commonmark").disable("emphasis")


def _paragraphs(message: str) -> Iterator[str]:
    depth_left_out = 0
    for token in _parser().parse(message):
        if token.type in _BLOCKS_LEFT_OUT:
            depth_left_out += token.nesting
        elif token.type == "inline" and not depth_left_out:
            written = "".join(_text_of(child) for child in token.children or ())
            text = " ".join(written.replace("**", "").split())
            if text and not _NO_PROSE.match(text):
                yield text


def _text_of(token: Token) -> str:
    if token.type == "code_inline":
        return f"`{token.content}`"
    if token.type in ("softbreak", "hardbreak"):
        return " "
    # What looks like a tag is more often a type's parameter, as in Vec<u8>.
    is_text = token.type == "text" or (token.type == "html_inline" and " " not in token.content)
    return token.content if is_text else ""

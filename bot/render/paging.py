"""Long source text in pages that each fit a Slack message."""

import json
import re
from collections.abc import Iterator

_LONGEST_ESCAPE = 12


def paged(source: str, size: int) -> list[str]:
    """Divides the source into pages of at most `size` characters as sent. Each ends with a paragraph where it can."""
    pages = [""]
    used = 0
    for piece in _pieces(source, size):
        if used + _length_as_sent(piece) > size:
            pages.append("")
            used = 0
        pages[-1] += piece
        used += _length_as_sent(piece)
    return pages


def _pieces(source: str, size: int) -> Iterator[str]:
    """Yields the source's paragraphs. One that is too long for a page comes line by line."""
    for paragraph in re.split(r"(?<=\n\n)", source):
        if _length_as_sent(paragraph) <= size:
            yield paragraph
        else:
            yield from _lines(paragraph, size)


def _lines(paragraph: str, size: int) -> Iterator[str]:
    """Yields the paragraph's lines. One that is too long comes in stretches that fit however they are escaped."""
    step = size // _LONGEST_ESCAPE
    for line in re.split(r"(?<=\n)", paragraph):
        if _length_as_sent(line) <= size:
            yield line
        else:
            for start in range(0, len(line), step):
                yield line[start : start + step]


def _length_as_sent(text: str) -> int:
    """Returns the length of the text in JSON, with its escapes."""
    return len(json.dumps(text)) - len('""')

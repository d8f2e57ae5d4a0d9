"""Long source text in pages that each fit a Slack message."""

import json
import re
from collections.abc import Iterator

_LONGEST_ESCAPE = 12


def paged(source: str, size: int) -> list[str]:
    """Joined, they are the source. Each is at most `size` as it is sent, and ends with a paragraph where it can."""
    pages, used = [""], 0
    for piece in _pieces(source, size):
        if used + _sent(piece) > size:
            pages.append("")
            used = 0
        pages[-1] += piece
        used += _sent(piece)
    return pages


def _pieces(source: str, size: int) -> Iterator[str]:
    step = size // _LONGEST_ESCAPE
    for paragraph in re.split(r"(?<=\n\n)", source):
        for line in [paragraph] if _sent(paragraph) <= size else re.split(r"(?<=\n)", paragraph):
            yield from [line] if _sent(line) <= size else (line[at : at + step] for at in range(0, len(line), step))


def _sent(text: str) -> int:
    return len(json.dumps(text)) - len('""')

"""The wording of code, which is what is left without its layout, and marks by which it is recognised elsewhere.

A window is 32 bytes of wording, and a mark is the hash of a window.
"""

import hashlib
import re
from collections.abc import Iterable

SPACES = b" \t\r\f\v"
_LAYOUT = SPACES + b"'\"`,;(){}\\#"
"""What formatters add and take away, apart from line breaks."""
_LOWER_CASE = bytes(range(256)).lower()
# Windows begin at common characters, so they begin at the same places wherever the text lies and however it is wrapped.
_WINDOW = re.compile(rb"[e=.0\xb0\x81](?=(.{32}))", re.DOTALL)
_FEWEST_WINDOWS = 5
_WINDOWS_PER_SAMPLE = 24
_COMMENT_OR_IMPORT = re.compile(rb"\s*(?:#|//|/?\*|--|<!--|;|(?:import|from|use|using|package|require)\b)")


def wording(text: bytes) -> bytes:
    """Returns the text without spaces, quotes, separators and letter case. Its line breaks stay."""
    return text.translate(_LOWER_CASE, _LAYOUT)


def is_boilerplate(line: bytes) -> bool:
    """Says whether a line is a comment or an import, which many unrelated files have in common."""
    return _COMMENT_OR_IMPORT.match(line) is not None


def windows_of(text: bytes) -> list[bytes]:
    """Returns overlapping pieces of the text's wording, in order."""
    return _WINDOW.findall(wording(text).replace(b"\n", b""))


def sample_of(windows: list[bytes]) -> list[bytes]:
    """Returns a window for about every ten lines. Any text that holds those lines has it among its `marks_to_seek`."""
    starts = range(0, len(windows) - _FEWEST_WINDOWS + 1, _WINDOWS_PER_SAMPLE)
    return [min(windows[start : start + _WINDOWS_PER_SAMPLE]) for start in starts]


def marks_to_seek(text: bytes) -> set[int]:
    """Returns a mark for the least of every few windows in a row."""
    windows = windows_of(text)
    shifted = [windows[start:] for start in range(_FEWEST_WINDOWS)]
    return marks_of(set(map(min, *shifted)))


def marks_of(windows: Iterable[bytes]) -> set[int]:
    """Returns a hash of each window, which fits an integer column."""
    return {int.from_bytes(hashlib.blake2s(window, digest_size=7).digest()) for window in windows}

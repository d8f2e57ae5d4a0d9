"""Plain text: git's bytes in a form that any database and terminal accepts, and lists of words."""

import re

UNSPACED_SCRIPTS = r"\u0e00-\u0eff\u3005\u3040-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7af"
"""The ranges of Thai, Lao, Japanese, Chinese and Korean, whose words need no spaces, for a character class."""
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def decode(data: bytes, encoding: str = "utf-8") -> str:
    """Decodes bytes as declared, or else as UTF-8, or else as the usual Western encoding of undeclared bytes."""
    for attempt in (encoding, "utf-8", "cp1252"):
        try:
            text = data.decode(attempt)
            text.encode()  # Some codecs let lone surrogates through, which no database takes.
        except (ValueError, LookupError):
            continue
        return text
    return data.decode("latin-1")


def one_line(text: str, limit: int) -> str:
    """Cuts the text to `limit` characters, and replaces its line breaks and control characters by spaces."""
    return _CONTROLS.sub(" ", text[:limit]).strip()


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())

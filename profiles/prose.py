"""Sentences with links, in a form that no renderer has to parse."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Span:
    """A run of literal text. Nothing in `text` is markup, whatever it looks like."""

    text: str
    url: str | None = None
    bold: bool = False
    code: bool = False


Prose = tuple[Span, ...]
Phrase = str | Span | Prose


def prose(*phrases: Phrase) -> Prose:
    """Puts plain strings, spans and other prose together, and leaves out whatever is empty."""
    spans: list[Span] = []
    for phrase in phrases:
        if isinstance(phrase, str):
            spans.append(Span(phrase))
        elif isinstance(phrase, Span):
            spans.append(phrase)
        else:
            spans.extend(phrase)
    return tuple(span for span in spans if span.text)


def bold(text: str) -> Span:
    return Span(text, bold=True)


def code(text: str, url: str | None = None) -> Span:
    return Span(text, url, code=True)


def plain(text: Prose) -> str:
    """Returns the text without its links and styles."""
    return "".join(span.text for span in text)


def joined(phrases: Iterable[Phrase], separator: str) -> Prose:
    parts: list[Phrase] = []
    for phrase in phrases:
        if parts:
            parts.append(separator)
        parts.append(phrase)
    return prose(*parts)


def listed(phrases: Sequence[Phrase], conjunction: str = "and") -> Prose:
    """Joins the phrases as "a, b and c"."""
    if len(phrases) < 2:
        return prose(*phrases)
    return prose(joined(phrases[:-1], ", "), f" {conjunction} ", phrases[-1])


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """Returns a count with its noun, such as "1 commit" or "1,204 commits"."""
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {plural or noun + 's'}"

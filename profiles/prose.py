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
    spans: list[Span] = []
    for phrase in phrases:
        if isinstance(phrase, tuple):
            spans.extend(phrase)
        else:
            spans.append(Span(phrase) if isinstance(phrase, str) else phrase)
    return tuple(span for span in spans if span.text)


def bold(text: str) -> Span:
    return Span(text, bold=True)


def code(text: str, url: str | None = None) -> Span:
    return Span(text, url, code=True)


def plain(text: Prose) -> str:
    return "".join(span.text for span in text)


def joined(phrases: Iterable[Phrase], separator: str) -> Prose:
    return prose(*[part for phrase in phrases for part in (separator, phrase)][1:])


def listed(phrases: Sequence[Phrase], conjunction: str = "and") -> Prose:
    """Join as "a, b and c"."""
    if len(phrases) < 2:
        return prose(*phrases)
    return prose(joined(phrases[:-1], ", "), f" {conjunction} ", phrases[-1])


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """Write "1 commit" or "1,204 commits"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"

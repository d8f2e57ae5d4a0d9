"""Where a part of a Reply may be divided: between phrases, items, figures, bars or controls."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from bot.render.literal import ELLIPSIS, clip, merged
from bot.render.reply import (
    Bullets,
    Chart,
    Controls,
    Figure,
    Figures,
    FlatPart,
    Heading,
    Menu,
    Note,
    Paragraph,
    Series,
    Verbatim,
)
from profiles.prose import Prose, Span, plain, prose

# A phrase ends at punctuation where it can, so that a name in a list stays whole.
_PHRASE = re.compile(r".{0,80}?[,;.] |.{1,80}\Z|.{1,80}\s|.{1,80}", re.DOTALL)
# Only a line that might not fit in a message is broken. Blank lines stay with the one before.
_LINE = re.compile(r"[^\n]{1,750}\n{0,9}|\n{1,9}")
_OPTIONS_TOGETHER = 3
# Roughly what a span, figure or bar adds to a message besides its text.
_OVERHEAD = 60


@dataclass(frozen=True, slots=True)
class Pieces:
    """A part of a reply, seen as a row of pieces between which it may be divided."""

    count: int
    between: Callable[[int, int], FlatPart]
    """Returns the part that holds only the pieces from a start up to a stop."""


def pieces(part: FlatPart) -> Pieces:
    """Returns the pieces between which the part may be divided."""
    match part:
        case Heading(text):
            words = tuple(phrases(prose(text)))
            return Pieces(len(words), lambda start, stop: Heading(plain(words[start:stop])))
        case Paragraph(text) | Note(text):
            spans = tuple(phrases(text))
            return Pieces(len(spans), lambda start, stop: replace(part, text=merged(spans[start:stop])))
        case Verbatim():
            lines = _LINE.findall(part.text)
            return Pieces(len(lines), lambda start, stop: Verbatim("".join(lines[start:stop])))
        case Figures(figures):
            return Pieces(len(figures), lambda start, stop: Figures(figures[start:stop]))
        case Bullets(items, title, detail):
            return Pieces(len(items), lambda start, stop: Bullets(items[start:stop], title, detail))
        case Chart(pie=True):
            # Shares of less than the whole would be wrong.
            return Pieces(1, lambda start, stop: part)
        case Chart():
            return Pieces(len(part.categories), lambda start, stop: _bars(part, start, stop))
        case Controls(controls):
            return Pieces(len(controls), lambda start, stop: Controls(controls[start:stop]))


def loosened(part: FlatPart) -> list[FlatPart]:
    """Returns the content of a single piece that is too large for a message, in parts that divide further."""
    match part:
        case Bullets(items):
            return [Paragraph(text) for text in (part.heading, *items) if text]
        case Figures():
            return [Paragraph(line) for line in part.lines]
        case Controls((Menu(placeholder, options),)) if len(options) > _OPTIONS_TOGETHER:
            half = len(options) // 2
            return [Controls((Menu(placeholder, options[:half]), Menu(placeholder, options[half:])))]
        case Controls((Menu(_, options),)):
            return [Controls(options)]
        case _:
            return []


def phrases(text: Prose) -> Iterator[Span]:
    """Yields the text in stretches of about a line at most, each in its own style."""
    for span in text:
        for match in _PHRASE.finditer(span.text):
            yield Span(match[0], span.url, span.bold, span.code)


def shortened_prose(text: Prose, size: int) -> Prose:
    """Returns about `size` characters of the text, counting its links, and an ellipsis if there was more."""
    kept: list[Span] = []
    for span in text:
        size -= _OVERHEAD + len(span.url or "")
        stretches = phrases((span,)) if len(span.text) > size else (span,)
        for phrase in stretches:
            size -= len(phrase.text)
            if size < 0 and kept:
                return merged((*kept, Span(ELLIPSIS)))
            kept.append(phrase)
    return text


def shortened(part: FlatPart, size: int) -> list[FlatPart]:
    """Returns the opening of a part, about `size` characters, with a sign of what was left out."""
    match part:
        case Heading(text):
            return [Heading(_shortened_text(text, size))]
        case Paragraph(text) | Note(text):
            return [replace(part, text=shortened_prose(text, size))]
        case Verbatim():
            return [Verbatim(clip(part.text, size))]
        case Bullets(items, title):
            weights = [_weight(item) for item in items[:size]]
            items = items[: _how_many_fit(weights, size)]
            opening: FlatPart = Bullets(
                tuple(shortened_prose(item, size) for item in items), _shortened_text(title, size)
            )
            return [opening, *_more(len(part.items) - len(items))]
        case Figures():
            figures = part.figures[:size]
            weights = [_weight(prose(*figure)) for figure in figures]
            figures = figures[: _how_many_fit(weights, size)]
            opening = Figures(tuple(_shortened_figure(figure, size) for figure in figures))
            return [opening, *_more(len(part.items) - len(figures))]
        case Chart(pie=False):
            bars = max(size // _OVERHEAD, 1)
            return [_bars(part, 0, bars), *_more(len(part.categories) - bars)]
        case _:
            return [part]


def _shortened_text(text: str, size: int) -> str:
    return plain(shortened_prose(prose(text), size))


def _shortened_figure(figure: Figure, size: int) -> Figure:
    return Figure(*(_shortened_text(text, size) for text in figure))


def _weight(text: Prose) -> int:
    """Estimates how many characters the text adds to a message."""
    return sum(_OVERHEAD + len(span.text) + len(span.url or "") for span in text)


def _how_many_fit(weights: Sequence[int], size: int) -> int:
    """Returns how many of the first weights add up to no more than `size`. The first one always counts."""
    for taken, weight in enumerate(weights):
        size -= weight
        if size < 0:
            return max(taken, 1)
    return len(weights)


def _more(left_out: int) -> list[FlatPart]:
    return [Note(prose(f"{ELLIPSIS} and {left_out:,} more"))] if left_out > 0 else []


def _bars(chart: Chart, start: int, stop: int) -> Chart:
    series = tuple(Series(one.name, one.values[start:stop]) for one in chart.series)
    return replace(chart, categories=chart.categories[start:stop], series=series)

"""Looking for a text on which a regular expression takes more than linear time.

A pattern is slow on a text that nearly fits it in many ways. So this writes a text that fits, repeats a stretch of it
many times, and spoils the end.
"""

import random
import re
from collections.abc import Callable, Iterator
from re import _compiler, _parser
from typing import Any, NamedTuple

from tests.support.cpu import Overrun, cpu_limit, cpu_seconds

_COMMON_CHARACTERS = "a0A _-./\n"
_ENDINGS = ("", "\n", "\0", "!", "\n\n!", " ~", "é")
_SUSPECT_SECONDS = 250e-9
"""For each character, at 500 repetitions. Most linear patterns take a tenth of this, and no quadratic one less."""
RUNAWAY_SECONDS = 3
_REPEATS = (_parser.MAX_REPEAT, _parser.MIN_REPEAT, _parser.POSSESSIVE_REPEAT)
_SINGLES = (_parser.ANY, _parser.IN, _parser.NOT_LITERAL)


class Repetition(NamedTuple):
    """A text with one or two stretches that can be repeated any number of times."""

    start: str
    first: str
    middle: str
    second: str
    end: str

    def text(self, times: int) -> str:
        return self.start + self.first * times + self.middle + self.second * times + self.end

    def __str__(self) -> str:
        parts = (f"{part!r} * n" if at % 2 else repr(part) for at, part in enumerate(self) if part)
        return " + ".join(parts)


def slow_input(pattern: re.Pattern, method: str, tries: int, seed: int = 0) -> Repetition | None:
    """Returns a text on which the method is slow, if it finds one in that many tries for each repeat in the pattern."""
    writer = Writer(pattern, random.Random(seed))
    candidates = dict.fromkeys(writer.repetition() for _ in range(tries * writer.repeats))
    run = getattr(pattern, method)
    for candidate in candidates:
        try:
            with cpu_limit(RUNAWAY_SECONDS):
                # A measurement may be disturbed, so it takes three in a row.
                if all(_grows(run, candidate) for _ in range(3)):
                    return candidate
        except Overrun:
            return candidate
    return None


def _grows(run: Callable, candidate: Repetition) -> bool:
    """Whether each character costs more in a longer text. It costs 20 times more if the pattern is quadratic."""
    short = _seconds_a_character(run, candidate, 500)
    if short < _SUSPECT_SECONDS or _seconds_a_character(run, candidate, 1_500) < 1.5 * short:
        return False
    return _seconds_a_character(run, candidate, 10_000) > 6 * short


def _seconds_a_character(run: Callable, candidate: Repetition, times: int) -> float:
    text = candidate.text(times)
    subject = text.encode() if isinstance(run.__self__.pattern, bytes) else text
    return cpu_seconds(run, subject) / max(len(text), times)


class Writer:
    """Writes random texts from a pattern's own parts."""

    def __init__(self, pattern: re.Pattern, chance: random.Random) -> None:
        self._tree = _parser.parse(pattern.pattern, pattern.flags)
        self._chance = chance
        self.repeats = _count_repeats(self._tree)
        self._alphabet = sorted({*_COMMON_CHARACTERS, *_characters_in(self._tree)})
        self._members: dict[int, list[str]] = {}
        self._weights: dict[int, list[float]] = {}
        self._favourite = ""

    def repetition(self) -> Repetition:
        pieces = self.pieces() or [self._favourite]
        start, stop = self._stretch(pieces, 0)
        first, middle, second = "".join(pieces[start:stop]), "", ""
        if self._chance.random() < 0.2:
            first += self._chance.choice(self._alphabet)
        if stop < len(pieces) and self._chance.random() < 0.2:
            later, end = self._stretch(pieces, stop)
            middle, second, stop = "".join(pieces[stop:later]), "".join(pieces[later:end]), end
        rest = pieces[stop : self._chance.choice((stop, self._chance.randint(stop, len(pieces))))]
        return Repetition("".join(pieces[:start]), first, middle, second, "".join(rest) + self._chance.choice(_ENDINGS))

    def pieces(self) -> list[str]:
        """Returns a text that is likely to fit. One character is favoured, since repeats clash over what they share."""
        self._favourite = self._chance.choice(self._chance.choice((self._alphabet, _COMMON_CHARACTERS)))
        return list(self._write(self._tree))

    def _stretch(self, pieces: list[str], earliest: int) -> tuple[int, int]:
        """A repeated opening makes a search start again and again. Elsewhere, short stretches do most harm."""
        if self._chance.random() < 0.3:
            return earliest, self._chance.randint(earliest + 1, len(pieces))
        start = self._chance.randrange(earliest, len(pieces))
        return start, min(start + self._chance.choice((1, 1, 1, 2, 2, 3, 4)), len(pieces))

    def _write(self, sequence: Any) -> Iterator[str]:
        literal = ""
        for node in sequence:
            if node[0] is _parser.LITERAL:
                literal += chr(node[1])
                continue
            if literal:
                yield literal
            literal = ""
            yield from self._write_node(node)
        if literal:
            yield literal

    def _write_node(self, node: Any) -> Iterator[str]:
        operator, value = node
        if operator in _SINGLES:
            members = self._members_of(node)
            is_favoured = self._favourite in members and self._chance.random() < 0.8
            yield self._favourite if is_favoured else self._chance.choice(members)
        elif operator in _REPEATS:
            least, most, body = value
            times = min(max(self._chance.choice((0, 1, 1, 2)), least), most)
            pieces = [piece for _ in range(times) for piece in self._write(body)]
            # As many pieces, the forty digits of a hash would crowd out the rest.
            yield from ["".join(pieces)] if least > 2 else pieces
        elif operator is _parser.BRANCH:
            if id(node) not in self._weights:
                self._weights[id(node)] = [_count_repeats(branch) + 1 / len(value[1]) for branch in value[1]]
            yield from self._write(self._chance.choices(value[1], self._weights[id(node)])[0])
        elif operator not in (_parser.ASSERT, _parser.ASSERT_NOT) or self._chance.random() < 0.4:
            for body in _bodies(node):
                yield from self._write(body)

    def _members_of(self, node: Any) -> list[str]:
        if id(node) not in self._members:
            single = _compiler.compile(_parser.SubPattern(self._tree.state, [node]))
            self._members[id(node)] = [each for each in self._alphabet if single.match(each)] or ["~"]
        return self._members[id(node)]


def _bodies(node: Any) -> list[Any]:
    """Returns the sequences that are nested in a node of a parsed pattern."""
    operator, value = node
    if operator is _parser.BRANCH:
        return value[1]
    parts = value if isinstance(value, tuple) else (value,)
    return [part for part in parts if isinstance(part, _parser.SubPattern)]


def _nodes(sequence: Any) -> Iterator[Any]:
    for node in sequence:
        yield node
        for body in _bodies(node):
            yield from _nodes(body)


def _count_repeats(sequence: Any) -> int:
    return sum(operator in _REPEATS and value[1] > 1 for operator, value in _nodes(sequence))


def _characters_in(sequence: Any) -> Iterator[str]:
    """Yields the signs that the pattern names. Of its letters, those of its classes are enough."""
    for operator, value in _nodes(sequence):
        if operator in (_parser.LITERAL, _parser.NOT_LITERAL) and not chr(value).isalpha():
            yield chr(value)
        elif operator is _parser.IN:
            codes = (each[0] if kind is _parser.RANGE else each for kind, each in value)
            yield from (chr(code) for code in codes if type(code) is int and not 0xD800 <= code <= 0xDFFF)

"""What a search of the code looks for: where a name is defined, or where a message is written."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from profiles.authorship.literals import LONGEST_LINE, without_literals
from profiles.authorship.messages import Fragment, Overlap, find_message, fragments_of, message_lines
from profiles.authorship.secrets import without_secrets
from profiles.authorship.symbols import Hit, Symbol, definition_lines, definitions, symbol_in
from profiles.history.files import FileRole, role_of
from profiles.text import word_set

_END_OF_BASE64 = re.compile(r"""\s*+[\w+/]++=++["'`,;)\\\s]*+""")
_PLAIN_TEXT = re.compile(r"[A-Za-z\s]+")
_PROSE_WORDS = word_set("an are as in is of or password the to use using with your")
_WHOLE_NAME = re.compile(r"[\w$]++(?:-[\w$]++)*")
_SAMPLE = re.compile(r"(?:^|/)(?:examples?|bench(?:es|marks?)?|mocks?)[/.]")


class Found(NamedTuple):
    """A hit, whose text holds no literal."""

    hit: Hit
    overlap: Overlap = Overlap(0, 0)
    """Of a message."""


@dataclass(frozen=True, slots=True)
class NameTarget:
    symbol: Symbol

    def find(self, repo: int, path: str, text: str) -> list[Found]:
        """Returns the definitions in one file."""
        name = self.symbol.name
        if name not in text:
            return []
        lines = text.split("\n")
        hits = [
            Hit(repo, path, number, self._code_of(line))
            for number, line in enumerate(lines, 1)
            if name in line and self._may_be_code(line)
        ]
        hits = definitions(self.symbol, hits)
        # A line in the middle of a secret can look like a definition.
        erased = list(without_secrets(lines[: max((hit.line for hit in hits), default=0)]))
        hits = [hit._replace(text=self._code_of(erased[hit.line - 1])) for hit in hits]
        return [Found(hit) for hit in definitions(self.symbol, hits)]

    def choose(self, found: Sequence[Found]) -> list[Hit]:
        """Puts the main definition first."""
        return definitions(self.symbol, [each.hit for each in found])

    def extent(self, lines: Sequence[str], line: int) -> range:
        """Returns the lines, from 0, whose authors count for a hit."""
        return definition_lines(lines, line)

    def _may_be_code(self, line: str) -> bool:
        """In a literal of several lines, part of a key can look like a definition, as in `sign in with abc(xyz`."""
        if len(line) > LONGEST_LINE or _END_OF_BASE64.fullmatch(line):
            return False
        before = without_literals(line).partition(self.symbol.name)[0]
        is_sentence = _PLAIN_TEXT.fullmatch(before) and not _PROSE_WORDS.isdisjoint(before.lower().split())
        return not is_sentence

    def _code_of(self, line: str) -> str:
        """Empties the literals, and respells longer names such as `settle$all` so that no part looks like a name."""

        def respell(name: re.Match[str]) -> str:
            return name[0] if name[0] == self.symbol.name else name[0].replace("$", "_").replace("-", "_")

        return _WHOLE_NAME.sub(respell, without_literals(line))


@dataclass(frozen=True, slots=True)
class MessageTarget:
    fragments: Sequence[Fragment]

    def find(self, repo: int, path: str, text: str) -> list[Found]:
        """Returns the lines of one file that hold some of the message."""
        matches = find_message(self.fragments, text)
        lines = text.split("\n") if matches else []
        return [
            Found(Hit(repo, path, number, without_literals(lines[number - 1])), overlap)
            for number, overlap in matches.items()
        ]

    def choose(self, found: Sequence[Found]) -> list[Hit]:
        """Keeps the lines that are as like the message as the best in the product, or else the best in its tests."""
        in_product = [each for each in found if role_of(each.hit.path) is FileRole.CODE]
        best = max((each.overlap for each in in_product or found), default=Overlap(0, 0))
        return sorted((each.hit for each in found if each.overlap >= best), key=_order_of_messages)

    def extent(self, lines: Sequence[str], line: int) -> range:
        """Returns the lines, from 0, whose authors count for a hit."""
        return message_lines(line)


Target = NameTarget | MessageTarget


def target_in(topic: str, *, any_word: bool) -> Target | None:
    """Returns None for a topic that is neither a name nor a message. With `any_word`, a plain word may be a name."""
    if symbol := symbol_in(topic, surely=not any_word):
        return NameTarget(symbol)
    fragments = fragments_of(topic)
    return MessageTarget(fragments) if fragments else None


def _order_of_messages(hit: Hit) -> tuple[object, ...]:
    is_test = role_of(hit.path) is not FileRole.CODE
    return is_test, bool(_SAMPLE.search(hit.path)), "assert" in hit.text, hit.path, hit.repo, hit.line

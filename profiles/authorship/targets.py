"""What a search of the code looks for: where a name is defined, or where a message is written."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from profiles.authorship.by_text import find_by_text
from profiles.authorship.grammars import Grammar, Parse, ParserFailed, grammar_for
from profiles.authorship.literals import LONGEST_LINE, without_literals
from profiles.authorship.messages import Fragment, Overlap, find_message, fragments_of, message_lines
from profiles.authorship.secrets import without_secrets
from profiles.authorship.symbols import CodeDefinition, Hit, Symbol, fits, in_order, is_sample, symbol_in
from profiles.history.files import FileRole, role_of
from profiles.text import word_set

LARGEST_PARSED = 1 << 20
"""A file of more bytes than this is searched by text."""
_TOKEN = re.compile(r"[\w$]+|\S")
_BEFORE_A_USE = word_set("= ( < ! + / @ return new import throws extends implements")


class Found(NamedTuple):
    """A hit, whose text holds no literal."""

    hit: Hit
    overlap: Overlap = Overlap(0, 0)
    """How much of the message the line holds, if a message was sought."""


@dataclass(frozen=True, slots=True)
class NameTarget:
    """A search for the definitions of a name."""

    symbol: Symbol

    def find(self, repo: int, path: str, text: str, parse: Parse) -> list[Found]:
        """Returns the definitions in one file. It raises ParserFailed where it cannot tell."""
        if self.symbol.name not in text:
            return []
        if self.symbol.owner not in text and self.symbol.owner not in path.replace("-", "_"):
            return []
        lines = text.split("\n")
        grammar = grammar_for(path)
        source = text.encode(errors="replace")
        if grammar and len(source) <= LARGEST_PARSED:
            definitions = self._parse(grammar, source, lines, parse)
        else:
            definitions = find_by_text(self.symbol.name, lines)
        found = []
        for definition in definitions:
            line = lines[definition.line - 1]
            if fits(self.symbol, path, definition) and len(line) <= LONGEST_LINE:
                found.append(Found(Hit(repo, path, definition.line, without_literals(line), definition)))
        return found

    def choose(self, found: Sequence[Found]) -> list[Hit]:
        """Puts the main definition first."""
        return in_order(self.symbol, [each.hit for each in found])

    def _parse(self, grammar: Grammar, source: bytes, lines: Sequence[str], parse: Parse) -> list[CodeDefinition]:
        """Parses a file that may define the name. Neither a result nor a failure depends on what a secret holds."""
        if not self._may_define(grammar, lines):
            return []
        try:
            definitions, has_errors = parse(grammar, self.symbol.name, source)
        except ParserFailed:
            if self._may_define(grammar, without_secrets(lines)):
                raise
            return []
        if not has_errors or not definitions:
            return definitions
        erased = list(without_secrets(lines[: definitions[-1].line]))
        return [each for each in definitions if self._may_define(grammar, [erased[each.line - 1]])]

    def _may_define(self, grammar: Grammar, lines: Iterable[str]) -> bool:
        """Says whether the whole name stands outside a literal, after something that can lead up to a definition."""
        name = self.symbol.name
        for line in lines:
            if name not in line or len(line) > LONGEST_LINE:
                continue
            tokens = _TOKEN.findall(without_literals(line))
            for before, token in zip(["", *tokens], tokens, strict=False):
                leads_up = before in grammar.leads if grammar.leads else before not in _BEFORE_A_USE
                if token == name and (leads_up or not before):
                    return True
        return False


@dataclass(frozen=True, slots=True)
class MessageTarget:
    """A search for the line that writes a message."""

    fragments: Sequence[Fragment]

    def find(self, repo: int, path: str, text: str, parse: Parse) -> list[Found]:
        """Returns the lines of one file that hold some of the message. Nothing is parsed."""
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


Target = NameTarget | MessageTarget


def target_in(topic: str, *, any_word: bool) -> Target | None:
    """Returns what to search for, or None if the topic is neither a name nor a message.

    With `any_word`, a plain word is taken for a name.
    """
    if symbol := symbol_in(topic, surely=not any_word):
        return NameTarget(symbol)
    fragments = fragments_of(topic)
    return MessageTarget(fragments) if fragments else None


def lines_of(hit: Hit) -> range:
    """Returns the lines, from 0, whose authors count for a hit."""
    if hit.definition is None:
        return message_lines(hit.line)
    return range(hit.definition.first_line - 1, hit.definition.last_line)


def _order_of_messages(hit: Hit) -> tuple[object, ...]:
    is_test = role_of(hit.path) is not FileRole.CODE
    return is_test, is_sample(hit.path), "assert" in hit.text, hit.path, hit.repo, hit.line

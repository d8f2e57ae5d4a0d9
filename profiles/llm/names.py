"""Finding contributors' names and handles in what others wrote, so that a model gets none of them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from profiles.llm.words import GRAMMAR, PLAIN_WORDS, SHOP_TALK
from profiles.people.spellings import fold, is_generic, spell, spellings, without_asides
from profiles.text import UNSPACED_SCRIPTS, word_set

A_NAME = "(name)"
"""What stands in the place of a name."""

_EVERYDAY = GRAMMAR | PLAIN_WORDS | SHOP_TALK
_WORD = re.compile(rf"[{UNSPACED_SCRIPTS}]|(?:[^\W_{UNSPACED_SCRIPTS}]|[\u0300-\u036f])+")
"""Where a script has no spaces, each character counts as a word."""
_BETWEEN_WORDS = re.compile(r"[\s.,_'’-]{0,3}")
_MENTION = re.compile(r"(?<![\w`@/.])@(\w[\w-]{0,40}+)(?![/(`]|\.\w)")
_BEFORE_A_PERSON = word_set("ask asked by cc from per thank thanks thx todo")
_MOST_WORDS = 6
_SHORTEST_HANDLE = 4


class KnownNames:
    """The names and handles of everybody who has contributed. Looking one up takes no longer for there being many.

    `terms` are the names of the repositories and of what they are built with. Where somebody is called Ruby or Ray, the
    word alone is still taken for the term.
    """

    def __init__(self, names: Iterable[str], handles: Iterable[str], terms: Iterable[str] = ()) -> None:
        self._terms: set[str] = set()
        for term in terms:
            words = _words_of(term)
            self._terms.update(words)
            self._terms.add("".join(words))
        self._phrases: set[tuple[str, ...]] = set()
        """Full names, and handles of several words."""
        self._name_parts: set[str] = set()
        self._handles: set[str] = set()
        for name in names:
            self._add_name(name)
        for handle in handles:
            self._add_handle(handle)
        self._first_words = {phrase[0] for phrase in self._phrases}

    def removed_from(self, text: str) -> str:
        """Returns a message, a path or a diff with a stand-in for each name."""
        between_names = []
        position = 0
        for start, end in self._places(text):
            between_names.append(text[position:start].removesuffix("@"))
            position = end
        between_names.append(text[position:])
        return A_NAME.join(between_names)

    def _add_name(self, name: str) -> None:
        if not spell(name).spaced:
            self._add_handle(name.partition("@")[0])
            return
        as_written = _words_of(without_asides(name))
        for words in (as_written, *(spelling.words for spelling in spellings(name))):
            if len(words) > 1:
                surname_first = (words[-1], *words[:-1])
                without_middle_names = (words[0], words[-1])
                self._phrases.update([words, surname_first, without_middle_names])
                self._handles.add("".join(words))
                self._name_parts.update(word for word in words if len(word) > 1 and word.isalpha())

    def _add_handle(self, handle: str) -> None:
        words = _words_of(handle)
        if len(words) > 1:
            self._phrases.add(words)
        if joined := "".join(words):
            self._handles.add(joined)

    def _places(self, text: str) -> Iterator[tuple[int, int]]:
        """Gives the start and the end of each name."""
        words = list(_WORD.finditer(text))
        at = 0
        while at < len(words):
            length = self._phrase_length(text, words[at : at + _MOST_WORDS])
            before = words[at - 1] if at else None
            if not length and self._is_a_name(text, words[at], before):
                length = 1
            if length:
                yield words[at].start(), words[at + length - 1].end()
            at += length or 1

    def _phrase_length(self, text: str, words: Sequence[re.Match[str]]) -> int:
        """Returns the number of words in the full name that starts with the first of them, or 0."""
        phrase = [_folded(words[0][0])]
        if phrase[0] not in self._first_words:
            return 0
        length = 0
        for before, word in pairwise(words):
            if not _BETWEEN_WORDS.fullmatch(text, before.end(), word.start()):
                break
            phrase.append(_folded(word[0]))
            reads_as_words = word[0].islower() and all(map(self._is_a_word, phrase))
            if tuple(phrase) in self._phrases and not reads_as_words:
                length = len(phrase)
        return length

    def _is_a_name(self, text: str, word: re.Match[str], before: re.Match[str] | None) -> bool:
        """Says whether one word stands for somebody, by whose it is and how it is written."""
        written = word[0]
        folded = _folded(written)
        if folded not in self._handles and folded not in self._name_parts:
            return False
        if text.endswith("@", 0, word.start()):
            return True
        is_introduced = before is not None and before[0].lower() in _BEFORE_A_PERSON
        if self._is_a_word(folded):
            return written.istitle() and folded in self._name_parts and is_introduced and folded not in self._terms
        if folded in self._handles and len(folded) >= _SHORTEST_HANDLE:
            return True
        return not written.isupper() and not written.isdigit() and (written.istitle() or is_introduced)

    def _is_a_word(self, folded: str) -> bool:
        return folded in self._terms or is_everyday(folded)


def is_everyday(word: str) -> bool:
    """Says whether a word in lower case is one that any commit could have."""
    return word in _EVERYDAY or is_generic(word) or word.isdigit() or len(word.encode()) == 1


def without_mentions(text: str) -> str:
    """Returns prose with a stand-in for each @handle, also of people who have never contributed."""
    return _MENTION.sub(A_NAME, text)


def _words_of(text: str) -> tuple[str, ...]:
    return tuple(map(_folded, _WORD.findall(text)))


def _folded(word: str) -> str:
    """Returns a word in the form in which spellings are compared.

    A single character keeps its script, since many Chinese characters have the same Latin spelling.
    """
    return word.lower() if len(word) == 1 else fold(word)

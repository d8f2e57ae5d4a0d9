"""Finding known phrases in subjects and paths, by dictionary look-up."""

import re
from collections.abc import Iterator, Mapping
from typing import Generic, TypeVar

T = TypeVar("T")

_WORD = re.compile(r"[^\W_]+[+#]*")
_SHORTEST_WITH_PLURAL = 4


def words_of(text: str) -> list[str]:
    """Returns the words in lower case, with British -ise spellings made American."""
    return _WORD.findall(text.lower().replace("isation", "ization").replace("iser", "izer").replace("ise", "ize"))


def spellings(phrase: str) -> set[tuple[str, ...]]:
    """Returns the ways in which a phrase is written: `web socket`, `web sockets`, `websocket`, `websockets`."""
    words = words_of(phrase)
    singular = {tuple(words), ("".join(words),)}
    if len("".join(words)) < _SHORTEST_WITH_PLURAL or words[-1].endswith("s"):
        return singular
    return singular | {(*form[:-1], form[-1] + "s") for form in singular}


class Phrases(Generic[T]):
    """An index of phrases, each with a meaning."""

    def __init__(self, meanings: Mapping[tuple[str, ...], T]) -> None:
        self._by_first_word: dict[str, list[tuple[list[str], T]]] = {}
        for phrase in sorted(meanings, key=len, reverse=True):
            self._by_first_word.setdefault(phrase[0], []).append((list(phrase), meanings[phrase]))

    def find(self, text: str) -> Iterator[T]:
        """Yields the meaning of each phrase in the text. The longest wins, so "type inference" is not "inference"."""
        words = words_of(text)
        end = 0
        for start, word in enumerate(words):
            if word in self._by_first_word and start >= end:
                for phrase, meaning in self._by_first_word[word]:
                    if words[start : start + len(phrase)] == phrase:
                        end = start + len(phrase)
                        yield meaning
                        break

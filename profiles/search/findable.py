"""Everything that one commit is found by, and how it is laid out for the index of whole messages."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from profiles.messages.cleaning import without_addresses
from profiles.search.words import index_words

MOST_PATHS = 1_000
"""A commit is found by this many of its files, in alphabetical order."""
SECTION = " | "


class Findable(NamedTuple):
    title: str
    body: str
    descriptions: Sequence[str]
    """The title and the description of its pull request, as its merge and its forge give them."""
    paths: Sequence[str]
    tickets: Sequence[str]

    def shown(self, redact: Callable[[str], str]) -> "Findable":
        """Returns the same without the names that are withheld."""
        return Findable(
            redact(self.title),
            redact(self.body),
            [redact(text) for text in self.descriptions],
            [redact(path) for path in self.paths],
            [key for key in self.tickets if redact(key) == key],
        )

    def words(self) -> str:
        """Returns the words of the title, of the body, of the descriptions and of the rest, as four sections."""
        descriptions = " ".join(filter(None, map(_shared_words, self.descriptions)))
        places = " ".join(map(_path_words, self.paths)).split()
        if self.tickets:
            places += index_words(" ".join(self.tickets)).split()
        rest = " ".join(dict.fromkeys(places))
        return SECTION.join((index_words(self.title), index_words(self.body), descriptions, rest))


def findable_paths(paths: Iterable[str]) -> list[str]:
    """Returns those of a commit's paths that it is found by."""
    return sorted(set(paths))[:MOST_PATHS]


@lru_cache(maxsize=16)
def _shared_words(description: str) -> str:
    """Returns a description's index words. They are cached, because each commit of a pull request has the same."""
    return index_words(description)


@lru_cache(maxsize=20_000)
def _path_words(path: str) -> str:
    return index_words(without_addresses(path))

"""Counts of clues over all signatures. They are all that the rules need to know of those they are not looking at."""

from bisect import bisect
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

MOST_AT_A_PERSONAL_DOMAIN = 12
_BEARERS_OF_A_COMMON_WORD = 4
# Past this many, a mark is a common word, and comparing every pair would be slow.
_MOST_SHARERS = 40
_LONGEST_CLUE = 200


class ClueType(StrEnum):
    """A clue is something that signatures can have in common. It is stored as one of these letters and a text."""

    LINK = "l"
    """An address, account or name by which signatures can be joined."""
    HANDLE = "h"
    """A handle by which signatures can be joined, unless it is an ordinary word."""
    DOMAIN = "d"
    """The domain of an address at an organisation."""
    LABEL = "b"
    """The first part of a domain."""
    WORD = "w"
    """One word of a full name."""
    MARK = "m"
    """A name or handle that is enough for a doubt, but not to join anybody."""
    GIVEN = "g"
    """The first word of a name."""
    STRAY = "s"
    """A name of one word, at an address that says nothing."""


def clue(clue_type: ClueType, text: str) -> str:
    return clue_type + text[:_LONGEST_CLUE]


def type_of(clue: str) -> str:
    """Returns the letter of the clue's type."""
    return clue[0]


def retyped(clue: str, clue_type: str) -> str:
    """Returns the clue that has the same text and another type."""
    return clue_type + clue[1:]


THRESHOLDS: Mapping[str, tuple[int, ...]] = {
    ClueType.WORD: (1, _BEARERS_OF_A_COMMON_WORD),
    ClueType.LABEL: (1,),
    ClueType.DOMAIN: (MOST_AT_A_PERSONAL_DOMAIN + 1,),
    ClueType.MARK: (_MOST_SHARERS + 1,),
    ClueType.GIVEN: (_MOST_SHARERS + 1,),
}
"""For each type of clue that is counted, the counts at which some rule starts to decide differently."""


class Census(NamedTuple):
    counts: Mapping[str, int]
    """The count of each clue. A word is counted by the different names that have it, and the rest by signatures."""

    def level(self, clue: str) -> int:
        """Returns how many thresholds the clue's count has reached. No rule sees more of a count than this."""
        return bisect(THRESHOLDS[type_of(clue)], self.counts.get(clue, 0))

    def is_name_word(self, word: str) -> bool:
        """Says whether the word is part of anybody's full name."""
        return self.level(clue(ClueType.WORD, word)) > 0

    def is_common_word(self, word: str) -> bool:
        """Says whether the word is part of several different full names."""
        return self.level(clue(ClueType.WORD, word)) > 1

    def is_label(self, word: str) -> bool:
        """Says whether the word is the first part of a domain that somebody uses."""
        return self.level(clue(ClueType.LABEL, word)) > 0

    def is_crowded(self, clue: str) -> bool:
        """Says whether so many signatures have the domain, mark or given name that it points to none of them."""
        return self.level(clue) > 0

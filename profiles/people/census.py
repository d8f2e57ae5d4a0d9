"""All that the rules need to know of the signatures that they are not looking at."""

from bisect import bisect
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

MOST_AT_A_PERSONAL_DOMAIN = 12
_BEARERS_OF_A_COMMON_WORD = 4
# Past this many, a mark is a common word, and comparing every pair would be slow.
_MOST_SHARERS = 40
_LONGEST = 200


class Sort(StrEnum):
    """Of a clue. The letter is stored."""

    LINK = "l"
    """An address, account or name by which signatures can be joined."""
    HANDLE = "h"
    """The same, unless it is an ordinary word."""
    DOMAIN = "d"
    LABEL = "b"
    """The first part of a domain."""
    WORD = "w"
    """Of a full name."""
    MARK = "m"
    """Enough for a doubt, but not to join anybody."""
    GIVEN = "g"
    """The first word of a name."""
    STRAY = "s"
    """A name of one word, at an address that says nothing."""


def clue(sort: Sort, text: str) -> str:
    return sort + text[:_LONGEST]


THRESHOLDS: Mapping[str, tuple[int, ...]] = {
    Sort.WORD: (1, _BEARERS_OF_A_COMMON_WORD),
    Sort.LABEL: (1,),
    Sort.DOMAIN: (MOST_AT_A_PERSONAL_DOMAIN + 1,),
    Sort.MARK: (_MOST_SHARERS + 1,),
    Sort.GIVEN: (_MOST_SHARERS + 1,),
}
"""The sorts that are counted, and the counts at which a rule turns."""


class Census(NamedTuple):
    counts: Mapping[str, int]
    """By clue: for a word the different names that have it, and otherwise the signatures."""

    def level(self, clue: str) -> int:
        """How many thresholds it has reached. No rule sees more of a count than this."""
        return bisect(THRESHOLDS[clue[0]], self.counts.get(clue, 0))

    def is_name_word(self, word: str) -> bool:
        return self.level(clue(Sort.WORD, word)) > 0

    def is_common_word(self, word: str) -> bool:
        return self.level(clue(Sort.WORD, word)) > 1

    def is_label(self, word: str) -> bool:
        return self.level(clue(Sort.LABEL, word)) > 0

    def is_crowded(self, clue: str) -> bool:
        return self.level(clue) > 0

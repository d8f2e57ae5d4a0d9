"""The numbers in a text, in a form in which two spellings of one number are equal."""

import re
from collections.abc import Iterator

from profiles.llm.draft import HASH

_NUMBER = re.compile(r"\d{1,3}(?:,\d{3}){1,6}(?!\d)|\d{1,30}(?:\.\d{1,10}){0,5}")
_NO_AMOUNT = re.compile(r"\b(?:Q[1-4]|H[12]|1:1s?|1-on-1s?)\b")
_FOUR_TO_NINETEEN = (
    "four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ONE_TO_NINE = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_SPELLED = {word: value for value, word in enumerate(_FOUR_TO_NINETEEN.split(), 4)}
"""One, two and three are left out: they are grammar more often than they are claims."""
_SPELLED |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
_SPELLED |= {
    f"{ten}-{unit}": _SPELLED[ten] + value for ten in _TENS.split() for value, unit in enumerate(_ONE_TO_NINE, 1)
}
_SPELLED |= {"dozen": 12, "hundred": 100, "thousand": 1_000, "million": 1_000_000}
_WORD = re.compile(r"[a-z]++(?:-[a-z]++)?")


def numbers_claimed(text: str) -> Iterator[tuple[str, str]]:
    """Gives each number that a text states, as it is written and in its plain form."""
    text = _NO_AMOUNT.sub(" ", HASH.sub(" ", text))
    for written in _NUMBER.findall(text):
        yield written, _plain(written)
    for word in _WORD.findall(text.lower()):
        if value := _SPELLED.get(word) or _SPELLED.get(word.partition("-")[0]):
            yield word, str(value)


def numbers_given(text: str) -> set[str]:
    """Returns the numbers that somebody who has read the text may state. They may round a decimal or cut a version."""
    given: set[str] = set()
    for _, number in numbers_claimed(text):
        parts = number.split(".")
        given.update(".".join(parts[:length]) for length in range(1, len(parts) + 1))
        if len(parts) == 2:
            given.update(_plain(f"{float(number):.{places}f}") for places in (0, 1))
    return given


def _plain(written: str) -> str:
    """Returns a number without its commas, its leading zeros or a final ".0"."""
    digits = written.replace(",", "")
    return str(int(digits)) if digits.isdecimal() else digits.removesuffix(".0")

"""How well a commit's words answer a search.

Most commits have no body, so BM25 alone would punish the very messages that explain something. The rarity of the
sought words that a commit has decides, with a small bonus for a body. BM25 only breaks ties.
"""

from collections.abc import Mapping
from typing import NamedTuple

from profiles.search.findable import SECTION
from profiles.search.words import SoughtWord

_BODY_BONUS = 0.5
"""Less than the rarity of any word, which is never under the logarithm of 2."""
_LEAST_BODY_WORDS = 8
_TITLE_WEIGHT = 3
_SATURATION, _LENGTH_EFFECT, _USUAL_WORDS = 1.2, 0.3, 150


class Relevance(NamedTuple):
    """Of two, the greater comes first."""

    rarity: float
    bm25: float


def relevance(words: str, rarities: Mapping[SoughtWord, float]) -> Relevance:
    """Judges one commit by what `Findable.words` gave for it."""
    title, body, descriptions, _ = words.split(SECTION)
    padded_words, padded_title = f" {words} ", f" {title} "
    length = words.count(" ")
    damping = _SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * length / _USUAL_WORDS)
    summed = bm25 = 0.0
    for word, rarity in rarities.items():
        if times := _occurrences(word, padded_words):
            times += (_TITLE_WEIGHT - 1) * _occurrences(word, padded_title)
            summed += rarity
            bm25 += rarity * times / (times + damping)
    if summed and body.count(" ") + descriptions.count(" ") >= _LEAST_BODY_WORDS:
        summed += _BODY_BONUS
    return Relevance(round(summed, 6), bm25)


def _occurrences(word: SoughtWord, padded: str) -> int:
    most = 0
    for form in word.forms:
        most = max(most, min([padded.count(f" {each} ") for each in form]))
    return most

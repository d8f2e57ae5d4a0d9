"""How well a commit's words answer a search.

It is BM25 over the title, the message and the paths, with two additions. A long message has many words by chance, so
words count for more where they stand together. Most commits have no body, so one that explains itself gets a bonus.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from profiles.search.findable import SECTION
from profiles.search.words import SoughtWord

_SATURATION = 1.0
_TITLE_WEIGHT = 1.0
_PATH_WEIGHT = 0.5
_USUAL_BODY_WORDS = 60
_USUAL_PATH_WORDS = 15
_PASSAGE_WORDS = 40
_PASSAGE_WEIGHT = 0.3
_LEAST_BODY_WORDS = 8
_BODY_BONUS = 1.2
"""A body of at least _LEAST_BODY_WORDS multiplies the score by this."""


class Wording(NamedTuple):
    """One way in which a commit may have a sought word: as it was typed, or as a synonym."""

    word: SoughtWord
    weight: float
    """It is higher for a rarer word, and lower for a synonym."""


def relevance(words: str, sought: Sequence[Sequence[Wording]]) -> float:
    """Judges one commit by what `Findable.words` gave for it. Each sought word counts once, by its best wording."""
    title_words, body_words, descriptions, path_words = (section.split() for section in words.split(SECTION))
    body_words += descriptions
    title, body, paths = Counter(title_words), Counter(body_words), Counter(path_words)
    body_damping = _damping(len(body_words), _USUAL_BODY_WORDS)
    path_damping = _damping(len(path_words), _USUAL_PATH_WORDS)
    score = 0.0
    for wordings in sought:
        best = 0.0
        for word, weight in wordings:
            times = _TITLE_WEIGHT * min(_occurrences(word, title), 1)
            times += _occurrences(word, body) / body_damping
            times += _PATH_WEIGHT * min(_occurrences(word, paths), 1) / path_damping
            best = max(best, weight * times / (times + _SATURATION))
        score += best
    score += _PASSAGE_WEIGHT * _best_passage(title, body_words, sought)
    return round(score * _BODY_BONUS if len(body_words) >= _LEAST_BODY_WORDS else score, 6)


def has_word(words: str, word: SoughtWord) -> bool:
    """Says whether what `Findable.words` gave has the word."""
    return _occurrences(word, Counter(words.split())) > 0


def _damping(length: int, usual: int) -> float:
    """Returns what a word's count is divided by in a text of that length. It is 1 at the usual length."""
    return (1 + length / usual) / 2


def _occurrences(word: SoughtWord, counts: Counter[str]) -> int:
    """Counts how often the word occurs, in its most frequent form. A form of several parts needs them all."""
    if not counts:
        return 0
    return max(min([counts.get(each, 0) for each in form]) for form in word.forms)


def _meanings(sought: Sequence[Sequence[Wording]]) -> dict[str, tuple[int, float]]:
    """Returns, for each stem that is a whole form, the index of the sought word that it stands for, and its weight."""
    meanings: dict[str, tuple[int, float]] = {}
    for number, wordings in enumerate(sought):
        for word, weight in wordings:
            for stem, *more in word.forms:
                _, best_weight = meanings.get(stem, (0, 0.0))
                if not more and weight > best_weight:
                    meanings[stem] = (number, weight)
    return meanings


def _best_passage(title: Mapping[str, int], body: Sequence[str], sought: Sequence[Sequence[Wording]]) -> float:
    """Returns the most weight that the title and any one short run of the body have between them."""
    meanings = _meanings(sought)
    in_title = [0.0] * len(sought)
    for stem in title.keys() & meanings.keys():
        number, weight = meanings[stem]
        in_title[number] = max(in_title[number], weight)

    best = sum(in_title)
    last_seen: dict[str, int] = {}
    for at, stem in enumerate(body):
        if stem not in meanings:
            continue
        last_seen = {other: seen for other, seen in last_seen.items() if at - seen < _PASSAGE_WORDS}
        last_seen[stem] = at
        weights = list(in_title)
        for other in last_seen:
            number, weight = meanings[other]
            weights[number] = max(weights[number], weight)
        best = max(best, sum(weights))
    return best

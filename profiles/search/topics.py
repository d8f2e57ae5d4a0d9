"""What a typed topic is looked up by, and how well a commit's terms fit it."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from string import ascii_lowercase

from profiles.history.files import is_programming, language_of
from profiles.search.terms import (
    BREAKING,
    FLAG,
    LANGUAGE,
    PATH,
    SECURITY,
    SKILL,
    SUBJECT,
    language_term,
    skill_term,
    stems,
    words_in,
)

SHORT = 3
"""A topic of up to this many words names one thing, so a commit should have them all."""
_MAX_WORDS = 14
_STRENGTH = {SUBJECT: 1.0, PATH: 0.6, LANGUAGE: 0.6, SKILL: 0.3, FLAG: 1.0}
_FLAGS = {"security": SECURITY, "vulnerabilities": SECURITY, "breaking": BREAKING, "breaking changes": BREAKING}
_LANGUAGE_NAMES = {
    "golang": "Go",
    "csharp": "C#",
    "fsharp": "F#",
    "objc": "Objective-C",
    "protobuf": "Protocol Buffers",
}
_MAX_TOPICS = 4
_SHORTEST_GLUED_NAME = 4
_SHORTEST_GLUED_WORD = 3
_BETWEEN_TOPICS = re.compile(r",? (?:and|or|&|\+) |, ", re.IGNORECASE)
_MIN_KNOWN = 0.4
_TELLING = 0.45
"""How rare a word must be, beside one that no commit has, to say anything by itself."""
_TYPO_LENGTHS = range(5, 21)
_WRONG_LETTER_LENGTH = 7

Forms = tuple[tuple[str, ...], ...]
"""Groups of terms. A commit fits if it has every term of any one group."""


@dataclass(frozen=True, slots=True)
class Word:
    typed: str
    forms: Forms


def terms_in(*choices: Iterable[Forms]) -> frozenset[str]:
    """Returns every term that occurs in any of the forms."""
    terms: set[str] = set()
    for forms in chain.from_iterable(choices):
        terms.update(*forms)
    return frozenset(terms)


def topic_words(topic: str) -> list[Word]:
    """Returns the topic's words with their forms: `TokenCache` whole or in parts, `rate limit` also as `ratelimit`."""
    typed = [word for word in words_in(topic) if stems(word)][:_MAX_WORDS]
    words: dict[str, Word] = {}
    for at, word in enumerate(typed):
        whole, *parts = stems(word)
        spellings = [[whole], parts] if len(parts) > 1 else [[whole]]
        with_its_neighbours = typed[max(at - 1, 0) : at + 2]
        for one, other in pairwise(with_its_neighbours):
            if joined := stems((one + other).lower()):
                spellings.append(joined[:1])
        forms = _marked(SUBJECT, spellings) + _marked(PATH, spellings)
        words.setdefault(whole, Word(word, forms))
    return list(words.values())


def _marked(mark: str, spellings: Iterable[Sequence[str]]) -> Forms:
    return tuple(tuple(mark + stem for stem in spelling) for spelling in spellings)


def glued_terms(names: Iterable[str], word: str) -> set[str]:
    """Returns the terms of the word with each of those names run on to its front."""
    word = word.lower()
    terms: set[str] = set()
    for name in names:
        if len(name) >= _SHORTEST_GLUED_NAME and len(word) >= _SHORTEST_GLUED_WORD:
            # The stem of "shop" and "ping" together is "shop", which has lost the word.
            kept = [stem for stem in stems(name + word)[:1] if stem.startswith(name + word[:2])]
            terms.update(mark + stem for mark in (SUBJECT, PATH) for stem in kept)
    return terms


def listed_topics(topic: str) -> list[str]:
    """Returns the topics in a list such as `redis and celery`, or nothing for one topic or a sentence."""
    each = [part.strip() for part in _BETWEEN_TOPICS.split(re.sub(r"(?i)^(?:both|either) ", "", topic))]
    are_topics = all((stems(part) or is_symbol(part)) and part.count(" ") < SHORT for part in each)
    distinct = list({part.lower(): part for part in each}.values())
    return distinct if are_topics and 1 < len(distinct) <= _MAX_TOPICS else []


def is_choice(topic: str) -> bool:
    """Says whether any one of the topics in a list will do."""
    return " or " in topic.lower()


def is_symbol(topic: str) -> bool:
    """Says whether a name must not be read as a word. `Go`, `R` and `C++` would find other things, and `iOS` `IO`."""
    return topic != "IOs" and bool(re.fullmatch(r"go|ios|[a-z][+#]*", topic.lower()))


def whole_forms(topic: str, skill: str | None) -> Forms:
    """Returns the terms that stand for all of a topic: a language, a skill, or a flag such as "security"."""
    by_extension = language_of(f"file.{topic}") if topic.isalpha() else None
    language = by_extension if by_extension and is_programming(by_extension) else topic
    terms = [language_term(_LANGUAGE_NAMES.get(topic.lower(), language))]
    if skill:
        terms.append(skill_term(skill))
    if topic.lower() in _FLAGS:
        terms.append(_FLAGS[topic.lower()])
    return tuple((term,) for term in terms)


def strength(forms: Forms, terms: frozenset[str]) -> float:
    """Returns how surely the terms have any of the forms. A subject says it more surely than a path or an import."""
    return max([_STRENGTH[form[0][0]] for form in forms if terms.issuperset(form)], default=0.0)


def rarity(commits: int, of: int) -> float:
    """Returns the weight of a word that so many commits have, out of so many. A rarer word weighs more."""
    return math.log(1 + of / (commits + 0.5))


def enough_known(rarities: Mapping[Word, float], missing: Sequence[Word]) -> bool:
    """Says whether the words that some commit has still tell what the topic is."""
    if not missing:
        return True
    rarest = max(rarities.values())
    known = [value for word, value in rarities.items() if word not in missing]
    share = sum(known) / (sum(known) + rarest * len(missing))
    return len(known) > len(missing) and share >= _MIN_KNOWN and max(known) >= _TELLING * rarest


def near_spellings(word: str) -> list[str]:
    """Returns the spellings that are one slip of the fingers away.

    Short words and first letters are left alone, because changing them gives other real words.
    """
    word = word.lower()
    if len(word) not in _TYPO_LENGTHS or not word.isalpha():
        return []
    return sorted(set(_slips(word)) - {word})


def _slips(word: str) -> Iterable[str]:
    """Yields the word with two letters swapped, or with one added, dropped or replaced."""
    for at in range(1, len(word)):
        head, tail = word[:at], word[at:]
        yield head + tail[1:2] + tail[0] + tail[2:]
        yield from (head + letter + tail for letter in ascii_lowercase)
        if len(word) >= _WRONG_LETTER_LENGTH or tail[0] == head[-1]:
            yield head + tail[1:]
        if len(word) >= _WRONG_LETTER_LENGTH:
            yield from (head + letter + tail[1:] for letter in ascii_lowercase)

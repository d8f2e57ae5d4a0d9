"""The rules that every reply of a model must pass, whatever it was asked."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from profiles.llm.prompt import Rejected
from profiles.narrative.words import is_ordinary
from profiles.search.terms import stems

WORD = re.compile(r"\w+(?:[./+]\w+)*(?:\+\+|#)?")
"""An identifier, a path or a version is one word."""
LINK = re.compile(r"://|\bwww\.|\bmailto:|\w\.(?:com|org|net|io|dev|ai)\b|@|(?<!\w)#\w", re.I)
_MARKUP = re.compile(r"[<>*~|{}\[\]\\]|&\w+;|(?<![\w:]):[\w+-]+:|(?<!\w)_[^_][^_ ]*+ [^_]++_(?!\w)|^[-•]")
_CONTRACTION = re.compile(r"(?<=\w)['’](?:s|t|re|ve|ll|d)\b")
_ENDED = re.compile(r"[.。][\"”’)]?$")
_SENTENCE_START = re.compile(r"(?:^|[.:;] )[\"“(]?$")


@dataclass(frozen=True, slots=True)
class WordLists:
    """See `words.toml`."""

    pronouns: frozenset[str]
    numbers: frozenset[str]
    verdicts: frozenset[str]
    claims: frozenset[str]
    scores: frozenset[str]
    connectives: frozenset[str]


@cache
def word_lists() -> WordLists:
    data = tomllib.loads(files(__package__).joinpath("words.toml").read_text(encoding="utf-8"))
    whole = ("pronouns", "numbers")
    return WordLists(**{name: frozenset(text.split() if name in whole else stems(text)) for name, text in data.items()})


def stem(word: str) -> str:
    return next(iter(stems(word)), "") if word.isascii() and word.isalpha() else word.lower()


def words_of(text: str) -> list[str]:
    return WORD.findall(_CONTRACTION.sub("", text))


def is_number(word: str) -> bool:
    return word[0].isnumeric() or word.lower() in word_lists().numbers


def check_text(text: str, material: str, longest: int) -> None:
    """Raises Rejected unless the one-line text is whole, plain and neutral, and names only what `material` does."""
    lists, words = word_lists(), words_of(text)
    if not words:
        raise Rejected("it is empty")
    if len(text) > longest:
        raise Rejected("it is too long")
    if LINK.search(text):
        raise Rejected("it has a link or a mention")
    if _MARKUP.search(text) or text.count("`") % 2 or not text.isprintable():
        raise Rejected("it has markup")
    if any(not char.isascii() and not char.isalnum() and char not in f"‘’“”–—。{material}" for char in text):
        raise Rejected("it has markup")
    if not _ENDED.search(text):
        raise Rejected("it has no full stop")
    if any(word.lower() in lists.pronouns for word in words):
        raise Rejected("it guesses a pronoun")
    if any(stem(word) in lists.verdicts for word in words):
        raise Rejected("it passes a verdict")
    if _names_a_stranger(text, material):
        raise Rejected("it has a name that is not in the facts")


def _names_a_stranger(text: str, material: str) -> bool:
    known = {form for word in words_of(material) for form in (word.lower(), *re.split(r"[./]", word.lower()))}
    known_stems = {*stems(material), *word_lists().connectives}
    for match in WORD.finditer(text):
        word = match[0]
        plain = word.isascii() and word.isalpha()
        if word.lower() in known or is_number(word) or (plain and (word.islower() or stem(word) in known_stems)):
            continue
        if not (_SENTENCE_START.search(text, 0, match.start()) and (is_ordinary(word) or word.endswith("ally"))):
            return True
    return False

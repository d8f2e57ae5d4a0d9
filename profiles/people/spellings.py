"""A name reduced to what its usual spellings have in common."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from anyascii import anyascii

from profiles.people.words import LONG_GIVEN_NAMES, MAILBOXES, NOBODY

LONGEST_NAME = 200
_GENERIC = NOBODY | MAILBOXES
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|<[^<>]*>|（[^（）]*）| \| .*")
_WORD = re.compile(r"[a-z0-9]+")
_IDEOGRAPHS = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_TITLES = frozenset({"dr", "prof", "phd", "mr", "mrs"})
_SUFFIX = re.compile(r"(?i)(jr|sr|ii|iii|iv|ph\.?d|md|inc|llc|ltd)\.?")
_DEGREE = re.compile(r"[A-Z]{2,4}|\w+\.\w+\.?")
_COINED = re.compile(r"[b-df-hj-np-tv-xz]{5,}|(?=.{4})[a-z]+[0-9]+[a-z][a-z0-9]*")
_TEMPLATES = frozenset({"johndoe", "janedoe"})


class Spelling(NamedTuple):
    """A name, parsed for comparison."""

    words: tuple[str, ...]
    """Its words in lower-case ASCII, with the given name first, and without initials, titles or asides."""
    initials: str
    joined: str
    """The words and initials run together. It is empty for a name that names nobody."""
    full: bool
    """Whether it seems to have both a given name and a family name."""
    spaced: bool = False
    """Whether it is full and written with a space. "Night-Owl" and "ann.example" may only be handles."""


_NO_NAME = Spelling((), "", "", False)


def fold(text: str) -> str:
    """Returns the text in lower-case ASCII, for matching."""
    if not text.isascii():
        text = anyascii(unicodedata.normalize("NFC", text))
    return text.lower()


def without_asides(name: str) -> str:
    """Returns the name without "(she/her)", "[Sales]", "| a slogan" and the like, unless nothing else is there."""
    return _ASIDE.sub(" ", name).strip() or name


def given_name_first(name: str) -> str:
    """Turns "Example, Ann" into "Ann Example". A name such as "Ann Example, PhD" is left as it is."""
    family, _, given = (part.strip() for part in name.partition(","))
    if not family or not given or "," in given:
        return name
    if _SUFFIX.fullmatch(given) or (" " in family and _DEGREE.fullmatch(given)):
        return name
    return f"{given} {family}"


def is_generic(word: str) -> bool:
    """Says whether the word names nobody, like "admin" or "user2"."""
    return word in _GENERIC or word.rstrip("0123456789") in _GENERIC


@lru_cache(maxsize=8192)
def spell(name: str) -> Spelling:
    """Parses a name as git has it, which may be empty, a handle or an address."""
    name = without_asides(name[:LONGEST_NAME])
    if "@" in name:
        name = name.partition("@")[0] or name
    if "," in name:
        name = given_name_first(name)
    if not name.isascii():
        name = "".join(character if _is_part_of_a_word(character) else " " for character in name)
        ideographs = "".join(_IDEOGRAPHS.findall(name))
        if ideographs and not _WORD.search(name.lower()):
            # Many such names sound alike, so their Latin spelling would join strangers.
            full = 2 <= len(ideographs) <= 5 and len(set(ideographs)) > 1
            return Spelling((ideographs,), "", ideographs, full)
    parts = [part for part in _WORD.findall(fold(name).replace("'", "")) if part not in _TITLES]
    joined = "".join(parts)
    if _GENERIC.issuperset(parts) or (len(parts) == 1 and is_generic(joined)):
        return _NO_NAME
    words = tuple([part for part in parts if len(part) > 1 or part.isdigit()])
    initials = "".join([part for part in parts if part not in words])
    full = len(words) > 1 and joined not in _TEMPLATES
    return Spelling(words, initials, joined, full, spaced=full and " " in name)


def _is_part_of_a_word(character: str) -> bool:
    is_accent = unicodedata.category(character).startswith("M")
    return character.isalnum() or is_accent or character == "’"


def spellings(name: str) -> tuple[Spelling, ...]:
    """Returns each way to spell the name in ASCII. Müller is written both Muller and Mueller."""
    if not name.isascii():
        lower = unicodedata.normalize("NFC", name).lower()
        expanded = lower.translate(_UMLAUTS)
        if expanded != lower:
            return spell(name), spell(expanded)
    return (spell(name),)


def is_distinctive(handle: str) -> bool:
    """Says whether two people are unlikely to have picked this handle."""
    if handle.isalpha():
        return len(handle) >= 8 and handle not in LONG_GIVEN_NAMES and not is_generic(handle)
    return len(handle) >= 7 and not is_generic(handle)


def is_coined(handle: str) -> bool:
    """Says whether a word, however short, is plainly made up and nobody's given name, like "n4n5" or "vrtgs"."""
    return _COINED.fullmatch(handle) is not None


def compatible(one: Spelling, other: Spelling) -> bool:
    """Says whether one name could be a shorter or run-together form of the other."""
    if _without_umlauts(one.joined) == _without_umlauts(other.joined):
        return True
    shorter, longer = sorted((one.words, other.words), key=lambda words: (len(words), len("".join(words))))
    return all(_is_among(word, longer) for word in shorter)


def _is_among(word: str, words: tuple[str, ...]) -> bool:
    """Says whether the word is one of the words, or the start of one. A numbered word must match in full."""
    if word[-1].isdigit():
        return word in words
    return any(whole.startswith(word) for whole in words)


def resembles(name: Spelling, handle: str) -> bool:
    """Says whether a login or local part contains a word of this name."""
    return any(len(word) > 2 and _without_umlauts(word) in _without_umlauts(handle) for word in name.words)


def hints_at(name: Spelling, handle: str) -> bool:
    """Says whether a login or local part contains the start of a word of this name."""
    return any(word[:3] in handle for word in name.words)


def _without_umlauts(text: str) -> str:
    """Returns a text that is the same for both ways to write an umlaut in ASCII."""
    return text.replace("ae", "a").replace("oe", "o").replace("ue", "u").replace("aa", "a")

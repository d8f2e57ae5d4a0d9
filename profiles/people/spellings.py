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
    words: tuple[str, ...]
    """Folded, given name first, without initials, titles or asides."""
    initials: str
    joined: str
    """The words and initials run together. Empty for a name that names nobody."""
    full: bool
    """A given name and a family name, as far as shape can tell."""
    spaced: bool = False
    """Full and written as names are. "Night-Owl" and "ann.example" may only be handles."""


_NO_NAME = Spelling((), "", "", False)


def fold(text: str) -> str:
    """Lower-case ASCII, for matching."""
    return (text if text.isascii() else anyascii(unicodedata.normalize("NFC", text))).lower()


def without_asides(name: str) -> str:
    """Drop "(she/her)", "[Sales]", "| a slogan" and the like, unless nothing else is there."""
    return _ASIDE.sub(" ", name).strip() or name


def given_name_first(name: str) -> str:
    family, _, given = (part.strip() for part in name.partition(","))
    if (
        not family
        or not given
        or "," in given
        or _SUFFIX.fullmatch(given)
        or (" " in family and _DEGREE.fullmatch(given))
    ):
        return name
    return f"{given} {family}"


def is_generic(word: str) -> bool:
    return word in _GENERIC or word.rstrip("0123456789") in _GENERIC


@lru_cache(maxsize=8192)
def spell(name: str) -> Spelling:
    name = without_asides(name[:LONGEST_NAME])
    if "@" in name:
        name = name.partition("@")[0] or name
    if "," in name:
        name = given_name_first(name)
    if not name.isascii():
        name = "".join(c if c.isalnum() or unicodedata.category(c)[0] == "M" or c == "’" else " " for c in name)
        if not _WORD.search(name.lower()) and (ideographs := "".join(_IDEOGRAPHS.findall(name))):
            # Many such names sound alike, so their Latin spelling would join strangers.
            full = 2 <= len(ideographs) <= 5 and len(set(ideographs)) > 1
            return Spelling((ideographs,), "", ideographs, full)
    parts = [part for part in _WORD.findall(fold(name).replace("'", "")) if part not in _TITLES]
    joined = "".join(parts)
    if _GENERIC.issuperset(parts) or (len(parts) == 1 and is_generic(joined)):
        return _NO_NAME
    words = tuple([part for part in parts if len(part) > 1 or part.isdigit()])
    initials = "".join([part for part in parts if part not in words]) if len(words) < len(parts) else ""
    full = len(words) > 1 and joined not in _TEMPLATES
    return Spelling(words, initials, joined, full, full and " " in name)


def spellings(name: str) -> tuple[Spelling, ...]:
    """Müller is written both Muller and Mueller."""
    if not name.isascii():
        lower = unicodedata.normalize("NFC", name).lower()
        if (expanded := lower.translate(_UMLAUTS)) != lower:
            return spell(name), spell(expanded)
    return (spell(name),)


def is_distinctive(handle: str) -> bool:
    """Whether two people are unlikely to have picked this handle."""
    if handle.isalpha():
        return len(handle) >= 8 and handle not in LONG_GIVEN_NAMES and not is_generic(handle)
    return len(handle) >= 7 and not is_generic(handle)


def is_coined(handle: str) -> bool:
    """Whether a word, however short, is plainly made up and nobody's given name: "n4n5", "vrtgs"."""
    return _COINED.fullmatch(handle) is not None


def compatible(one: Spelling, other: Spelling) -> bool:
    """Whether one name could be a shorter or run-together form of the other."""
    if _plain(one.joined) == _plain(other.joined):
        return True
    shorter, longer = sorted((one.words, other.words), key=lambda words: (len(words), len("".join(words))))
    return all(
        any(word == whole or (not word[-1].isdigit() and whole.startswith(word)) for whole in longer)
        for word in shorter
    )


def resembles(name: Spelling, handle: str) -> bool:
    """Whether a login or local part seems to be made from this name."""
    return any(len(word) > 2 and _plain(word) in _plain(handle) for word in name.words)


def hints_at(name: Spelling, handle: str) -> bool:
    """A looser `resembles`, which also accepts the start of a word."""
    return any(word[:3] in handle for word in name.words)


def _plain(text: str) -> str:
    """The same for both ways to write an umlaut."""
    return text.replace("ae", "a").replace("oe", "o").replace("ue", "u").replace("aa", "a")

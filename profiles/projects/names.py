"""What a work item could be said to be about: its scope prefix, words of its title, and parts of its paths."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import Stemmer

from profiles.history.areas import CONTAINERS
from profiles.kinds.prefix import KIND_NAMES
from profiles.narrative.words import lexicon, singular

_WORD = re.compile(r"[^\W_][\w]*(?:[./+'’-]\w+)*\+*|[,;:()]")
_SEPARATORS = re.compile(r"[-_/ .]")
_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z]{2})")
_EXTENSION = re.compile(r"\.[a-z]{1,4}$")
_VERSION = re.compile(r"v\d.*")
_LONGEST = 40


class Source(IntEnum):
    """Where a name was found, from the weakest sign that it names a thing to the strongest."""

    WORD = 0
    HEAD = 1
    """A word that ends its phrase, as nouns do."""
    PAIR = 2
    FILE = 3
    FOLDER = 4
    PROPER = 5
    """A word that is written like a name."""
    SCOPE = 6


class Naming(NamedTuple):
    key: str
    """Equal for "reverse proxy", "reverseproxy" and "ReverseProxies"."""
    written: str
    source: Source


@lru_cache(maxsize=100_000)
def key_of(written: str) -> str:
    # A stemmer keeps state, so threads cannot share one.
    return str(Stemmer.Stemmer("english", 0).stemWord(letters_of(written)))


def letters_of(written: str) -> str:
    return _SEPARATORS.sub("", written.lower())


@lru_cache(maxsize=20_000)
def in_title(title: str) -> tuple[Naming, ...]:
    words = _WORD.findall(title.replace("'s", ""))
    if words and (verb := lexicon().verbs.get(words[0].lower())) and (verb.authoring or not verb.also_noun):
        words[0] = ","
    shouts = sum(word[0].isupper() for word in words) > max(2, 0.6 * len(words))
    found = []
    for at, (word, after) in enumerate(pairwise((*words, ","))):
        if shouts or at == 0:
            word = word.lower() if word.istitle() and word.isalpha() else word
        if alone := _alone(word, _joins(after)):
            found.append(alone)
        if (
            _ends_pair(after)
            and (alone or _names(after))
            and (_joins(word) or (at > 0 and _is_verb_as_adjective(word, words[at - 1])))
        ):
            after = after.lower() if shouts and after.istitle() and after.isalpha() else after
            found.append(Naming(key_of(word + after), f"{word} {after}", Source.PAIR))
    return tuple(found)


@lru_cache(maxsize=5_000)
def in_scope(scope: str) -> tuple[Naming, ...]:
    name = scope.rstrip("/").rpartition("/")[2] if scope.count("/") and not scope[-1].isdigit() else scope
    name = _EXTENSION.sub("", name)
    usable = 1 < len(name) <= _LONGEST and name[0].isalpha() and name.lower() not in lexicon().no_names
    usable = usable and not _VERSION.fullmatch(name)
    return (Naming(key_of(name), name, Source.SCOPE),) if usable and name.lower() not in KIND_NAMES else ()


@lru_cache(maxsize=20_000)
def in_path(path: str) -> tuple[Naming, ...]:
    """The file and the two folders nearest to it."""
    *folders, file = path.split("/")
    nearest = [_place(folder, Source.FOLDER) for folder in folders if folder not in CONTAINERS][-2:]
    return tuple(filter(None, (*nearest, _place(file.partition(".")[0].strip("_"), Source.FILE))))


@lru_cache(maxsize=20_000)
def _place(name: str, source: Source) -> Naming | None:
    usable = len(name) > 1 and name[0].isalpha() and any(map(_is_place, _parts(name)))
    return Naming(key_of(name), name, source) if usable else None


def _parts(name: str) -> Iterator[str]:
    return (part.lower() for part in _SEPARATORS.split(_HUMP.sub(" ", name)) if part)


def _is_place(word: str) -> bool:
    """A folder may well be called what in a title is any word, such as `runtime`."""
    words = lexicon()
    return word not in words.no_names and singular(word) not in words.no_names and word not in words.filler


@lru_cache(maxsize=50_000)
def _alone(word: str, qualifies_next: bool) -> Naming | None:
    proper = not word.islower() or not word.isalpha()
    source = Source.PROPER if proper else Source.WORD if qualifies_next else Source.HEAD
    return Naming(key_of(word), word, source) if _names(word) else None


@lru_cache(maxsize=50_000)
def _ends_pair(word: str) -> bool:
    return _joins(word) and not _describes(word) and singular(word) not in lexicon().no_names


@lru_cache(maxsize=50_000)
def _names(word: str) -> bool:
    words, lower = lexicon(), word.lower()
    dull = any(form in each for form in (lower, singular(lower)) for each in (words.general, words.no_names))
    verb = words.verbs.get(lower)
    dull = dull or bool(verb and lower == verb.past != verb.base)
    return _joins(word) and not dull and len(word) > 1 + word.islower() and not _describes(word)


@lru_cache(maxsize=50_000)
def _joins(word: str) -> bool:
    """Whether it can be a part of a name."""
    words, lower = lexicon(), word.lower()
    verb = words.verbs.get(lower)
    plain_verb = (
        verb and not verb.also_noun and (lower != verb.gerund or verb.authoring) and lower not in words.deed_nouns
    )
    dull = lower in words.filler or singular(lower) in words.filler or lower in words.hedges or lower in words.no_parts
    dull = dull or "'" in word or "’" in word
    return word[0].isalpha() and len(word) <= _LONGEST and not (plain_verb or dull or _VERSION.fullmatch(lower))


def _is_verb_as_adjective(word: str, before: str) -> bool:
    """As in "Add reverse proxy", but not in "to reverse lists"."""
    words = lexicon()
    verb = words.verbs.get(word.lower())
    governed = before.lower() in words.finite or before.lower() in ("to", "and", "or", "not")
    return (
        verb is not None and verb.base == word.lower() and not (governed or verb.authoring or verb.base in words.filler)
    )


def _describes(word: str) -> bool:
    return (
        word.islower()
        and word.endswith(("ed", "ly", "ble", "ual", "ous", "ful"))
        and word not in lexicon().names
        and word not in ("table", "speed")
    )

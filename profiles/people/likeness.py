"""How far two signatures look like one person's."""

import re
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA

from profiles.people.addresses import Holder, read_address
from profiles.people.census import Census
from profiles.people.organisations import organisation_of
from profiles.people.spellings import LONGEST_NAME, Spelling, compatible, fold, is_coined, is_generic, spell
from profiles.people.words import COMMON_FAMILY_NAMES, LONG_GIVEN_NAMES

_LETTERS = re.compile(r"[a-z]+")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_SHORTEST_STEM = 5
SHORTEST_OWN_STEM = 7
_SHORTEST_FRAGMENT = 4
_SHORTEST_MISSPELT = 9
"""Shorter family names that are a letter apart are often two names: Johanson and Johansson."""


class Likeness(NamedTuple):
    name: Spelling
    email: str
    handles: frozenset[str]
    """The letters of the local part or login, and of a name that is no full name."""
    stems: frozenset[str]
    """Those, and what each begins with: "corawu" in "corawu-acme"."""
    fragments: frozenset[str]
    """Every word in the name and the local part."""
    homeless: bool
    """The address is a placeholder, or a computer's."""


@lru_cache(maxsize=32768)
def likeness_of(name: str, email: str) -> Likeness:
    spelling, address = spell(name), read_address(email)
    texts = [address.local if address.handle else "", name[:LONGEST_NAME] if not spelling.spaced else ""]
    runs = [run for text in texts if (run := _LETTERS.findall(fold(text.partition("@")[0])))]
    handles = frozenset(handle for run in runs if not is_generic(handle := "".join(run)))
    stems = handles.union(stem for run in runs for stem in (run[0], "".join(run[:2])) if not is_generic(stem))
    fragments = _LETTERS.findall(fold(_CAMEL.sub(" ", f"{name[:LONGEST_NAME].partition('@')[0]} {texts[0]}")))
    return Likeness(spelling, email, handles, stems, frozenset(fragments), address.holder is not Holder.ONE)


def run_together(name: Spelling) -> set[str]:
    """In both orders, and without middle names."""
    if len(name.words) < 2:
        return set()
    first, *_, last = name.words
    return {name.joined, first + last, last + "".join(name.words[:-1])}


def outline_of(name: Spelling) -> str:
    """Returns what a full name with a long family name shares with its misspellings, or nothing for any other."""
    if not name.spaced or len(name.words[-1]) < _SHORTEST_MISSPELT or not name.joined.isalpha():
        return ""
    *given, family = name.words
    return f"{' '.join(given)} {family[0]}~{family[-1]}"


def is_misspelling(one: Spelling, other: Spelling) -> bool:
    """Says whether two full names differ only by a letter too many, or by two that changed places, in a long name.

    A wrong letter is no such slip, since it parts Kristensen from Kristenson.
    """
    if not outline_of(one) or outline_of(one) != outline_of(other):
        return False
    ours, theirs = one.words[-1], other.words[-1]
    return OSA.distance(ours, theirs) == 1 and (len(ours) != len(theirs) or sorted(ours) == sorted(theirs))


def is_second_account(one: Likeness, other: Likeness, census: Census) -> bool:
    """For two signatures on one commit. A word of anybody's full name makes no handle."""
    if are_colleagues(one, other):
        return False
    if one.name.spaced and other.name.spaced:
        initials = one.name.initials[:1], other.name.initials[:1]
        return sorted(one.name.words) == sorted(other.name.words) and (len(set(initials) - {""}) < 2)
    for named, handled in ((one, other), (other, one)):
        if named.name.spaced and _is_made_from(handled, named.name):
            return True
    if one.name.joined == other.name.joined and (is_coined(one.name.joined) or not one.name.joined.isalpha()):
        return bool(one.name.joined)
    return any(
        len(stem) >= SHORTEST_OWN_STEM and not census.is_name_word(stem) and stem not in LONG_GIVEN_NAMES
        for stem in one.handles & other.handles
        if one.name.joined != other.name.joined or len(stem) > SHORTEST_OWN_STEM
    )


def may_be_second_account(one: Likeness, other: Likeness) -> bool:
    """A looser `is_second_account`: they share a piece of a name, and have no two full names that differ."""
    both_ways = ((one, other), (other, one))
    if one.name.spaced and other.name.spaced:
        if compatible(one.name, other.name) or not run_together(one.name).isdisjoint(run_together(other.name)):
            return True
        # One family name, and a second given name that the other's handle begins with.
        return one.name.words[-1] == other.name.words[-1] and any(
            len(given := ours.name.words[0]) >= _SHORTEST_FRAGMENT and any(h.startswith(given) for h in theirs.handles)
            for ours, theirs in both_ways
        )
    return any(_has_a_piece_of(theirs, ours) for ours, theirs in both_ways)


def is_stray(each: Likeness) -> bool:
    return each.homeless and len(each.name.words) == 1


def marks_of(each: Likeness) -> set[str]:
    """Two signatures that `may_be_one` share one of these, unless one of them has only a given name."""
    return {each.name.joined, outline_of(each.name), *run_together(each.name), *each.handles} - {""}


def may_be_one(one: Likeness, other: Likeness, census: Census) -> bool:
    """For two signatures anywhere in a history."""
    if (one.name.joined and one.name.joined == other.name.joined) or is_misspelling(one.name, other.name):
        return True
    if one.name.spaced and other.name.spaced:
        # "Li Yang" is not "Yang Li", and "Ann Example" may be "Ann Marie Example".
        ours, theirs = one.name.words, other.name.words
        shorter, longer = sorted((ours, theirs), key=len)
        if len(shorter) < len(longer):
            return shorter[0] == longer[0] and set(shorter) <= set(longer)
        initials = {one.name.initials[:1], other.name.initials[:1]} - {""}
        return len(initials) < 2 and (ours == theirs or (ours == theirs[::-1] and max(map(len, ours)) > 4))
    for stray, known in ((one, other), (other, one)):
        if is_stray(stray) and stray.name.words == known.name.words[:1]:
            return True
    shared = (one.handles | run_together(one.name)) & (other.handles | run_together(other.name))
    return any(len(mark) > _SHORTEST_STEM and not census.is_name_word(mark) for mark in shared - LONG_GIVEN_NAMES)


def _has_a_piece_of(one: Likeness, other: Likeness) -> bool:
    if other.name.spaced and one.name.joined == "".join(word[0] for word in other.name.words):
        return True
    pieces = (piece for piece in other.fragments if len(piece) >= _SHORTEST_FRAGMENT and not is_generic(piece))
    return any(piece in text for piece in pieces for text in (one.name.joined, *one.handles))


def are_colleagues(one: Likeness, other: Likeness) -> bool:
    """An employer gives each person one mailbox, and numbers namesakes."""
    ours, theirs = read_address(one.email), read_address(other.email)
    if ours.domain != theirs.domain or ours.local == theirs.local or one.homeless or other.homeless:
        return False
    return organisation_of(one.email) is not None


def _is_made_from(handled: Likeness, name: Spelling) -> bool:
    given, family = name.words[0], name.words[-1]
    if any(len(form) >= _SHORTEST_STEM for form in run_together(name) & handled.stems):
        return True
    # An initial fits many, so it counts only in the name itself: "Abe <aexample@>" is not Ann Example.
    short = {given + family[0], given[0] + family} if family not in COMMON_FAMILY_NAMES else set()
    letters = "".join(_LETTERS.findall(handled.name.joined))
    return len(letters) >= _SHORTEST_STEM and letters in short and handled.name.joined[-1:].isdigit()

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
    """A name and an address, taken apart for comparison with others."""

    name: Spelling
    email: str
    handles: frozenset[str]
    """The letters of the local part or login, and of a name that is no full name."""
    stems: frozenset[str]
    """The handles, and what each begins with, such as "corawu" in "corawu-acme"."""
    fragments: frozenset[str]
    """Every word in the name and the local part."""
    impersonal_address: bool
    """Whether the address is a placeholder, a computer's or one that may be shared."""


@lru_cache(maxsize=32768)
def likeness_of(name: str, email: str) -> Likeness:
    spelling = spell(name)
    address = read_address(email)
    name = name[:LONGEST_NAME].partition("@")[0]
    local = address.local if address.handle else ""

    handle_texts = [local] if spelling.spaced else [local, name]
    handles = set()
    stems: set[str] = set()
    for text in handle_texts:
        pieces = _LETTERS.findall(fold(text))
        if pieces:
            handles.add("".join(pieces))
            stems.update(("".join(pieces), pieces[0], "".join(pieces[:2])))

    fragments = _LETTERS.findall(fold(_CAMEL.sub(" ", f"{name} {local}")))
    return Likeness(
        name=spelling,
        email=email,
        handles=frozenset(handle for handle in handles if not is_generic(handle)),
        stems=frozenset(stem for stem in stems if not is_generic(stem)),
        fragments=frozenset(fragments),
        impersonal_address=address.holder is not Holder.ONE,
    )


def run_together(name: Spelling) -> set[str]:
    """Returns the name without spaces: as it is, without its middle names, and with the family name first."""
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
    """Says whether two signatures on one commit are surely the same person's."""
    if are_colleagues(one, other):
        return False
    if one.name.spaced and other.name.spaced:
        return sorted(one.name.words) == sorted(other.name.words) and not _initials_differ(one.name, other.name)
    if one.name.spaced and _is_made_from(other, one.name):
        return True
    if other.name.spaced and _is_made_from(one, other.name):
        return True

    same_name = one.name.joined == other.name.joined
    if same_name and (is_coined(one.name.joined) or not one.name.joined.isalpha()):
        return bool(one.name.joined)
    shortest = SHORTEST_OWN_STEM + 1 if same_name else SHORTEST_OWN_STEM
    return any(len(handle) >= shortest and not _is_a_name(handle, census) for handle in one.handles & other.handles)


def may_be_second_account(one: Likeness, other: Likeness) -> bool:
    """Says whether two signatures on one commit share a piece of a name, and have no two full names that differ.

    This is looser than `is_second_account`.
    """
    if not (one.name.spaced and other.name.spaced):
        return _has_a_piece_of(one, other) or _has_a_piece_of(other, one)
    if compatible(one.name, other.name) or run_together(one.name) & run_together(other.name):
        return True
    # With the same family name, the given name of one may be a second given name of the other.
    if one.name.words[-1] != other.name.words[-1]:
        return False
    return _has_handle_from(one, other.name.words[0]) or _has_handle_from(other, one.name.words[0])


def is_stray(likeness: Likeness) -> bool:
    """Says whether it is a name of one word, at an address that says nothing."""
    return likeness.impersonal_address and len(likeness.name.words) == 1


def marks_of(each: Likeness) -> set[str]:
    """Returns the texts by which lookalikes are found.

    Two signatures that `may_be_one` share one of these, unless one of the two has only a given name.
    """
    return {each.name.joined, outline_of(each.name), *run_together(each.name), *each.handles} - {""}


def may_be_one(one: Likeness, other: Likeness, census: Census) -> bool:
    """Says whether two signatures, from anywhere in a history, look like the same person's."""
    if one.name.joined and one.name.joined == other.name.joined:
        return True
    if is_misspelling(one.name, other.name):
        return True
    if one.name.spaced and other.name.spaced:
        return _may_be_one_full_name(one.name, other.name)
    for stray, known in ((one, other), (other, one)):
        if is_stray(stray) and stray.name.words == known.name.words[:1]:
            return True
    ours = one.handles | run_together(one.name)
    theirs = other.handles | run_together(other.name)
    return any(len(mark) > _SHORTEST_STEM and not _is_a_name(mark, census) for mark in ours & theirs)


def _may_be_one_full_name(one: Spelling, other: Spelling) -> bool:
    shorter, longer = sorted((one.words, other.words), key=len)
    if len(shorter) < len(longer):
        # "Ann Example" may be "Ann Marie Example".
        return shorter[0] == longer[0] and set(shorter) <= set(longer)
    if _initials_differ(one, other):
        return False
    if one.words == other.words:
        return True
    # "Example Ann" may be "Ann Example", but "Li Yang" is not "Yang Li".
    return one.words == other.words[::-1] and any(len(word) > 4 for word in one.words)


def _initials_differ(one: Spelling, other: Spelling) -> bool:
    """Says whether both names have an initial, and not the same one."""
    return bool(one.initials and other.initials) and one.initials[0] != other.initials[0]


def _is_a_name(handle: str, census: Census) -> bool:
    """Says whether the handle is a given name or a word of anybody's full name, which many people might choose."""
    return handle in LONG_GIVEN_NAMES or census.is_name_word(handle)


def _has_handle_from(likeness: Likeness, given_name: str) -> bool:
    if len(given_name) < _SHORTEST_FRAGMENT:
        return False
    return any(handle.startswith(given_name) for handle in likeness.handles)


def _has_a_piece_of(one: Likeness, other: Likeness) -> bool:
    """Says whether the name or a handle of `one` is the initials of `other`, or contains one of its words."""
    if other.name.spaced and one.name.joined == "".join(word[0] for word in other.name.words):
        return True
    texts = (one.name.joined, *one.handles)
    for piece in other.fragments:
        if len(piece) >= _SHORTEST_FRAGMENT and not is_generic(piece) and any(piece in text for text in texts):
            return True
    return False


def are_colleagues(one: Likeness, other: Likeness) -> bool:
    """Says whether they have different mailboxes at one organisation. An employer gives each person only one."""
    if one.impersonal_address or other.impersonal_address:
        return False
    ours = read_address(one.email)
    theirs = read_address(other.email)
    if ours.domain != theirs.domain or ours.local == theirs.local:
        return False
    return organisation_of(one.email) is not None


def _is_made_from(likeness: Likeness, name: Spelling) -> bool:
    """Says whether a handle of the likeness is made from the full name."""
    if any(len(form) >= _SHORTEST_STEM for form in run_together(name) & likeness.stems):
        return True
    # An initial fits many, so it counts only in a numbered name such as "aexample7", and never in an address:
    # "Abe <aexample@>" is not Ann Example.
    given = name.words[0]
    family = name.words[-1]
    if family in COMMON_FAMILY_NAMES or not likeness.name.joined[-1:].isdigit():
        return False
    letters = "".join(_LETTERS.findall(likeness.name.joined))
    return len(letters) >= _SHORTEST_STEM and letters in (given + family[0], given[0] + family)

"""Names that are too weak to join people everywhere, and that two people in one repository will hardly both have."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from string import digits

from profiles.people.addresses import Holder
from profiles.people.census import Census
from profiles.people.evidence import Keys, Sighting
from profiles.people.likeness import are_colleagues, is_misspelling, likeness_of, outline_of
from profiles.people.words import COMMON_FAMILY_NAMES, COMMON_GIVEN_NAMES

_SHORTEST_NAME = 3
_SHORTEST_HANDLE = 6
_SHORTEST_SYLLABLE = 2
_MOST_COMPARED = 40


def names_in_one_repository(sightings: Sequence[Sighting], census: Census) -> Keys:
    """Yields a key for each distinctive one-word name, and for each misspelt full name, in each repository."""
    bearers: dict[tuple[str, int], list[Sighting]] = defaultdict(list)
    for each in sightings:
        key = outline_of(each.name) or _distinctive_word(each, census)
        if key:
            for repo in sorted(each.signature.repos):
                bearers[key, repo].append(each)
    for alike in bearers.values():
        if not 1 < len(alike) <= _MOST_COMPARED:
            continue
        if alike[0].name.full:
            yield from _misspellings(alike)
        elif not any(_are_colleagues(one, other) for one, other in combinations(alike, 2)):
            positions = tuple(each.position for each in alike)
            for position in positions:
                yield positions, position


def _misspellings(alike: Sequence[Sighting]) -> Keys:
    for one, other in combinations(alike, 2):
        if is_misspelling(one.name, other.name) and not _are_colleagues(one, other):
            pair = (one.position, other.position)
            yield pair, one.position
            yield pair, other.position


def _distinctive_word(each: Sighting, census: Census) -> str:
    """Returns a name of one word that few people go by, or nothing."""
    name = each.name
    if len(name.words) != 1 or len(name.joined) < _SHORTEST_NAME or not name.joined.isascii():
        return ""
    if _is_common(name.words[0].rstrip(digits)) or census.is_common_word(name.joined):
        return ""
    # No list has every given name. One that is written like a given name must also be what its address is called.
    may_be_given = each.signature.name.istitle() or len(name.joined) < _SHORTEST_HANDLE
    if may_be_given and not _is_in_address(each):
        return ""
    return name.joined


def _is_common(word: str) -> bool:
    """Says whether it is a common name, or may be a common family name run together with a given one: "zhangwei"."""
    if word in COMMON_GIVEN_NAMES or word in COMMON_FAMILY_NAMES:
        return True
    return any(
        (word.startswith(family) or word.endswith(family)) and len(word) >= len(family) + _SHORTEST_SYLLABLE
        for family in COMMON_FAMILY_NAMES
    )


def _is_in_address(each: Sighting) -> bool:
    """Says whether the mailbox or the domain is called after the name. A missing address says nothing against it."""
    address = each.address
    if address.holder is Holder.ANYONE and not address.domain:
        return True
    return each.name.joined in (address.handle, address.domain.partition(".")[0])


def _are_colleagues(one: Sighting, other: Sighting) -> bool:
    return are_colleagues(likeness_of(*one.signature.effective[0]), likeness_of(*other.signature.effective[0]))

"""Pairs of people who may be one, for somebody to decide."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from rapidfuzz.distance import OSA

from profiles.people.addresses import Holder
from profiles.people.evidence import Sighting, sightings_of
from profiles.people.machines import is_machine
from profiles.people.signature import Signature
from profiles.people.spellings import Spelling, compatible

# A clue that more people than this share points at none of them.
_MOST_SHARERS = 6
_MOST_COMPARED = 60

_SAME_NAME = "the same name"
_SAME_ADDRESS = "the same address"
_SAME_HANDLE = "the same handle"
_SIMILAR_NAMES = "similar names"
_STRONGEST_FIRST = (_SAME_NAME, _SAME_ADDRESS, _SAME_HANDLE, _SIMILAR_NAMES)


@dataclass(frozen=True, slots=True)
class Suggestion:
    first: int
    """The lower of the two person keys."""
    second: int
    reason: str
    """The end of the sentence "They have …". It holds no text from git."""


def suggest(people: Mapping[int, Sequence[Signature]]) -> list[Suggestion]:
    """Returns the pairs of people who may be one, the likeliest first. Each pair comes once, with its best reason."""
    seen = {key: sightings_of(signatures) for key, signatures in people.items() if not is_machine(signatures)}
    found = [*_sharing_something(seen), *_similarly_named(seen)]
    best: dict[tuple[int, int], Suggestion] = {}
    for each in sorted(found, key=lambda each: (_STRONGEST_FIRST.index(each.reason), each.first, each.second)):
        best.setdefault((each.first, each.second), each)
    return list(best.values())


def _sharing_something(seen: Mapping[int, list[Sighting]]) -> Iterator[Suggestion]:
    """Yields the pairs of people who have the same name, address or handle."""
    sharers: defaultdict[tuple[str, str], set[int]] = defaultdict(set)
    for key, sightings in seen.items():
        for sighting in sightings:
            for clue in _clues(sighting):
                sharers[clue].add(key)
    for (reason, _), keys in sharers.items():
        if len(keys) > _MOST_SHARERS:
            continue
        for first, second in combinations(sorted(keys), 2):
            # Where both people have a full name, their names say more than a handle does.
            if reason == _SAME_HANDLE and _has_full_name(seen[first]) and _has_full_name(seen[second]):
                continue
            yield Suggestion(first, second, reason)


def _clues(sighting: Sighting) -> Iterator[tuple[str, str]]:
    """Yields each text that somebody else may share, after the reason that sharing it would give."""
    name, address = sighting.name, sighting.address
    if address.holder is Holder.ONE:
        yield _SAME_ADDRESS, address.key
    handles = [address.handle, name.joined]
    if name.full:
        yield _SAME_NAME, " ".join(sorted(name.words))
        handles.append(name.words[0][0] + name.words[-1])
    for handle in handles:
        if len(handle) > 3:
            yield _SAME_HANDLE, handle


def _has_full_name(sightings: list[Sighting]) -> bool:
    return any(each.name.spaced for each in sightings)


def _similarly_named(seen: Mapping[int, list[Sighting]]) -> Iterator[Suggestion]:
    # Only names that agree in one word and in the first letter of another are compared.
    blocks = defaultdict(set)
    for key, sightings in seen.items():
        for name in (each.name for each in sightings if len(each.name.words) > 1):
            blocks[name.words[0], name.words[-1][0], ""].add((key, name))
            blocks["", name.words[0][0], name.words[-1]].add((key, name))
    for block in blocks.values():
        if len(block) <= _MOST_COMPARED:
            for (first, ours), (second, theirs) in combinations(sorted(block), 2):
                if first != second and _similar(ours, theirs):
                    yield Suggestion(first, second, _SIMILAR_NAMES)


def _similar(one: Spelling, other: Spelling) -> bool:
    """Says whether the names differ by a short form, a middle name or one typo. Numbered names differ on purpose."""
    if not (one.joined + other.joined).isalpha():
        return False
    return compatible(one, other) or (len(one.joined) > 9 and OSA.distance(one.joined, other.joined) <= 1)

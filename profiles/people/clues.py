"""The clues of a signature: what it can have in common with others.

They let a change be followed to everybody whom it may affect, and no further. Every key that `evidence`, `handles` and
`shared_names` can yield or look up for a signature must be among its links or handles.
"""

import zlib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from string import digits

from profiles.people.addresses import Holder, read_address
from profiles.people.census import THRESHOLDS, Census, ClueType, clue, retyped, type_of
from profiles.people.evidence import Sighting, sightings_of
from profiles.people.handles import halves_of, is_rare, login_of
from profiles.people.likeness import (
    SHORTEST_OWN_STEM,
    Likeness,
    is_stray,
    likeness_of,
    marks_of,
    outline_of,
    run_together,
)
from profiles.people.organisations import organisation_of
from profiles.people.signature import Signature
from profiles.people.spellings import Spelling, is_distinctive

_AFFECTED_TYPES: dict[str, tuple[ClueType, ...]] = {
    ClueType.WORD: (ClueType.WORD, ClueType.HANDLE, ClueType.MARK),
    ClueType.LABEL: (ClueType.HANDLE,),
}
"""When the count of a word or a label changes, clues of these types with the same text may mean something else."""
_LOOKED_UP_TYPES: dict[str, tuple[ClueType, ...]] = {
    ClueType.HANDLE: (ClueType.WORD, ClueType.LABEL),
    ClueType.MARK: (ClueType.MARK, ClueType.WORD),
}
"""To judge a handle or a mark, the rules look up how often its text occurs as a clue of these types."""


@lru_cache(maxsize=8192)
def clues_of(signature: Signature) -> frozenset[tuple[str, int]]:
    """Returns each of the signature's clues with its bearer, which is what the census counts.

    The bearer of a word is a number for the full name that has it. The bearer of any other clue is the signature's id.
    """
    clues: set[str] = set()
    words: set[tuple[str, int]] = set()
    for email in signature.addresses:
        if read_address(email).holder is not Holder.ANYONE:
            clues.add(clue(ClueType.LINK, email))
    if not signature.stands_in:
        for sighting in sightings_of([signature]):
            clues.update(_clues_to_join_by(sighting))
            words.update(_word_clues(sighting.name))
    for name, email in signature.effective:
        clues.update(_clues_of_likeness(likeness_of(name, email)))
    return frozenset(words | {(each, signature.id) for each in clues})


def clues_among(signatures: Iterable[Signature]) -> set[str]:
    """Returns the clues that any of the signatures has."""
    clues: set[str] = set()
    for signature in signatures:
        clues.update(each for each, _ in clues_of(signature))
    return clues


def census_of(everybody: Iterable[Signature]) -> Census:
    """Counts the different bearers of each clue."""
    clues_with_bearers: set[tuple[str, int]] = set()
    for signature in everybody:
        clues_with_bearers |= clues_of(signature)
    return Census(Counter(each for each, _ in clues_with_bearers))


def counted(clues: Iterable[str]) -> set[str]:
    """Returns those of the clues whose count matters to some rule."""
    return {each for each in clues if type_of(each) in THRESHOLDS}


def looked_up(clues: Collection[str]) -> set[str]:
    """Returns the clues whose counts the rules need, in order to judge signatures that have these."""
    needed = {each for each in counted(clues) if type_of(each) != ClueType.LABEL}
    for each in clues:
        for clue_type in _LOOKED_UP_TYPES.get(type_of(each), ()):
            needed.add(retyped(each, clue_type))
    return needed


def turned(clues: Iterable[str], before: Census, after: Census) -> set[str]:
    """Returns the clues whose bearers must be judged again, because the count of one of these crossed a threshold."""
    affected = set()
    for each in clues:
        if before.level(each) != after.level(each):
            for clue_type in _AFFECTED_TYPES.get(type_of(each), (type_of(each),)):
                affected.add(retyped(each, clue_type))
    return affected


def joining(clues: Iterable[str], census: Census) -> set[str]:
    """Returns those of the clues that can join signatures. All bearers of such a clue must be judged together."""
    found = set()
    for each in clues:
        may_be_personal_domain = type_of(each) == ClueType.DOMAIN and not census.is_crowded(each)
        if type_of(each) in (ClueType.LINK, ClueType.HANDLE) or may_be_personal_domain:
            found.add(each)
    return found


def doubting(clues: Iterable[str], census: Census) -> Iterator[str]:
    """Yields the clues of those who may look like a bearer of one of these."""
    for each in clues:
        clue_type = type_of(each)
        if clue_type == ClueType.MARK and not census.is_crowded(each):
            yield each
        elif clue_type == ClueType.GIVEN and not census.is_crowded(each):
            yield retyped(each, ClueType.STRAY)
        elif clue_type == ClueType.STRAY and not census.is_crowded(retyped(each, ClueType.GIVEN)):
            yield retyped(each, ClueType.GIVEN)


def _clues_to_join_by(sighting: Sighting) -> Iterator[str]:
    address = sighting.address
    for text in _links(sighting):
        yield clue(ClueType.LINK, text)
    for text in _handles(sighting):
        if text:
            yield clue(ClueType.HANDLE, text)
    if address.handle:
        yield clue(ClueType.LABEL, address.domain.partition(".")[0])
    if sighting.name.joined and not address.login and organisation_of(f"me@{address.domain}"):
        yield clue(ClueType.DOMAIN, address.domain)


def _word_clues(name: Spelling) -> list[tuple[str, int]]:
    """Returns each word of a full name with its bearer. The bearer is the same for any order of the words."""
    if not name.spaced:
        return []
    bearer = zlib.crc32(" ".join(sorted(name.words)).encode())
    return [(clue(ClueType.WORD, word), bearer) for word in name.words]


def _clues_of_likeness(likeness: Likeness) -> Iterator[str]:
    for handle in likeness.handles:
        if len(handle) >= SHORTEST_OWN_STEM:
            yield clue(ClueType.HANDLE, handle)
    for mark in marks_of(likeness):
        yield clue(ClueType.MARK, mark)
    if likeness.name.words:
        yield clue(ClueType.GIVEN, likeness.name.words[0])
    if is_stray(likeness):
        yield clue(ClueType.STRAY, likeness.name.words[0])


def _links(sighting: Sighting) -> Iterator[str]:
    """Yields the texts of the links: first those from the address, then the account, then the name."""
    name = sighting.name
    address = sighting.address
    signature = sighting.signature
    if address.holder is not Holder.ANYONE:
        yield address.key
    elif name.joined or signature.mapped:
        yield f"{name.joined} {address.key}"
        if is_rare(name):
            yield f"{name.words[0][0]}{name.words[-1]} {address.key}"
    for mailbox in (address, read_address(signature.email)):
        if mailbox.holder is Holder.ONE:
            yield f"{mailbox.local}@{mailbox.domain}"

    if address.github_id is not None:
        yield f"#{address.github_id}"
    if signature.account:
        yield f"#{signature.account[0]}"

    if name.full:
        yield " ".join(sorted(name.words))
    if outline := outline_of(name):
        yield outline
    if len(name.words) == 1 and address.handle:
        yield f"{name.joined}/{address.handle.rstrip(digits)}"
    if is_rare(name):
        for half, handle in halves_of(name):
            yield f"{half}/{handle}"


def _handles(sighting: Sighting) -> Iterator[str]:
    """Yields every text that may serve as a handle. Some of them are empty."""
    name = sighting.name
    address = sighting.address
    yield name.joined
    yield login_of(sighting)
    yield from run_together(name)
    if name.full:
        yield "".join(name.words)
    if address.login:
        yield address.handle
        yield address.login.replace("-", "")
    for handle in (address.handle, address.handle.rstrip(digits), name.joined.rstrip(digits)):
        if is_distinctive(handle):
            yield handle

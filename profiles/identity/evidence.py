"""The keys that signatures of one person have in common, from the surest kind to the least."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from profiles.identity.addresses import Address, Holder, read_address
from profiles.identity.signature import Signature
from profiles.identity.spellings import Spelling, compatible, is_distinctive, resembles, spellings

# Names this short have many bearers, and "Li Yang" is not "Yang Li".
_SHORT_WORD = 4
_MOST_NAMES_ON_AN_ADDRESS = 12

Clues = Iterator[tuple[Hashable, int]]
"""Pairs of a key and the position of a signature that has it."""


class Sighting(NamedTuple):
    """A signature as the .mailmap leaves it, parsed."""

    position: int
    signature: Signature
    name: Spelling
    address: Address
    moved: bool
    """The .mailmap gave it another address."""


def sightings_of(signatures: Sequence[Signature]) -> list[Sighting]:
    return [
        Sighting(position, signature, spelling, read_address(email), email.lower() != signature.email.lower())
        for position, signature in enumerate(signatures)
        for name, email in signature.effective
        for spelling in spellings(name)
    ]


def at_own_address(sightings: Sequence[Sighting]) -> list[Sighting]:
    """Leave out those whose address is a placeholder, is shared, or is somebody else's."""
    by_address = defaultdict(list)
    homes = defaultdict(list)
    for each in sightings:
        if each.address.holder is not Holder.ANYONE:
            by_address[each.address.key].append(each)
            homes[each.name.joined].append(each.address)
    own = []
    for users in by_address.values():
        if len(users) == 1:
            own += users
        elif not _is_shared(users):
            own += [each for each in users if not _is_guest(each, users, homes[each.name.joined])]
    return own


def _is_shared(users: list[Sighting]) -> bool:
    if len({each.signature.account[0] for each in users if each.signature.account and not each.moved}) > 1:
        return True
    address = users[0].address
    if address.login:
        return False
    names = list(dict.fromkeys(each.name for each in users if each.name.full))
    if len(names) > _MOST_NAMES_ON_AN_ADDRESS:
        return True
    if address.holder is Holder.UNSURE:
        if not names:
            return len({each.name.joined for each in users} - {""}) > 1
        return not all(compatible(*pair) for pair in combinations(names, 2))
    chosen = dict.fromkeys(each.name for each in users if each.signature.mapped and each.name.full)
    if any(_unrelated(*pair) for pair in combinations(chosen, 2)):
        return True
    # Two names can be a change of name or a pen name. Three are a team.
    return any(all(_unrelated(*pair) for pair in combinations(three, 2)) for three in combinations(names, 3))


def _unrelated(one: Spelling, other: Spelling) -> bool:
    return not (compatible(one, other) or resembles(one, other.joined) or resembles(other, one.joined))


def _is_guest(user: Sighting, users: list[Sighting], homes: list[Address]) -> bool:
    """Ben committing on Ann's computer: the address fits her name, and another fits his."""
    handle = user.address.handle
    return (
        user.name.full
        and not user.moved
        and not resembles(user.name, handle)
        and any(resembles(user.name, home.handle) for home in homes[:_MOST_NAMES_ON_AN_ADDRESS])
        and any(host.name.full and resembles(host.name, handle) and _unrelated(host.name, user.name) for host in users)
    )


def github_ids(own: Sequence[Sighting]) -> Clues:
    for each in own:
        if each.address.github_id is not None:
            yield each.address.github_id, each.position
        if each.signature.account and not each.moved:
            yield each.signature.account[0], each.position


def github_logins(own: Sequence[Sighting]) -> Clues:
    for each in own:
        if each.address.login:
            yield each.address.login, each.position
        if each.signature.account and not each.moved:
            yield each.signature.account[1].lower(), each.position


def related_addresses(own: Sequence[Sighting]) -> Clues:
    """The address without its +tag, and the one that the .mailmap replaced."""
    for each in own:
        for address in (each.address, read_address(each.signature.email)) if each.moved else (each.address,):
            if address.holder is Holder.ONE and (address.handle or address.login):
                yield (address.local, address.domain), each.position


def names_with_handles(sightings: Sequence[Sighting]) -> Clues:
    """A name too weak or too common to go by, backed by one local part at two domains."""
    for each in sightings:
        name, handle = each.name, each.address.handle
        if name.joined and len(handle) > 3 and (name.full or handle not in (name.joined, *name.words)):
            yield (name.joined, handle), each.position


def full_names(sightings: Sequence[Sighting]) -> Clues:
    for each in sightings:
        if each.name.full:
            words = each.name.words
            short = len(words) == 2 and len(words[0]) <= _SHORT_WORD and len(words[1]) <= _SHORT_WORD
            yield words if short else tuple(sorted(words)), each.position


def chosen_handles(sightings: Sequence[Sighting]) -> Clues:
    """Logins, local parts, one-word names and run-together full names, where they are unusual enough."""
    name_words = {word for each in sightings if each.name.full for word in each.name.words if word.isalpha()}
    for each in sightings:
        name = each.name
        found = [each.address.handle, name.joined]
        if name.full and name.joined.isascii():
            found.append(name.words[-1] + "".join(name.words[:-1]))
            if name.initials:
                found.append("".join(name.words))
        if each.signature.account:
            found.append(each.signature.account[1].lower().replace("-", ""))
        for handle in found:
            if handle not in name_words and is_distinctive(handle):
                yield handle, each.position

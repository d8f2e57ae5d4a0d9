"""The keys that signatures of one person have in common, from the surest kind to the least."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from profiles.people.addresses import Address, Holder, read_address
from profiles.people.census import MOST_AT_A_PERSONAL_DOMAIN, Census, Sort, clue
from profiles.people.likeness import is_second_account, likeness_of
from profiles.people.organisations import organisation_of
from profiles.people.signature import Signature
from profiles.people.spellings import Spelling, compatible, hints_at, resembles, spellings
from profiles.people.words import COMMON_FAMILY_NAMES, COMMON_GIVEN_NAMES

# Names this short have many bearers, and "Li Yang" is not "Yang Li".
_SHORT_WORD = 4
_MOST_NAMES_ON_AN_ADDRESS = 12
_COMMON_NAMES = COMMON_FAMILY_NAMES | COMMON_GIVEN_NAMES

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
        Sighting(position, signature, spelling, _address(name, email), email.lower() != signature.email.lower())
        for position, signature in enumerate(signatures)
        for name, email in signature.effective
        for spelling in spellings(name)
    ]


def _address(name: str, email: str) -> Address:
    """Some people configure their address as their name."""
    return read_address(name if "@" in name and "@" not in email and " " not in name else email)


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
            if users[0].address.holder is Holder.UNSURE:
                users = [each for each in users if each.name.joined]
            own += [each for each in users if not _is_guest(each, users, homes[each.name.joined])]
    return own


def _is_shared(users: list[Sighting]) -> bool:
    linked = (each.signature for each in users if not each.moved)
    accounts = {(each.forge, each.account[0]) for each in linked if each.account}
    if len(accounts) > len({forge for forge, _ in accounts}):
        return True
    address = users[0].address
    if address.login:
        return False
    names = list(dict.fromkeys(each.name for each in users if each.name.spaced))
    names = names or list(dict.fromkeys(each.name for each in users if each.name.full))
    if len(names) > _MOST_NAMES_ON_AN_ADDRESS:
        return True
    if address.holder is Holder.UNSURE:
        if _is_one_persons_domain(address, names):
            return False
        if not names:
            return len({each.name.joined for each in users} - {""}) > 1
        return not all(compatible(*pair) for pair in combinations(names, 2))
    chosen = dict.fromkeys(each.name for each in users if each.signature.mapped and each.name.full)
    if any(_unrelated(*pair) for pair in combinations(chosen, 2)):
        return True
    # Beside a name that fits the address, a second can be a pen name. Two that do not fit, or any three, are a team.
    fitting = any(hints_at(name, address.handle) for name in names)
    size = 3 if fitting or not all(name.spaced for name in names) else 2
    return any(all(_unrelated(*pair) for pair in combinations(team, 2)) for team in combinations(names, size))


def _is_one_persons_domain(address: Address, names: Sequence[Spelling]) -> bool:
    """Says whether it is like contact@ann.example, where Ann Lee has also been Ann Kim and Nancy Lee."""
    owners = [name for name in names if name.words[:1] == (address.domain.partition(".")[0],)]
    words = {word for name in owners for word in name.words}
    return len(owners) > 1 and all(words.intersection(name.words) for name in names)


def _unrelated(one: Spelling, other: Spelling) -> bool:
    return not (compatible(one, other) or resembles(one, other.joined) or resembles(other, one.joined))


def _is_guest(user: Sighting, users: list[Sighting], homes: list[Address]) -> bool:
    """Ben committing on Ann's computer: the address fits her name, and another fits his."""
    handle = user.address.handle
    return (
        user.name.spaced
        and not user.moved
        and not user.address.login
        and not resembles(user.name, handle)
        and any(resembles(user.name, home.handle) for home in homes[:_MOST_NAMES_ON_AN_ADDRESS])
        and any(
            host.name.spaced and resembles(host.name, handle) and _unrelated(host.name, user.name) for host in users
        )
    )


def github_ids(own: Sequence[Sighting]) -> Iterator[tuple[tuple[str, int], int]]:
    for each in own:
        if each.address.github_id is not None:
            yield (each.address.forge, each.address.github_id), each.position
        if each.signature.account and not each.moved:
            yield (each.signature.forge, each.signature.account[0]), each.position


def github_logins(own: Sequence[Sighting]) -> Iterator[tuple[tuple[str, str], int]]:
    for each in own:
        if each.address.login:
            yield (each.address.forge, each.address.login), each.position
        if each.signature.account and not each.moved:
            yield (each.signature.forge, each.signature.account[1].lower()), each.position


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


def common_names(sightings: Sequence[Sighting], census: Census) -> set[tuple[str, ...]]:
    """Names likely to have two bearers here: a very common family name, with a given name that many have."""
    names = {tuple(sorted(each.name.words)) for each in sightings if each.name.spaced}
    return {
        order
        for name in names
        if len(name) == 2 and not COMMON_FAMILY_NAMES.isdisjoint(name)
        if _COMMON_NAMES.issuperset(name) or all(map(census.is_common_word, name))
        for order in (name, name[::-1])
    }


def full_names(sightings: Sequence[Sighting], common: set[tuple[str, ...]]) -> Clues:
    contested = _contested(sightings, common)
    for each in sightings:
        if each.name.full:
            words = each.name.words
            if words not in contested:
                yield words if is_short(words) else tuple(sorted(words)), each.position
            elif organisation := organisation_of(each.address.key):
                yield (words, organisation), each.position


def _contested(sightings: Sequence[Sighting], common: set[tuple[str, ...]]) -> set[tuple[str, ...]]:
    """Common names seen with more than one person usually has: one employer and one private mailbox."""
    employers, mailboxes = defaultdict(set), defaultdict(set)
    for each in sightings:
        if each.name.words in common and not each.address.login:
            if organisation := organisation_of(each.address.key):
                employers[each.name.words].add(organisation)
            elif each.address.holder is not Holder.ANYONE:
                mailboxes[each.name.words].add(each.address.key)
    return {words for seen in (employers, mailboxes) for words, places in seen.items() if len(places) > 1}


def is_short(words: tuple[str, ...]) -> bool:
    return len(words) == 2 and len(words[0]) <= _SHORT_WORD and len(words[1]) <= _SHORT_WORD


def personal_domains(sightings: Sequence[Sighting], census: Census) -> Clues:
    """One name at a domain that nobody else uses, if it is named after them or its other mailboxes name nobody."""
    by_domain = defaultdict(list)
    for each in sightings:
        if each.name.joined and not each.address.login:
            by_domain[each.address.domain].append(each)
    for domain, users in by_domain.items():
        few = 1 < len(users) <= MOST_AT_A_PERSONAL_DOMAIN and not census.is_crowded(clue(Sort.DOMAIN, domain))
        if not (few and organisation_of(f"me@{domain}")):
            continue
        labels = domain.replace("-", "").split(".")[:-1]
        for name in dict.fromkeys(each.name.joined for each in users):
            own = [each for each in users if each.name.joined == name]
            mailboxes = {each.address.key for each in own}
            if all(each.address.key in mailboxes or name in (each.name.joined, *each.name.words) for each in users):
                named_after = any(label == name or (len(name) > _SHORT_WORD and name in label) for label in labels)
                if named_after or len({each.address.handle for each in own} - {""}) < 2:
                    yield from (((name, domain), each.position) for each in own)


def second_accounts(sightings: Sequence[Sighting], cosigned: Sequence[tuple[int, int]], census: Census) -> Clues:
    """A squash merge lists the author's other signatures as co-authors."""
    contacts = {each.position: each.signature.effective[0] for each in sightings}
    for pair in cosigned:
        if is_second_account(likeness_of(*contacts[pair[0]]), likeness_of(*contacts[pair[1]]), census):
            yield from ((pair, position) for position in pair)

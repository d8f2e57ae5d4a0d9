"""The evidence that signatures are one person's, from the surest to the least sure.

Each rule yields keys. `merging` joins the signatures that have the same key.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from profiles.people.addresses import Address, Holder, read_address
from profiles.people.census import MOST_AT_A_PERSONAL_DOMAIN, Census, ClueType, clue
from profiles.people.likeness import is_second_account, likeness_of
from profiles.people.organisations import organisation_of
from profiles.people.signature import Signature
from profiles.people.spellings import Spelling, compatible, hints_at, resembles, spellings
from profiles.people.words import COMMON_FAMILY_NAMES, COMMON_GIVEN_NAMES

# Names this short have many bearers, and "Li Yang" is not "Yang Li".
_SHORT_WORD = 4
_MOST_NAMES_ON_AN_ADDRESS = 12
_COMMON_NAMES = COMMON_FAMILY_NAMES | COMMON_GIVEN_NAMES

Keys = Iterator[tuple[Hashable, int]]
"""Pairs of a key and the position of a signature that has it."""


class Sighting(NamedTuple):
    """One parsed name and address of a signature, after the .mailmap has been applied."""

    position: int
    """The signature's index in the list that is being grouped."""
    signature: Signature
    name: Spelling
    address: Address
    moved: bool
    """Whether the .mailmap gave it another address."""


def sightings_of(signatures: Sequence[Signature]) -> list[Sighting]:
    """Returns a sighting for each spelling of each name and address that the signatures have."""
    sightings = []
    for position, signature in enumerate(signatures):
        for name, email in signature.effective:
            address = _address(name, email)
            moved = email.lower() != signature.email.lower()
            for spelling in spellings(name):
                sightings.append(Sighting(position, signature, spelling, address, moved))
    return sightings


def _address(name: str, email: str) -> Address:
    # Some people configure their address as their name.
    if "@" in name and " " not in name and "@" not in email:
        return read_address(name)
    return read_address(email)


def at_own_address(sightings: Sequence[Sighting]) -> list[Sighting]:
    """Returns the sightings whose address is their own: not a placeholder, not shared, and not somebody else's."""
    by_address = defaultdict(list)
    addresses_of_name = defaultdict(list)
    for each in sightings:
        if each.address.holder is not Holder.ANYONE:
            by_address[each.address.key].append(each)
            addresses_of_name[each.name.joined].append(each.address)
    own = []
    for users in by_address.values():
        if len(users) == 1:
            own += users
        elif not _is_shared(users):
            if users[0].address.holder is Holder.UNSURE:
                users = [each for each in users if each.name.joined]
            own += [each for each in users if not _is_guest(each, users, addresses_of_name[each.name.joined])]
    return own


def _is_shared(users: list[Sighting]) -> bool:
    """Says whether the one address that all these sightings have is used by several people."""
    if _have_two_accounts_on_one_forge(users):
        return True
    address = users[0].address
    if address.login:
        return False
    names = _distinct_names(each for each in users if each.name.spaced)
    if not names:
        names = _distinct_names(each for each in users if each.name.full)
    if len(names) > _MOST_NAMES_ON_AN_ADDRESS:
        return True

    if address.holder is Holder.UNSURE:
        if _is_one_persons_domain(address, names):
            return False
        if not names:
            return len({each.name.joined for each in users if each.name.joined}) > 1
        return not all(compatible(one, other) for one, other in combinations(names, 2))

    names_in_mailmap = _distinct_names(each for each in users if each.signature.mapped and each.name.full)
    if _has_unrelated(names_in_mailmap, 2):
        return True
    # Beside a name that fits the address, a second can be a pen name. Two that do not fit, or any three, are a team.
    one_fits = any(hints_at(name, address.handle) for name in names)
    if one_fits or not all(name.spaced for name in names):
        return _has_unrelated(names, 3)
    return _has_unrelated(names, 2)


def _have_two_accounts_on_one_forge(users: list[Sighting]) -> bool:
    accounts = set()
    for each in users:
        if each.signature.account and not each.moved:
            accounts.add((each.signature.forge, each.signature.account[0]))
    forges = {forge for forge, _ in accounts}
    return len(accounts) > len(forges)


def _distinct_names(sightings: Iterable[Sighting]) -> list[Spelling]:
    return list(dict.fromkeys(each.name for each in sightings))


def _has_unrelated(names: Sequence[Spelling], count: int) -> bool:
    """Says whether `count` of the names are all unrelated to one another."""
    for group in combinations(names, count):
        if all(_unrelated(one, other) for one, other in combinations(group, 2)):
            return True
    return False


def _is_one_persons_domain(address: Address, names: Sequence[Spelling]) -> bool:
    """Says whether it is like contact@ann.example, where Ann Lee has also been Ann Kim and Nancy Lee."""
    owners = [name for name in names if name.words[:1] == (address.domain.partition(".")[0],)]
    words = {word for name in owners for word in name.words}
    return len(owners) > 1 and all(words.intersection(name.words) for name in names)


def _unrelated(one: Spelling, other: Spelling) -> bool:
    return not (compatible(one, other) or resembles(one, other.joined) or resembles(other, one.joined))


def _is_guest(user: Sighting, users: list[Sighting], addresses_of_name: list[Address]) -> bool:
    """Says whether the user is like Ben committing on Ann's computer: the address fits her name, and another his."""
    handle = user.address.handle
    if not user.name.spaced or user.moved or user.address.login or resembles(user.name, handle):
        return False
    if not any(resembles(user.name, other.handle) for other in addresses_of_name[:_MOST_NAMES_ON_AN_ADDRESS]):
        return False
    return any(host.name.spaced and resembles(host.name, handle) and _unrelated(host.name, user.name) for host in users)


def github_ids(own: Sequence[Sighting]) -> Iterator[tuple[tuple[str, int], int]]:
    """Yields the forge and the id of each account, whether the address spells it out or the forge linked it."""
    for each in own:
        if each.address.github_id is not None:
            yield (each.address.forge, each.address.github_id), each.position
        if each.signature.account and not each.moved:
            yield (each.signature.forge, each.signature.account[0]), each.position


def github_logins(own: Sequence[Sighting]) -> Iterator[tuple[tuple[str, str], int]]:
    """Yields the forge and the login of each account, whether the address spells it out or the forge linked it."""
    for each in own:
        if each.address.login:
            yield (each.address.forge, each.address.login), each.position
        if each.signature.account and not each.moved:
            yield (each.signature.forge, each.signature.account[1].lower()), each.position


def related_addresses(own: Sequence[Sighting]) -> Keys:
    """Yields each address without its +tag, and also the address that the .mailmap replaced."""
    for each in own:
        addresses = [each.address]
        if each.moved:
            addresses.append(read_address(each.signature.email))
        for address in addresses:
            if address.holder is Holder.ONE and (address.handle or address.login):
                yield (address.local, address.domain), each.position


def names_with_handles(sightings: Sequence[Sighting]) -> Keys:
    """Yields each name with its local part. Together they join a name that is too weak or too common alone."""
    for each in sightings:
        name, handle = each.name, each.address.handle
        if name.joined and len(handle) > 3 and (name.full or handle not in (name.joined, *name.words)):
            yield (name.joined, handle), each.position


def common_names(sightings: Sequence[Sighting], census: Census) -> set[tuple[str, ...]]:
    """Returns the names that two people here may well both have, each in both orders of its words.

    Such a name is a very common family name with a given name that many people have.
    """
    common: set[tuple[str, ...]] = set()
    for words in {each.name.words for each in sightings if each.name.spaced}:
        if len(words) != 2 or COMMON_FAMILY_NAMES.isdisjoint(words):
            continue
        if _COMMON_NAMES.issuperset(words) or all(census.is_common_word(word) for word in words):
            common.add(words)
            common.add(words[::-1])
    return common


def full_names(sightings: Sequence[Sighting], common: set[tuple[str, ...]]) -> Keys:
    """Yields each full name. A name that several people seem to have counts only within one organisation."""
    contested = _contested(sightings, common)
    for each in sightings:
        if not each.name.full:
            continue
        words = each.name.words
        if words in contested:
            if organisation := organisation_of(each.address.key):
                yield (words, organisation), each.position
        elif is_short(words):
            yield words, each.position
        else:
            yield tuple(sorted(words)), each.position


def _contested(sightings: Sequence[Sighting], common: set[tuple[str, ...]]) -> set[tuple[str, ...]]:
    """Returns the common names that are seen with more than one employer, or more than one private mailbox."""
    employers = defaultdict(set)
    mailboxes = defaultdict(set)
    for each in sightings:
        if each.name.words in common and not each.address.login:
            if organisation := organisation_of(each.address.key):
                employers[each.name.words].add(organisation)
            elif each.address.holder is not Holder.ANYONE:
                mailboxes[each.name.words].add(each.address.key)
    return {words for words in common if len(employers[words]) > 1 or len(mailboxes[words]) > 1}


def is_short(words: tuple[str, ...]) -> bool:
    """Says whether the name is two short words, whose order then matters."""
    return len(words) == 2 and len(words[0]) <= _SHORT_WORD and len(words[1]) <= _SHORT_WORD


def personal_domains(sightings: Sequence[Sighting], census: Census) -> Keys:
    """Yields a name with a domain, where the domain seems to belong to the one person who has that name."""
    by_domain = defaultdict(list)
    for each in sightings:
        if each.name.joined and not each.address.login:
            by_domain[each.address.domain].append(each)
    for domain, users in by_domain.items():
        if not 1 < len(users) <= MOST_AT_A_PERSONAL_DOMAIN or census.is_crowded(clue(ClueType.DOMAIN, domain)):
            continue
        if not organisation_of(f"me@{domain}"):
            continue
        for name in dict.fromkeys(each.name.joined for each in users):
            own = [each for each in users if each.name.joined == name]
            if _is_their_domain(domain, name, own, users):
                for each in own:
                    yield (name, domain), each.position


def _is_their_domain(domain: str, name: str, own: Sequence[Sighting], users: Sequence[Sighting]) -> bool:
    """Says whether nobody else uses the domain, and either it is named after them or they have one handle there."""
    mailboxes = {each.address.key for each in own}
    for user in users:
        if user.address.key not in mailboxes and name not in (user.name.joined, *user.name.words):
            return False
    for label in domain.replace("-", "").split(".")[:-1]:
        if label == name or (len(name) > _SHORT_WORD and name in label):
            return True
    return len({each.address.handle for each in own if each.address.handle}) < 2


def second_accounts(sightings: Sequence[Sighting], cosigned: Sequence[tuple[int, int]], census: Census) -> Keys:
    """Yields a key for an author and a co-author who look like one person. `cosigned` holds their positions.

    A squash merge lists the author's other signatures as co-authors.
    """
    contacts = {each.position: each.signature.effective[0] for each in sightings}
    for author, coauthor in cosigned:
        if is_second_account(likeness_of(*contacts[author]), likeness_of(*contacts[coauthor]), census):
            yield (author, coauthor), author
            yield (author, coauthor), coauthor

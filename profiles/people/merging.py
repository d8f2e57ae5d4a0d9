"""Grouping signatures into people. Sure evidence goes first, so that it can veto weaker evidence."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, product

from profiles.people import evidence, handles
from profiles.people.addresses import Holder, read_address
from profiles.people.census import Census
from profiles.people.clues import census_of
from profiles.people.evidence import Sighting
from profiles.people.holders import holder_of
from profiles.people.likeness import is_misspelling
from profiles.people.machines import is_machine
from profiles.people.shared_names import names_in_one_repository
from profiles.people.signature import Signature
from profiles.people.spellings import Spelling, compatible

# Past this many candidates a name or handle is plainly a common one, and comparing every pair would be slow.
_MOST_NAMESAKES = 40


@dataclass(slots=True)
class _Person:
    """The signatures that have been joined so far, by their positions in the sorted list."""

    positions: list[int]
    machine: bool
    names: tuple[Spelling, ...] = ()
    """Their full names."""
    github_ids: frozenset[tuple[str, int]] = frozenset()
    """The forge and the id of each of their accounts."""
    kept_from: frozenset[int] = frozenset()
    """The positions of the signatures that a decision has split from them."""


_Guard = Callable[[_Person, _Person], bool]
"""A guard says whether two people who share a key may be joined."""


def cluster(
    signatures: Sequence[Signature],
    together: Sequence[tuple[int, int]] = (),
    apart: Sequence[tuple[int, int]] = (),
    cosigned: Sequence[tuple[int, int]] = (),
    census: Census | None = None,
) -> list[list[Signature]]:
    """Groups the signatures into people, and returns the signatures of each.

    All pairs are of signature ids. `together` and `apart` come from decisions, and outrank all evidence. `cosigned`
    holds the author and a co-author of some commit. Without a `census`, the signatures are taken to be all that there
    are.
    """
    census = census or census_of(signatures)
    # Where evidence conflicts, the first comer wins. Sorting by content makes that the same one every time.
    ordered = sorted(signatures, key=lambda each: (each.email, each.name, each.mapped, each.account or (0, "")))
    sightings = [each for each in evidence.sightings_of(ordered) if not each.signature.stands_in]
    people = _Grouping(ordered, sightings)
    people.decide(together, apart)
    own = evidence.at_own_address(sightings)
    for github_id, position in evidence.github_ids(own):
        people.person_at[position].github_ids |= {github_id}

    people.join(_names_at_addresses(sightings))
    people.join((each.address.key, each.position) for each in own)
    people.join(evidence.github_ids(own))
    people.join(evidence.github_logins(own), _same_account)
    people.join(evidence.related_addresses(own), _same_account_and_name)
    people.join(evidence.names_with_handles(sightings), _same_account_and_initials)
    common = evidence.common_names(sightings, census)
    people.join(evidence.full_names(sightings, common), _same_account_and_initials)
    people.join(evidence.personal_domains(sightings, census), _same_account_and_name)
    people.join(handles.chosen_handles(sightings, common, census), _same_account_and_name)
    people.join(handles.completed_names(sightings), _same_account_and_name)
    people.join(handles.abbreviations(sightings), _same_account_and_name)
    people.join(names_in_one_repository(sightings, census), _same_account_and_spelling)
    people.join(evidence.second_accounts(sightings, sorted(people.positions_of(cosigned)), census), _same_name)
    people.join(_stand_ins_with_holders(ordered, people))

    groups = []
    for person in _distinct(people.person_at):
        groups.append([ordered[position] for position in sorted(person.positions)])
    return groups


def _stand_ins_with_holders(signatures: Sequence[Signature], people: "_Grouping") -> list[tuple[str, int]]:
    """Returns keys that join each stand-in to whoever has turned out to commit under exactly its address."""
    keys = []
    for position, signature in enumerate(signatures):
        if signature.stands_in and read_address(signature.email).holder is not Holder.ANYONE:
            keys.append((signature.email.lower(), position))
    if not keys:
        return []

    users: dict[str, list[_Person]] = {address: [] for address, _ in keys}
    for position, signature in enumerate(signatures):
        if not signature.stands_in:
            for address in signature.addresses & users.keys():
                users[address].append(people.person_at[position])

    for address, its_users in users.items():
        by_first_position = {}
        for person in its_users:
            own = [signatures[position] for position in person.positions]
            by_first_position[min(person.positions)] = [each for each in own if not each.stands_in]
        holder = holder_of(address, by_first_position)
        if holder is not None:
            keys.append((address, holder))
    return keys


def _names_at_addresses(sightings: Sequence[Sighting]) -> evidence.Keys:
    """Yields each name with its address. One name at one address is one person, even at a placeholder."""
    for each in sightings:
        if each.name.joined or each.signature.mapped:
            yield (each.name.joined, each.address.key), each.position


def _same_account(one: _Person, other: _Person) -> bool:
    """Refuses people with different accounts on one forge. An account on each of two forges says nothing."""
    if one.github_ids & other.github_ids:
        return True
    our_forges = {forge for forge, _ in one.github_ids}
    their_forges = {forge for forge, _ in other.github_ids}
    return our_forges.isdisjoint(their_forges)


def _same_account_and_initials(one: _Person, other: _Person) -> bool:
    """Refuses people with different accounts or different middle initials."""
    ours = {name.initials[0] for name in one.names if name.initials}
    theirs = {name.initials[0] for name in other.names if name.initials}
    if ours and theirs and ours.isdisjoint(theirs):
        return False
    return _same_account(one, other)


def _same_account_and_name(one: _Person, other: _Person) -> bool:
    """Refuses people with different accounts, middle initials or full names."""
    return _same_account_and_initials(one, other) and _agree(one.names, other.names)


def _same_account_and_spelling(one: _Person, other: _Person) -> bool:
    """Refuses the same as `_same_account_and_name`, but allows full names that differ by a typo."""
    misspelt = any(is_misspelling(ours, theirs) for ours in one.names for theirs in other.names)
    return _same_account_and_initials(one, other) and (misspelt or _agree(one.names, other.names))


def _same_name(one: _Person, other: _Person) -> bool:
    """Refuses people with different full names. Names that may only be handles, such as "ann-corp", do not count."""
    ours = [name for name in one.names if name.spaced]
    theirs = [name for name in other.names if name.spaced]
    return _agree(ours, theirs)


def _agree(ours: Sequence[Spelling], theirs: Sequence[Spelling]) -> bool:
    """Says whether one side has no name, or a name of each side could be the same."""
    if not ours or not theirs:
        return True
    return any(compatible(one, other) for one, other in product(ours, theirs))


def _all_pass(guard: _Guard, people: Sequence[_Person]) -> bool:
    if len(people) > _MOST_NAMESAKES:
        return False
    return all(guard(one, other) for one, other in combinations(people, 2))


def _distinct(people: Iterable[_Person]) -> list[_Person]:
    return list({id(person): person for person in people}.values())


class _Grouping:
    """The people found so far. Each signature starts as a person of its own."""

    def __init__(self, signatures: Sequence[Signature], sightings: Sequence[Sighting]) -> None:
        self.person_at = [_Person([position], is_machine((each,))) for position, each in enumerate(signatures)]
        self._positions = {each.id: position for position, each in enumerate(signatures)}
        # "night-owl" is no full name where it is somebody's login.
        logins = {each.address.handle for each in sightings if each.address.login}
        for each in sightings:
            if each.name.spaced or (each.name.full and each.name.joined not in logins):
                self.person_at[each.position].names += (each.name,)

    def decide(self, together: Sequence[tuple[int, int]], apart: Sequence[tuple[int, int]]) -> None:
        """Applies the merges and splits that people decided on."""
        for one, other in self.positions_of(apart):
            self.person_at[one].kept_from |= {other}
            self.person_at[other].kept_from |= {one}
        for one, other in self.positions_of(together):
            self._unite(self.person_at[one], self.person_at[other])

    def join(self, keys: Iterable[tuple[Hashable, int]], guard: _Guard | None = None) -> None:
        """Unites those who share a key. If any two of them fail the guard, the key is ambiguous and unites nobody."""
        first_position: dict[Hashable, int] = {}
        other_positions = defaultdict(list)
        for key, position in keys:
            first = first_position.setdefault(key, position)
            if self.person_at[first] is not self.person_at[position]:
                other_positions[key].append(position)
        for key, positions in other_positions.items():
            sharers = _distinct(self.person_at[position] for position in (first_position[key], *positions))
            # No evidence joins a human to a machine.
            humans = [person for person in sharers if not person.machine]
            machines = [person for person in sharers if person.machine]
            for group in (humans, machines):
                if guard is None or _all_pass(guard, group):
                    self._unite_all(group)

    def _unite_all(self, people: list[_Person]) -> None:
        """Unites each person with the first of the others from whom no decision has split them."""
        united: list[_Person] = []
        for person in people:
            for index, other in enumerate(united):
                if all(self.person_at[position] is not other for position in person.kept_from):
                    united[index] = self._unite(other, person)
                    break
            else:
                united.append(person)

    def _unite(self, one: _Person, other: _Person) -> _Person:
        """Moves the smaller of two people into the larger, and returns that one."""
        if one is other:
            return one
        if len(one.positions) < len(other.positions):
            one, other = other, one
        for position in other.positions:
            self.person_at[position] = one
        one.positions += other.positions
        one.machine &= other.machine
        one.names += tuple(name for name in other.names if name not in one.names)
        one.github_ids |= other.github_ids
        one.kept_from |= other.kept_from
        return one

    def positions_of(self, pairs: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
        """Turns pairs of ids into pairs of positions.

        A pair with an unknown id is left out. A decision can outlive its signatures, as when a repository is removed.
        """
        positions = self._positions
        return [(positions[one], positions[other]) for one, other in pairs if one in positions and other in positions]

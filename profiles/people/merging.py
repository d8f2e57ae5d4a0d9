"""Group signatures into people. Sure evidence goes first, so that it can veto the weaker kinds."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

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
    positions: list[int]
    machine: bool
    names: tuple[Spelling, ...] = ()
    """Full names only."""
    github_ids: frozenset[tuple[str, int]] = frozenset()
    """Each with its forge."""
    kept_from: frozenset[int] = frozenset()


_Guard = Callable[[_Person, _Person], bool]


def cluster(
    signatures: Sequence[Signature],
    together: Sequence[tuple[int, int]] = (),
    apart: Sequence[tuple[int, int]] = (),
    cosigned: Sequence[tuple[int, int]] = (),
    census: Census | None = None,
) -> list[list[Signature]]:
    """All pairs are of signature ids. `together` and `apart` are decisions, and outrank all evidence.

    `cosigned` holds the author and a co-author of some commit. Without a `census`, these are all the signatures.
    """
    census = census or census_of(signatures)
    # Where evidence conflicts, the first comer wins. Sorting by content makes that the same one every time.
    ordered = sorted(signatures, key=lambda each: (each.email, each.name, each.mapped, each.account or (0, "")))
    sightings = [each for each in evidence.sightings_of(ordered) if not each.signature.stands_in]
    people = _People(ordered, sightings)
    people.decide(together, apart)
    own = evidence.at_own_address(sightings)
    for github_id, position in evidence.github_ids(own):
        people.at[position].github_ids |= {github_id}

    people.join(((each.name.joined, each.address.key), each.position) for each in sightings if _is_telling(each))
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
    people.join(_holders(ordered, people))
    return [[ordered[position] for position in sorted(person.positions)] for person in _distinct(people.at)]


def _holders(signatures: Sequence[Signature], people: "_People") -> list[tuple[str, int]]:
    """Each stand-in, and whoever has turned out to commit under exactly its address."""
    stand_ins = ((each.email.lower(), position) for position, each in enumerate(signatures) if each.stands_in)
    waiting = [(email, position) for email, position in stand_ins if read_address(email).holder is not Holder.ANYONE]
    users: dict[str, list[_Person]] = {address: [] for address, _ in waiting}
    for position, each in enumerate(signatures if waiting else ()):
        for address in () if each.stands_in else each.addresses & users.keys():
            users[address].append(people.at[position])
    for address, using in users.items():
        own = {min(p.positions): [signatures[at] for at in p.positions if not signatures[at].stands_in] for p in using}
        if (holder := holder_of(address, own)) is not None:
            waiting.append((address, holder))
    return waiting


def _is_telling(sighting: Sighting) -> bool:
    """One name at one address is one person, even at a placeholder, provided there is a name."""
    return bool(sighting.name.joined or sighting.signature.mapped)


def _same_account(one: _Person, other: _Person) -> bool:
    """Two accounts on one forge are two people. An account on each of two forges says nothing."""
    ours, theirs = ({forge for forge, _ in person.github_ids} for person in (one, other))
    return ours.isdisjoint(theirs) or not one.github_ids.isdisjoint(other.github_ids)


def _same_account_and_initials(one: _Person, other: _Person) -> bool:
    ours, theirs = ({name.initials[0] for name in person.names if name.initials} for person in (one, other))
    return _same_account(one, other) and not (ours and theirs and ours.isdisjoint(theirs))


def _same_account_and_name(one: _Person, other: _Person) -> bool:
    return _same_account_and_initials(one, other) and _agree(one.names, other.names)


def _same_account_and_spelling(one: _Person, other: _Person) -> bool:
    """Allows full names that differ by a slip."""
    misspelt = any(is_misspelling(ours, theirs) for ours in one.names for theirs in other.names)
    return _same_account_and_initials(one, other) and (misspelt or _agree(one.names, other.names))


def _same_name(one: _Person, other: _Person) -> bool:
    """Leaves out names that may only be handles, such as "ann-corp"."""
    return _agree(*([name for name in person.names if name.spaced] for person in (one, other)))


def _agree(ours: Sequence[Spelling], theirs: Sequence[Spelling]) -> bool:
    return not ours or not theirs or any(compatible(a, b) for a in ours for b in theirs)


def _distinct(people: Iterable[_Person]) -> list[_Person]:
    return list({id(person): person for person in people}.values())


class _People:
    def __init__(self, signatures: Sequence[Signature], sightings: Sequence[Sighting]) -> None:
        self.at = [_Person([position], is_machine((each,))) for position, each in enumerate(signatures)]
        self._positions = {each.id: position for position, each in enumerate(signatures)}
        # "night-owl" is no full name where it is somebody's login.
        logins = {each.address.handle for each in sightings if each.address.login}
        for each in sightings:
            if each.name.spaced or (each.name.full and each.name.joined not in logins):
                self.at[each.position].names += (each.name,)

    def decide(self, together: Sequence[tuple[int, int]], apart: Sequence[tuple[int, int]]) -> None:
        for one, other in self.positions_of(apart):
            self.at[one].kept_from |= {other}
            self.at[other].kept_from |= {one}
        for one, other in self.positions_of(together):
            self._unite(self.at[one], self.at[other])

    def join(self, clues: Iterable[tuple[Hashable, int]], guard: _Guard | None = None) -> None:
        """Unite those who share a key. If any two of them fail the guard, the key is ambiguous and unites nobody."""
        first: dict[Hashable, int] = {}
        sharers = defaultdict(list)
        for key, position in clues:
            if (earlier := first.setdefault(key, position)) != position and self.at[earlier] is not self.at[position]:
                sharers[key].append(position)
        for key, positions in sharers.items():
            candidates = _distinct(self.at[position] for position in (first[key], *positions))
            for machine in (False, True):
                alike = [person for person in candidates if person.machine is machine]
                if guard is None or (
                    len(alike) <= _MOST_NAMESAKES and all(guard(*two) for two in combinations(alike, 2))
                ):
                    self._unite_all(alike)

    def _unite_all(self, people: list[_Person]) -> None:
        united: list[_Person] = []
        for person in people:
            for n, other in enumerate(united):
                if all(self.at[position] is not other for position in person.kept_from):
                    united[n] = self._unite(other, person)
                    break
            else:
                united.append(person)

    def _unite(self, one: _Person, other: _Person) -> _Person:
        if one is other:
            return one
        if len(one.positions) < len(other.positions):
            one, other = other, one
        for position in other.positions:
            self.at[position] = one
        one.positions += other.positions
        one.machine &= other.machine
        one.names += tuple(name for name in other.names if name not in one.names)
        one.github_ids |= other.github_ids
        one.kept_from |= other.kept_from
        return one

    def positions_of(self, pairs: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
        """A decision can outlive its signatures, as when a repository is removed."""
        at = self._positions
        return [(at[one], at[other]) for one, other in pairs if one in at and other in at]

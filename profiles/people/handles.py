"""The weakest evidence: handles that signatures share, and handles that are made from a name."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from string import digits

from profiles.people.census import Census
from profiles.people.evidence import Keys, Sighting, github_logins, is_short
from profiles.people.spellings import Spelling, is_coined, is_distinctive
from profiles.people.words import COMMON_FAMILY_NAMES

_SHORTEST_LOGIN = 5
_SHORTEST_FAMILY_NAME = 4


def chosen_handles(sightings: Sequence[Sighting], common: set[tuple[str, ...]], census: Census) -> Keys:
    """Yields the logins, local parts, one-word names and run-together full names that are unusual enough."""
    rules = _HandleRules(sightings, common, census)
    for each in sightings:
        for handle in rules.handles_of(each):
            yield handle, each.position


class _HandleRules:
    """Judges which handles are unusual, given the names and logins of all who are being grouped."""

    def __init__(self, sightings: Sequence[Sighting], common: set[tuple[str, ...]], census: Census) -> None:
        self._census = census
        self._common_names = {"".join(words) for words in common}
        names = [each.name for each in sightings if each.name.spaced]
        self._full_names = {name.joined for name in names}
        # Employers number their namesakes, so "zhangwei12" is no sign of a particular Zhang Wei.
        self._rare_names = {name.joined for name in names if COMMON_FAMILY_NAMES.isdisjoint(name.words)}
        self._logins = {login_of(each) for each in sightings} - _logins_on_several_forges(sightings)

    def handles_of(self, sighting: Sighting) -> Iterator[str]:
        name = sighting.name
        # Only one person on a forge has a login, so a name that is a login need not be as unusual as other handles.
        if self._is_a_login(name) and not self._is_ordinary(name.joined):
            yield name.joined
        if not name.full and is_coined(name.joined):
            yield name.joined
        for handle in self._candidates(sighting):
            if not handle:
                continue
            is_own_login = handle in self._logins and handle == login_of(sighting)
            if (is_own_login or is_distinctive(handle)) and not self._is_ordinary(handle):
                yield handle

    def _candidates(self, sighting: Sighting) -> Iterator[str]:
        name = sighting.name
        yield sighting.address.handle
        yield login_of(sighting)
        if name.full:
            yield from _run_together(name)
        else:
            looks_like_given_name = sighting.signature.name.istitle() and name.joined.isalpha()
            if not self._is_a_login(name) and (name.joined in self._full_names or not looks_like_given_name):
                yield name.joined
            unnumbered = name.joined.rstrip(digits)
            if unnumbered in self._rare_names:
                yield unnumbered
        # A number after a rare name, or after a long login, leaves it that person's.
        stem = sighting.address.handle.rstrip(digits)
        is_login = stem in self._logins and stem not in self._full_names
        if (stem in self._rare_names or is_login) and is_distinctive(stem):
            yield stem

    def _is_a_login(self, name: Spelling) -> bool:
        """Says whether the name is somebody's login, and long enough to go by. Letters alone must be one longer."""
        if name.full or name.joined not in self._logins:
            return False
        shortest = _SHORTEST_LOGIN + 1 if name.joined.isalpha() else _SHORTEST_LOGIN
        return len(name.joined) >= shortest

    def _is_ordinary(self, handle: str) -> bool:
        # A company laptop can come with the company's name as the user's.
        return handle in self._common_names or self._census.is_name_word(handle) or self._census.is_label(handle)


def _logins_on_several_forges(sightings: Sequence[Sighting]) -> set[str]:
    """Returns the logins that are taken on more than one forge. They are no surer than any other handle."""
    accounts = {(forge, login.replace("-", "")) for (forge, login), _ in github_logins(sightings)}
    forges_by_login = Counter(login for _, login in accounts)
    return {login for login, forges in forges_by_login.items() if forges > 1}


def completed_names(sightings: Sequence[Sighting]) -> Keys:
    """Joins a full name to half of it, where the other half is in the address: "Ann <aexample7@>" is Ann Example."""
    halves = defaultdict(list)
    for each in sightings:
        if len(each.name.words) == 1 and each.address.handle:
            halves[each.name.joined, each.address.handle.rstrip(digits)].append(each.position)
    for each in sightings:
        if not is_rare(each.name):
            continue
        for key in halves_of(each.name):
            if key in halves:
                for position in (each.position, *halves[key]):
                    yield key, position


def halves_of(name: Spelling) -> list[tuple[str, str]]:
    """Returns each pair of a one-word name and a handle that together spell the full name."""
    given = name.words[0]
    family = name.words[-1]
    return [(given, given[0] + family), (given, given + family), (family, given + family)]


def abbreviations(sightings: Sequence[Sighting]) -> Keys:
    """Joins the uses of a name such as "aexample", if Ann Example has the address of one of them."""
    abbreviated_at = set()
    for each in sightings:
        if is_rare(each.name):
            abbreviation = each.name.words[0][0] + each.name.words[-1]
            abbreviated_at.add((abbreviation, each.address.key))
    known = {each.name.joined for each in sightings if (each.name.joined, each.address.key) in abbreviated_at}
    for each in sightings:
        if each.name.joined in known:
            yield each.name.joined, each.position


def is_rare(name: Spelling) -> bool:
    """Says whether it is a full name whose family name is neither short nor common."""
    return name.spaced and len(name.words[-1]) >= _SHORTEST_FAMILY_NAME and COMMON_FAMILY_NAMES.isdisjoint(name.words)


def login_of(sighting: Sighting) -> str:
    """Returns the forge login in lower case and without hyphens, or an empty string if there is none."""
    login = sighting.address.login or ""
    if sighting.signature.account:
        login = sighting.signature.account[1].lower()
    return login.replace("-", "")


def _run_together(name: Spelling) -> Iterator[str]:
    """Yields the name without spaces: as it is, without its initials, and with the family name first."""
    yield name.joined
    if name.initials:
        yield "".join(name.words)
    if not is_short(name.words):
        yield name.words[-1] + "".join(name.words[:-1])

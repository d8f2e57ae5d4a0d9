"""The weakest evidence: handles that signatures share, and handles that are made from a name."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from string import digits

from profiles.people.census import Census
from profiles.people.evidence import Clues, Sighting, github_logins, is_short
from profiles.people.spellings import Spelling, is_coined, is_distinctive
from profiles.people.words import COMMON_FAMILY_NAMES

_SHORTEST_LOGIN = 5
_SHORTEST_FAMILY_NAME = 4


def chosen_handles(sightings: Sequence[Sighting], common: set[tuple[str, ...]], census: Census) -> Clues:
    """Logins, local parts, one-word names and run-together full names, where they are unusual enough."""
    named = [each.name for each in sightings if each.name.full]
    common_joined = {"".join(words) for words in common}

    def is_ordinary(handle: str) -> bool:
        # A company laptop can come with the company's name as the user's.
        return handle in common_joined or census.is_name_word(handle) or census.is_label(handle)

    run_together = {name.joined for name in named if name.spaced}
    # Employers number their namesakes, so "zhangwei12" is no sign of a particular Zhang Wei.
    rare = {name.joined for name in named if name.spaced and COMMON_FAMILY_NAMES.isdisjoint(name.words)}
    # A login that is taken on two forges is no surer than any other handle.
    taken = {(forge, login.replace("-", "")) for (forge, login), _ in github_logins(sightings)}
    contested = {login for login, forges in Counter(login for _, login in taken).items() if forges > 1}
    logins = {login_of(each) for each in sightings} - contested
    for each in sightings:
        name = each.name
        found = [each.address.handle, login_of(each)]
        if name.full:
            found += _run_together(name)
        elif name.joined in logins and len(name.joined) >= _SHORTEST_LOGIN + name.joined.isalpha():
            # Only one person on GitHub has this login, so it need not be as unusual as other handles.
            if not is_ordinary(name.joined):
                yield name.joined, each.position
        elif name.joined in run_together or not (each.signature.name.istitle() and name.joined.isalpha()):
            found.append(name.joined)
        if not name.full and is_coined(name.joined):
            yield name.joined, each.position
        if not name.full and (unnumbered := name.joined.rstrip(digits)) in rare:
            found.append(unnumbered)
        # A number after a rare name, or after a long login, leaves it that person's.
        if (stem := each.address.handle.rstrip(digits)) in rare or (stem in logins and stem not in run_together):
            found.append(stem if is_distinctive(stem) else "")
        for handle in found:
            if (
                handle
                and (is_distinctive(handle) or (handle in logins and handle == login_of(each)))
                and not is_ordinary(handle)
            ):
                yield handle, each.position


def completed_names(sightings: Sequence[Sighting]) -> Clues:
    """Half a name, with the other half in the address: "Ann <aexample7@>" is Ann Example."""
    halves = defaultdict(list)
    for each in sightings:
        if len(each.name.words) == 1 and each.address.handle:
            halves[each.name.joined, each.address.handle.rstrip(digits)].append(each.position)
    for each in sightings:
        if is_rare(each.name):
            given, family = each.name.words[0], each.name.words[-1]
            for key in ((given, given[0] + family), (given, given + family), (family, given + family)):
                if key in halves:
                    yield from ((key, position) for position in (each.position, *halves[key]))


def abbreviations(sightings: Sequence[Sighting]) -> Clues:
    """One word, used twice as a name, that is short for a full name at one of the two addresses: "aexample"."""
    short_for = {
        (each.name.words[0][0] + each.name.words[-1], each.address.key) for each in sightings if is_rare(each.name)
    }
    known = {each.name.joined for each in sightings if (each.name.joined, each.address.key) in short_for}
    yield from ((each.name.joined, each.position) for each in sightings if each.name.joined in known)


def is_rare(name: Spelling) -> bool:
    return name.spaced and len(name.words[-1]) >= _SHORTEST_FAMILY_NAME and COMMON_FAMILY_NAMES.isdisjoint(name.words)


def login_of(sighting: Sighting) -> str:
    account = sighting.signature.account
    login = (account[1].lower() if account else sighting.address.login) or ""
    return login.replace("-", "")


def _run_together(name: Spelling) -> list[str]:
    forms = [name.joined, "".join(name.words)] if name.initials else [name.joined]
    return forms if is_short(name.words) else [*forms, name.words[-1] + "".join(name.words[:-1])]

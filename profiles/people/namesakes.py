"""Telling apart different people who are shown under one name."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from profiles.people.organisations import organisation_of
from profiles.people.signature import Signature


def told_apart(
    name: str, namesakes: Mapping[int, Sequence[Signature]], may_show: Callable[[str], bool]
) -> dict[int, str]:
    """Returns a name for each person: with their login, or else their organisation, or else a number."""
    suffixes = {person: _suffix(signatures, may_show) for person, signatures in namesakes.items()}
    uses = Counter(suffixes.values())
    names = {}
    for number, person in enumerate(sorted(suffixes), start=1):
        suffix = suffixes[person]
        if uses[suffix] > 1:
            suffix = f"no. {number}"
        names[person] = f"{name} {suffix}".rstrip()
    return names


def _suffix(signatures: Sequence[Signature], may_show: Callable[[str], bool]) -> str:
    """Returns the person's latest login, or else their latest organisation, or else nothing."""
    latest_first = sorted(signatures, key=lambda each: (-each.last_at, each.id))
    for signature in latest_first:
        if signature.login and may_show(signature.login):
            return f"@{signature.login}"
    for signature in latest_first:
        organisation = organisation_of(signature.email)
        if organisation and may_show(organisation):
            return f"of {organisation}"
    return ""

"""Telling apart different people who are shown under one name."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from profiles.people.addresses import read_address
from profiles.people.organisations import organisation_of
from profiles.people.signature import Signature


def told_apart(
    name: str, namesakes: Mapping[int, Sequence[Signature]], may_show: Callable[[str], bool]
) -> dict[int, str]:
    """Returns a name for each person: with their login, or else their organisation, or else a number."""
    marks = {}
    for person, signatures in namesakes.items():
        latest_first = sorted(signatures, key=lambda each: (-each.last_at, each.id))
        logins = [f"@{login}" for each in latest_first if (login := _login(each)) and may_show(login)]
        places = [f"of {place}" for each in latest_first if (place := organisation_of(each.email)) and may_show(place)]
        marks[person] = next(iter(logins + places), "")
    bearers = Counter(marks.values())
    names = {}
    for number, person in enumerate(sorted(marks), start=1):
        mark = marks[person] if bearers[marks[person]] == 1 else f"no. {number}"
        names[person] = f"{name} {mark}".rstrip()
    return names


def _login(signature: Signature) -> str | None:
    return signature.account[1] if signature.account else read_address(signature.email).login

"""Whose an address is, where git has seen it under more than one person, or only under a borrower."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from profiles.people.addresses import Address, read_address
from profiles.people.signature import Signature
from profiles.people.spellings import Spelling, hints_at, resembles, spell

Key = TypeVar("Key")
_CLEAR_MAJORITY = 0.75
_STRAY_COMMITS = 2


def holder_of(email: str, users: Mapping[Key, Sequence[Signature]]) -> Key | None:
    """Of the people who use the address, each with all their signatures. None where git does not say."""
    here = {key: [each for each in own if email in each.addresses] for key, own in users.items()}
    if spoken_for := [key for key in users if any(each.stands_in for each in here[key])]:
        return spoken_for[0]
    address = read_address(email)
    commits = {key: sum(each.commits for each in own) for key, own in here.items()}
    fitting = {key for key in users if any(_fits(name, address) for name in _names(here[key]))}
    candidates = [key for key in users if key in fitting or not _is_borrower(users[key], address, commits[key])]
    signs: Sequence[Callable[[Key], bool]] = (
        lambda key: True,
        lambda key: key in fitting and any(resembles(name, address.handle) for name in _names(here[key])),
        fitting.__contains__,
        lambda key: commits[key] >= _CLEAR_MAJORITY * sum(commits.values()),
        lambda key: 2 * commits[key] > sum(each.commits for each in users[key]),
    )
    return next((found[0] for sign in signs if len(found := list(filter(sign, candidates))) == 1), None)


def _names(signatures: Sequence[Signature]) -> list[Spelling]:
    return [spell(name) for each in signatures for name, _ in each.effective]


def _fits(name: Spelling, address: Address) -> bool:
    return hints_at(name, address.handle) or address.handle.startswith("".join(word[0] for word in name.words) or "@")


def _is_borrower(signatures: Sequence[Signature], borrowed: Address, commits: int) -> bool:
    """For somebody whose name does not fit the address. Where a `.mailmap` has it, the team has said it is theirs."""
    if any(each.mapped and borrowed.key in {read_address(a).key for a in each.addresses} for each in signatures):
        return False
    # A stray commit or two, at an address that could be somebody else's name.
    stray = commits <= _STRAY_COMMITS and sum(each.commits for each in signatures) > 2 * commits
    if stray and borrowed.handle.isalpha() and any(name.spaced for name in _names(signatures)):
        return True
    # An employer gives each person one mailbox.
    return any(
        (other := read_address(each.email)).domain == borrowed.domain
        and other.local != borrowed.local
        and each.commits >= commits
        and resembles(spell(each.name), other.handle)
        for each in signatures
    )

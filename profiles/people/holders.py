"""Deciding whose an address is, when git has seen it under several people or only under somebody who borrowed it."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from profiles.people.addresses import Address, read_address
from profiles.people.signature import Signature
from profiles.people.spellings import Spelling, hints_at, resembles, spell

Key = TypeVar("Key")
_CLEAR_MAJORITY = 0.75
_STRAY_COMMITS = 2


def holder_of(email: str, users: Mapping[Key, Sequence[Signature]]) -> Key | None:
    """Returns which of the people who use an address it belongs to, or None if git does not say.

    `users` has all the signatures of each of them, at this address and at any other.
    """
    at_address: dict[Key, list[Signature]] = {}
    for user, signatures in users.items():
        at_address[user] = [each for each in signatures if email in each.addresses]
        if any(each.stands_in for each in at_address[user]):
            return user  # A decision has given them the address.

    address = read_address(email)
    commits = {user: _commits(at_address[user]) for user in users}
    names = {user: _names(at_address[user]) for user in users}
    fitting = [user for user in users if any(_fits(name, address) for name in names[user])]
    candidates = [user for user in users if user in fitting or not _is_borrower(users[user], address, commits[user])]
    named_in_address = [user for user in fitting if any(resembles(name, address.handle) for name in names[user])]
    all_commits = sum(commits.values())
    with_most_commits = [user for user in candidates if commits[user] >= _CLEAR_MAJORITY * all_commits]
    mostly_using_it = [user for user in candidates if 2 * commits[user] > _commits(users[user])]

    # The first sign that points to exactly one person decides.
    for found in (candidates, named_in_address, fitting, with_most_commits, mostly_using_it):
        if len(found) == 1:
            return found[0]
    return None


def _commits(signatures: Sequence[Signature]) -> int:
    return sum(each.commits for each in signatures)


def _names(signatures: Sequence[Signature]) -> list[Spelling]:
    return [spell(name) for each in signatures for name, _ in each.effective]


def _fits(name: Spelling, address: Address) -> bool:
    """Says whether the address has the start of a word of the name, or begins with its initials."""
    initials = "".join(word[0] for word in name.words)
    if initials and address.handle.startswith(initials):
        return True
    return hints_at(name, address.handle)


def _is_borrower(signatures: Sequence[Signature], borrowed: Address, commits: int) -> bool:
    """Says whether somebody whose name does not fit an address only borrowed it, for that many commits."""
    # If a .mailmap has the address, the team has said that it is theirs.
    for signature in signatures:
        if signature.mapped and any(read_address(email).key == borrowed.key for email in signature.addresses):
            return False
    # They made a stray commit or two, at an address that could be somebody else's name.
    stray = commits <= _STRAY_COMMITS and _commits(signatures) > 2 * commits
    if stray and borrowed.handle.isalpha() and any(name.spaced for name in _names(signatures)):
        return True
    # An employer gives each person one mailbox, and they have another at the same domain.
    for signature in signatures:
        other = read_address(signature.email)
        is_other_mailbox = other.domain == borrowed.domain and other.local != borrowed.local
        if is_other_mailbox and signature.commits >= commits and resembles(spell(signature.name), other.handle):
            return True
    return False

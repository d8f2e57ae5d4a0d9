"""Which commits a member's opt-out covers, and which others are likely to be theirs."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import product

from profiles.people.decisions import Action
from profiles.people.signature import Contact, Signature
from profiles.people.suggestions import suggest
from storage.db.session import Session
from storage.people.decisions import read_decisions
from storage.people.doubts import doubts_about
from storage.people.holders import person_at
from storage.people.identities import read_signatures
from storage.people.people import read_people
from storage.reports.members import accounts_of

_THE_MEMBER = 0
"""This stands for the member among people's ids. No person has it, and it sorts first in every pair."""


@dataclass(frozen=True, slots=True)
class Lookalike:
    """Somebody who may be the member under another address."""

    person: int
    commits: int
    wanted: str
    """The address, or else the name, that a claim to their commits should give."""


def own_commits(session: Session, person: int | None, repos: Collection[int]) -> dict[str, int]:
    """Returns how many commits the person has in those repositories under each address, the most used first."""
    counts: dict[str, int] = {}
    own = read_signatures(session, [person], repos).get(person, []) if person else []
    for signature in sorted(own, key=lambda each: (-each.commits, each.email)):
        if signature.commits:
            address = signature.email.lower() or signature.name
            counts[address] = counts.get(address, 0) + signature.commits
    return counts


def lookalikes_of(
    session: Session, person: int | None, slack_contacts: Sequence[Contact], repos: Collection[int]
) -> list[Lookalike]:
    """Finds the named contributors to those repositories who resemble the member, in git or in Slack.

    Other members are left out, and so are those whom an admin has split from this one.
    """
    people = read_people(session)
    signatures = read_signatures(session, None, repos)
    own = signatures.get(person, []) if person else []
    compared: dict[int, Sequence[Signature]] = {}
    for key, each in people.items():
        theirs = [signature for signature in signatures.get(key, ()) if signature.commits]
        if each.renamed:  # A match on a name that was put aside would tell that it was theirs.
            theirs = [replace(signature, name=each.name, mapped=()) for signature in theirs]
        if each.listed and theirs and key != person:
            compared[key] = theirs
    in_slack = [Signature(_THE_MEMBER, name, email, commits=1, last_at=0) for name, email in slack_contacts]
    suggestions = suggest(compared | {_THE_MEMBER: [*own, *in_slack]})
    resembling = [each.second for each in suggestions if each.first == _THE_MEMBER]
    if person:
        for pair in doubts_about(session, [person]):
            resembling.extend(pair)
    likely = [key for key in dict.fromkeys(resembling) if key in compared]
    other_members = {key for key, _ in accounts_of(session, likely)}
    apart = _split_from(session, {each.id for each in own})
    return [
        _lookalike(session, key, compared[key])
        for key in likely
        if key not in other_members and apart.isdisjoint(each.id for each in compared[key])
    ]


def _split_from(session: Session, identities: set[int]) -> set[int]:
    """Returns the identities that a decision has parted from these."""
    apart: set[int] = set()
    for decision in read_decisions(session):
        if decision.action is Action.SPLIT:
            for pair in product(decision.identities, decision.others):
                if identities.intersection(pair):
                    apart.update(pair)
    return apart - identities


def _lookalike(session: Session, person: int, signatures: Sequence[Signature]) -> Lookalike:
    main = max(signatures, key=lambda each: (each.commits, each.email))
    is_theirs_alone = "@" in main.email and person_at(session, main.email) == person
    wanted = main.email.lower() if is_theirs_alone else main.name
    return Lookalike(person, sum(each.commits for each in signatures), wanted)

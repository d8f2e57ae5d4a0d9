"""Merging, splitting, renaming, marking and hiding people. Each is a decision that can be undone."""

import time
from collections.abc import Collection
from itertools import product

from jobs.installation import Installation
from jobs.sync.derived import update_derived
from profiles.errors import BylinesError
from profiles.people.decisions import Action
from profiles.people.suggestions import suggest
from profiles.text import one_line
from storage.people.decisions import insert_decision, read_decisions, undo_decision
from storage.people.identities import identity_ids, read_signatures
from storage.people.people import Person, identities_of, read_people

MAX_NAME = 80


def decide(
    installation: Installation,
    action: Action,
    identities: Collection[int],
    by: str,
    others: Collection[int] = (),
    value: str = "",
) -> int:
    """Records the decision and applies it. `by` is a Slack user id, or "terminal"."""
    if not identities:
        raise BylinesError("That person has changed in the meantime. Try again.")
    if action is Action.RENAME:
        value = " ".join(one_line(value, 1_000).split())
        letters = value.replace("\u200c", "").replace("\u200d", "")  # Persian and Indic names need the joiners.
        if not letters or len(value) > MAX_NAME or not letters.isprintable():
            raise BylinesError(f"A name needs 1 to {MAX_NAME} printable characters.")
    with installation.db.write() as session:
        decision = insert_decision(session, action, identities, others, value, by, int(time.time()))
    update_derived(installation)
    return decision


def undo(installation: Installation, decision: int) -> None:
    with installation.db.write() as session:
        if not undo_decision(session, decision, int(time.time())):
            raise BylinesError(f"No decision {decision} is in force. See: bylines people decisions")
    update_derived(installation)


def open_suggestions(installation: Installation) -> list[tuple[Person, Person, str]]:
    """Pairs who may be one person, each with the reason, except those who were split on purpose."""
    with installation.db.read() as session:
        people, signatures, decisions = read_people(session), read_signatures(session), read_decisions(session)
    listed = {key: signatures[key] for key, person in people.items() if person.listed}
    owners = {signature.id: person for person, own in listed.items() for signature in own}
    splits = (decision for decision in decisions if decision.action is Action.SPLIT)
    apart = {frozenset(map(owners.get, pair)) for split in splits for pair in product(split.identities, split.others)}
    pairs = (each for each in suggest(listed) if frozenset((each.first, each.second)) not in apart)
    return [(people[each.first], people[each.second], each.reason) for each in pairs]


def person_identities(installation: Installation, person: int) -> list[int]:
    with installation.db.read() as session:
        return identities_of(session, person)


def new_identity(installation: Installation, name: str, email: str) -> list[int]:
    """For a decision about somebody who has no commits yet. It holds once they have."""
    with installation.db.write() as session:
        return [identity_ids(session, [(name, email)])[name, email]]

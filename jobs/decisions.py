"""Merging, splitting, renaming, marking and hiding people. Each is a decision that can be undone."""

import time
from collections.abc import Collection
from itertools import product

from jobs.installation import Installation
from jobs.settle import settle
from profiles.decisions import Action
from profiles.errors import BylinesError
from profiles.identity.suggestions import suggest
from profiles.text import one_line
from storage.identities import identity_ids, read_signatures
from storage.people import Person, identities_of, insert_decision, read_decisions, read_people, undo_decision

MAX_NAME = 80


def decide(
    site: Installation,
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
    with site.db.write() as tx:
        decision = insert_decision(tx, action, identities, others, value, by, int(time.time()))
    settle(site)
    return decision


def undo(site: Installation, decision: int) -> None:
    with site.db.write() as tx:
        if not undo_decision(tx, decision, int(time.time())):
            raise BylinesError(f"No decision {decision} is in force. See: bylines people decisions")
    settle(site)


def open_suggestions(site: Installation) -> list[tuple[Person, Person, str]]:
    """Pairs who may be one person, each with the reason, except those who were split on purpose."""
    with site.db.read() as tx:
        people, signatures, decisions = read_people(tx), read_signatures(tx), read_decisions(tx)
    listed = {key: signatures[key] for key, person in people.items() if person.listed}
    owners = {signature.id: person for person, own in listed.items() for signature in own}
    splits = (decision for decision in decisions if decision.action is Action.SPLIT)
    apart = {frozenset(map(owners.get, pair)) for split in splits for pair in product(split.identities, split.others)}
    pairs = (each for each in suggest(listed) if frozenset((each.first, each.second)) not in apart)
    return [(people[each.first], people[each.second], each.reason) for each in pairs]


def person_identities(site: Installation, person: int) -> list[int]:
    with site.db.read() as tx:
        return identities_of(tx, person)


def new_identity(site: Installation, name: str, email: str) -> list[int]:
    """For a decision about somebody who has no commits yet. It holds once they have."""
    with site.db.write() as tx:
        return [identity_ids(tx, [(name, email)])[name, email]]

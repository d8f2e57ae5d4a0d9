"""Merging, splitting, renaming, marking and hiding people. Each is a decision that can be undone."""

import time
from collections.abc import Collection

from jobs.installation import Installation
from jobs.sync.derived import update_derived
from profiles.errors import BylinesError
from profiles.people.decisions import OPERATOR, Action, Decision, merges_on_top, people_split
from profiles.people.suggestions import suggest
from profiles.text import one_line
from storage.db.session import Session
from storage.people.decisions import insert_decision, read_decisions, undo_decision
from storage.people.holders import person_at
from storage.people.identities import identity_ids, read_signatures
from storage.people.people import Person, identities_of, people_behind, read_people
from storage.reports.members import users_affected
from storage.slack.announcements import Event, announce

MAX_NAME = 80


class MergedAgainError(BylinesError):
    """A merge cannot be undone while a later one holds the same people together."""

    def __init__(self, later: int) -> None:
        super().__init__(f"A later merge would keep them one person. Undo it first: bylines people undo {later}")
        self.later = later


def decide(
    installation: Installation,
    action: Action,
    identities: Collection[int],
    by: str,
    others: Collection[int] = (),
    value: str = "",
) -> int:
    """Records a decision, applies it, and returns its id. `by`, `others` and `value` are as in a Decision."""
    if not identities:
        raise BylinesError("That person has changed in the meantime. Try again.")
    if action is Action.RENAME:
        value = _checked_name(value)
    with installation.db.write() as session:
        decision = insert_decision(session, action, identities, others, value, by, int(time.time()))
        if action is Action.MERGE:
            announce(session, Event.MERGED, decision, users_affected(session, {*identities, *others}) - {by})
    update_derived(installation)
    return decision


def _checked_name(name: str) -> str:
    """Returns the name on one line, and raises if it is empty, too long or not printable."""
    name = " ".join(one_line(name, 1_000).split())
    letters = name.replace("\u200c", "").replace("\u200d", "")  # Persian and Indic names need the joiners.
    if not letters or len(name) > MAX_NAME or not letters.isprintable():
        raise BylinesError(f"A name needs 1 to {MAX_NAME} printable characters.")
    return name


def undo(installation: Installation, number: int, by: str = OPERATOR) -> bool:
    """Takes a decision back, and says whether that changed anybody.

    It may not have, since another decision, or git's own evidence, can have the same effect.
    """
    with installation.db.write() as session:
        decisions = read_decisions(session)
        decision = next((each for each in decisions if each.id == number), None)
        if decision is None:
            raise BylinesError(f"No decision {number} is in force. See: bylines people decisions")
        before = _people_concerned(session, decision)
        if decision.action is Action.MERGE:
            if later := merges_on_top(decision, decisions):
                raise MergedAgainError(later[0].id)
            affected = users_affected(session, decision.identities | decision.others)
            announce(session, Event.UNMERGED, decision.id, affected - {by})
        undo_decision(session, decision, int(time.time()))
    update_derived(installation)
    with installation.db.read() as session:
        return _people_concerned(session, decision) != before


def _people_concerned(session: Session, decision: Decision) -> set[tuple[Person, frozenset[int]]]:
    """Returns the people whom a decision is about, each with their identities. Ids are blanked, as they may change."""
    people = read_people(session, people_behind(session, decision.identities | decision.others))
    return {(person._replace(id=0), frozenset(identities_of(session, key))) for key, person in people.items()}


def open_suggestions(installation: Installation) -> list[tuple[Person, Person, str]]:
    """Returns the pairs who may be one person, each with the reason. Those who were split on purpose are left out."""
    with installation.db.read() as session:
        people = read_people(session)
        signatures = read_signatures(session)
        decisions = read_decisions(session)
    listed = {key: signatures[key] for key, person in people.items() if person.listed}
    owners = {}
    for person, own in listed.items():
        for signature in own:
            owners[signature.id] = person
    split = people_split(decisions, owners)
    suggestions = [each for each in suggest(listed) if frozenset((each.first, each.second)) not in split]
    return [(people[each.first], people[each.second], each.reason) for each in suggestions]


def person_identities(installation: Installation, person: int) -> list[int]:
    with installation.db.read() as session:
        return identities_of(session, person)


def identities_at(installation: Installation, email: str) -> tuple[list[int], list[int]]:
    """Returns all the identities of the person whose address it is, and then those of them that have the address.

    Somebody with no commits gets a stand-in, so that a decision about them holds once they have some.
    """
    with installation.db.read() as session:
        person = person_at(session, email)
        own = read_signatures(session, [person])[person] if person else []
    if own:
        return [each.id for each in own], [each.id for each in own if email in each.addresses]
    nameless = ("", email)
    with installation.db.write() as session:
        stand_in = identity_ids(session, [nameless])[nameless]
    return [stand_in], [stand_in]

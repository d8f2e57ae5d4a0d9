"""Carrying opt-outs and chosen names over to a restored backup, with the merges and splits that they rest on."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlmodel import select

from profiles.people.decisions import Action
from profiles.people.signature import Contact
from storage.db.expressions import among
from storage.db.session import Session
from storage.people.identities import identity_ids
from storage.people.tables import PERSON, DecisionRow, IdentityRow, PersonRow
from storage.people.unsettled import unsettle
from storage.slack.tables import SlackAccount

_PRIVATE = (Action.HIDE, Action.SHOW, Action.RENAME)
_PAIRINGS = (Action.MERGE, Action.SPLIT)


@dataclass(frozen=True, slots=True)
class Choices:
    """The decisions of the replaced database that a restore must not undo."""

    decisions: list[DecisionRow]
    contacts: dict[int, Contact]
    """The name and address of each identity in them. The backup may know those under other ids, or not at all."""
    members: list[SlackAccount]
    """A hidden member's handle is hidden too."""


def read_choices(old: Session) -> Choices:
    """Returns the opt-outs and names in the database that is being replaced, and the merges and splits behind them."""
    rows = old.exec(select(DecisionRow).order_by(DecisionRow.id)).all()
    withheld = set(old.exec(select(IdentityRow.id).join(PersonRow, PERSON).where(PersonRow.hidden | PersonRow.renamed)))
    for row in rows:
        if row.action in _PRIVATE:
            withheld |= row.identities
    decisions = [row.changed() for row in rows if _is_kept(row, withheld)]
    named: set[int] = set()
    for row in decisions:
        named |= row.identities | row.others
    identities = old.exec(select(IdentityRow).where(among(IdentityRow.id, named)))
    members = [account.changed() for account in old.exec(select(SlackAccount))]
    return Choices(decisions, {each.id: (each.name, each.email) for each in identities}, members)


def keep_choices(new: Session, choices: Choices) -> int:
    """Adds to the backup the decisions that it lacks, and returns how many those were."""
    ids = identity_ids(new, choices.contacts.values())

    def translated(identities: Iterable[int]) -> frozenset[int]:
        return frozenset(ids[choices.contacts[identity]] for identity in identities)

    in_backup = {_decision_key(row): row for row in new.exec(select(DecisionRow))}
    hidings = [row for row in in_backup.values() if row.action == Action.HIDE]
    added = 0
    for decision in choices.decisions:
        own = translated(decision.identities)
        others = translated(decision.others)
        opted_out_later = any(row.made_at > decision.made_at and row.identities & own for row in hidings)
        if same := in_backup.get(_decision_key(decision)):
            same.undone_at = same.undone_at or decision.undone_at
        elif decision.action == Action.SHOW and opted_out_later:
            continue  # The backup is the newer of the two, and they have opted out again since.
        else:
            new.add(decision.changed(id=None, identities=own, others=others))
            new.flush()
            added += 1
        unsettle(new, own | others)
    new.insert_new(SlackAccount, (account.values() for account in choices.members))
    return added


def _is_kept(decision: DecisionRow, withheld: set[int]) -> bool:
    """Says whether the decision is an opt-out, an opt-in or a name, or joins or parts somebody who has made one."""
    if decision.action in _PAIRINGS:
        return not withheld.isdisjoint(decision.identities | decision.others)
    return decision.action in _PRIVATE


def _decision_key(decision: DecisionRow) -> tuple[int, str, str, int]:
    """Returns what identifies a decision in both databases. Its id alone would not, as they need not share a past."""
    return decision.id, decision.action, decision.made_by, decision.made_at

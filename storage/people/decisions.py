"""What was decided about people."""

from collections.abc import Collection

from sqlmodel import select, update

from profiles.people.decisions import Action, Decision, hidings_of
from storage.db.expressions import Condition
from storage.db.session import Session
from storage.people.tables import DecisionRow
from storage.people.unsettled import unsettle

_IN_FORCE = DecisionRow.undone_at.is_(None)


def read_decisions(session: Session, *, with_undone_merges: bool = False) -> list[Decision]:
    """Returns the decisions that are in force, oldest first."""
    wanted: Condition = _IN_FORCE
    if with_undone_merges:
        wanted = _IN_FORCE | (DecisionRow.action == Action.MERGE.value)
    rows = session.exec(select(DecisionRow).where(wanted).order_by(DecisionRow.id))
    return [_decision(row) for row in rows]


def _decision(row: DecisionRow) -> Decision:
    return Decision(
        id=row.id,
        action=Action(row.action),
        identities=row.identities,
        others=row.others,
        value=row.value,
        made_by=row.made_by,
        made_at=row.made_at,
        undone=row.undone_at is not None,
    )


def read_hidings(session: Session, identities: Collection[int]) -> list[Decision]:
    """Returns the decisions that keep the person with those identities hidden."""
    return hidings_of(set(identities), read_decisions(session, with_undone_merges=True))


def names_opted_out_under(session: Session) -> list[tuple[frozenset[int], str]]:
    """Returns the identities of each member who opted out, with the full name that they had in Slack then."""
    named = (DecisionRow.action == Action.HIDE.value) & (DecisionRow.value != "")
    rows = session.rows(select(DecisionRow.others, DecisionRow.value).where(named, _IN_FORCE).order_by(DecisionRow.id))
    return [(identities, name) for identities, name in rows]


def insert_decision(
    session: Session,
    action: Action,
    identities: Collection[int],
    others: Collection[int],
    value: str,
    by: str,
    now: int,
) -> int:
    """Stores a decision and returns its id. It takes effect when its identities are next worked out."""
    unsettle(session, {*identities, *others})
    row = DecisionRow(
        action=action.value,
        identities=frozenset(identities),
        others=frozenset(others),
        value=value,
        made_by=by,
        made_at=now,
    )
    session.add(row)
    session.flush()
    return row.id


def undo_decision(session: Session, decision: Decision, now: int) -> None:
    """Marks a decision as undone. That takes effect when its identities are next worked out."""
    unsettle(session, decision.identities | decision.others)
    session.exec(update(DecisionRow).where(DecisionRow.id == decision.id, _IN_FORCE).values(undone_at=now))

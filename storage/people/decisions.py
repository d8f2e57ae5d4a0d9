"""What was decided about people."""

from collections.abc import Collection

from sqlmodel import select, update

from profiles.people.decisions import Action, Decision
from storage.db.session import Session
from storage.people.tables import DecisionRow
from storage.people.unsettled import unsettle

_IN_FORCE = DecisionRow.undone_at.is_(None)


def read_decisions(session: Session, *, with_undone_merges: bool = False) -> list[Decision]:
    """Those in force, oldest first."""
    wanted = _IN_FORCE | (DecisionRow.action == Action.MERGE.value) if with_undone_merges else _IN_FORCE
    return [
        Decision(r.id, Action(r.action), r.identities, r.others, r.value, r.made_by, r.made_at, r.undone_at is not None)
        for r in session.exec(select(DecisionRow).where(wanted).order_by(DecisionRow.id))
    ]


def insert_decision(
    session: Session,
    action: Action,
    identities: Collection[int],
    others: Collection[int],
    value: str,
    by: str,
    now: int,
) -> int:
    own, other = frozenset(identities), frozenset(others)
    unsettle(session, own | other)
    session.add(
        row := DecisionRow(action=action.value, identities=own, others=other, value=value, made_by=by, made_at=now)
    )
    session.flush()
    return row.id


def undo_decision(session: Session, decision: Decision, now: int) -> None:
    unsettle(session, decision.identities | decision.others)
    session.exec(update(DecisionRow).where(DecisionRow.id == decision.id, _IN_FORCE).values(undone_at=now))

"""What was decided about people."""

from collections.abc import Collection

from sqlmodel import select, update

from profiles.people.decisions import Action, Decision
from storage.db.markers import PEOPLE_STALE, touch_marker
from storage.db.session import Session
from storage.people.tables import DecisionRow

_IN_FORCE = DecisionRow.undone_at.is_(None)


def read_decisions(session: Session) -> list[Decision]:
    """Those in force, oldest first."""
    return [
        Decision(row.id, Action(row.action), row.identities, row.others, row.value, row.made_by, row.made_at)
        for row in session.exec(select(DecisionRow).where(_IN_FORCE).order_by(DecisionRow.id))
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
    touch_marker(session, PEOPLE_STALE)
    own, other = frozenset(identities), frozenset(others)
    session.add(
        row := DecisionRow(action=action.value, identities=own, others=other, value=value, made_by=by, made_at=now)
    )
    session.flush()
    return row.id


def undo_decision(session: Session, decision: int, now: int) -> bool:
    touch_marker(session, PEOPLE_STALE)
    in_force = update(DecisionRow).where(DecisionRow.id == decision, _IN_FORCE)
    return session.exec(in_force.values(undone_at=now)).rowcount > 0

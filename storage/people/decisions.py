"""What was decided about people."""

from collections.abc import Collection

from sqlmodel import select, update

from profiles.people.decisions import Action, Decision, hidings_of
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


def read_hidings(session: Session, identities: Collection[int]) -> list[Decision]:
    """What keeps the person with those identities hidden."""
    return hidings_of(set(identities), read_decisions(session, with_undone_merges=True))


def names_opted_out_under(session: Session) -> list[tuple[frozenset[int], str]]:
    """The full names that members had in Slack then, each with their identities."""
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

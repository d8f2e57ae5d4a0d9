"""Members' claims to commits made under another address or name."""

from sqlmodel import select, update

from storage.db.session import Session
from storage.people.tables import Claim

_OPEN = Claim.decided_at.is_(None)


def insert_claim(session: Session, claim: Claim) -> Claim | None:
    """Stores a claim and returns it with its id. Returns None if the same claim is already waiting."""
    row = {name: value for name, value in claim.values().items() if name != "id"}
    if not session.insert_new(Claim, [row]):
        return None
    stored = select(Claim).where(Claim.user_id == claim.user_id, Claim.wanted == claim.wanted, _OPEN)
    return session.exec(stored).one()


def open_claims(session: Session) -> list[Claim]:
    """Returns the claims that nobody has decided on, oldest first."""
    return list(session.exec(select(Claim).where(_OPEN).order_by(Claim.id)))


def close_claim(session: Session, claim: int, by: str, now: int) -> bool:
    """Marks a claim as decided. Returns False if somebody else decided on it first."""
    waiting = update(Claim).where(Claim.id == claim, _OPEN)
    return session.exec(waiting.values(decided_by=by, decided_at=now)).rowcount > 0

"""Members' claims to commits made under another address or name."""

from sqlmodel import select, update

from storage.db.session import Session
from storage.people.tables import Claim

_OPEN = Claim.decided_at.is_(None)


def insert_claim(session: Session, claim: Claim) -> Claim | None:
    """The claim with its id, or None where the same one is waiting already."""
    if not session.insert_new(Claim, [{name: value for name, value in claim.values().items() if name != "id"}]):
        return None
    return session.exec(select(Claim).where(Claim.user_id == claim.user_id, Claim.wanted == claim.wanted, _OPEN)).one()


def open_claims(session: Session) -> list[Claim]:
    return list(session.exec(select(Claim).where(_OPEN).order_by(Claim.id)))


def close_claim(session: Session, claim: int, by: str, now: int) -> bool:
    """False where somebody else was first."""
    waiting = update(Claim).where(Claim.id == claim, _OPEN)
    return session.exec(waiting.values(decided_by=by, decided_at=now)).rowcount > 0

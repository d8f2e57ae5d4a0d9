"""Direct messages about digests that need attention. Each is stored with the change that calls for it."""

from sqlmodel import select

from storage.db.session import Session
from storage.digests.tables import Notice


def waiting_notices(session: Session, now: float) -> list[Notice]:
    return list(session.exec(select(Notice).where(Notice.retry_at <= now)))


def take_notice(session: Session, notice: Notice) -> bool:
    """Deletes the notice so that the caller may send it, and returns False if another process was first."""
    return session.delete_where(Notice, Notice.id == notice.id, Notice.retry_at == notice.retry_at) > 0

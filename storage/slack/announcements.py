"""Direct messages that are still to be sent. Each is stored with the change that calls for it, so none is lost."""

from collections.abc import Collection, Iterable
from enum import StrEnum

from sqlmodel import select

from storage.db.expressions import among
from storage.db.session import Session
from storage.slack.tables import Announcement

ALL_ADMINS = ""
"""The recipient of an announcement that is for every admin, until Slack has said who they are."""


class Event(StrEnum):
    """What has happened. The values are stored."""

    HELD = "held"
    """A repository is waiting for an admin."""
    MERGED = "merged"
    UNMERGED = "unmerged"


def announce(session: Session, event: Event, subject_id: int, users: Iterable[str]) -> None:
    """Stores an announcement for each of the users."""
    for user in users:
        session.add(Announcement(event=event.value, subject_id=subject_id, user_id=user))


def waiting_announcements(session: Session, now: int) -> list[Announcement]:
    """Returns those that are due, oldest first."""
    return list(session.exec(select(Announcement).where(Announcement.retry_at <= now).order_by(Announcement.id)))


def take_announcements(session: Session, announcements: Collection[Announcement]) -> list[Announcement]:
    """Deletes the announcements, and returns those that no other process had taken before."""
    ids = [each.id for each in announcements]
    still_there = set(session.exec(select(Announcement.id).where(among(Announcement.id, ids)).with_for_update()))
    session.delete_where(Announcement, among(Announcement.id, still_there))
    return [each for each in announcements if each.id in still_there]


def put_back(session: Session, announcements: Iterable[Announcement], retry_at: int) -> None:
    """Stores again the announcements that could not be sent."""
    for each in announcements:
        session.add(Announcement(event=each.event, subject_id=each.subject_id, user_id=each.user_id, retry_at=retry_at))

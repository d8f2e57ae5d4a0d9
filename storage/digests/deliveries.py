"""The record of every digest, from its claim to its last message."""

import hashlib
import json
from datetime import tzinfo

import sqlalchemy
from sqlmodel import select, update

from profiles.digests.news import News, Told
from profiles.periods import Period, period_before
from storage.db.session import Session
from storage.digests.tables import Delivery, Subscription
from storage.history.tables import Repo
from storage.people.tables import PersonRow

_UNFINISHED = Delivery.finished_at.is_(None)
_REMEMBERED = 60
"""A commit that landed more digests ago than this is no news."""


def claim_delivery(session: Session, channel: str, period: Period, now: float) -> None:
    """Does nothing if the channel has had the period, or is about to."""
    delivery = Delivery(channel=channel, first_day=period.start, last_day=period.end, claimed_at=now)
    session.insert_new(Delivery, [delivery.values()])


def covering_periods(session: Session, channel: str, period: Period) -> list[Period]:
    """Those claimed for the channel that hold all of its days."""
    covers = (Delivery.first_day <= period.start) & (Delivery.last_day >= period.end)
    return [each.period for each in session.exec(select(Delivery).where(Delivery.channel == channel, covers))]


def unfinished_deliveries(session: Session, channel: str) -> list[Delivery]:
    """Oldest first."""
    unfinished = select(Delivery).where(Delivery.channel == channel, _UNFINISHED)
    return list(session.exec(unfinished.order_by(Delivery.last_day, Delivery.first_day)))


def read_news(session: Session, delivery: Delivery, zone: tzinfo) -> News:
    """A digest that is written again tells of the same commits."""
    others = select(Delivery).where(Delivery.channel == delivery.channel, Delivery.id != delivery.id)
    latest = session.exec(others.order_by(Delivery.last_day.desc()).limit(_REMEMBERED)).all()
    written = [each for each in latest if each.is_written]
    before = period_before(delivery.period)
    return News(
        delivery.seen if delivery.seen is not None else session.mapping(sqlalchemy.select(Repo.id, Repo.seen_at)),
        [Told(*each.period.bounds(zone), each.seen or {}) for each in written],
        is_first=not written and all(each.first_day > delivery.first_day for each in latest),
        before=next((each.figures for each in written if each.period.runs == before.runs), None),
    )


def last_delivery(session: Session, channel: str) -> Delivery | None:
    finished = select(Delivery).where(Delivery.channel == channel, ~_UNFINISHED)
    return session.exec(finished.order_by(Delivery.finished_at.desc(), Delivery.last_day.desc()).limit(1)).first()


def channels_owed(session: Session) -> list[str]:
    """Those with a running subscription and an unfinished delivery."""
    owed = Subscription.channel.in_(select(Delivery.channel).where(_UNFINISHED))
    running = select(Subscription.channel).where(Subscription.paused.is_(None), owed)
    return list(session.exec(running.order_by(Subscription.channel)))


def update_delivery(session: Session, old: Delivery, new: Delivery) -> bool:
    """False, with nothing changed, if the row is gone or somebody else has moved it on since `old` was read."""
    doubt = Delivery.doubt_at.is_(None) if old.doubt_at is None else Delivery.doubt_at.is_not(None)
    unmoved = update(Delivery).where(Delivery.id == old.id, Delivery.posted == old.posted, doubt)
    changes = {name: value for name, value in new.values().items() if name != "channel"}  # Its id may have changed.
    return session.run(unmoved.values(changes)).rowcount > 0


def retry_deliveries(session: Session, channel: str) -> None:
    session.exec(update(Delivery).where(Delivery.channel == channel, _UNFINISHED).values(retry_at=0))


def read_disclosure(session: Session) -> str:
    """Changes when a stored message could say too much: after an opt-out, a new name, a restriction or a removal."""
    people = select(PersonRow.id, PersonRow.name, PersonRow.hidden).where(PersonRow.hidden | PersonRow.renamed)
    repos = select(Repo.id, Repo.channel).order_by(Repo.id)
    rows = (*session.exec(people.order_by(PersonRow.id)), *session.exec(repos))
    return hashlib.sha256(json.dumps([list(row) for row in rows]).encode()).hexdigest()

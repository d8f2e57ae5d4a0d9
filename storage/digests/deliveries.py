"""The record of every digest, from its claim to its last message."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import replace
from datetime import tzinfo

import sqlalchemy
from sqlmodel import select, update

from profiles.digests.news import News, Seen, Told
from profiles.periods import Period, period_before
from storage.db.session import Session
from storage.digests.tables import Delivery, Subscription
from storage.history.tables import Repo
from storage.people.tables import PersonRow

_UNFINISHED = Delivery.finished_at.is_(None)
_REMEMBERED = 60
"""A commit that landed more digests ago than this is no news."""


def claim_delivery(session: Session, channel: str, period: Period, now: float) -> None:
    """Stores a new delivery of the period, unless the channel has one already."""
    delivery = Delivery(channel=channel, first_day=period.start, last_day=period.end, claimed_at=now)
    session.insert_new(Delivery, [delivery.values()])


def covering_periods(session: Session, channel: str, period: Period) -> list[Period]:
    """Returns the periods of the channel's deliveries that contain every day of this one."""
    covers = (Delivery.first_day <= period.start) & (Delivery.last_day >= period.end)
    return [each.period for each in session.exec(select(Delivery).where(Delivery.channel == channel, covers))]


def unfinished_deliveries(session: Session, channel: str) -> list[Delivery]:
    """Returns the channel's deliveries that have messages left to post, oldest first."""
    unfinished = select(Delivery).where(Delivery.channel == channel, _UNFINISHED)
    return list(session.exec(unfinished.order_by(Delivery.last_day, Delivery.first_day)))


def read_news(session: Session, delivery: Delivery, zone: tzinfo) -> News:
    """Returns what decides which commits are news to the delivery's channel.

    Once a digest has been written, it goes by what it saw then, so writing it again tells of the same commits.
    """
    others = _other_deliveries(session, delivery)
    seen = delivery.seen if delivery.seen is not None else session.mapping(sqlalchemy.select(Repo.id, Repo.seen_at))
    news = _news_of(delivery, seen, others, zone)
    before = period_before(delivery.period)
    for other in others:
        if other.is_written and other.period.runs == before.runs:
            return replace(news, before=_as_written(other, others, zone))
    return news


def read_posted_news(session: Session, delivery_id: str, zone: tzinfo) -> tuple[str, News] | None:
    """Returns the channel of a digest that was posted, and its news as it was then."""
    delivery = session.get(Delivery, delivery_id)
    if delivery is None or delivery.seen is None:
        return None
    return delivery.channel, _as_written(delivery, _other_deliveries(session, delivery), zone)


def _other_deliveries(session: Session, delivery: Delivery) -> Sequence[Delivery]:
    """Returns the others of its channel, latest first."""
    others = select(Delivery).where(Delivery.channel == delivery.channel, Delivery.id != delivery.id)
    return session.exec(others.order_by(Delivery.last_day.desc())).all()


def _news_of(delivery: Delivery, seen: Seen, others: Sequence[Delivery], zone: tzinfo) -> News:
    """Returns the delivery's news, given how far it has seen each repository and the channel's other deliveries."""
    latest = others[:_REMEMBERED]
    told = [Told(*each.period.bounds(zone), each.seen or {}) for each in latest if each.is_written]
    is_first = not told and all(each.first_day > delivery.first_day for each in latest)
    return News(seen, told, is_first, delivery=delivery.id)


def _as_written(delivery: Delivery, others: Sequence[Delivery], zone: tzinfo) -> News:
    """Returns the news that a digest had, whatever the channel has been told since."""
    earlier = [each for each in others if each.id != delivery.id and _came_before(each, delivery)]
    return _news_of(delivery, delivery.seen or {}, earlier, zone)


def _came_before(one: Delivery, other: Delivery) -> bool:
    """Says whether the one had seen less. Digests that had seen the same were written in the order of their claims."""
    ours = one.seen or {}
    theirs = other.seen or {}
    for repo in ours.keys() & theirs.keys():
        if ours[repo] != theirs[repo]:
            return ours[repo] < theirs[repo]
    return (one.claimed_at, one.last_day) < (other.claimed_at, other.last_day)


def last_delivery(session: Session, channel: str) -> Delivery | None:
    """Returns the channel's delivery that finished last."""
    finished = select(Delivery).where(Delivery.channel == channel, ~_UNFINISHED)
    return session.exec(finished.order_by(Delivery.finished_at.desc(), Delivery.last_day.desc()).limit(1)).first()


def channels_owed(session: Session) -> list[str]:
    """Returns the channels that have a running subscription and an unfinished delivery."""
    owed = Subscription.channel.in_(select(Delivery.channel).where(_UNFINISHED))
    running = select(Subscription.channel).where(Subscription.paused.is_(None), owed)
    return list(session.exec(running.order_by(Subscription.channel)))


def update_delivery(session: Session, old: Delivery, new: Delivery) -> bool:
    """Stores `new`, and says whether it did.

    Nothing changes if the row is gone, or somebody else has moved it on since `old` was read.
    """
    doubt = Delivery.doubt_at.is_(None) if old.doubt_at is None else Delivery.doubt_at.is_not(None)
    unmoved = update(Delivery).where(Delivery.id == old.id, Delivery.posted == old.posted, doubt)
    # Slack may have given the channel a new id meanwhile, which must not be overwritten.
    changes = {name: value for name, value in new.values().items() if name != "channel"}
    return session.run(unmoved.values(changes)).rowcount > 0


def retry_deliveries(session: Session, channel: str) -> None:
    """Lets the channel's unfinished deliveries be tried again at once."""
    session.exec(update(Delivery).where(Delivery.channel == channel, _UNFINISHED).values(retry_at=0))


def read_disclosure(session: Session) -> str:
    """Returns a hash that changes when a stored message could say too much.

    That is after an opt-out, a new name, a restriction or a removal.
    """
    people = select(PersonRow.id, PersonRow.name, PersonRow.hidden).where(PersonRow.hidden | PersonRow.renamed)
    repos = select(Repo.id, Repo.channel).order_by(Repo.id)
    rows = (*session.exec(people.order_by(PersonRow.id)), *session.exec(repos))
    return hashlib.sha256(json.dumps([list(row) for row in rows]).encode()).hexdigest()

"""The channels that get a digest."""

from sqlmodel import select, update

from storage.db.session import Session
from storage.digests.tables import Delivery, Subscription


def list_subscriptions(session: Session) -> list[Subscription]:
    return list(session.exec(select(Subscription).order_by(Subscription.label, Subscription.channel)))


def get_subscription(session: Session, channel: str) -> Subscription | None:
    return session.get(Subscription, channel)


def private_subscription(session: Session, user: str) -> Subscription | None:
    """Returns the subscription of the bot's own conversation with the Slack user."""
    query = select(Subscription).where(Subscription.owner == user, Subscription.channel.startswith("D"))
    return session.exec(query).first()


def set_ready_at(session: Session, channel: str, moment: float) -> None:
    """Holds back the channel's deliveries until that moment."""
    session.exec(update(Subscription).where(Subscription.channel == channel).values(ready_at=moment))


def pause_subscription(session: Session, channel: str, reason: str) -> bool:
    """Pauses the subscription, and says whether it was running until now."""
    running = update(Subscription).where(Subscription.channel == channel, Subscription.paused.is_(None))
    return session.exec(running.values(paused=reason)).rowcount > 0


def delete_subscription(session: Session, channel: str) -> None:
    """Deletes the subscription and the deliveries that have not begun.

    Those that may have reached the channel are kept, so that no later subscription repeats them.
    """
    session.delete_where(Subscription, Subscription.channel == channel)
    session.delete_where(Delivery, Delivery.channel == channel, Delivery.posted == 0, Delivery.doubt_at.is_(None))
    session.exec(update(Delivery).where(Delivery.channel == channel).values(messages=()))


def rename_channel(session: Session, old: str, new: str) -> None:
    """Follows a channel whose id has changed. What is already stored under the new id wins."""
    if old == new:
        return
    if subscription := get_subscription(session, old):
        if get_subscription(session, new):
            session.delete(subscription)
        else:
            subscription.channel = new
    taken = {each.period for each in session.exec(select(Delivery).where(Delivery.channel == new))}
    for delivery in session.exec(select(Delivery).where(Delivery.channel == old)).all():
        if delivery.period not in taken:
            delivery.channel = new

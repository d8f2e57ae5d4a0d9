"""Changing subscriptions, and claiming the periods that they are owed."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from jobs.installation import Installation
from profiles.periods import Period, day_of
from profiles.schedule import Schedule, due_at, last_whole_period, period_after, rescheduled
from profiles.scope import Scope
from storage.database import Transaction
from storage.deliveries import claim_delivery, is_covered, last_delivery, retry_deliveries, unfinished_deliveries
from storage.repos import Repo, list_repos
from storage.subscriptions import (
    Subscription,
    delete_subscription,
    get_subscription,
    list_subscriptions,
    save_subscription,
    set_upcoming,
)


def repos_in(tx: Transaction, scope: Scope, channel: str) -> list[Repo]:
    """A restricted repository is in its own channel's digest only."""
    return [repo for repo in list_repos(tx) if repo.channel in (None, channel) and scope.covers(repo.id, repo.name)]


def start_subscription(site: Installation, wanted: Subscription, now: float) -> Subscription:
    """Replaces and resumes any that the channel has, carrying on from the day that it had reached."""
    with _changing(site) as tx:
        if old := get_subscription(tx, wanted.channel):
            upcoming = rescheduled(old.upcoming, old.schedule, wanted.schedule, now, site.settings.zone)
            wanted = replace(wanted, upcoming=upcoming)
        wanted = replace(wanted, upcoming=_first_unclaimed(tx, wanted))
        save_subscription(tx, wanted)
        retry_deliveries(tx, wanted.channel)
    return wanted


def narrow_subscription(site: Installation, channel: str, scope: Scope) -> None:
    with _changing(site) as tx:
        if old := get_subscription(tx, channel):
            save_subscription(tx, replace(old, scope=scope))


def end_subscription(site: Installation, channel: str) -> None:
    with _changing(site) as tx:
        delete_subscription(tx, channel)


def claim_due(site: Installation, now: float) -> None:
    """Every period whose time has come, however long ago."""
    zone = site.settings.zone
    with site.db.read() as tx:
        if all(due_at(each.schedule, each.upcoming, zone) > now for each in _running(tx)):
            return
    with _changing(site) as tx:
        for each in _running(tx):
            while due_at(each.schedule, each.upcoming, zone) <= now:
                each = _claim(tx, each, each.upcoming, now)


def claim_month(site: Installation, month: Period, now: float) -> None:
    with _changing(site) as tx:
        for each in _running(tx):
            _claim(tx, each, month, now)


def claim_first(site: Installation, now: float) -> None:
    """Last month, for the channels that have never had a digest and are owed none."""
    month = last_whole_period(Schedule(), day_of(int(now), site.settings.zone))
    with _changing(site) as tx:
        for each in _running(tx):
            if not (last_delivery(tx, each.channel) or unfinished_deliveries(tx, each.channel)):
                _claim(tx, each, month, now)


@contextmanager
def _changing(site: Installation) -> Iterator[Transaction]:
    with site.db.lock("subscriptions"), site.db.write() as tx:
        yield tx


def _running(tx: Transaction) -> list[Subscription]:
    return [each for each in list_subscriptions(tx) if not each.paused]


def _claim(tx: Transaction, subscription: Subscription, period: Period, now: float) -> Subscription:
    claim_delivery(tx, subscription.channel, period, now)
    upcoming = _first_unclaimed(tx, subscription)
    set_upcoming(tx, subscription.channel, upcoming)
    return replace(subscription, upcoming=upcoming)


def _first_unclaimed(tx: Transaction, subscription: Subscription) -> Period:
    """Steps over what was sent ahead of its time, by hand or under an earlier subscription."""
    period = subscription.upcoming
    while is_covered(tx, subscription.channel, period):
        period = period_after(subscription.schedule, period)
    return period

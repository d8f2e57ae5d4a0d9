"""Changing subscriptions, and claiming the periods that they are owed."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta

from jobs.installation import Installation
from profiles.periods import Period, month_of, month_period
from profiles.schedule import due_at, period_after, period_between, rescheduled
from profiles.scope import Scope
from storage.database import Transaction
from storage.deliveries import claim_delivery, covering_periods, last_delivery, retry_deliveries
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


def claim_month(site: Installation, month: Period, now: float, *, first_only: bool = False) -> None:
    """For each channel that has not had it. With `first_only`, for those that have never had any digest."""
    with _changing(site) as tx:
        for each in _running(tx):
            if not (covering_periods(tx, each.channel, month) or (first_only and last_delivery(tx, each.channel))):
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
    schedule, period = subscription.schedule, subscription.upcoming
    while True:
        month = month_period(month_of(period.start))
        covering = covering_periods(tx, subscription.channel, period)
        # A month that was sent by hand does not replace a weekly channel's weeks.
        if period in covering or (covering and schedule.weekday is None):
            period = period_after(schedule, period)
        elif (
            period.start == month.start and period.end > month.end and covering_periods(tx, subscription.channel, month)
        ):
            # The long first period after a change of schedule has lost its first month.
            period = period_between(month.end + timedelta(days=1), period.end)
        else:
            return period

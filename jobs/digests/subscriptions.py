"""Changing subscriptions, and claiming the periods that they are owed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from jobs.installation import Installation
from profiles.digests.coverage import Coverage
from profiles.digests.schedule import due_at, period_after, period_between, rescheduled
from profiles.periods import Period, month_of, month_period
from profiles.scope import Scope
from storage.db.session import Session
from storage.digests.deliveries import claim_delivery, covering_periods, last_delivery, retry_deliveries
from storage.digests.subscriptions import delete_subscription, get_subscription, list_subscriptions
from storage.digests.tables import Subscription
from storage.history.repos import list_repos
from storage.history.tables import Repo
from storage.people.people import people_behind


def repos_in(session: Session, scope: Coverage, channel: str) -> list[Repo]:
    """Returns the repositories in the channel's digest. A restricted one is only ever in its own channel's."""
    return [repo for repo in list_repos(session) if repo.open_to([channel]) and scope.covers(repo.id, repo.name)]


def scope_of(session: Session, coverage: Coverage, channel: str) -> Scope:
    """Returns the stored coverage as a scope, with the people and repositories that it stands for today."""

    def as_scope(part: Coverage, repos: Sequence[Repo]) -> Scope:
        people = tuple(people_behind(session, part.identities)) if part.identities else None
        ids = None if part.everywhere else tuple(repo.id for repo in repos if part.lists(repo.id, repo.name))
        return Scope(people, part.teams, ids, part.paths, part.topic, part.kinds)

    repos = [repo for repo in list_repos(session) if repo.synced_at and repo.open_to([channel])]
    without = as_scope(coverage.without, repos) if coverage.without else None
    return as_scope(coverage, repos).but(without=without)


def start_subscription(installation: Installation, wanted: Subscription, now: float) -> Subscription:
    """Stores the subscription. It replaces and resumes any that the channel has, from the day that one had reached."""
    with _changing(installation) as session:
        if old := get_subscription(session, wanted.channel):
            wanted.move_to(rescheduled(old.upcoming, old.schedule, wanted.schedule, now, installation.settings.zone))
            wanted.ready_at = old.ready_at
        wanted.move_to(_first_unclaimed(session, wanted))
        session.merge(wanted)
        retry_deliveries(session, wanted.channel)
    return wanted


def narrow_subscription(installation: Installation, channel: str, scope: Coverage) -> None:
    """Changes what the channel's digest covers, and nothing else."""
    with _changing(installation) as session:
        if old := get_subscription(session, channel):
            old.scope = scope


def end_subscription(installation: Installation, channel: str) -> None:
    with _changing(installation) as session:
        delete_subscription(session, channel)


def claim_due(installation: Installation, now: float) -> None:
    """Makes a delivery for every period whose time has come, however long ago that was."""
    zone = installation.settings.zone
    with installation.db.read() as session:
        if all(due_at(each.schedule, each.upcoming, zone) > now for each in _running(session)):
            return
    with _changing(installation) as session:
        for each in _running(session):
            while due_at(each.schedule, each.upcoming, zone) <= now:
                _claim(session, each, each.upcoming, now)


def claim_month(installation: Installation, month: Period, now: float, *, first_only: bool = False) -> None:
    """Makes a delivery of the month for each channel that has not had it.

    With `first_only`, that is only for the channels that have never had any digest.
    """
    with _changing(installation) as session:
        for each in _running(session):
            if covering_periods(session, each.channel, month):
                continue
            if first_only and last_delivery(session, each.channel):
                continue
            _claim(session, each, month, now)


@contextmanager
def _changing(installation: Installation) -> Iterator[Session]:
    """Opens a transaction during which no other process changes a subscription."""
    with installation.db.lock("subscriptions"), installation.db.write() as session:
        yield session


def _running(session: Session) -> list[Subscription]:
    return [each for each in list_subscriptions(session) if not each.paused]


def _claim(session: Session, subscription: Subscription, period: Period, now: float) -> None:
    """Makes the period's delivery, and moves the subscription on to the first period that has none."""
    claim_delivery(session, subscription.channel, period, now)
    subscription.move_to(_first_unclaimed(session, subscription))


def _first_unclaimed(session: Session, subscription: Subscription) -> Period:
    """Returns the subscription's next period that has no delivery.

    It steps over what was sent ahead of its time, by hand or under an earlier subscription.
    """
    schedule = subscription.schedule
    period = subscription.upcoming
    while True:
        month = month_period(month_of(period.start))
        covering = covering_periods(session, subscription.channel, period)
        # A month that was sent by hand does not replace a weekly channel's weeks.
        if period in covering or (covering and schedule.weekday is None):
            period = period_after(schedule, period)
        elif (
            period.start == month.start
            and period.end > month.end
            and covering_periods(session, subscription.channel, month)
        ):
            # The long first period after a change of schedule has lost its first month.
            period = period_between(month.end + timedelta(days=1), period.end)
        else:
            return period

"""Going round the channels, a message at a time, so that one that has to wait holds up no other."""

import logging
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

from jobs.digests.outlet import Fault, OutletError
from jobs.digests.sender import PACE_SECONDS, Sender, arrived, channel_lock
from jobs.digests.subscriptions import claim_due, claim_month, repos_in
from jobs.installation import Installation
from profiles.digests.schedule import Schedule, last_whole_period
from profiles.errors import BylinesError
from profiles.periods import Period, day_of
from storage.digests.deliveries import channels_owed, unfinished_deliveries, update_delivery
from storage.digests.notices import take_notice, waiting_notices
from storage.digests.subscriptions import get_subscription
from storage.digests.tables import Delivery, Subscription

log = logging.getLogger(__name__)

_RETRY_SECONDS = 300
"""The wait between tries of a failing sync or notice."""
_ATTEMPTS = 4
_EXTRA_LOOKS = 3
"""How many more attempts are made by hand, only to learn whether the last one arrived."""
_RATE_LIMITS = 30

Sync = Callable[[int], object]


def send_due(sender: Sender, request_sync: Sync) -> None:
    """Posts what is due, as one tick of the scheduler.

    What must wait longer than the pace of posts is left for a later tick.
    """
    claim_due(sender.installation, sender.clock.now())
    _go_round(_Scheduled(sender, cache(request_sync)), patience=PACE_SECONDS)


def send_now(sender: Sender, sync: Sync, month: Period | None = None) -> dict[str, list[Delivery]]:
    """Posts the month, or what is due. Returns what each channel was owed; whatever is still unfinished has failed."""
    installation = sender.installation
    now = sender.clock.now()
    if month is None:
        claim_due(installation, now)
        last_month = last_whole_period(Schedule(), day_of(int(now), installation.settings.zone))
        claim_month(installation, last_month, now, first_only=True)
    elif month.bounds(installation.settings.zone)[1] > now:
        raise BylinesError(f"That month has not ended in {installation.settings.timezone}. Choose an earlier one.")
    else:
        claim_month(installation, month, now)
    with installation.db.read() as session:
        owed = {channel: unfinished_deliveries(session, channel) for channel in channels_owed(session)}
    _go_round(_ByHand(sender, cache(sync)), patience=float("inf"))
    return owed


def resolve_held(installation: Installation, channel: str, posted: bool, now: float) -> Delivery:
    """Records an admin's word on whether the oldest stuck delivery's message arrived, and returns that delivery."""
    with installation.db.lock(channel_lock(channel)), installation.db.write() as session:
        stuck = next((each for each in unfinished_deliveries(session, channel) if each.held), None)
        if stuck is None:
            raise BylinesError(f"No digest is on hold for {channel}. See: bylines digest list")
        if posted:
            resolved = arrived(stuck, None, now)
        else:
            resolved = stuck.changed(doubt_at=None, held=False, problem=None, failures=0, retry_at=0)
        update_delivery(session, stuck, resolved)
    return stuck


@dataclass
class _Scheduled:
    """The scheduler's policy. It waits for syncs, and tries again for ever, at longer and longer intervals."""

    sender: Sender
    sync: Sync

    def choose(self, subscription: Subscription, owed: list[Delivery]) -> Delivery | None:
        """Returns the delivery to work on now, if any. One that is stuck is passed over until its next try."""
        now = self.sender.clock.now()
        delivery = next((each for each in owed if not each.held or each.retry_at <= now), None)
        if delivery is None or delivery.retry_at > now:
            return None
        if delivery.messages or delivery.posted:
            return delivery
        return delivery if self._sync_before_writing(subscription, delivery, now) else None

    def record_failure(self, delivery: Delivery, error: OutletError) -> None:
        """Does nothing, because this policy goes only by the `retry_at` that is stored with the delivery."""

    def _sync_before_writing(self, subscription: Subscription, delivery: Delivery, now: float) -> bool:
        """Asks for the syncs that the digest lacks, and says whether they are done or have been awaited long enough."""
        installation = self.sender.installation
        since = int(delivery.claimed_at)
        with installation.db.read() as session:
            repos = repos_in(session, subscription.scope, subscription.channel)
        behind = [repo for repo in repos if (repo.synced_at or 0) < since]
        for repo in behind:
            if (repo.attempted_at or 0) < max(since, now - _RETRY_SECONDS):
                self.sync(repo.id)
        return not behind or now >= since + installation.settings.digest_wait_minutes * 60


@dataclass
class _ByHand:
    """The command line's policy. It syncs each repository once, and tries each message only a few times."""

    sender: Sender
    sync: Sync
    faults: Counter[tuple[str, int, Fault]] = field(default_factory=Counter)

    def choose(self, subscription: Subscription, owed: list[Delivery]) -> Delivery | None:
        """Returns the delivery to work on now, with its repositories synced, or None to give up on the channel."""
        delivery = next((each for each in owed if not self._count(each, Fault.STUCK)), None)
        if delivery is None or self._count(delivery, Fault.CREDENTIALS):
            return None
        attempts = _ATTEMPTS if delivery.doubt_at is None else _ATTEMPTS + _EXTRA_LOOKS
        if self._count(delivery, Fault.OUTAGE, Fault.UNKNOWN) >= attempts:
            return None
        if self._count(delivery, Fault.RATE_LIMIT) >= _RATE_LIMITS:
            return None
        if not delivery.posted and delivery.doubt_at is None:
            with self.sender.installation.db.read() as session:
                repos = repos_in(session, subscription.scope, subscription.channel)
            for repo in repos:
                self.sync(repo.id)
        return delivery

    def record_failure(self, delivery: Delivery, error: OutletError) -> None:
        self.faults[delivery.id, delivery.posted, error.fault] += 1

    def _count(self, delivery: Delivery, *faults: Fault) -> int:
        """Returns how often the delivery's next message has failed with one of those faults."""
        return sum(self.faults[delivery.id, delivery.posted, fault] for fault in faults)


def _go_round(policy: _Scheduled | _ByHand, patience: float) -> None:
    """Gives the channels turns until none wants another within `patience` seconds, and then sends the notices."""
    clock = policy.sender.clock
    with policy.sender.installation.db.read() as session:
        channels = channels_owed(session)
    while channels:
        wanted_at = {channel: _take_turn(policy, channel) for channel in channels}
        now = clock.now()
        soon = {channel: at for channel, at in wanted_at.items() if at is not None and at - now <= patience}
        channels = list(soon)
        earliest = min(soon.values(), default=now)
        clock.sleep(max(earliest - now, 0))
    _send_notices(policy.sender)


def _take_turn(policy: _Scheduled | _ByHand, channel: str) -> float | None:
    """Moves one of the channel's deliveries on, and returns when it wants its next turn, or None if it wants none."""
    sender = policy.sender
    try:
        with sender.installation.db.read() as session:
            subscription = get_subscription(session, channel)
            owed = unfinished_deliveries(session, channel)
        if not subscription or subscription.paused:
            return None
        delivery = policy.choose(subscription, owed)
        if delivery is None:
            return None
        if subscription.ready_at <= sender.clock.now():
            error = sender.advance(delivery)
            if error:
                policy.record_failure(delivery, error)
    except BylinesError as failure:
        log.warning("digest not posted channel=%s error=%s", channel, failure)
        return None
    except Exception:
        log.exception("digest not posted channel=%s", channel)
        return None
    return subscription.ready_at


def _send_notices(sender: Sender) -> None:
    """Sends the notices that are due.

    Each is deleted before it is sent, and put back only if it surely did not arrive, so that none comes twice.
    """
    db = sender.installation.db
    now = sender.clock.now()
    with db.read() as session:
        waiting = waiting_notices(session, now)
    for notice in waiting:
        with db.write() as session:
            if not take_notice(session, notice):
                continue
        try:
            sender.outlet.tell(notice)
        except OutletError as error:
            log.warning("digest notice not sent error=%s", error)
            if error.fault in (Fault.RATE_LIMIT, Fault.OUTAGE, Fault.CREDENTIALS):
                with db.write() as session:
                    session.add(notice.changed(retry_at=now + (error.wait or _RETRY_SECONDS)))

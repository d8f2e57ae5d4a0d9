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
"""Between tries of a failing sync or notice."""
_ATTEMPTS = 4
_LOOKS = 3
"""Further attempts by hand, only to learn whether the last one arrived."""
_RATE_LIMITS = 30

Sync = Callable[[int], object]


def send_due(sender: Sender, request_sync: Sync) -> None:
    """One tick of the scheduler. Whatever has to wait longer than the pace of posts is left for a later one."""
    claim_due(sender.installation, sender.clock.now())
    _go_round(_Scheduled(sender, cache(request_sync)), patience=PACE_SECONDS)


def send_now(sender: Sender, sync: Sync, month: Period | None = None) -> dict[str, list[Delivery]]:
    """Posts the month, or what is due. Returns what each channel was owed; whatever is still unfinished has failed."""
    installation, now = sender.installation, sender.clock.now()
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
    """Takes an admin's word on the oldest held delivery."""
    with installation.db.lock(channel_lock(channel)), installation.db.write() as session:
        held = next((each for each in unfinished_deliveries(session, channel) if each.held), None)
        if held is None:
            raise BylinesError(f"No digest is on hold for {channel}. See: bylines digest list")
        released = held.changed(doubt_at=None, held=False, problem=None, failures=0, retry_at=0)
        update_delivery(session, held, arrived(held, None, now) if posted else released)
    return held


@dataclass
class _Scheduled:
    """Waits for syncs, and tries again for ever, at longer and longer intervals."""

    sender: Sender
    sync: Sync

    def choose(self, subscription: Subscription, owed: list[Delivery]) -> Delivery | None:
        now = self.sender.clock.now()
        delivery = next((each for each in owed if not each.held or each.retry_at <= now), None)
        if delivery is None or delivery.retry_at > now:
            return None
        return delivery if delivery.messages or delivery.posted or self._synced(subscription, delivery, now) else None

    def note(self, delivery: Delivery, error: OutletError) -> None:
        """The delivery's own `retry_at` is all that it goes by."""

    def _synced(self, subscription: Subscription, delivery: Delivery, now: float) -> bool:
        installation, since = self.sender.installation, int(delivery.claimed_at)
        with installation.db.read() as session:
            repos = repos_in(session, subscription.scope, subscription.channel)
        behind = [repo for repo in repos if (repo.synced_at or 0) < since]
        for repo in behind:
            if (repo.attempted_at or 0) < max(since, now - _RETRY_SECONDS):
                self.sync(repo.id)
        return not behind or now >= since + installation.settings.digest_wait_minutes * 60


@dataclass
class _ByHand:
    """Syncs each repository once, and tries each message a few times without the scheduler's long intervals."""

    sender: Sender
    sync: Sync
    faults: Counter[tuple[str, int, Fault]] = field(default_factory=Counter)

    def choose(self, subscription: Subscription, owed: list[Delivery]) -> Delivery | None:
        delivery = next((each for each in owed if not self._count(each, Fault.STUCK)), None)
        if delivery is None or self._count(delivery, Fault.CREDENTIALS):
            return None
        attempts = _ATTEMPTS if delivery.doubt_at is None else _ATTEMPTS + _LOOKS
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

    def note(self, delivery: Delivery, error: OutletError) -> None:
        self.faults[delivery.id, delivery.posted, error.fault] += 1

    def _count(self, delivery: Delivery, *faults: Fault) -> int:
        return sum(self.faults[delivery.id, delivery.posted, fault] for fault in faults)


def _go_round(manner: _Scheduled | _ByHand, patience: float) -> None:
    clock = manner.sender.clock
    with manner.sender.installation.db.read() as session:
        channels = channels_owed(session)
    while channels:
        turns = {channel: _take_turn(manner, channel) for channel in channels}
        now = clock.now()
        ready = {channel: at for channel, at in turns.items() if at is not None and at - now <= patience}
        channels = list(ready)
        clock.sleep(max(min(ready.values(), default=now) - now, 0))
    _send_notices(manner.sender)


def _take_turn(manner: _Scheduled | _ByHand, channel: str) -> float | None:
    """When the channel wants its next turn, or None if it wants none."""
    sender = manner.sender
    try:
        with sender.installation.db.read() as session:
            subscription, owed = get_subscription(session, channel), unfinished_deliveries(session, channel)
        if not subscription or subscription.paused or not (delivery := manner.choose(subscription, owed)):
            return None
        if subscription.ready_at <= sender.clock.now() and (error := sender.advance(delivery)):
            manner.note(delivery, error)
    except BylinesError as failure:
        log.warning("digest not posted channel=%s error=%s", channel, failure)
        return None
    except Exception:
        log.exception("digest not posted channel=%s", channel)
        return None
    return subscription.ready_at


def _send_notices(sender: Sender) -> None:
    """Each is taken before it is sent, and put back only if it surely did not arrive, so none comes twice."""
    db, now = sender.installation.db, sender.clock.now()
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

"""Going round the channels, a message at a time, so that one that has to wait holds up no other."""

import logging
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache

from jobs.digests.courier import PACE_SECONDS, Courier, arrived, channel_lock
from jobs.digests.outlet import Fault, OutletError
from jobs.digests.subscriptions import claim_due, claim_month, repos_in
from jobs.installation import Installation
from profiles.errors import BylinesError
from profiles.periods import Period, day_of
from profiles.schedule import Schedule, last_whole_period
from storage.deliveries import Delivery, channels_owed, unfinished_deliveries, update_delivery
from storage.notices import add_notice, take_notice, waiting_notices
from storage.subscriptions import Subscription, get_subscription

log = logging.getLogger(__name__)

_RETRY_SECONDS = 300
"""Between tries of a failing sync or notice."""
_ATTEMPTS = 4
_LOOKS = 3
"""Further attempts by hand, only to learn whether the last one arrived."""
_RATE_LIMITS = 30

Sync = Callable[[int], object]


def send_due(courier: Courier, request_sync: Sync) -> None:
    """One tick of the scheduler. Whatever has to wait longer than the pace of posts is left for a later one."""
    claim_due(courier.site, courier.clock.now())
    _go_round(_Scheduled(courier, cache(request_sync)), patience=PACE_SECONDS)


def send_now(courier: Courier, sync: Sync, month: Period | None = None) -> dict[str, list[Delivery]]:
    """Posts the month, or what is due. Returns what each channel was owed; whatever is still unfinished has failed."""
    site, now = courier.site, courier.clock.now()
    if month is None:
        claim_due(site, now)
        last_month = last_whole_period(Schedule(), day_of(int(now), site.settings.zone))
        claim_month(site, last_month, now, first_only=True)
    elif month.bounds(site.settings.zone)[1] > now:
        raise BylinesError(f"That month has not ended in {site.settings.timezone}. Choose an earlier one.")
    else:
        claim_month(site, month, now)
    with site.db.read() as tx:
        owed = {channel: unfinished_deliveries(tx, channel) for channel in channels_owed(tx)}
    _go_round(_ByHand(courier, cache(sync)), patience=float("inf"))
    return owed


def resolve_held(site: Installation, channel: str, posted: bool, now: float) -> Delivery:
    """Takes an admin's word on the oldest held delivery."""
    with site.db.lock(channel_lock(channel)), site.db.write() as tx:
        held = next((each for each in unfinished_deliveries(tx, channel) if each.held), None)
        if held is None:
            raise BylinesError(f"No digest is on hold for {channel}. See: bylines digest list")
        released = replace(held, doubt_at=None, held=False, problem=None, failures=0, retry_at=0)
        update_delivery(tx, held, arrived(held, None, now) if posted else released)
    return held


@dataclass
class _Scheduled:
    """Waits for syncs, and tries again for ever, at longer and longer intervals."""

    courier: Courier
    sync: Sync

    def choose(self, subscription: Subscription, owed: list[Delivery]) -> Delivery | None:
        now = self.courier.clock.now()
        delivery = next((each for each in owed if not each.held or each.retry_at <= now), None)
        if delivery is None or delivery.retry_at > now:
            return None
        return delivery if delivery.messages or delivery.posted or self._synced(subscription, delivery, now) else None

    def note(self, delivery: Delivery, error: OutletError) -> None:
        """The delivery's own `retry_at` is all that it goes by."""

    def _synced(self, subscription: Subscription, delivery: Delivery, now: float) -> bool:
        site, since = self.courier.site, int(delivery.claimed_at)
        with site.db.read() as tx:
            repos = repos_in(tx, subscription.scope, subscription.channel)
        behind = [repo for repo in repos if (repo.synced_at or 0) < since]
        for repo in behind:
            if (repo.attempted_at or 0) < max(since, now - _RETRY_SECONDS):
                self.sync(repo.id)
        return not behind or now >= since + site.settings.digest_wait_minutes * 60


@dataclass
class _ByHand:
    """Syncs each repository once, and tries each message a few times without the scheduler's long intervals."""

    courier: Courier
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
            with self.courier.site.db.read() as tx:
                repos = repos_in(tx, subscription.scope, subscription.channel)
            for repo in repos:
                self.sync(repo.id)
        return delivery

    def note(self, delivery: Delivery, error: OutletError) -> None:
        self.faults[delivery.id, delivery.posted, error.fault] += 1

    def _count(self, delivery: Delivery, *faults: Fault) -> int:
        return sum(self.faults[delivery.id, delivery.posted, fault] for fault in faults)


def _go_round(manner: _Scheduled | _ByHand, patience: float) -> None:
    clock = manner.courier.clock
    with manner.courier.site.db.read() as tx:
        channels = channels_owed(tx)
    while channels:
        turns = {channel: _take_turn(manner, channel) for channel in channels}
        now = clock.now()
        ready = {channel: at for channel, at in turns.items() if at is not None and at - now <= patience}
        channels = list(ready)
        clock.sleep(max(min(ready.values(), default=now) - now, 0))
    _send_notices(manner.courier)


def _take_turn(manner: _Scheduled | _ByHand, channel: str) -> float | None:
    """When the channel wants its next turn, or None if it wants none."""
    courier = manner.courier
    try:
        with courier.site.db.read() as tx:
            subscription, owed = get_subscription(tx, channel), unfinished_deliveries(tx, channel)
        if not subscription or subscription.paused or not (delivery := manner.choose(subscription, owed)):
            return None
        if subscription.ready_at <= courier.clock.now() and (error := courier.advance(delivery)):
            manner.note(delivery, error)
    except BylinesError as failure:
        log.warning("digest not posted channel=%s error=%s", channel, failure)
        return None
    except Exception:
        log.exception("digest not posted channel=%s", channel)
        return None
    return subscription.ready_at


def _send_notices(courier: Courier) -> None:
    """Each is taken before it is sent, and put back only if it surely did not arrive, so none comes twice."""
    db, now = courier.site.db, courier.clock.now()
    with db.read() as tx:
        waiting = waiting_notices(tx, now)
    for notice_id in waiting:
        with db.write() as tx:
            notice = take_notice(tx, notice_id)
        try:
            if notice:
                courier.outlet.tell(notice)
        except OutletError as error:
            log.warning("digest notice not sent error=%s", error)
            if notice and error.fault in (Fault.RATE_LIMIT, Fault.OUTAGE, Fault.CREDENTIALS):
                with db.write() as tx:
                    add_notice(tx, notice, now + (error.wait or _RETRY_SECONDS))

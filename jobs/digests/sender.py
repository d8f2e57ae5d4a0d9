"""Moving a delivery on by one message.

A message is marked as in doubt before it is sent, and as posted after Slack has answered. So whatever happens in
between, the next turn knows to look in the channel before it sends that message again.

The database itself may be a backup that knows less than the channel. So a process also looks in the channel before its
first message of any delivery.
"""

import logging
from dataclasses import dataclass, field

from jobs.digests.outlet import Clock, Edition, Fault, Outlet, OutletError, Writer
from jobs.digests.subscriptions import repos_in, scope_of
from jobs.installation import Installation
from jobs.llm.backlog import WantedSummary
from jobs.llm.digest_wait import DigestWaits
from profiles.errors import BylinesError, words_for_members
from profiles.llm.summary import Use
from storage.db.markers import RECORD_LOST, read_marker
from storage.db.session import Session
from storage.digests.deliveries import read_disclosure, read_news, unfinished_deliveries, update_delivery
from storage.digests.subscriptions import get_subscription, pause_subscription, set_ready_at
from storage.digests.tables import Delivery, Notice, Subscription

log = logging.getLogger(__name__)

PACE_SECONDS = 1
LANDING_SECONDS = 10
"""How long a request that got no clear answer is given to take effect."""
_TEXT_POLL_SECONDS = 2
"""It is longer than the pace, so that the scheduler leaves a waiting digest to its next tick."""
_FIRST_RETRY_SECONDS = 5
_LAST_RETRY_SECONDS = 900
_FAILURES_TO_TELL = 10
"""An admin is told after this many failures in a row, which take about an hour."""


def channel_lock(channel: str) -> str:
    """Returns the name of the lock that is held while a channel's deliveries change."""
    return f"digest {channel}"


def arrived(delivery: Delivery, ts: str | None, now: float) -> Delivery:
    """Returns the delivery with its next message counted as posted.

    It is finished after its last message, and also if the first one's timestamp is unknown, because a thread needs
    that.
    """
    moved = delivery.changed(posted=delivery.posted + 1, thread=delivery.thread or ts, doubt_at=None)
    moved = moved.changed(held=False, problem=None, failures=0, retry_at=0)
    # Unsubscribing discards the messages, and then it is not known how many are left.
    was_last = bool(moved.messages) and moved.posted >= len(moved.messages)
    if was_last or moved.thread is None:
        return _finished(moved, now)
    return moved


def _finished(delivery: Delivery, now: float) -> Delivery:
    return delivery.changed(messages=(), finished_at=now)


@dataclass(frozen=True, slots=True)
class Sender:
    """Writes digests and posts them, one message at a time, storing each step."""

    installation: Installation
    outlet: Outlet
    write: Writer
    clock: Clock
    _known_missing: set[str] = field(default_factory=set, init=False)
    """The ids of the deliveries whose next message this process knows to be missing from the channel."""
    _waits: DigestWaits = field(default_factory=DigestWaits, init=False)

    def advance(self, delivery: Delivery) -> OutletError | None:
        """Takes one step, unless another process has just taken it. A failure is recorded and returned."""
        with self.installation.db.lock(channel_lock(delivery.channel)):
            with self.installation.db.read() as session:
                subscription = get_subscription(session, delivery.channel)
                current = unfinished_deliveries(session, delivery.channel)
            if not subscription or subscription.paused or subscription.ready_at > self.clock.now():
                return None
            if not any(each.values() == delivery.values() for each in current):
                return None
            try:
                if delivery.doubt_at is None:
                    self._send(subscription, delivery)
                else:
                    self._settle_doubt(delivery, delivery.doubt_at)
            except OutletError as error:
                self._record_failure(subscription, delivery.id, error)
                return error
        return None

    def _send(self, subscription: Subscription, delivery: Delivery) -> None:
        """Posts the delivery's next message, unless it is still being written or is in the channel already."""
        if self._waits_for_text(subscription, delivery):
            self._store(delivery, delivery, wait=_TEXT_POLL_SECONDS)
            return
        self.outlet.check(subscription)
        if delivery.id not in self._known_missing and self._catch_up(delivery):
            return
        written = self._with_messages(subscription, delivery)
        if written.posted >= len(written.messages):
            self._store(delivery, _finished(written, self.clock.now()))
            return
        sent = written.changed(doubt_at=self.clock.now())
        if not self._store(delivery, sent):
            return
        try:
            ts = self.outlet.post(sent)
        except OutletError as error:
            doubt_at = self.clock.now() if error.fault is Fault.UNKNOWN else None
            self._store(sent, sent.changed(doubt_at=doubt_at))
            raise
        self._store(sent, arrived(sent, ts, self.clock.now()), wait=PACE_SECONDS)
        self._waits.forget(delivery.id)
        log.info("digest posted channel=%s from=%s message=%d", sent.channel, sent.period.start, sent.posted + 1)

    def _waits_for_text(self, subscription: Subscription, delivery: Delivery) -> bool:
        """Has a language model write the digest's paragraph, and says whether to wait a little longer for it."""
        if delivery.posted or not self.installation.settings.llm_url:
            return False
        if not self._waits.has_begun(delivery.id):
            with self.installation.db.read() as session:
                edition = self._edition(session, subscription, delivery)
            if not edition.repos:
                return False
            wanted = WantedSummary(Use.DIGEST, edition.scope.but(period=edition.period), news=edition.news)
            self._waits.begin(delivery.id, self.installation, wanted, self.clock.now())
        return not self._waits.is_over(delivery.id, self.clock.now())

    def _catch_up(self, delivery: Delivery) -> bool:
        """Records the next message as posted if it is in the channel already, and says whether it was."""
        now = self.clock.now()
        _, ended = delivery.period.bounds(self.installation.settings.zone)
        try:
            ts = self.outlet.find(delivery) if delivery.posted else self.outlet.find_period(delivery, ended)
        except OutletError as error:
            # Without the right to read the channel, the record is trusted unless it is known to have a gap.
            if error.fault is not Fault.STUCK or self._may_be_unrecorded(ended):
                raise
            ts = None
        if ts is None:
            self._known_missing.add(delivery.id)
            return False
        found = arrived(delivery, ts, now)
        if not delivery.posted:
            with self.installation.db.read() as session:
                seen = read_news(session, delivery, self.installation.settings.zone).seen
            found = _finished(found, now).changed(seen=dict(seen))
        self._store(delivery, found)
        log.info("digest found channel=%s from=%s", delivery.channel, delivery.period.start)
        return True

    def _may_be_unrecorded(self, period_end: float) -> bool:
        """Says whether the period ended before a restore that lost the record of what had been posted."""
        with self.installation.db.read() as session:
            return period_end <= float(read_marker(session, RECORD_LOST) or 0)

    def _settle_doubt(self, delivery: Delivery, doubt_at: float) -> None:
        """Looks for the message that is in doubt. If it has had time to land and is missing, it may be sent again."""
        now = self.clock.now()
        if ts := self.outlet.find(delivery):
            self._store(delivery, arrived(delivery, ts, now), wait=PACE_SECONDS)
            log.info("digest found channel=%s from=%s", delivery.channel, delivery.period.start)
        elif now < doubt_at + LANDING_SECONDS:
            self._store(delivery, delivery, wait=doubt_at + LANDING_SECONDS - now)
        else:
            self._store(delivery, delivery.changed(doubt_at=None, held=False))

    def _with_messages(self, subscription: Subscription, delivery: Delivery) -> Delivery:
        """Returns the delivery with its messages written.

        A thread that has begun keeps the messages that it began with, unless they could now say too much.
        """
        with self.installation.db.read() as session:
            disclosure = read_disclosure(session)
            if delivery.posted and delivery.messages and delivery.disclosure == disclosure:
                return delivery
            edition = self._edition(session, subscription, delivery)
        try:
            return delivery.changed(messages=self.write(edition), disclosure=disclosure, seen=edition.news.seen)
        except BylinesError as error:
            log.warning("digest not written channel=%s error=%s", delivery.channel, error)
            raise OutletError(Fault.OUTAGE, words_for_members(error)) from error
        except Exception as error:
            log.exception("digest not written channel=%s", delivery.channel)
            raise OutletError(Fault.STUCK, "Writing it failed. The log has the details.") from error

    def _edition(self, session: Session, subscription: Subscription, delivery: Delivery) -> Edition:
        """Returns what the delivery's digest is about."""
        zone = self.installation.settings.zone
        _, ended = delivery.period.bounds(zone)
        repos = repos_in(session, subscription.scope, delivery.channel)
        stale = []
        for repo in repos:
            # One whose last sync failed must have been synced since the digest fell due.
            needed_at = int(delivery.claimed_at) if repo.error else ended
            if (repo.synced_at or 0) < needed_at:
                stale.append(repo)
        news = read_news(session, delivery, zone)
        scope = scope_of(session, subscription.scope, delivery.channel)
        return Edition(delivery.channel, delivery.period, repos, scope, stale, news)

    def _store(self, old: Delivery, new: Delivery, wait: float = 0) -> bool:
        """Stores the new state, and says whether `old` was still current. The channel then rests for `wait` seconds."""
        with self.installation.db.write() as session:
            if wait:
                set_ready_at(session, old.channel, self.clock.now() + wait)
            return update_delivery(session, old, new)

    def _record_failure(self, subscription: Subscription, delivery_id: str, error: OutletError) -> None:
        """Does what the fault calls for: waits, pauses the subscription, ends the delivery, or plans another try."""
        channel = subscription.channel
        now = self.clock.now()
        log.warning("digest not posted channel=%s fault=%s error=%s", channel, error.fault.name.lower(), error)
        with self.installation.db.write() as session:
            old = next((each for each in unfinished_deliveries(session, channel) if each.id == delivery_id), None)
            if error.fault is Fault.RATE_LIMIT:
                set_ready_at(session, channel, now + error.wait)
            elif error.fault is Fault.DESTINATION:
                if pause_subscription(session, channel, str(error)):
                    text = f"I have paused the digest in {subscription.label}. {error} Missed digests will follow."
                    session.add(Notice(owner=subscription.owner, text=text))
            elif old and error.fault is Fault.THREAD_GONE:
                update_delivery(session, old, _finished(old, now))
            elif old:
                _plan_retry(session, subscription, old, error, now)


def _plan_retry(session: Session, subscription: Subscription, old: Delivery, error: OutletError, now: float) -> None:
    """Doubles the wait before the next try, and tells an admin once the delivery is stuck or has failed for long."""
    pause = min(_FIRST_RETRY_SECONDS * 2 ** min(old.failures, 10), _LAST_RETRY_SECONDS)
    is_stuck = old.held or error.fault is Fault.STUCK
    new = old.changed(problem=str(error), failures=old.failures + 1, retry_at=now + pause, held=is_stuck)
    update_delivery(session, old, new)
    set_ready_at(session, subscription.channel, now + PACE_SECONDS)
    if not old.held and (new.held or new.failures == _FAILURES_TO_TELL):
        session.add(Notice(owner=subscription.owner, text=trouble_with(subscription, new), for_admin=True))


def trouble_with(subscription: Subscription, delivery: Delivery) -> str:
    """Says why a digest is late or stuck, and what an admin can do about it."""
    what = f"The digest for {subscription.label} of the work {delivery.period.label}"
    if not delivery.held:
        return f"{what} is late, and will be tried again. {delivery.problem}"
    command = f"bylines digest resolve {delivery.channel}"
    if delivery.doubt_at is None:
        return f"{what} is on hold. {delivery.problem} To give up on the message, run `{command} --posted`."
    message = f"reply {delivery.posted} in its thread" if delivery.posted else "it"
    return (
        f"{what} is on hold, because I cannot tell whether {message} arrived. {delivery.problem} "
        f"Or look for yourself, and run `{command} --posted` or `{command} --missing`."
    )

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
"""About an hour's worth."""


def channel_lock(channel: str) -> str:
    return f"digest {channel}"


def arrived(delivery: Delivery, ts: str | None, now: float) -> Delivery:
    """The delivery with its next message posted. Without the first message's timestamp there can be no thread."""
    moved = delivery.changed(posted=delivery.posted + 1, thread=delivery.thread or ts, doubt_at=None)
    moved = moved.changed(held=False, problem=None, failures=0, retry_at=0)
    # Unsubscribing discards the messages, and then it is not known how many are left.
    over = moved.thread is None or 0 < len(moved.messages) <= moved.posted
    return _finished(moved, now) if over else moved


def _finished(delivery: Delivery, now: float) -> Delivery:
    return delivery.changed(messages=(), finished_at=now)


@dataclass(frozen=True, slots=True)
class Sender:
    installation: Installation
    outlet: Outlet
    write: Writer
    clock: Clock
    _looked_for: set[str] = field(default_factory=set, init=False)
    """The ids of the deliveries whose next message this process knows to be missing from the channel."""
    _waits: DigestWaits = field(default_factory=DigestWaits, init=False)

    def advance(self, seen: Delivery) -> OutletError | None:
        """Takes one step, unless another process has just taken it. A failure is recorded and returned."""
        with self.installation.db.lock(channel_lock(seen.channel)):
            with self.installation.db.read() as session:
                subscription, current = (
                    get_subscription(session, seen.channel),
                    unfinished_deliveries(session, seen.channel),
                )
            if not subscription or subscription.paused or subscription.ready_at > self.clock.now():
                return None
            if seen.values() not in (each.values() for each in current):
                return None
            try:
                if seen.doubt_at is None:
                    self._send(subscription, seen)
                else:
                    self._look(seen, seen.doubt_at)
            except OutletError as error:
                self._fail(subscription, seen.id, error)
                return error
        return None

    def _send(self, subscription: Subscription, delivery: Delivery) -> None:
        if self._waits_for_text(subscription, delivery):
            self._store(delivery, delivery, wait=_TEXT_POLL_SECONDS)
            return
        self.outlet.check(subscription)
        if delivery.id not in self._looked_for and self._catch_up(delivery):
            return
        written = self._written(subscription, delivery)
        if written.posted >= len(written.messages):
            self._store(delivery, _finished(written, self.clock.now()))
            return
        sent = written.changed(doubt_at=self.clock.now())
        if not self._store(delivery, sent):
            return
        try:
            ts = self.outlet.post(sent)
        except OutletError as error:
            self._store(sent, sent.changed(doubt_at=self.clock.now() if error.fault is Fault.UNKNOWN else None))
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
        now, ended = self.clock.now(), delivery.period.bounds(self.installation.settings.zone)[1]
        try:
            ts = self.outlet.find(delivery) if delivery.posted else self.outlet.find_period(delivery, ended)
        except OutletError as error:
            # Without the right to read the channel, the record is trusted unless it is known to have a gap.
            if error.fault is not Fault.STUCK or self._may_be_unrecorded(ended):
                raise
            ts = None
        if ts is None:
            self._looked_for.add(delivery.id)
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
        with self.installation.db.read() as session:
            return period_end <= float(read_marker(session, RECORD_LOST) or 0)

    def _look(self, delivery: Delivery, doubt_at: float) -> None:
        now = self.clock.now()
        if ts := self.outlet.find(delivery):
            self._store(delivery, arrived(delivery, ts, now), wait=PACE_SECONDS)
            log.info("digest found channel=%s from=%s", delivery.channel, delivery.period.start)
        elif now < doubt_at + LANDING_SECONDS:
            self._store(delivery, delivery, wait=doubt_at + LANDING_SECONDS - now)
        else:
            self._store(delivery, delivery.changed(doubt_at=None, held=False))

    def _written(self, subscription: Subscription, delivery: Delivery) -> Delivery:
        """A thread is completed with the messages that it began with, unless they could now say too much."""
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
        scope, ended = subscription.scope, delivery.period.bounds(self.installation.settings.zone)[1]
        repos = repos_in(session, scope, delivery.channel)
        stale = [repo for repo in repos if (repo.synced_at or 0) < (int(delivery.claimed_at) if repo.error else ended)]
        news = read_news(session, delivery, self.installation.settings.zone)
        return Edition(
            delivery.channel, delivery.period, repos, scope_of(session, scope, delivery.channel), stale, news
        )

    def _store(self, old: Delivery, new: Delivery, wait: float = 0) -> bool:
        with self.installation.db.write() as session:
            if wait:
                set_ready_at(session, old.channel, self.clock.now() + wait)
            return update_delivery(session, old, new)

    def _fail(self, subscription: Subscription, delivery_id: str, error: OutletError) -> None:
        channel, now = subscription.channel, self.clock.now()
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
                pause = min(_FIRST_RETRY_SECONDS * 2 ** min(old.failures, 10), _LAST_RETRY_SECONDS)
                new = old.changed(problem=str(error), failures=old.failures + 1, retry_at=now + pause)
                new = new.changed(held=old.held or error.fault is Fault.STUCK)
                update_delivery(session, old, new)
                set_ready_at(session, channel, now + PACE_SECONDS)
                if not old.held and (new.held or new.failures == _FAILURES_TO_TELL):
                    session.add(Notice(owner=subscription.owner, text=trouble_with(subscription, new), for_admin=True))


def trouble_with(subscription: Subscription, delivery: Delivery) -> str:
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

"""Every request passes here: it is let in or refused, handled in the pool, and always answered."""

import logging
import time
from collections.abc import Callable

from bot.render.blocks import split_reply
from bot.render.reply import Reply
from bot.slack import home
from bot.slack.client import SLACK_FAULTS, error_code
from bot.slack.delivery import send_privately
from bot.slack.origin import Origin
from bot.slack.pool import Pool
from bot.slack.throttle import Throttle
from bot.slack.visit import Bot, Manner, Outcome, Visit, notice, open_visit
from profiles.errors import BylinesError
from profiles.prose import prose

Handler = Callable[[Visit], Outcome | None]
"""None where the result shows by itself, as a modal or a shared message does."""

PER_MINUTE = 60
_THREADS, _BACKLOG = 12, 500
_FLOOD = "That’s more than I can answer at once. Give me a minute, then ask again."
_BUSY = "I’m busy or restarting. Please ask again in a minute."
_FAULT = "Something went wrong on my side. Try again, and if it keeps happening, ask an admin to look at my log."
_log = logging.getLogger(__name__)


class Desk:
    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self._answers = Pool("answers", _THREADS, _BACKLOG)
        # Threads of their own, so that a refusal is quick when it is needed most.
        self._errands = Pool("errands", 2, _BACKLOG)
        self._flood = Throttle(PER_MINUTE, 60)
        self._refusals = Throttle(3, 10)

    def take(self, origin: Origin, handler: Handler, event_id: str | None = None) -> str | None:
        """Returns at once, with the reason if the request was not taken."""
        if not self._flood.allows(origin.user):
            return _FLOOD
        taken = self._answers.submit(lambda: self._attend(origin, handler, event_id), (origin.user, origin.channel))
        return None if taken else _BUSY

    def take_or_refuse(self, origin: Origin, handler: Handler, event_id: str | None = None) -> None:
        """For requests whose acknowledgement cannot carry a message. A flood is not answered with a flood."""
        if (refusal := self.take(origin, handler, event_id)) and self._refusals.allows(origin.user):
            self.run_errand(lambda: self._say(origin, refusal))

    def run_errand(self, task: Callable[[], object]) -> None:
        self._errands.submit(task, lane=task)

    def drain(self, seconds: float) -> bool:
        """Whether everything that was taken is done."""
        return all(part.drain(seconds) for part in (self._answers, self._errands, self.bot.memory))

    def close(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        for part in (self._answers, self._errands, self.bot.memory):
            part.close(max(deadline - time.monotonic(), 0))

    def _attend(self, origin: Origin, handler: Handler, event_id: str | None) -> None:
        bot, started, result = self.bot, time.monotonic(), "ok"
        try:
            if event_id and not bot.memory.first_time(event_id):
                return
            visit = open_visit(bot, origin, bot.members.admit(origin.user))
            try:
                outcome = handler(visit)
            except BylinesError as error:
                outcome, result = notice(str(error)), "declined"
            if outcome:
                self._show(visit, outcome)
        except BylinesError as error:
            result = "refused"
            self._say(origin, str(error))
        except Exception:
            result = "failed"
            _log.exception("request failed user=%s", origin.user)
            self._say(origin, _FAULT)
        took = 1_000 * (time.monotonic() - started)
        _log.info("request user=%s place=%s result=%s ms=%d", origin.user, origin.channel or "home", result, took)

    def _show(self, visit: Visit, outcome: Outcome) -> None:
        origin, manner = visit.origin, outcome.manner
        if not origin.channel:
            # Opened again, because the request may have changed who the member is.
            home.show(open_visit(self.bot, origin, visit.member), outcome)
            return
        replace = manner is Manner.VERDICT or (manner is Manner.SCREEN and origin.ephemeral)
        for reply in split_reply(outcome.reply) if manner is Manner.DOCUMENT else [outcome.reply]:
            send_privately(self.bot.client, origin, reply, replace=replace)

    def _say(self, origin: Origin, sentence: str) -> None:
        reply = Reply(prose(sentence))
        if not origin.channel:
            try:
                home.show_only(self.bot.client, origin.user, reply)
                return
            except SLACK_FAULTS as fault:
                _log.warning("home not published user=%s error=%s", origin.user, error_code(fault))
        send_privately(self.bot.client, origin, reply)

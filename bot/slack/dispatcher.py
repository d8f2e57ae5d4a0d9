"""The executor that Bolt runs listeners on. It lets the member in, and sees that every request gets its reply."""

import logging
import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from typing import ParamSpec, TypeVar

from slack_bolt import BoltContext, BoltResponse
from slack_bolt.error import BoltUnhandledRequestError

from bot.render.reply import Reply
from bot.slack.client import SLACK_FAULTS, error_code
from bot.slack.context import Bot, Manner, Outcome, RequestContext, notice, open_context
from bot.slack.delivery import send_for_now, send_privately
from bot.slack.handlers import home
from bot.slack.handlers.forms import open_modal
from bot.slack.members import Member
from bot.slack.origin import Origin, Payload
from bot.slack.runtime.conversations import Conversations
from bot.slack.runtime.pool import Pool
from bot.slack.runtime.throttle import Throttle
from profiles.errors import OUT_OF_DATE, BylinesError, ServerError, words_for_members
from profiles.prose import prose

Handler = Callable[[RequestContext, Payload], Outcome | None]
"""Takes the command, event, action or view. It returns None if the result shows by itself, as a modal does."""
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

LANE: ContextVar[Hashable] = ContextVar("lane", default=None)
"""The conversation of the request that is being dispatched. Its requests run in order, and conversations take turns."""
AT_ONCE = "at once"
"""The lane of a request that waits for no other."""
_THREADS = 12
_BACKLOG = 500
_MODEL_THREADS = 32
_CHECK_SECONDS = 1.0
_BUSY = "I’m busy or restarting. Please ask again in a minute."
_FAULT = "Something went wrong on my side. Try again, and if it keeps happening, ask an admin to look at my log."
_log = logging.getLogger(__name__)


class Busy(BylinesError):
    """A request was turned away before its listener could run."""


class Dispatcher(Executor):
    """Runs each listener on a pool of threads, and shows its outcome or its error to the member."""

    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self._answers = Pool("answers", _THREADS, _BACKLOG)
        # Threads of their own, so that a refusal is quick when it is needed most.
        self._refusals = Pool("refusals", 2, _BACKLOG)
        self._refused = Throttle(3, 10)
        self._forms = Pool("forms", 4, _BACKLOG)
        # A slow model holds only these threads, and one member's questions take turns on them.
        model_threads = _MODEL_THREADS if bot.installation.settings.llm_answers else 0
        self._model_answers = Pool("model", model_threads, _BACKLOG)
        self._admitted_users: set[str] = set()

    def submit(
        self, fn: Callable[Arguments, Result], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Result]:
        """Queues a listener in its request's lane, and raises `Busy` if there is no room. Bolt calls this."""
        done: Future[Result] = Future()
        pool = self._answers
        lane = LANE.get()
        if lane == AT_ONCE:
            pool = self._forms
            lane = object()  # Nothing else is in this lane.
        if not pool.submit(lambda: done.set_result(fn(*args, **kwargs)), lane):
            raise Busy(_BUSY)
        return done

    def listener(self, handler: Handler) -> Callable[..., None]:
        """Returns a Bolt listener that admits the member, calls the handler, and shows its outcome."""

        def listen(origin: Origin, body: Payload, payload: Payload, context: BoltContext) -> None:
            with self._handling_errors(body, context):
                event_id = body.get("event_id")
                if event_id and not self.bot.conversations.first_time(event_id):
                    return  # Slack has sent this event before.
                ctx = open_context(self.bot, origin, self._admit(origin.user))
                context["admitted"] = ctx
                if outcome := handler(ctx, payload):
                    self._show(ctx, outcome)
                _log_request(context, "ok")

        return listen

    def form_opener(self, view: Payload) -> Callable[..., None]:
        """Returns a listener that opens an empty form before its trigger expires.

        It need not wait for Slack to say who the user is. An empty form tells and changes nothing, and whoever submits
        it is checked then.
        """

        def listen(origin: Origin, body: Payload, context: BoltContext) -> None:
            with self._handling_errors(body, context):
                if origin.user not in self._admitted_users:
                    self._refuse_if_slack_answers_soon(origin.user)
                try:
                    open_modal(self.bot.client, origin, view)
                except BylinesError:
                    context["admitted"] = open_context(self.bot, origin, self._admit(origin.user))
                    raise
                _log_request(context, "ok")

        return listen

    @contextmanager
    def _handling_errors(self, body: Payload, context: BoltContext) -> Iterator[None]:
        """Passes any error straight to `on_error`.

        An error that reached Bolt would make it drop the acknowledgement, which may not have been sent yet.
        """
        context["started"] = time.monotonic()
        try:
            yield
        except Exception as error:
            self.on_error(error, body, context)

    def on_error(self, error: Exception, body: Payload, context: BoltContext) -> BoltResponse:
        """Tells the user what went wrong.

        This is Bolt's one error handler. Slack gets a 200 whatever happened, or it would send the request again.
        """
        origin: Origin | None = context.get("origin")
        if isinstance(error, Busy | BoltUnhandledRequestError):
            sentence = str(error) if isinstance(error, Busy) else OUT_OF_DATE
            if "command" in body:
                return BoltResponse(status=200, body=sentence)
            # Another thread sends the refusal, because this one must acknowledge. A flood gets only a few refusals.
            if origin and self._refused.allows(origin.user):
                self._refusals.submit(partial(self._say, origin, sentence), lane=origin)
        elif origin and isinstance(error, ServerError):
            _log.warning("request failed user=%s error=%s", origin.user, error)
            self._decline(origin, context, error.for_members)
        elif origin and isinstance(error, BylinesError):
            self._decline(origin, context, str(error))
        else:
            _log.error("request failed user=%s", origin.user if origin else "none", exc_info=error)
            if origin:
                self._say(origin, _FAULT)
                _log_request(context, "failed")
        return BoltResponse(status=200)

    def drain(self, seconds: float) -> bool:
        """Waits up to that long for each pool, and says whether all the queued work is done."""
        return all(worker.drain(seconds) for worker in self._workers())

    def close(self, seconds: float) -> None:
        """Takes no more requests, and waits up to that long in all for those under way."""
        deadline = time.monotonic() + seconds
        self.bot.assistant.model.stop()  # Whoever waits for the model gets the built-in answer.
        for worker in self._workers():
            worker.close(max(deadline - time.monotonic(), 0))

    def _workers(self) -> tuple[Pool | Conversations, ...]:
        """Returns the pools, each before those that it hands work to."""
        return self._forms, self._answers, self._model_answers, self._refusals, self.bot.conversations

    def _admit(self, user: str) -> Member:
        """Admits the user or raises the refusal, and remembers the result for `form_opener`."""
        try:
            member = self.bot.members.admit(user)
        except BylinesError:
            self._admitted_users.discard(user)
            raise
        self._admitted_users.add(user)
        return member

    def _refuse_if_slack_answers_soon(self, user: str) -> None:
        """Raises the user's refusal if that is known within a second, and otherwise lets them pass."""
        checked: Future[Member] = Future()

        def check() -> None:
            try:
                checked.set_result(self._admit(user))
            except BylinesError as refusal:
                checked.set_exception(refusal)

        self._refusals.submit(check, lane=user)
        with suppress(TimeoutError):
            checked.result(_CHECK_SECONDS)

    def _decline(self, origin: Origin, context: BoltContext, sentence: str) -> None:
        """Tells the user why their request was turned down. On Home, an admitted member keeps the page below that."""
        if ctx := context.get("admitted"):
            try:
                self._show(ctx, notice(sentence))
            except (BylinesError, *SLACK_FAULTS):
                self._say(origin, sentence)
        else:
            self._say(origin, sentence)
        _log_request(context, "declined" if ctx else "refused")

    def _show(self, ctx: RequestContext, outcome: Outcome) -> None:
        """Shows the outcome where the request came from, and queues its slow work if it has any."""
        origin = ctx.origin
        manner = outcome.manner
        if manner is Manner.FORM:
            return
        if outcome.later:
            send_instead = send_for_now(self.bot.client, origin, outcome.reply)
            finish = partial(self._finish, origin, outcome.later, send_instead)
            if not self._model_answers.submit(finish, lane=origin.user):
                send_instead(Reply(prose(_BUSY)))
            return
        if not origin.channel:
            # Opened again, because the request may have changed who the member is.
            home.show(open_context(self.bot, origin, ctx.member), outcome)
            return
        replace = manner is Manner.VERDICT or (manner is Manner.SCREEN and origin.ephemeral)
        send_privately(self.bot.client, origin, outcome.reply, replace=replace)

    def _finish(self, origin: Origin, later: Callable[[], Outcome], send_instead: Callable[[Reply], bool]) -> None:
        """Does a request's slow work. Whatever happens, the member is not left with the notice that it is under way."""
        try:
            reply = later().reply
        except BylinesError as error:
            if isinstance(error, ServerError):
                _log.warning("request failed user=%s error=%s", origin.user, error)
            reply = Reply(prose(words_for_members(error)))
        except Exception:
            _log.exception("request failed user=%s", origin.user)
            reply = Reply(prose(_FAULT))
        send_instead(reply)

    def _say(self, origin: Origin, sentence: str) -> None:
        """Shows the user one sentence. On the Home tab, it takes the place of the whole page."""
        reply = Reply(prose(sentence))
        if not origin.channel:
            try:
                home.show_only(self.bot.client, origin.user, reply)
                return
            except SLACK_FAULTS as fault:
                _log.warning("home not published user=%s error=%s", origin.user, error_code(fault))
        send_privately(self.bot.client, origin, reply)


def _log_request(context: BoltContext, result: str) -> None:
    origin = context["origin"]
    now = time.monotonic()
    took = 1_000 * (now - context.get("started", now))
    _log.info("request user=%s place=%s result=%s ms=%d", origin.user, origin.channel or "home", result, took)

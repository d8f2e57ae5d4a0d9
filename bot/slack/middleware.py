"""What every request needs before its listener runs: its origin, a check for floods, and its acknowledgement."""

from collections.abc import Callable

from slack_bolt import Ack, BoltContext

from bot.slack.dispatcher import AT_ONCE, LANE, Busy
from bot.slack.origin import Origin, Payload, find_origin
from bot.slack.runtime.throttle import Throttle

PER_MINUTE = 60
_FLOOD = "That’s more than I can answer at once. Give me a minute, then ask again."

Next = Callable[[], None]


def note_origin(body: Payload, context: BoltContext, next: Next) -> None:
    """Puts the request's origin in Bolt's context, from which listeners get it as an argument."""
    context["origin"] = find_origin(body)
    next()


def flood_check() -> Callable[..., None]:
    """Returns the middleware that turns away a user who makes too many requests in a minute."""
    throttle = Throttle(PER_MINUTE, 60)

    def refuse_floods(origin: Origin | None, next: Next) -> None:
        if origin and not throttle.allows(origin.user):
            raise Busy(_FLOOD)
        next()

    return refuse_floods


def acknowledge(ack: Ack, origin: Origin | None, next: Next) -> None:
    """Chooses the request's lane, and acknowledges it at once.

    The listener may wait for its turn for longer than the three seconds that Slack allows.
    """
    LANE.set((origin.user, origin.channel) if origin else None)
    ack()
    next()


def jump_the_queue(next: Next) -> None:
    """Lets the request run without waiting for its turn, because the trigger for a modal lasts three seconds."""
    LANE.set(AT_ONCE)
    next()

"""What delivery needs from the outside: a clock, a way to write a digest, and somewhere to post it."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from profiles.digests.news import News
from profiles.errors import BylinesError
from profiles.periods import Period
from profiles.scope import Scope
from storage.digests.tables import Delivery, Notice, Subscription
from storage.history.tables import Repo


@dataclass(frozen=True, slots=True)
class Clock:
    """The time, and a way to wait. Tests give their own."""

    now: Callable[[], float] = time.time
    sleep: Callable[[float], None] = time.sleep


class Fault(Enum):
    """Why a request to the outlet failed, which decides what is done next."""

    RATE_LIMIT = auto()
    OUTAGE = auto()
    """The request had no effect, and may work later."""
    UNKNOWN = auto()
    """The request may have had its effect."""
    CREDENTIALS = auto()
    """The token was refused."""
    DESTINATION = auto()
    """The channel cannot or may not get the digest, so its subscription is paused."""
    THREAD_GONE = auto()
    """Somebody deleted the digest, so the rest of its thread has nowhere to go."""
    STUCK = auto()
    """This delivery cannot go on without an admin, though others can."""


class OutletError(BylinesError):
    """A failed request to the outlet. After a rate limit, `wait` is the seconds until the next may be made."""

    def __init__(self, fault: Fault, message: str, wait: float = 0) -> None:
        super().__init__(message)
        self.fault = fault
        self.wait = wait


@dataclass(frozen=True, slots=True)
class Edition:
    """What one digest is about."""

    channel: str
    period: Period
    repos: list[Repo]
    """The repositories that it covers. Unlike in a scope, an empty list does not mean all of them."""
    scope: Scope
    stale: list[Repo]
    """Those of them that could not be synced in time."""
    news: News


Writer = Callable[[Edition], tuple[str, ...]]
"""Gives the digest and then its thread, in whatever form the outlet posts."""


class Outlet(Protocol):
    """Where digests are posted. Every method may raise `OutletError`."""

    def check(self, subscription: Subscription) -> None:
        """Raises unless the channel may get its digest now."""

    def post(self, delivery: Delivery) -> str:
        """Posts the delivery's next message, and gives its timestamp."""

    def find(self, delivery: Delivery) -> str | None:
        """Returns the timestamp of the delivery's next message if that is in the channel already."""

    def find_period(self, delivery: Delivery, since: float) -> str | None:
        """Returns the timestamp of a digest of the same period that we have posted there since that time, if any."""

    def tell(self, notice: Notice) -> None:
        """Sends the notice to the subscription's owner or to an admin."""

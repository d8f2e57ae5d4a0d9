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
    now: Callable[[], float] = time.time
    sleep: Callable[[float], None] = time.sleep


class Fault(Enum):
    RATE_LIMIT = auto()
    OUTAGE = auto()
    """The request had no effect, and may work later."""
    UNKNOWN = auto()
    """The request may have had its effect."""
    CREDENTIALS = auto()
    DESTINATION = auto()
    THREAD_GONE = auto()
    """Somebody deleted the digest, so the rest of its thread has nowhere to go."""
    STUCK = auto()
    """This delivery cannot go on without an admin, though others can."""


class OutletError(BylinesError):
    def __init__(self, fault: Fault, message: str, wait: float = 0) -> None:
        super().__init__(message)
        self.fault, self.wait = fault, wait


@dataclass(frozen=True, slots=True)
class Edition:
    """What one digest is about."""

    channel: str
    period: Period
    repos: list[Repo]
    """Empty means none."""
    scope: Scope
    stale: list[Repo]
    news: News


Writer = Callable[[Edition], tuple[str, ...]]
"""Gives the digest and then its thread, in whatever form the outlet posts."""


class Outlet(Protocol):
    """Every method may raise OutletError."""

    def check(self, subscription: Subscription) -> None:
        """Raises unless the channel may get its digest now."""

    def post(self, delivery: Delivery) -> str:
        """Posts the delivery's next message, and gives its timestamp."""

    def find(self, delivery: Delivery) -> str | None:
        """The timestamp of the message that is in doubt, if it arrived."""

    def find_period(self, delivery: Delivery, since: float) -> str | None:
        """Returns the timestamp of a digest of the same period that we have posted there since that time, if any."""

    def tell(self, notice: Notice) -> None: ...

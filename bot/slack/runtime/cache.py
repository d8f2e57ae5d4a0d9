"""Slack's answers, kept for a moment so that a burst of questions stays within its rate limits."""

import math
import threading
import time
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from cachetools import TLRUCache, cached

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


def cached_for(
    seconds: float, fetch: Callable[Arguments, Answer], clock: Callable[[], float] = time.monotonic
) -> Callable[Arguments, Answer]:
    """Returns a version of `fetch` that keeps each answer for that long. A failure is not kept.

    Threads that pass the same arguments wait for one fetch. The time counts from the start of the fetch, and not from
    its end as in a `TTLCache`, because the first page of a long listing is already old when the last one arrives.
    """

    def expiry_of(_key: object, entry: tuple[float, Answer], _now: float) -> float:
        started, _ = entry
        return started + seconds

    @cached(TLRUCache(maxsize=math.inf, ttu=expiry_of, timer=clock), condition=threading.Condition())
    def fetch_entry(*args: Arguments.args, **kwargs: Arguments.kwargs) -> tuple[float, Answer]:
        started = clock()
        return started, fetch(*args, **kwargs)

    def get(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
        _, answer = fetch_entry(*args, **kwargs)
        return answer

    return get

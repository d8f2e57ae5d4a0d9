"""Slack's answers, kept for a moment so that a burst of questions stays within its rate limits."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(slots=True)
class _Entry(Generic[T]):
    made: float
    lock: threading.Lock = field(default_factory=threading.Lock)
    value: T | None = None


class ExpiringCache(Generic[T]):
    """Threads that want one key at once share one fetch. A failure is not kept."""

    def __init__(self, fetch: Callable[[str], T], seconds: float) -> None:
        self.seconds = seconds
        self._fetch = fetch
        self._entries: dict[str, _Entry[T]] = {}
        self._lock = threading.Lock()

    def get(self, key: str) -> T:
        now = time.monotonic()
        with self._lock:
            self._entries = {name: one for name, one in self._entries.items() if now - one.made < self.seconds}
            entry = self._entries.setdefault(key, _Entry(now))
        with entry.lock:
            if entry.value is None:
                entry.value = self._fetch(key)
            return entry.value

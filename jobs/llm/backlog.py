"""Summaries that somebody asked for and that had no rewrite yet.

They are noted in this process's memory, so that no answer waits for a write. One that a restart loses is noted again
when it is next asked for.
"""

import threading
from dataclasses import dataclass

from jobs.settings import Settings
from profiles.periods import Period

_MAX_WAITING = 100


@dataclass(frozen=True, slots=True)
class WantedSummary:
    """Only the question. Its facts are read when its turn comes, so that a later opt-out or restriction holds."""

    person: int
    repos: frozenset[int]
    period: Period | None


_lock = threading.Lock()
_waiting: dict[str, list[WantedSummary]] = {}


def add_to_backlog(settings: Settings, wanted: WantedSummary) -> None:
    with _lock:
        others = [each for each in _waiting.get(settings.database, []) if each != wanted]
        _waiting[settings.database] = [*others, wanted][-_MAX_WAITING:]


def take_from_backlog(settings: Settings) -> WantedSummary | None:
    """The latest."""
    with _lock:
        waiting = _waiting.get(settings.database)
        return waiting.pop() if waiting else None

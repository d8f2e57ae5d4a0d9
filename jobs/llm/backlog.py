"""Summaries that somebody asked for and that were not written yet, and prompts that must wait.

They are noted in this process's memory, so that no answer waits for a write. One that a restart loses is noted again
when it is next asked for.
"""

import threading
import time
from dataclasses import dataclass, field

from jobs.settings import Settings
from profiles.digests.news import News
from profiles.llm.summary import Use
from profiles.scope import EVERYTHING, Scope

PAUSE_SECONDS = 3_600
_MAX_WAITING = 100


@dataclass(frozen=True, slots=True)
class WantedSummary:
    """Only the question. Its facts are read when its turn comes, so that a later opt-out or restriction holds."""

    use: Use
    scope: Scope = EVERYTHING
    person: int | None = None
    """None for a digest."""
    month: str = ""
    news: News | None = field(default=None, hash=False)
    """For a digest that a channel is to get."""


_lock = threading.Lock()
_waiting: dict[str, list[WantedSummary]] = {}
_paused: dict[tuple[str, str], float] = {}


def add_to_backlog(settings: Settings, wanted: WantedSummary) -> None:
    with _lock:
        others = [each for each in _waiting.get(settings.database, []) if each != wanted]
        _waiting[settings.database] = [*others, wanted][-_MAX_WAITING:]


def take_from_backlog(settings: Settings) -> WantedSummary | None:
    """The latest."""
    with _lock:
        waiting = _waiting.get(settings.database)
        return waiting.pop() if waiting else None


def pause(settings: Settings, key: str) -> None:
    with _lock:
        _paused[settings.database, key] = time.monotonic()


def is_paused(settings: Settings, key: str) -> bool:
    with _lock:
        for over in [each for each, since in _paused.items() if time.monotonic() - since >= PAUSE_SECONDS]:
            del _paused[over]
        return (settings.database, key) in _paused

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
    """Says which summary is wanted.

    Its facts are read only when its turn comes, so that a later opt-out or restriction holds.
    """

    use: Use
    scope: Scope = EVERYTHING
    person: int | None = None
    """Whose work it is about, or None for a digest."""
    month: str = ""
    news: News | None = field(default=None, hash=False)
    """What is new to the channel, if it is for a digest that is to be posted."""


_lock = threading.Lock()
_waiting: dict[str, list[WantedSummary]] = {}
_paused: dict[tuple[str, str], float] = {}


def add_to_backlog(settings: Settings, wanted: WantedSummary) -> None:
    """Puts the summary first in line. If too many wait, the oldest is dropped."""
    with _lock:
        others = [each for each in _waiting.get(settings.database, []) if each != wanted]
        _waiting[settings.database] = [*others, wanted][-_MAX_WAITING:]


def take_from_backlog(settings: Settings) -> WantedSummary | None:
    """Removes and returns the summary that was asked for last, or None if none waits."""
    with _lock:
        waiting = _waiting.get(settings.database)
        return waiting.pop() if waiting else None


def pause(settings: Settings, key: str) -> None:
    """Notes that the prompt with that key is not to be sent again for `PAUSE_SECONDS`."""
    with _lock:
        _paused[settings.database, key] = time.monotonic()


def is_paused(settings: Settings, key: str) -> bool:
    """Says whether the prompt with that key must still wait. Pauses that are over are forgotten."""
    with _lock:
        now = time.monotonic()
        expired = [each for each, since in _paused.items() if now - since >= PAUSE_SECONDS]
        for each in expired:
            del _paused[each]
        return (settings.database, key) in _paused

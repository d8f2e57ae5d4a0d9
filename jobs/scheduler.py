"""Running chores on an interval. What is due lives in the database, so a tick that is missed loses nothing."""

import logging
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Self

from apscheduler.schedulers.background import BackgroundScheduler

from profiles.errors import BylinesError

log = logging.getLogger(__name__)

_PULSE_SECONDS = 5
_STOPPED_SECONDS = 60
_FINISH_SECONDS = 5


@dataclass(frozen=True, slots=True)
class Chore:
    name: str
    seconds: float
    run: Callable[[], None]
    """Must be safe to abandon at any point."""


class Scheduler:
    """Runs each chore at the start and then on its interval, never two turns of one chore at once."""

    def __init__(self, chores: Iterable[Chore]) -> None:
        self._chores = [*chores, Chore("pulse", _PULSE_SECONDS, self._beat)]
        self._turns: dict[Chore, threading.Thread] = {}
        self._beaten = time.monotonic()
        # By default APScheduler drops a run that is a second late.
        self._timer = BackgroundScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None, "coalesce": True})

    def __enter__(self) -> Self:
        logging.getLogger("apscheduler").setLevel(logging.ERROR)
        for chore in self._chores:
            self._timer.add_job(
                self._start, "interval", [chore], seconds=chore.seconds, next_run_time=datetime.now(UTC)
            )
        self._timer.start()
        return self

    def __exit__(self, *raised: object) -> None:
        """Gives running chores a moment to finish, and then abandons them."""
        self._timer.shutdown()
        deadline = time.monotonic() + _FINISH_SECONDS
        for turn in self._turns.values():
            turn.join(max(deadline - time.monotonic(), 0))

    def healthy(self) -> bool:
        return bool(self._timer.running) and time.monotonic() - self._beaten < _STOPPED_SECONDS

    def _beat(self) -> None:
        self._beaten = time.monotonic()

    def _start(self, chore: Chore) -> None:
        # Not in APScheduler's own pool: Python waits for those threads, so a slow chore would block the exit.
        if chore not in self._turns or not self._turns[chore].is_alive():
            self._turns[chore] = threading.Thread(target=_run, args=(chore,), name=chore.name, daemon=True)
            self._turns[chore].start()


def _run(chore: Chore) -> None:
    try:
        chore.run()
    except BylinesError as error:
        log.warning("chore failed name=%s error=%s", chore.name, error)
    except Exception:
        log.exception("chore failed name=%s", chore.name)

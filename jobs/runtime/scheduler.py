"""Running jobs on an interval. What is due lives in the database, so a tick that is missed loses nothing."""

import logging
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Self

from apscheduler.events import EVENT_JOB_ERROR, JobExecutionEvent
from apscheduler.executors.pool import ThreadPoolExecutor
from apscheduler.schedulers.background import BackgroundScheduler

from profiles.errors import BylinesError

log = logging.getLogger(__name__)
_PULSE_SECONDS = 5
_STOPPED_SECONDS = 60
_FINISH_SECONDS = 5


@dataclass(frozen=True, slots=True)
class Job:
    name: str
    seconds: float
    run: Callable[[], None]
    """It must be safe to abandon at any point."""


class Scheduler:
    """Runs each job at the start and then on its interval, never two turns of one job at once."""

    def __init__(self, jobs: Iterable[Job]) -> None:
        self._jobs = [*jobs, Job("pulse", _PULSE_SECONDS, self._beat)]
        self._beaten = time.monotonic()
        # A thread for each job, so that a slow one holds up no other.
        self._executor = ThreadPoolExecutor(len(self._jobs))
        # By default APScheduler drops a run that is a second late.
        defaults = {"misfire_grace_time": None, "coalesce": True, "max_instances": 1}
        self._timer = BackgroundScheduler(timezone=UTC, executors={"default": self._executor}, job_defaults=defaults)
        self._timer.add_listener(_log_failure, EVENT_JOB_ERROR)

    def __enter__(self) -> Self:
        # It would log every run and every turn that is skipped, and a failure without its cure.
        logging.getLogger("apscheduler").setLevel(logging.ERROR)
        logging.getLogger("apscheduler.executors").setLevel(logging.CRITICAL)
        for job in self._jobs:
            self._timer.add_job(job.run, "interval", id=job.name, seconds=job.seconds, next_run_time=datetime.now(UTC))
        self._timer.start()
        return self

    def __exit__(self, *raised: object) -> None:
        """Gives running jobs a moment to finish, and then abandons them."""
        self._timer.shutdown(wait=False)
        finishing = threading.Thread(target=self._executor.shutdown, daemon=True)
        finishing.start()
        finishing.join(_FINISH_SECONDS)

    def healthy(self) -> bool:
        return bool(self._timer.running) and time.monotonic() - self._beaten < _STOPPED_SECONDS

    def _beat(self) -> None:
        self._beaten = time.monotonic()


def _log_failure(event: JobExecutionEvent) -> None:
    if isinstance(event.exception, BylinesError):
        log.warning("chore failed name=%s error=%s", event.job_id, event.exception)
    else:
        log.error("chore failed name=%s", event.job_id, exc_info=event.exception)

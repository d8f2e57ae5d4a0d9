"""The queue on PostgreSQL: requests become Procrastinate jobs, which the worker of any process may take."""

import asyncio
import logging
import threading
import time
from concurrent.futures import Future
from contextlib import suppress

from procrastinate import App, JobContext, PsycopgConnector
from procrastinate.exceptions import AlreadyEnqueued, ConnectorException
from procrastinate.jobs import Job, Status

from jobs.installation import Installation
from jobs.runtime.thread_queue import SyncQueue
from jobs.sync.attempt import Abandoned
from jobs.sync.repo import SyncResult, repo_lock
from storage.db.locks import is_locked

log = logging.getLogger(__name__)

RETRY_SECONDS = (10, 60, 300)
_TASK = "sync"
"""Jobs that are waiting in the database carry this name, and the names of `_run_job`'s arguments."""
_TICK_SECONDS = 0.2
_SWEEP_SECONDS = 3
_RECONNECT_SECONDS = 2


class PostgresQueue(SyncQueue):
    """A queue whose thread hands this process's requests over to the database, and works on everybody's."""

    def __init__(self, installation: Installation) -> None:
        super().__init__(installation)
        self._connected = True

    def healthy(self) -> bool:
        return super().healthy() and self._connected

    def _work(self) -> None:
        # A Procrastinate worker stops when it loses the database, so we start another.
        while not self._stopping.is_set():
            try:
                with self._installation.db.read():
                    pass  # This fails at once and says why, where the pool would wait in silence.
                asyncio.run(self._serve())
            except Exception as error:
                if self._connected:
                    log.warning("queue interrupted, and reconnecting", exc_info=error)
                self._connected = False
            self._stopping.wait(_RECONNECT_SECONDS)

    async def _serve(self) -> None:
        # Its queries are short, so they can take turns on one connection. It listens for new jobs on a second.
        options = self._installation.db.driver_options
        app = App(connector=PsycopgConnector(kwargs=options, min_size=1, max_size=1, timeout=5))
        app.task(name=_TASK, pass_context=True)(self._run_job)
        async with app.open_async():
            self._connected = True
            log.info("queue connected")
            # A repository's row records how its sync went, so no finished job is kept.
            worker = asyncio.create_task(app.run_worker_async(install_signal_handlers=False, delete_jobs="always"))
            suspects: set[int | None] = set()
            swept = 0.0
            try:
                while not (self._stopping.is_set() or worker.done()):
                    await self._hand_over(app)
                    if time.monotonic() - swept >= _SWEEP_SECONDS:
                        suspects = await self._recover(app, suspects)
                        swept = time.monotonic()
                    await asyncio.sleep(_TICK_SECONDS)
            finally:
                worker.cancel()  # It finishes its job first.
                with suppress(asyncio.CancelledError):
                    await worker

    async def _hand_over(self, app: App) -> None:
        """Turns the requests that wait in this process into jobs in the database."""
        with self._changed:
            repo_ids = list(self._waiting)
            self._waiting = {}
        try:
            # The database would refuse the repeats anyway, but with an error in its log for each.
            queued = await app.job_manager.list_jobs_async(status=Status.TODO.value) if repo_ids else ()
            waiting = {_repo_of(job) for job in queued if not job.task_kwargs["failures"]}
            for repo_id in repo_ids:
                if repo_id not in waiting:
                    await _defer(app, repo_id)
        except ConnectorException:
            for repo_id in repo_ids:
                self.request(repo_id)
            raise

    async def _recover(self, app: App, suspects: set[int | None]) -> set[int | None]:
        """Queues again the jobs that are marked as running while nobody holds their repository's lock.

        That catches a killed worker, and also a living one that could not report back, which heartbeats would miss.
        A job is briefly like that as it starts and ends, so it must be found so twice. Returns those found once.
        """
        running = await app.job_manager.list_jobs_async(status=Status.DOING.value)
        with self._installation.db.read() as session:
            orphans = [job for job in running if not is_locked(session, repo_lock(_repo_of(job)))]
        for job in orphans:
            if job.id in suspects:
                log.warning("sync recovered from a lost worker repo_id=%d", _repo_of(job))
                await _defer(app, _repo_of(job))
                with suppress(ConnectorException):  # Another process was quicker.
                    await app.job_manager.finish_job(job, Status.FAILED, delete_job=True)
        return {job.id for job in orphans}

    async def _run_job(self, context: JobContext, repo_id: int, failures: int) -> None:
        try:
            result = await self._sync_aside(repo_id, patient=failures > 0)
        except Abandoned:
            await _defer(context.app, repo_id)
        else:
            if (result.error or result.postponed) and failures < len(RETRY_SECONDS):
                await _defer(context.app, repo_id, failures + 1)

    async def _sync_aside(self, repo_id: int, patient: bool) -> SyncResult:
        """Syncs on a thread of its own. An executor's would keep a stopping process alive while a fetch hangs."""
        result: Future[SyncResult] = Future()

        def run() -> None:
            try:
                result.set_result(self._sync(repo_id, patient))
            except Exception as error:
                result.set_exception(error)

        threading.Thread(target=run, name="sync", daemon=True).start()
        return await asyncio.wrap_future(result)


async def _defer(app: App, repo_id: int, failures: int = 0) -> None:
    """Queues a sync of the repository, unless the same is queued already.

    A retry is a new job of a lower priority, so that a fresh request neither clashes with it nor waits for it.
    """
    lock = repo_lock(repo_id)
    job = app.configure_task(
        _TASK,
        lock=lock,
        queueing_lock=f"{lock} again" if failures else lock,
        priority=-failures,
        schedule_in={"seconds": RETRY_SECONDS[failures - 1]} if failures else None,
    )
    with suppress(AlreadyEnqueued):
        await job.defer_async(repo_id=repo_id, failures=failures)


def _repo_of(job: Job) -> int:
    return int(str(job.task_kwargs["repo_id"]))

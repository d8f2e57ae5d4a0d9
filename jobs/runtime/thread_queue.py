"""Syncing in the background, on a thread of this process."""

import logging
import threading
import time
from contextlib import suppress
from typing import Self

from jobs.installation import Installation
from jobs.sync.attempt import Abandoned, attempt_sync, healthy_first
from jobs.sync.repo import SyncResult
from profiles.errors import BylinesError
from storage.history.repos import list_repos

log = logging.getLogger(__name__)

_GRACE_SECONDS = 4
"""Supervisors kill as soon as five seconds after SIGTERM. A sync that outlasts this is cut off, and resumes later."""
_SETBACK_SECONDS = 600
"""Requests made up to this much later go before a repository in trouble. With no limit, it might never get a turn."""


class SyncQueue:
    """Syncs one repository at a time, healthy ones first, while it is open as a context manager."""

    def __init__(self, installation: Installation) -> None:
        self._installation = installation
        self._waiting: dict[int, float] = {}
        """When each was asked for."""
        self._slow: set[int] = set()
        """Those whose remotes were slow to answer, and get their patient turn next."""
        self._failed: set[int] = set()
        self._changed = threading.Condition()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._work, name="syncs", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        with self._changed:
            self._stopping.set()
            self._changed.notify()
        self._thread.join(_GRACE_SECONDS)

    def request(self, repo_id: int) -> None:
        """Asks for a sync, and returns at once. A repeat is dropped while the first is still waiting."""
        with self._changed:
            self._waiting.setdefault(repo_id, time.monotonic())
            self._changed.notify()

    def request_due(self) -> None:
        """Asks for every repository that was last tried over BYLINES_SYNC_MINUTES ago, the longest overdue first."""
        with self._installation.db.read() as session:
            repos = sorted(list_repos(session), key=lambda repo: (repo.attempted_at or 0, repo.id))
        self._failed = {repo.id for repo in repos if repo.error}
        for repo in healthy_first(repos):
            if time.time() - (repo.attempted_at or 0) >= 60 * self._installation.settings.sync_minutes:
                self.request(repo.id)

    def healthy(self) -> bool:
        return self._thread.is_alive()

    def _work(self) -> None:
        with suppress(Abandoned):
            while True:
                with self._changed:
                    self._changed.wait_for(lambda: self._waiting or self._stopping.is_set())
                    self._abandon_if_stopping()
                    repo_id = min(self._waiting, key=self._turn)
                    del self._waiting[repo_id]
                patient = repo_id in self._slow
                self._slow.discard(repo_id)
                if self._sync(repo_id, patient).postponed:
                    self._slow.add(repo_id)
                    self.request(repo_id)

    def _turn(self, repo_id: int) -> float:
        """Returns the time by which a waiting repository takes its place in the line."""
        asked_at = self._waiting[repo_id]
        if repo_id in self._slow or repo_id in self._failed:
            return asked_at + _SETBACK_SECONDS
        return asked_at

    def _sync(self, repo_id: int, patient: bool) -> SyncResult:
        """Syncs the repository and logs any fault. It raises only Abandoned."""
        self._abandon_if_stopping()  # A stopping worker can be handed the job that it has just given back.
        result = attempt_sync(self._installation, repo_id, self._between_batches, patient)
        if result.fault:
            level = logging.WARNING if isinstance(result.fault, BylinesError) else logging.ERROR
            log.log(level, "sync failed repo_id=%d", repo_id, exc_info=result.fault)
        return result

    def _between_batches(self, _done: int, _total: int) -> None:
        self._installation.turns.give_way()
        self._abandon_if_stopping()

    def _abandon_if_stopping(self) -> None:
        if self._stopping.is_set():
            raise Abandoned

"""Syncing in the background, on a thread of this process."""

import logging
import threading
import time
from contextlib import suppress
from typing import Self

from jobs.installation import Installation
from jobs.sync.repo import sync_repo
from profiles.errors import BylinesError
from storage.history.repos import list_repos, update_repo

log = logging.getLogger(__name__)

_GRACE_SECONDS = 4
"""Supervisors kill as soon as five seconds after SIGTERM. A sync that outlasts this is cut off, and resumes later."""


class Abandoned(Exception):
    """The process is stopping, so a sync ended between two transactions."""


class SyncQueue:
    """Syncs one repository at a time, in the order asked, while it is open as a context manager."""

    def __init__(self, installation: Installation) -> None:
        self._installation = installation
        self._waiting: dict[int, None] = {}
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
        """Returns at once. A repeat is dropped while the first is still waiting."""
        with self._changed:
            self._waiting[repo_id] = None
            self._changed.notify()

    def request_due(self) -> None:
        """Every repository whose last attempt is older than BYLINES_SYNC_MINUTES, the longest overdue first."""
        with self._installation.db.read() as session:
            attempts = sorted((repo.attempted_at or 0, repo.id) for repo in list_repos(session))
        for attempted_at, repo_id in attempts:
            if time.time() - attempted_at >= 60 * self._installation.settings.sync_minutes:
                self.request(repo_id)

    def healthy(self) -> bool:
        return self._thread.is_alive()

    def _work(self) -> None:
        with suppress(Abandoned):
            while True:
                with self._changed:
                    self._changed.wait_for(lambda: self._waiting or self._stopping.is_set())
                    self._abandon_if_stopping()
                    repo_id = next(iter(self._waiting))
                    del self._waiting[repo_id]
                self._sync(repo_id)

    def _sync(self, repo_id: int) -> bool:
        """Whether it worked. Raises only Abandoned."""
        self._abandon_if_stopping()  # A stopping worker can be handed the job that it has just given back.
        try:
            return sync_repo(self._installation, repo_id, self._abandon_if_stopping).error is None
        except Abandoned:
            log.info("sync abandoned repo_id=%d", repo_id)
            raise
        except BylinesError as error:
            log.warning("sync failed repo_id=%d error=%s", repo_id, error)
        except Exception as error:
            log.exception("sync failed repo_id=%d", repo_id)
            # Unrecorded, it would look never tried, and be tried again on every tick.
            problem = f"The sync met a fault in Bylines ({type(error).__name__}). Report it with the log."
            with suppress(BylinesError), self._installation.db.write() as session:
                update_repo(session, repo_id, attempted_at=int(time.time()), error=problem)
        return False

    def _abandon_if_stopping(self, *_progress: int) -> None:
        if self._stopping.is_set():
            raise Abandoned

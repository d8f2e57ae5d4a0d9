"""Syncing one repository among many: whatever goes wrong in it stays its own failure."""

import logging
import time
from collections.abc import Iterable
from contextlib import suppress

from jobs.installation import Installation
from jobs.runtime.workers import Workers
from jobs.sync.history import Progress
from jobs.sync.repo import SyncResult, sync_repo
from profiles.errors import BylinesError, describe_fault
from storage.history.repos import update_repo
from storage.history.tables import Repo

log = logging.getLogger(__name__)


class Abandoned(Exception):
    """The process is stopping, so a sync ended between two transactions."""


def attempt_sync(
    installation: Installation, repo_id: int, progress: Progress, patient: bool = True, workers: Workers | None = None
) -> SyncResult:
    """Syncs as `sync_repo` does, but returns every failure, even a fault of ours. It raises only Abandoned."""
    try:
        return sync_repo(installation, repo_id, progress, patient, workers)
    except Abandoned:
        log.info("sync abandoned repo_id=%d", repo_id)
        raise
    except BylinesError as error:
        return SyncResult(error=str(error), fault=error)
    except Exception as error:
        problem = describe_fault(error)
        # Unrecorded, it would look never tried, and be tried again on every tick.
        with suppress(BylinesError), installation.db.write() as session:
            update_repo(session, repo_id, attempted_at=int(time.time()), error=problem)
        return SyncResult(error=problem, fault=error)


def healthy_first(repos: Iterable[Repo]) -> list[Repo]:
    """Puts the repositories whose last sync failed at the end.

    A closed one that has never been read goes to the front, so that its copies are known before they are shown.
    """
    return sorted(repos, key=lambda repo: (repo.error is not None, repo.screened or not repo.channel))

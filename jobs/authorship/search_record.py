"""Remembering, for `doctor`, that the last search of a repository fell short.

A search reads this machine's copy of the repository, so the record is a file on this machine. An answer can write it
while its snapshot of the database is open, and needs no second connection.
"""

import logging
import time
from pathlib import Path

from pydantic import BaseModel, ValidationError

from jobs.settings import Settings
from profiles.authorship.unread import Failure
from storage.history.tables import Repo

log = logging.getLogger(__name__)


class FailedSearch(BaseModel):
    at: int
    detail: str


def record_search(settings: Settings, repo: Repo, failure: Failure | None) -> None:
    """Notes a failure, or after a success forgets the last one. An answer goes on even if that cannot be done."""
    file = _record_of(settings, repo)
    try:
        if failure is None:
            file.unlink(missing_ok=True)
            return
        log.info("search fell short repo=%s error=%s", repo.name, failure.detail)
        settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.parent.mkdir(exist_ok=True)
        file.write_text(FailedSearch(at=int(time.time()), detail=failure.detail).model_dump_json(), "utf-8")
    except OSError as error:
        log.warning("search not recorded repo=%s error=%s", repo.name, error.strerror)


def last_failed_search(settings: Settings, repo: Repo) -> FailedSearch | None:
    try:
        return FailedSearch.model_validate_json(_record_of(settings, repo).read_bytes())
    except (OSError, ValidationError):  # There is none, or it is being written.
        return None


def _record_of(settings: Settings, repo: Repo) -> Path:
    return settings.home / "searches" / f"{repo.id}.json"

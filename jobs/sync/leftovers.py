"""Finishing what a process that was killed has left half done."""

import re
import shutil
import time

from jobs.installation import Installation
from jobs.sync.derived import DERIVED_LOCK, update_derived
from storage.history.repos import begun_removals, get_repo, has_stale_months, list_repos
from storage.people.unsettled import any_unsettled

_WAITS = 20
_WAIT_SECONDS = 0.1


def finish_leftovers(installation: Installation) -> None:
    """Finishes removals and roll-ups that were cut off. Every command calls it, so with none left it only reads."""
    _finish_removals(installation)
    _sweep_mirrors(installation)
    _finish_derived(installation)


def _finish_removals(installation: Installation) -> None:
    with installation.db.read() as session:
        removals = [(get_repo(session, repo_id), for_good) for repo_id, for_good in begun_removals(session).items()]
    for repo, for_good in removals:
        from jobs.sync.tracking import remove_repo  # Only now, because it would slow down every command.

        if repo:
            remove_repo(installation, repo, for_good)


def _sweep_mirrors(installation: Installation) -> None:
    """Deletes the mirrors and the commit graphs of repositories that are gone."""
    # Listed before the repositories are read, so that the mirror of one that is being added is not among them.
    folders = [*installation.settings.mirrors.glob("*.git"), *installation.settings.graphs.glob("*.git")]
    mirrors = [each for each in folders if re.fullmatch(r"[0-9]+", each.stem)]
    with installation.db.read() as session:
        repos = list_repos(session)
    ids = {repo.id for repo in repos}
    sources = {repo.source for repo in repos}
    for mirror in mirrors:
        if int(mirror.stem) not in ids and str(mirror.resolve()) not in sources:
            shutil.rmtree(mirror, ignore_errors=True)


def _finish_derived(installation: Installation) -> None:
    """Works out the people and the roll-ups that are behind, unless another process is doing so.

    That process starts with the people, which is worth a short wait.
    """
    for _ in range(_WAITS):
        with installation.db.read() as session:
            people = any_unsettled(session)
            months = has_stale_months(session)
        if (people or months) and not installation.db.is_locked(DERIVED_LOCK):
            update_derived(installation)
            return
        if not people:
            return
        time.sleep(_WAIT_SECONDS)

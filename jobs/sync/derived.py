"""Bringing people, work items and roll-ups into line with the stored facts, after any change to those."""

import logging
from collections.abc import Iterable, Iterator
from functools import partial

from jobs.installation import Installation
from jobs.runtime.workers import Workers
from jobs.sync.months import Months, roll_up_in_worker, roll_up_months
from jobs.sync.people import update_people
from jobs.sync.words import update_words
from profiles.errors import BylinesError, describe_fault
from storage.db.connections import MOST_ROLL_UPS
from storage.history.parts import assign_parts
from storage.history.repos import get_repo
from storage.work.counts import begin_counting, is_uncounted, replace_counts
from storage.work.rollups import replace_months
from storage.work.stale import clear_marks, next_stale_repo, stale_months

log = logging.getLogger(__name__)

DERIVED_LOCK = "derived"
_MONTHS_PER_WRITE = 6
_WORTH_MONTHS = 24
_WORTH_COMMITS = 6_000


def update_derived(installation: Installation, workers: Workers | None = None, syncing: int | None = None) -> None:
    """Brings all that is derived up to date. Any process may call it, and with nothing stale it only reads.

    A fault in one repository's roll-ups is raised only for the one that is `syncing`, so that it fails no other.
    """
    with installation.db.lock(DERIVED_LOCK):
        if syncing:
            _count_after_upgrade(installation, syncing)
        if workers and syncing and _worth_a_database_in_workers(installation, syncing, workers):
            nothing = Months(installation.settings.zone, syncing, ())
            workers.warm(partial(roll_up_in_worker, installation.settings.database), nothing)
        update_people(installation)
        update_words(installation)
        # Oldest repository first, because its commits decide the parts of later ones, which it may mark.
        repo_id = _next_stale(installation, after=0)
        while repo_id:
            try:
                _roll_up_repo(installation, repo_id, workers or Workers(1))
            except Exception as error:
                if repo_id == syncing or isinstance(error, BylinesError):
                    raise
                log.warning("roll-up failed repo_id=%d error=%s", repo_id, describe_fault(error))
            repo_id = _next_stale(installation, after=repo_id)


def _count_after_upgrade(installation: Installation, repo_id: int) -> None:
    """Marks every month of a repository that was stored before `commit_counts` was kept.

    This waits for a sync, or the first command after an upgrade would have to roll everything up again.
    """
    with installation.db.read() as session:
        if not is_uncounted(session, repo_id):
            return
    with installation.db.write() as session:
        begin_counting(session, repo_id, installation.settings.zone)


def _next_stale(installation: Installation, after: int) -> int | None:
    with installation.db.read() as session:
        return next_stale_repo(session, after)


def _roll_up_repo(installation: Installation, repo_id: int, workers: Workers) -> None:
    with installation.db.read() as session:
        marks = stale_months(session, repo_id)
    if not marks:
        return
    months = list(marks)
    batches = [months[at : at + _MONTHS_PER_WRITE] for at in range(0, len(months), _MONTHS_PER_WRITE)]
    tasks = _tasks(installation, repo_id, batches)
    if _worth_a_database_in_workers(installation, repo_id, workers):
        in_worker = partial(roll_up_in_worker, installation.settings.database)
        at_once = None if installation.db.sqlite else MOST_ROLL_UPS  # Each has a connection while it runs.
        results = workers.map(in_worker, tasks, large=True, at_once=at_once)
    else:
        results = (roll_up_months(installation.db, workers, task) for task in tasks)
    for rolled_up in results:
        with installation.db.write() as session:
            replace_months(session, repo_id, {month: each.rollup for month, each in rolled_up.items()})
            replace_counts(session, repo_id, {month: each.counts for month, each in rolled_up.items()})
            clear_marks(session, (mark for month in rolled_up for mark in marks[month]))


def _tasks(installation: Installation, repo_id: int, batches: Iterable[list[str]]) -> Iterator[Months]:
    """Yields the task for each batch of months, after filing its commits under their parts."""
    for number, months in enumerate(batches):
        if number:
            installation.turns.give_way()
        with installation.db.write() as session:
            assign_parts(session, repo_id, months, installation.settings.zone)
        yield Months(installation.settings.zone, repo_id, months)


def _worth_a_database_in_workers(installation: Installation, repo_id: int, workers: Workers) -> bool:
    """Says whether the roll-ups are enough to repay each worker's loading the database's code."""
    if not workers.started:
        return False
    with installation.db.read() as session:
        repo = get_repo(session, repo_id)
        return bool(repo and repo.progress > _WORTH_COMMITS and len(stale_months(session, repo_id)) > _WORTH_MONTHS)

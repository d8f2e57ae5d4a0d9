"""Rolling months up. A worker process may run this, so it imports no more than it needs."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from functools import cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

from jobs.runtime.workers import Workers
from profiles.periods import month_period
from profiles.work.months import MonthRollup, roll_up
from storage.db.database import Database
from storage.work.activity import month_facts
from storage.work.counts import MonthCount, count_month


class Months(NamedTuple):
    """Some months of a repository."""

    zone: ZoneInfo
    repo_id: int
    months: Sequence[str]


class RolledUp(NamedTuple):
    """All that is derived from one month of a repository."""

    rollup: MonthRollup
    counts: Sequence[MonthCount]


def roll_up_months(db: Database, workers: Workers, task: Months) -> Mapping[str, RolledUp]:
    """Reads the months and rolls them up. If the workers have started, they do the arithmetic meanwhile."""
    spans = [month_period(month).bounds(task.zone) for month in task.months]
    rolled_up = {}
    with db.read() as session:
        facts = (month_facts(session, task.repo_id, start, end) for start, end in spans)
        rollups = workers.map(roll_up, facts, large=workers.started)
        for month, (start, end), rollup in zip(task.months, spans, rollups, strict=True):
            rolled_up[month] = RolledUp(rollup, count_month(session, task.repo_id, start, end))
    return rolled_up


def roll_up_in_worker(url: str, task: Months) -> Mapping[str, RolledUp]:
    """Does the same in a worker process, which reads the database at that URL itself."""
    if not task.months:  # It is sent only to have the process load this module.
        return {}
    # An idle worker process must not keep one of the server's few connections.
    with closing(_open(url)) as db:
        return roll_up_months(db, Workers(1), task)


@cache
def _open(url: str) -> Database:
    """Gives the same object each time, because it keeps the compiled queries."""
    return Database(url)

"""Rolling months up. A worker process runs this, so it imports no more than it needs."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from functools import cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

from profiles.periods import month_period
from profiles.work.months import MonthRollup, roll_up
from storage.db.database import Database
from storage.work.activity import month_facts
from storage.work.counts import MonthCount, count_month


class Months(NamedTuple):
    database: str | Database
    """A worker process gets the URL."""
    zone: ZoneInfo
    repo_id: int
    months: Sequence[str]


class RolledUp(NamedTuple):
    """All that is derived from one month of a repository."""

    rollup: MonthRollup
    counts: Sequence[MonthCount]


def roll_up_months(task: Months) -> Mapping[str, RolledUp]:
    if not task.months:  # It is sent only to have a worker process load this module.
        return {}
    if isinstance(task.database, Database):
        return _roll_up(task.database, task)
    # An idle worker process must not keep one of the server's few connections.
    with closing(_open(task.database)) as db:
        return _roll_up(db, task)


def _roll_up(db: Database, task: Months) -> Mapping[str, RolledUp]:
    months = {}
    with db.read() as session:
        for month in task.months:
            start, end = month_period(month).bounds(task.zone)
            rollup = roll_up(month_facts(session, task.repo_id, start, end))
            months[month] = RolledUp(rollup, count_month(session, task.repo_id, start, end))
    return months


@cache
def _open(url: str) -> Database:
    """Gives the same object each time, because it keeps the compiled queries."""
    return Database(url)

"""Rolling months up. A worker process runs this, so it imports no more than it needs."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

from profiles.periods import month_period
from profiles.work.months import MonthRollup, roll_up
from storage.db.database import Database
from storage.work.activity import month_facts


class Months(NamedTuple):
    database: str | Database
    """A worker process gets the URL."""
    zone: ZoneInfo
    repo_id: int
    months: Sequence[str]


def roll_up_months(task: Months) -> Mapping[str, MonthRollup]:
    db = _connect(task.database) if isinstance(task.database, str) else task.database
    with db.read() as session:
        return {m: roll_up(month_facts(session, task.repo_id, *month_period(m).bounds(task.zone))) for m in task.months}


@cache
def _connect(url: str) -> Database:
    return Database(url)

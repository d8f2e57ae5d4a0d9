"""Bringing people, work items and roll-ups into line with the stored facts, after any change to those."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

from jobs.installation import Installation
from jobs.workers import Workers
from profiles.decisions import traits_of, who_is_who
from profiles.months import MonthRollup, roll_up
from profiles.periods import month_period
from storage.activity import month_facts
from storage.database import Database
from storage.identities import identities_without_commits, read_signatures
from storage.markers import PEOPLE_SETTLED, PEOPLE_STALE, read_marker, set_marker
from storage.people import people_active_since, read_decisions, read_people, replace_people, update_traits
from storage.rollups import assign_parts, replace_months
from storage.stale import clear_marks, next_stale_repo, stale_months
from storage.summaries import forget_opted_out

SETTLE_LOCK = "settle"
_MONTHS_PER_WRITE = 12
_WORTH_PROCESSES = 24


class _Task(NamedTuple):
    database: str | Database
    """A worker process gets the URL."""
    zone: ZoneInfo
    repo_id: int
    months: Sequence[str]


def settle(site: Installation, workers: Workers | None = None) -> None:
    """Safe to call at any time, from any process. It costs next to nothing when nothing is stale."""
    with site.db.lock(SETTLE_LOCK):
        _settle_people(site)
        # Oldest repository first, because its commits decide the parts of later ones, which it may mark.
        repo_id: int | None = 0
        while repo_id := _next_stale(site, after=repo_id or 0):
            _roll_up_repo(site, repo_id, workers or Workers(1))


def _next_stale(site: Installation, after: int) -> int | None:
    with site.db.read() as tx:
        return next_stale_repo(tx, after)


def _settle_people(site: Installation) -> None:
    with site.db.read() as tx:
        token = read_marker(tx, PEOPLE_STALE)
        if token is None or token == read_marker(tx, PEOPLE_SETTLED):
            return
        stored, decisions = read_signatures(tx), read_decisions(tx)
        kept = identities_without_commits(tx).union(*(d.identities | d.others for d in decisions))
    owners = {signature.id: person for person, signatures in stored.items() for signature in signatures}
    in_use = [s for signatures in stored.values() for s in signatures if s.commits or s.id in kept]
    # The busiest identity of the busiest person keeps its person's id, so the fewest months go stale.
    groups = [sorted(group, key=lambda s: (-s.commits, s.id)) for group in who_is_who(in_use, decisions)]
    groups.sort(key=lambda group: (-sum(s.commits for s in group), group[0].id))
    people = [([s.id for s in group], traits_of(group, decisions)) for group in groups]
    with site.db.write() as tx:
        replace_people(tx, site.settings.zone, people, owners)
        forget_opted_out(tx)
        set_marker(tx, PEOPLE_SETTLED, token)


def _refresh_names(site: Installation, repo_id: int, since_month: str) -> None:
    """New commits can change which spelling of a name is best, without changing who is who."""
    with site.db.read() as tx:
        ids = people_active_since(tx, repo_id, month_period(since_month).bounds(site.settings.zone)[0])
        signatures, stored, decisions = read_signatures(tx, ids), read_people(tx, ids), read_decisions(tx)
    traits = {person: traits_of(signatures[person], decisions) for person in ids if len(signatures[person]) > 1}
    with site.db.write() as tx:
        update_traits(tx, site.settings.zone, traits, stored)


def _roll_up_repo(site: Installation, repo_id: int, workers: Workers) -> None:
    with site.db.read() as tx:
        marks = stale_months(tx, repo_id)
    if not marks:
        return
    months = list(marks)
    _refresh_names(site, repo_id, months[0])
    batches = [months[at : at + _MONTHS_PER_WRITE] for at in range(0, len(months), _MONTHS_PER_WRITE)]
    large = len(months) > _WORTH_PROCESSES and workers.started
    tasks = _tasks(site, repo_id, batches, site.settings.database if large else site.db)
    for rollups in workers.map(_roll_up_months, tasks, large=large):
        with site.db.write() as tx:
            replace_months(tx, repo_id, rollups)
            clear_marks(tx, (mark for month in rollups for mark in marks[month]))


def _tasks(site: Installation, repo_id: int, batches: Iterable[list[str]], database: str | Database) -> Iterator[_Task]:
    for months in batches:
        with site.db.write() as tx:
            assign_parts(tx, repo_id, months, site.settings.zone)
        yield _Task(database, site.settings.zone, repo_id, months)


def _roll_up_months(task: _Task) -> Mapping[str, MonthRollup]:
    db = _connect(task.database) if isinstance(task.database, str) else task.database
    with db.read() as tx:
        return {m: roll_up(month_facts(tx, task.repo_id, *month_period(m).bounds(task.zone))) for m in task.months}


@cache
def _connect(url: str) -> Database:
    return Database(url)

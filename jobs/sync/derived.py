"""Bringing people, work items and roll-ups into line with the stored facts, after any change to those."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

from jobs.installation import Installation
from jobs.runtime.workers import Workers
from profiles.errors import BylinesError, describe_fault
from profiles.people.decisions import traits_of, who_is_who
from profiles.people.doubts import doubts_among
from profiles.periods import month_period
from profiles.work.months import MonthRollup, roll_up
from storage.db.database import Database
from storage.db.markers import PEOPLE_CURRENT, PEOPLE_STALE, read_marker, set_marker
from storage.history.parts import assign_parts
from storage.llm.replies import forget_opted_out
from storage.people.decisions import read_decisions
from storage.people.doubts import read_cosignings, replace_doubts
from storage.people.identities import identities_without_commits, read_signatures
from storage.people.people import people_active_since, read_people, replace_people, update_traits
from storage.work.activity import month_facts
from storage.work.rollups import replace_months
from storage.work.stale import clear_marks, next_stale_repo, stale_months

log = logging.getLogger(__name__)

DERIVED_LOCK = "settle"
"""Workers of an earlier release, which may still be running, know it by this name."""
_MONTHS_PER_WRITE = 12
_WORTH_PROCESSES = 24


class _Task(NamedTuple):
    database: str | Database
    """A worker process gets the URL."""
    zone: ZoneInfo
    repo_id: int
    months: Sequence[str]


def update_derived(installation: Installation, workers: Workers | None = None, syncing: int | None = None) -> None:
    """Safe to call at any time, from any process. It costs next to nothing when nothing is stale.

    A fault in one repository's roll-ups is raised only for the one that is `syncing`, so that it fails no other.
    """
    with installation.db.lock(DERIVED_LOCK):
        _update_people(installation)
        # Oldest repository first, because its commits decide the parts of later ones, which it may mark.
        repo_id: int | None = 0
        while repo_id := _next_stale(installation, after=repo_id or 0):
            try:
                _roll_up_repo(installation, repo_id, workers or Workers(1))
            except Exception as error:
                if repo_id == syncing or isinstance(error, BylinesError):
                    raise
                log.warning("roll-up failed repo_id=%d error=%s", repo_id, describe_fault(error))


def _next_stale(installation: Installation, after: int) -> int | None:
    with installation.db.read() as session:
        return next_stale_repo(session, after)


def _update_people(installation: Installation) -> None:
    with installation.db.read() as session:
        token = read_marker(session, PEOPLE_STALE)
        if token is None or token == read_marker(session, PEOPLE_CURRENT):
            return
        stored, cosignings = read_signatures(session), read_cosignings(session)
        decisions = read_decisions(session, with_undone_merges=True)
        kept = identities_without_commits(session).union(*(d.identities | d.others for d in decisions if not d.undone))
    owners = {signature.id: person for person, signatures in stored.items() for signature in signatures}
    in_use = [s for signatures in stored.values() for s in signatures if s.commits or s.id in kept]
    cosigned = list({(each.author, each.coauthor) for each in cosignings})
    # The busiest identity of the busiest person keeps its person's id, so the fewest months go stale.
    groups = [sorted(group, key=lambda s: (-s.commits, s.id)) for group in who_is_who(in_use, decisions, cosigned)]
    groups.sort(key=lambda group: (-sum(s.commits for s in group), group[0].id))
    people = [([s.id for s in group], traits_of(group, decisions)) for group in groups]
    humans = [group for group, (_, traits) in zip(groups, people, strict=True) if not traits.bot]
    doubts = doubts_among(humans, cosignings, decisions)
    with installation.db.write() as session:
        ids = replace_people(session, installation.settings.zone, people, owners)
        replace_doubts(session, [(ids[one], ids[other]) for one, other in doubts])
        forget_opted_out(session)
        set_marker(session, PEOPLE_CURRENT, token)


def _refresh_names(installation: Installation, repo_id: int, since_month: str) -> None:
    """New commits can change which spelling of a name is best, without changing who is who."""
    with installation.db.read() as session:
        ids = people_active_since(session, repo_id, month_period(since_month).bounds(installation.settings.zone)[0])
        signatures, stored, decisions = (
            read_signatures(session, ids),
            read_people(session, ids),
            read_decisions(session, with_undone_merges=True),
        )
    traits = {person: traits_of(signatures[person], decisions) for person in ids if len(signatures[person]) > 1}
    with installation.db.write() as session:
        update_traits(session, installation.settings.zone, traits, stored)


def _roll_up_repo(installation: Installation, repo_id: int, workers: Workers) -> None:
    with installation.db.read() as session:
        marks = stale_months(session, repo_id)
    if not marks:
        return
    months = list(marks)
    _refresh_names(installation, repo_id, months[0])
    batches = [months[at : at + _MONTHS_PER_WRITE] for at in range(0, len(months), _MONTHS_PER_WRITE)]
    large = len(months) > _WORTH_PROCESSES and workers.started
    tasks = _tasks(installation, repo_id, batches, installation.settings.database if large else installation.db)
    for rollups in workers.map(_roll_up_months, tasks, large=large):
        with installation.db.write() as session:
            replace_months(session, repo_id, rollups)
            clear_marks(session, (mark for month in rollups for mark in marks[month]))


def _tasks(
    installation: Installation, repo_id: int, batches: Iterable[list[str]], database: str | Database
) -> Iterator[_Task]:
    for months in batches:
        with installation.db.write() as session:
            assign_parts(session, repo_id, months, installation.settings.zone)
        yield _Task(database, installation.settings.zone, repo_id, months)


def _roll_up_months(task: _Task) -> Mapping[str, MonthRollup]:
    db = _connect(task.database) if isinstance(task.database, str) else task.database
    with db.read() as session:
        return {m: roll_up(month_facts(session, task.repo_id, *month_period(m).bounds(task.zone))) for m in task.months}


@cache
def _connect(url: str) -> Database:
    return Database(url)

"""Totals for any period: stored roll-ups for its whole months, and commits for the days left over."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    cast,
    func,
    select,
)

from profiles.periods import month_at
from profiles.work.tally import Bond, Tally, count_work, everybody
from storage.db.expressions import Condition, among, during, unindexed
from storage.db.session import Session
from storage.history.tables import CommitRow, PartRow
from storage.reports.view import Cell, View
from storage.reports.work import authored_by
from storage.work.activity import read_entries, read_ties
from storage.work.rollups import TALLY, tally_from
from storage.work.tables import ALL_TIME, EVERYBODY, RollupRow, WorkItemRow

Key = TypeVar("Key")
_SUMS: tuple[ColumnElement[Any], ...] = (
    *map(func.sum, (RollupRow.commits, RollupRow.coauthored, RollupRow.reviews)),
    *map(func.sum, (RollupRow.features, RollupRow.fixes, RollupRow.upkeep)),
    *(cast(func.sum(lines), BigInteger) for lines in (RollupRow.added, RollupRow.deleted)),
    *(func.min(RollupRow.first_at), func.max(RollupRow.last_at), func.min(RollupRow.first_landed)),
)
"""The fields of a Tally, without its facets."""
_BY_PART = select(RollupRow.part_id, *TALLY)
_BY_MONTH = select(RollupRow.month, *_SUMS).group_by(RollupRow.month)
_BY_PERSON = (
    select(RollupRow.person_id, *_SUMS).where(unindexed(RollupRow.person_id) > EVERYBODY).group_by(RollupRow.person_id)
)


def by_repo(view: View, person: int = EVERYBODY) -> dict[int, Tally]:
    """With facets."""
    rows = view.session.rows(_BY_PART.where(*_of_one(view, person), _whole_months(view)))
    stored = ((view.parts[part], tally_from(values)) for part, *values in rows)
    return _combine(stored, ((view.parts[cell.part], cell.tally) for cell in _ends(view, person)))


def by_month(view: View, person: int = EVERYBODY) -> dict[str, Tally]:
    """The active months, oldest first, without facets."""
    rows = view.session.rows(_BY_MONTH.where(*_of_one(view, person), _whole_months(view, monthly=True)))
    ends = ((cell.month, replace(cell.tally, facets={})) for cell in _ends(view, person))
    months = _combine(((month, Tally(*sums)) for month, *sums in rows), ends)
    return {month: months[month] for month in sorted(months) if months[month].active}


def by_person(view: View) -> dict[int, Tally]:
    """Everyone active, bots included, without facets."""
    rows = view.session.rows(_BY_PERSON.where(among(RollupRow.part_id, view.parts), _whole_months(view)))
    ends = ((cell.person, replace(cell.tally, facets={})) for cell in _ends(view, None))
    people = _combine(((person, Tally(*sums)) for person, *sums in rows), ends)
    return {person: tally for person, tally in people.items() if tally.active}


def commits_by_repo(session: Session) -> dict[int, int]:
    """Each repository on its own, over all time."""
    return session.mapping(
        select(PartRow.repo_id, func.sum(RollupRow.commits))
        .join(RollupRow, RollupRow.part_id == PartRow.id)
        .where(RollupRow.person_id == EVERYBODY, RollupRow.month == ALL_TIME)
        .group_by(PartRow.repo_id)
    )


def _of_one(view: View, person: int) -> tuple[Condition, Condition]:
    return RollupRow.person_id == person, view.has_part(RollupRow.part_id)


def _whole_months(view: View, *, monthly: bool = False) -> Condition:
    """Picks the roll-ups of the period's whole months. All time has rows of its own."""
    if view.period:
        first, last, _ = view.divide()
        return RollupRow.month.between(first, last)
    return RollupRow.month > ALL_TIME if monthly else RollupRow.month == ALL_TIME


def _combine(stored: Iterable[tuple[Key, Tally]], ends: Iterable[tuple[Key, Tally]]) -> dict[Key, Tally]:
    """Adds into the stored tallies, which are fresh, and never into those of the ends, which the view keeps."""
    sums: dict[Key, Tally] = {}
    for key, tally in stored:
        if sums.setdefault(key, tally) is not tally:
            sums[key].add(tally)
    for key, tally in ends:
        sums.setdefault(key, Tally()).add(tally)
    return sums


def _ends(view: View, person: int | None) -> list[Cell]:
    """One person's, EVERYBODY's, or with None each person's."""
    if view.period is None:
        return []
    if person not in view.counted_ends:
        if person == EVERYBODY:
            each: dict[tuple[int, str], list[Tally]] = defaultdict(list)
            for cell in _ends(view, None):
                each[cell.part, cell.month].append(cell.tally)
            cells = [Cell(part, EVERYBODY, month, everybody(tallies)) for (part, month), tallies in each.items()]
        else:
            cells = [cell for span in view.divide()[2] for cell in _count(view, person, *span)]
        view.counted_ends[person] = cells
    return view.counted_ends[person]


def _count(view: View, person: int | None, start: int, end: int) -> list[Cell]:
    session, month = view.session, month_at(start, view.zone)
    repos = list(view.repos)
    if person is None:
        commits, work = among(CommitRow.repo_id, repos), among(WorkItemRow.part_id, view.parts)
    else:
        active = select(RollupRow.part_id).where(RollupRow.person_id == person, RollupRow.month == month)
        repos = list({view.parts[part] for part in session.column(active) if part in view.parts})
        if not repos:
            return []
        commits, work = authored_by(view, person), WorkItemRow.person_id == person
    items = session.rows(
        select(WorkItemRow.part_id, WorkItemRow.person_id, WorkItemRow.kind)
        .where(work, WorkItemRow.month == month)
        .where(during(WorkItemRow.authored_at, (start, end)))
    )
    # Neighbours show only in one person's facets.
    ties = [
        tie
        for tie in read_ties(session, repos, start, end)
        if (tie.bond != Bond.NEIGHBOUR if person is None else person in (tie.person, tie.author))
    ]
    tallies = count_work(read_entries(session, commits & during(CommitRow.authored_at, (start, end))), items, ties)
    wanted = ((part, who) for part, who in tallies if part in view.parts and person in (None, who))
    return [Cell(part, who, month, tallies[part, who]) for part, who in wanted]

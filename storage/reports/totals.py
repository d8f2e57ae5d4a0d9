"""Totals for any view: stored roll-ups for the whole months that they can serve, and commits for the rest."""

from collections import Counter
from collections.abc import Iterable, Sequence, Set
from dataclasses import replace
from typing import Any, TypeVar

from sqlalchemy import BigInteger, ColumnElement, Select, cast, func, or_, select

from profiles.work.tally import Facet, Tally
from storage.db.expressions import Condition, among, unindexed
from storage.db.session import AnyRow, Session
from storage.history.tables import PartRow
from storage.people.disclosure import Disclosure
from storage.reports.cells import filtered_cells, unrolled_cells
from storage.reports.view import Cell, View
from storage.work.rollups import TALLY, tally_from
from storage.work.tables import ALL_TIME, EVERYBODY, RollupRow

Key = TypeVar("Key")

_SUMS: tuple[ColumnElement[Any], ...] = (
    func.sum(RollupRow.commits),
    func.sum(RollupRow.coauthored),
    func.sum(RollupRow.reviews),
    func.sum(RollupRow.features),
    func.sum(RollupRow.fixes),
    func.sum(RollupRow.upkeep),
    cast(func.sum(RollupRow.added), BigInteger),
    cast(func.sum(RollupRow.deleted), BigInteger),
    func.min(RollupRow.first_at),
    func.max(RollupRow.last_at),
    func.min(RollupRow.first_landed),
)
"""The fields of a Tally, without its facets."""
_BY_PART = select(RollupRow.part_id, *TALLY)
_BY_MONTH = select(RollupRow.month, *_SUMS).group_by(RollupRow.month)
_BY_PERSON = select(RollupRow.person_id, *_SUMS).group_by(RollupRow.person_id)
_PARTS = select(RollupRow.part_id).distinct()


def by_repo(view: View, person: int = EVERYBODY) -> dict[int, Tally]:
    """Returns each repository's tally with its facets, whose areas may be shown. EVERYBODY needs a plain view."""
    rows = _rollups(view, _BY_PART.where(*_of_one(view, person)))
    stored = ((view.parts[part], tally_from(values)) for part, *values in rows)
    counted = ((view.parts[cell.part], cell.tally) for cell in unrolled_cells(view, person))
    repos = _combine(stored, counted)
    if view.disclosure.withholds_anything:
        for tally in repos.values():
            _disclose_areas(view.disclosure, tally)
    return repos


def by_month(view: View, person: int = EVERYBODY) -> dict[str, Tally]:
    """Returns the tally of each active month, oldest first and without facets. EVERYBODY needs a plain view."""
    rows = _rollups(view, _BY_MONTH.where(*_of_one(view, person)), monthly=True)
    stored = ((month, Tally(*sums)) for month, *sums in rows)
    counted = ((cell.month, replace(cell.tally, facets={})) for cell in unrolled_cells(view, person))
    months = _combine(stored, counted)
    return {month: months[month] for month in sorted(months) if months[month].active}


def by_person(view: View) -> dict[int, Tally]:
    """Returns the tally of everyone in the view who was active, bots included, without facets."""
    if view.filters:
        return _combine((), ((cell.person, cell.tally) for cell in filtered_cells(view)))
    rows = _rollups(view, _BY_PERSON.where(*_of_each(view)))
    stored = ((person, Tally(*sums)) for person, *sums in rows)
    counted = ((cell.person, replace(cell.tally, facets={})) for cell in unrolled_cells(view, None))
    people = _combine(stored, counted)
    return {person: tally for person, tally in people.items() if tally.active}


def repos_with_commits(view: View) -> set[int]:
    """Returns the repositories that the view's commits are in, bots' included. The view must have some."""
    if len(view.repos) == 1:
        return set(view.repos)
    whose = _of_one(view, EVERYBODY) if view.is_plain else _of_each(view)
    parts = {part for (part,) in _rollups(view, _PARTS.where(*whose, RollupRow.commits > 0))}
    parts.update(cell.part for cell in _beyond_rollups(view) if cell.tally.commits)
    return {view.parts[part] for part in parts}


def repos_contributed_to(view: View, people: Set[int]) -> set[int]:
    """Returns the repositories in which those of the view's contributors wrote or co-authored its commits."""
    if not people:
        return set()
    if len(view.repos) == 1:
        return set(view.repos)
    theirs = (among(RollupRow.person_id, people), view.has_part(RollupRow.part_id))
    parts = {part for (part,) in _rollups(view, _PARTS.where(*theirs, RollupRow.first_at.is_not(None)))}
    for cell in _beyond_rollups(view):
        if cell.person in people and (cell.tally.commits or cell.tally.coauthored):
            parts.add(cell.part)
    return {view.parts[part] for part in parts}


def commits_at_most(view: View) -> int:
    """Returns a quick upper bound: the people's commits in every month that the view touches, whatever its filters."""
    months = RollupRow.month.between(*view.months) if view.period else RollupRow.month == ALL_TIME
    whose = among(RollupRow.person_id, [EVERYBODY] if view.people is None else view.people)
    commits = select(func.sum(RollupRow.commits)).where(whose, months, view.has_part(RollupRow.part_id))
    return view.session.value(commits) or 0


def commits_by_repo(session: Session) -> dict[int, int]:
    """Counts each repository's commits over all time, with those that it shares with another."""
    return session.mapping(
        select(PartRow.repo_id, func.sum(RollupRow.commits))
        .join(RollupRow, RollupRow.part_id == PartRow.id)
        .where(RollupRow.person_id == EVERYBODY, RollupRow.month == ALL_TIME)
        .group_by(PartRow.repo_id)
    )


def _of_one(view: View, person: int) -> tuple[Condition, Condition]:
    """Returns the conditions for the roll-ups of one person, or of EVERYBODY."""
    return RollupRow.person_id == person, view.has_part(RollupRow.part_id)


def _of_each(view: View) -> list[Condition]:
    """Returns the conditions for the roll-ups of each person in the view."""
    if view.people is None:
        whose = [among(RollupRow.part_id, view.parts), unindexed(RollupRow.person_id) > EVERYBODY]
    else:
        whose = [view.has_part(RollupRow.part_id)]
    return [*whose, *view.of_people(RollupRow.person_id)]


def _disclose_areas(disclosure: Disclosure, tally: Tally) -> None:
    """Takes withheld names out of the tally's areas, since a folder may be called after somebody."""
    if Facet.AREA not in tally.facets:
        return
    areas: Counter[str] = Counter()
    for area, commits in tally.facets[Facet.AREA].items():
        areas[disclosure.text(area)] += commits
    tally.facets[Facet.AREA] = dict(areas)


def _beyond_rollups(view: View) -> list[Cell]:
    """Returns the cells that `by_person` adds to the roll-ups. The view keeps them, so they are read only once."""
    return filtered_cells(view) if view.filters else unrolled_cells(view, None)


def _rollups(view: View, query: Select[*tuple[Any, ...]], *, monthly: bool = False) -> Sequence[AnyRow]:
    """Runs the query on the roll-ups of the view's whole months.

    All time has rows of its own, which are used unless the query is `monthly`.
    """
    if not (view.period or view.filters):
        months = RollupRow.month > ALL_TIME if monthly else RollupRow.month == ALL_TIME
        return view.session.rows(query.where(months))
    runs = [RollupRow.month.between(first, last) for first, last in view.period_split.whole_months]
    return view.session.rows(query.where(or_(*runs))) if runs else []


def _combine(stored: Iterable[tuple[Key, Tally]], counted: Iterable[tuple[Key, Tally]]) -> dict[Key, Tally]:
    """Adds up the tallies that have the same key.

    It adds into the stored ones, which were just read, and never into the counted ones, which the view keeps.
    """
    sums: dict[Key, Tally] = {}
    for key, tally in stored:
        if key in sums:
            sums[key].add(tally)
        else:
            sums[key] = tally
    for key, tally in counted:
        sums.setdefault(key, Tally()).add(tally)
    return sums

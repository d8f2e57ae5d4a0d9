"""Totals for any period: stored roll-ups for its whole months, and commits for the days left over."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import TypeVar

from profiles.periods import month_at
from profiles.tally import Tally, count_work, everybody
from storage.activity import read_entries, read_ties
from storage.database import Transaction
from storage.people import identities_of
from storage.reports.view import Cell, View
from storage.rollups import COUNTS, EVERYBODY, tally_from

Key = TypeVar("Key")


def by_repo(view: View, person: int = EVERYBODY) -> dict[int, Tally]:
    """With facets."""
    return _sum(_cells(view, person, f"{COUNTS}, facets", monthly=False), lambda cell: view.parts[cell.part])


def by_month(view: View, person: int = EVERYBODY) -> dict[str, Tally]:
    """The active months, oldest first. Their facets are not to be used."""
    months = _sum(_cells(view, person, COUNTS, monthly=True), lambda cell: cell.month)
    return {month: months[month] for month in sorted(months) if months[month].active}


def by_person(view: View) -> dict[int, Tally]:
    """Everyone active, bots included. Their facets are not to be used."""
    people = _sum(_cells(view, None, COUNTS, monthly=False), lambda cell: cell.person)
    return {person: tally for person, tally in people.items() if tally.active}


def commits_by_repo(tx: Transaction) -> dict[int, int]:
    """Each repository on its own, over all time."""
    return tx.mapping(
        """SELECT p.repo_id, sum(r.commits) FROM rollups r JOIN parts p ON p.id = r.part_id
        WHERE r.person_id = 0 AND r.month = '' GROUP BY p.repo_id"""
    )


def _sum(cells: Iterable[Cell], key: Callable[[Cell], Key]) -> dict[Key, Tally]:
    sums: dict[Key, Tally] = defaultdict(Tally)
    for cell in cells:
        sums[key(cell)].add(cell.tally)
    return dict(sums)


def _cells(view: View, person: int | None, columns: str, *, monthly: bool) -> list[Cell]:
    """One person's, EVERYBODY's, or with None each person's."""
    if view.period:
        first, last, _ = view.divide()
    else:
        first, last = ("0000-00", "9999-99") if monthly else ("", "")
    # The arithmetic keeps SQLite from choosing the index that has the most rows to skip.
    whose = "part_id IN :parts AND person_id + 0 > 0" if person is None else "person_id = :id AND part_id + 0 IN :parts"
    rows = view.tx.rows(
        f"SELECT part_id, person_id, month, {columns} FROM rollups WHERE {whose} AND month BETWEEN :first AND :last",
        parts=view.parts.keys(),
        id=person,
        first=first,
        last=last,
    )
    cells = [Cell(row[0], row[1], row[2], tally_from(row[3:])) for row in rows]
    if person == EVERYBODY:
        return cells + [Cell(c.part, EVERYBODY, c.month, everybody([c.tally])) for c in _ends(view, None)]
    return cells + _ends(view, person)


def _ends(view: View, person: int | None) -> list[Cell]:
    if view.period is None:
        return []
    if person not in view.counted_ends:
        view.counted_ends[person] = [cell for span in view.divide()[2] for cell in _count(view, person, *span)]
    return view.counted_ends[person]


def _count(view: View, person: int | None, start: int, end: int) -> list[Cell]:
    tx, month = view.tx, month_at(start, view.zone)
    repos, identities, whose = list(view.repos), None, "part_id IN :parts"
    if person is not None:
        sql = "SELECT part_id FROM rollups WHERE person_id = :person AND month = :month"
        repos = list({view.parts[part] for part in tx.column(sql, person=person, month=month) if part in view.parts})
        identities, whose = identities_of(tx, person), "person_id = :person"
    items = tx.rows(
        f"""SELECT part_id, person_id, kind FROM work_items
        WHERE {whose} AND month = :month AND authored_at >= :start AND authored_at < :end""",
        parts=view.parts.keys(),
        person=person,
        month=month,
        start=start,
        end=end,
    )
    ties = [tie for tie in read_ties(tx, repos, start, end) if person in (None, tie.person, tie.author)]
    tallies = count_work(read_entries(tx, repos, start, end, identities), items, ties)
    wanted = ((part, who) for part, who in tallies if part in view.parts and person in (None, who))
    return [Cell(part, who, month, tallies[part, who]) for part, who in wanted]

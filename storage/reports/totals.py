"""Totals for any period: stored roll-ups for its whole months, and commits for the days left over."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from profiles.periods import month_at
from profiles.tally import Bond, Tally, count_work, everybody
from storage.activity import read_entries, read_ties
from storage.database import Transaction
from storage.people import identities_of
from storage.reports.view import Cell, View
from storage.rollups import ALL_TIME, COUNTS, EVERYBODY, tally_from

Key = TypeVar("Key")
_SUMS = """sum(commits), sum(coauthored), sum(reviews), sum(features), sum(fixes), sum(upkeep),
    CAST(sum(added) AS BIGINT), CAST(sum(deleted) AS BIGINT), min(first_at), max(last_at), min(first_landed)"""
# The arithmetic keeps SQLite from choosing the index that has the most rows to skip.
_ONE = "person_id = :person AND part_id + 0 IN :parts AND month BETWEEN :first AND :last"
_EACH = "part_id IN :parts AND month BETWEEN :first AND :last AND person_id + 0 > 0"


def by_repo(view: View, person: int = EVERYBODY) -> dict[int, Tally]:
    """With facets."""
    rows = view.tx.rows(f"SELECT part_id, {COUNTS}, facets FROM rollups WHERE {_ONE}", person=person, **_whole(view))
    stored = ((view.parts[row[0]], tally_from(row[1:])) for row in rows)
    return _combine(stored, ((view.parts[cell.part], cell.tally) for cell in _ends(view, person)))


def by_month(view: View, person: int = EVERYBODY) -> dict[str, Tally]:
    """The active months, oldest first, without facets."""
    sql = f"SELECT month, {_SUMS} FROM rollups WHERE {_ONE} GROUP BY month"
    rows = view.tx.rows(sql, person=person, **_whole(view, monthly=True))
    ends = ((cell.month, replace(cell.tally, facets={})) for cell in _ends(view, person))
    months = _combine(((row[0], tally_from(row[1:])) for row in rows), ends)
    return {month: months[month] for month in sorted(months) if months[month].active}


def by_person(view: View) -> dict[int, Tally]:
    """Everyone active, bots included, without facets."""
    rows = view.tx.rows(f"SELECT person_id, {_SUMS} FROM rollups WHERE {_EACH} GROUP BY person_id", **_whole(view))
    ends = ((cell.person, replace(cell.tally, facets={})) for cell in _ends(view, None))
    people = _combine(((row[0], tally_from(row[1:])) for row in rows), ends)
    return {person: tally for person, tally in people.items() if tally.active}


def commits_by_repo(tx: Transaction) -> dict[int, int]:
    """Each repository on its own, over all time."""
    return tx.mapping(
        """SELECT p.repo_id, sum(r.commits) FROM rollups r JOIN parts p ON p.id = r.part_id
        WHERE r.person_id = 0 AND r.month = '' GROUP BY p.repo_id"""
    )


def _whole(view: View, *, monthly: bool = False) -> dict[str, object]:
    """Picks the roll-ups of the period's whole months. All time has rows of its own."""
    if view.period:
        first, last, _ = view.divide()
    else:
        first, last = ("0001-01", "9999-12") if monthly else (ALL_TIME, ALL_TIME)
    return {"parts": view.parts.keys(), "first": first, "last": last}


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
    # Neighbours show only in one person's facets.
    ties = [
        tie
        for tie in read_ties(tx, repos, start, end)
        if (tie.bond != Bond.NEIGHBOUR if person is None else person in (tie.person, tie.author))
    ]
    tallies = count_work(read_entries(tx, repos, start, end, identities), items, ties)
    wanted = ((part, who) for part, who in tallies if part in view.parts and person in (None, who))
    return [Cell(part, who, month, tallies[part, who]) for part, who in wanted]

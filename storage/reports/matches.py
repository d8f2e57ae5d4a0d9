"""Reading the commits that a search selects, with bounded work however common its topic is."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from profiles.expertise import Match
from profiles.periods import month_at, month_period
from storage.reports.view import View
from storage.reports.work import IN_VIEW
from storage.search import Selection

MAX_MATCHES = 3_000
MAX_LOOKUPS = 8_000
"""Beyond this many, it is quicker to test the latest commits than to follow the index."""
_LATEST_COMMITS = 10_000
_TOO_FEW = 50
_COLUMNS = "c.id, c.identity_id, c.authored_at, c.kind, c.files, c.added + c.deleted, c.area, c.repo_id, c.terms"


@dataclass(frozen=True, slots=True)
class Matches:
    found: list[Match] = field(default_factory=list)
    terms: list[str] = field(default_factory=list)
    """Those of each commit in `found`."""
    cut: bool = False
    """Whether there may be more."""


def limits_to_today(view: View) -> dict[str, object]:
    return view.limits | {"end": _end(view)}


def count_selected(view: View, selection: Selection) -> int:
    """Over all time, and no further than just past MAX_LOOKUPS."""
    sql = f"SELECT count(*) FROM ({selection.ids} LIMIT {MAX_LOOKUPS + 1}) AS selected"
    return int(view.tx.value(sql, repos=view.repos.keys(), **selection.values))


def read_selected(view: View, selection: Selection) -> Matches:
    """The latest first."""
    ids = view.tx.column(f"{selection.ids} LIMIT {MAX_LOOKUPS + 1}", repos=view.repos.keys(), **selection.values)
    if len(ids) <= MAX_LOOKUPS:
        return read_matches(view, ids)
    latest = read_latest(view, selection)
    if latest.cut and len(latest.found) < _TOO_FEW:  # Common once, but not lately.
        older = read_matches(view, {*ids, *(match.id for match in latest.found)})
        return Matches(older.found, older.terms, cut=True)
    return latest


def read_matches(view: View, ids: Collection[int]) -> Matches:
    return _matches(_rows(view, "c.id IN :ids", {"ids": ids}), cut=False)


def read_latest(view: View, selection: Selection | None = None) -> Matches:
    """Looks only at the latest stretch of history."""
    start = _recent_start(view, _LATEST_COMMITS if selection else MAX_MATCHES)
    test, values = (selection.test, selection.values) if selection else ("TRUE", {})
    rows = _rows(view, f"c.repo_id IN :repos AND {test}", {**values, "start": start})
    return _matches(rows, cut=start > view.bounds[0])


def _rows(view: View, which: str, values: dict[str, object]) -> Sequence[Any]:
    sql = f"""SELECT {_COLUMNS} FROM commits c WHERE {which} AND {IN_VIEW}
        ORDER BY c.authored_at DESC, c.id DESC LIMIT {MAX_MATCHES + 1}"""
    return view.tx.rows(sql, **limits_to_today(view) | values)


def _matches(rows: Sequence[Any], cut: bool) -> Matches:
    kept = rows[:MAX_MATCHES]
    return Matches([Match(*row[:-1]) for row in kept], [row[-1] for row in kept], cut or len(rows) > len(kept))


def _end(view: View) -> int:
    return min(view.bounds[1], view.now)


def _recent_start(view: View, commits: int) -> int:
    """The start of the latest months that hold that many commits, or of the period."""
    with view.tx.run(
        """SELECT month, commits FROM rollups WHERE person_id = 0 AND month >= :first AND month <= :last
        AND part_id + 0 IN :parts ORDER BY month DESC LIMIT :limit""",
        **view.limits | {"last": month_at(_end(view) - 1, view.zone), "limit": commits},
    ) as months:
        for row in months:
            commits -= row.commits
            if commits <= 0:
                return max(month_period(row.month).bounds(view.zone)[0], view.bounds[0])
    return view.bounds[0]

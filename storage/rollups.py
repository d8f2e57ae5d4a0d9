"""Writing roll-ups and work items."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import tzinfo
from typing import Any

from pydantic_core import from_json, to_json

from profiles.months import MonthRollup
from profiles.periods import month_period
from profiles.quality import OWN_SIGNALS
from profiles.tally import Tally, everybody, total
from storage.database import Transaction
from storage.repos import part_id

EVERYBODY = 0
ALL_TIME = ""
COUNTS = "commits, coauthored, reviews, features, fixes, upkeep, added, deleted, first_at, last_at, first_landed"
_ROLLUP_COLUMNS = f"part_id, month, person_id, {COUNTS}, facets"
_ITEM_COLUMNS = (
    "month, part_id, commit_id, person_id, authored_at, landed_at, kind, commits, lines, weight, sha, pull_number, "
    "area, title"
)


def tally_from(values: Sequence[Any]) -> Tally:
    """From the columns of COUNTS, and `facets` if it follows."""
    return Tally(*values[:11], from_json(values[11]) if len(values) > 11 else {})  # type: ignore[call-arg]


def assign_parts(tx: Transaction, repo_id: int, months: Iterable[str], zone: tzinfo) -> None:
    """File each commit under the earlier repositories that hold it, and mark later ones that must follow suit."""
    if tx.value("SELECT count(*) FROM parts") == 1:
        return
    own_parts = tx.mapping("SELECT earlier, id FROM parts WHERE repo_id = :repo", repo=repo_id)
    for month in months:
        start, end = month_period(month).bounds(zone)
        earlier: dict[tuple[int, int], list[int]] = {}
        later = set()
        for commit, part, other_repo, others_earlier in tx.rows(
            """SELECT c.id, c.part_id, o.repo_id, p.earlier
            FROM commits c JOIN commits o ON o.sha = c.sha JOIN parts p ON p.id = o.part_id
            WHERE c.repo_id = :repo AND c.authored_at >= :start AND c.authored_at < :end""",
            repo=repo_id,
            start=start,
            end=end,
        ):
            holders = earlier.setdefault((commit, part), [])
            if other_repo < repo_id:
                holders.append(other_repo)
            elif other_repo > repo_id and str(repo_id) not in others_earlier.split(","):
                later.add(other_repo)
        moves: list[dict[str, object]] = []
        for (commit, part), holders in earlier.items():
            key = ",".join(map(str, sorted(holders)))
            if key not in own_parts:
                own_parts[key] = part_id(tx, repo_id, holders)
            if own_parts[key] != part:
                moves.append({"id": commit, "part": own_parts[key]})
        tx.run_many("UPDATE commits SET part_id = :part WHERE id = :id", moves)
        tx.insert("stale", "repo_id, month", [(other_repo, month) for other_repo in later])


def replace_months(tx: Transaction, repo_id: int, months: Mapping[str, MonthRollup]) -> None:
    """Also corrects the all-time rows of everybody whom the months concern."""
    where = "part_id IN :parts AND month IN :months"
    which = {"parts": tx.column("SELECT id FROM parts WHERE repo_id = :repo", repo=repo_id), "months": months.keys()}
    before = tx.rows(f"SELECT {_ROLLUP_COLUMNS} FROM rollups WHERE {where}", **which)
    tx.run(f"DELETE FROM rollups WHERE {where}", **which)
    tx.run(f"DELETE FROM work_items WHERE {where}", **which)
    gained: dict[tuple[int, int], list[Tally]] = defaultdict(list)
    rows = []
    for month, rollup in months.items():
        by_part: dict[int, list[Tally]] = defaultdict(list)
        for (part, _), tally in rollup.tallies.items():
            by_part[part].append(tally)
        totals = {(part, EVERYBODY): everybody(tallies) for part, tallies in by_part.items()}
        for (part, person), tally in (rollup.tallies | totals).items():
            gained[part, person].append(tally)
            rows.append(_row(part, month, person, tally))
    tx.insert("rollups", _ROLLUP_COLUMNS, rows)
    tx.insert(
        "work_items", _ITEM_COLUMNS, [(month, *item) for month, rollup in months.items() for item in rollup.items]
    )
    signals = (pair for rollup in months.values() for pair in rollup.signals.items())
    # A sync may have put another commit at that id since the month was read. Its own signals must survive.
    sql = f"UPDATE commits SET signals = (signals & {OWN_SIGNALS}) | :bits WHERE id = :id"
    tx.run_many(sql, ({"id": id, "bits": bits & ~OWN_SIGNALS} for id, bits in signals))
    _update_all_time(tx, gained, resum={(row.part_id, row.person_id) for row in before})


def _update_all_time(
    tx: Transaction, gained: Mapping[tuple[int, int], list[Tally]], resum: Collection[tuple[int, int]]
) -> None:
    """Those who only gained months add them to their total. The others sum their months again."""
    rows = []
    for part in {part for part, _ in (*gained, *resum)}:
        again = {person for in_part, person in resum if in_part == part}
        addends = {who: list(new) for (in_part, who), new in gained.items() if in_part == part and who not in again}
        for row in tx.rows(
            f"""SELECT person_id, {COUNTS}, facets FROM rollups
                WHERE person_id IN :again AND month > '' AND part_id + 0 = :part
            UNION ALL SELECT person_id, {COUNTS}, facets FROM rollups
                WHERE part_id = :part AND month = '' AND person_id IN :adding""",
            part=part,
            again=again,
            adding=list(addends),
        ):
            addends.setdefault(row[0], []).append(tally_from(row[1:]))
        sql = "DELETE FROM rollups WHERE part_id = :part AND month = '' AND person_id IN :people"
        tx.run(sql, part=part, people=again | addends.keys())
        rows += [_row(part, ALL_TIME, person, total(tallies)) for person, tallies in addends.items()]
    tx.insert("rollups", _ROLLUP_COLUMNS, rows)


def _row(part: int, month: str, person: int, t: Tally) -> tuple[object, ...]:
    counts = (t.commits, t.coauthored, t.reviews, t.features, t.fixes, t.upkeep, t.added, t.deleted)
    return (part, month, person, *counts, t.first_at, t.last_at, t.first_landed, to_json(t.facets).decode())

"""Writing roll-ups and work items."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import bindparam, select, union_all, update

from profiles.work.months import Derived, MonthRollup
from profiles.work.quality import OWN_SIGNALS
from profiles.work.tally import Tally, everybody, total
from storage.db.expressions import among, unindexed
from storage.db.session import Session
from storage.history.tables import CommitRow, PartRow
from storage.work.tables import ALL_TIME, EVERYBODY, RollupRow, WorkItemRow

TALLY = (
    *(RollupRow.commits, RollupRow.coauthored, RollupRow.reviews, RollupRow.features, RollupRow.fixes),
    *(RollupRow.upkeep, RollupRow.added, RollupRow.deleted, RollupRow.first_at, RollupRow.last_at),
    *(RollupRow.first_landed, RollupRow.facets),
)
"""The fields of a Tally, in its order."""


def tally_from(values: Sequence[Any]) -> Tally:
    """Makes a Tally of the columns of TALLY."""
    *counts, facets = values
    tally = Tally(*counts)
    tally.facets = from_json(facets)
    return tally


def replace_months(session: Session, repo_id: int, months: Mapping[str, MonthRollup]) -> None:
    """Stores the months' roll-ups and work items, and corrects the all-time rows of everybody in them."""
    parts = session.column(select(PartRow.id).where(PartRow.repo_id == repo_id))
    replaced = among(RollupRow.part_id, parts) & among(RollupRow.month, months)
    before = session.rows(select(RollupRow.part_id, RollupRow.person_id).where(replaced))
    session.delete_where(RollupRow, replaced)
    session.delete_where(WorkItemRow, among(WorkItemRow.part_id, parts), among(WorkItemRow.month, months))
    gained: dict[tuple[int, int], list[Tally]] = defaultdict(list)
    rows = []
    items = []
    changed: dict[int, Derived] = {}
    for month, rollup in months.items():
        items += [(part, month, *rest) for part, *rest in rollup.items]
        changed |= rollup.changed
        by_part: dict[int, list[Tally]] = defaultdict(list)
        for (part, _), tally in rollup.tallies.items():
            by_part[part].append(tally)
        totals = {(part, EVERYBODY): everybody(tallies) for part, tallies in by_part.items()}
        for (part, person), tally in (rollup.tallies | totals).items():
            gained[part, person].append(tally)
            rows.append(_row(part, month, person, tally))
    session.bulk_insert(RollupRow, rows)
    session.bulk_insert(WorkItemRow, items)
    _update_commits(session, changed)
    _update_all_time(session, gained, {(part, person) for part, person in before})


def _update_commits(session: Session, changed: Mapping[int, Derived]) -> None:
    # A sync may have put another commit at that id since the month was read. Its own signals must survive.
    signals = CommitRow.signals.bitwise_and(OWN_SIGNALS).bitwise_or(bindparam("bits"))
    rows = [
        {"commit": commit, "bits": new.signals & ~OWN_SIGNALS, "lead_id": new.lead_id, "item_kind": new.item_kind}
        for commit, new in changed.items()
    ]
    if rows:
        session.run(update(CommitRow).where(CommitRow.id == bindparam("commit")).values(signals=signals), rows)


def _update_all_time(
    session: Session, gained: Mapping[tuple[int, int], list[Tally]], had_months: Collection[tuple[int, int]]
) -> None:
    """Corrects the all-time rows. Both arguments are by part and person.

    Those who only gained months add them to their total. Those who had one of the months sum all theirs again.
    """
    rows = []
    tallies = select(RollupRow.person_id, *TALLY)
    for part in {part for part, _ in (*gained, *had_months)}:
        again = {person for in_part, person in had_months if in_part == part}
        addends = {who: list(new) for (in_part, who), new in gained.items() if in_part == part and who not in again}
        in_part = unindexed(RollupRow.part_id, on_postgres=False) == part
        all_time = (RollupRow.part_id == part) & (RollupRow.month == ALL_TIME)
        stored = union_all(
            tallies.where(among(RollupRow.person_id, again), RollupRow.month > ALL_TIME, in_part),
            tallies.where(all_time, among(RollupRow.person_id, addends)),
        )
        for person, *values in session.rows(stored):
            addends.setdefault(person, []).append(tally_from(values))
        session.delete_where(RollupRow, all_time, among(RollupRow.person_id, again | addends.keys()))
        rows += [_row(part, ALL_TIME, person, total(each)) for person, each in addends.items()]
    session.bulk_insert(RollupRow, rows)


def _row(part: int, month: str, person: int, tally: Tally) -> tuple[object, ...]:
    """Returns a row of `rollups`."""
    return (
        part, month, person, tally.commits, tally.coauthored, tally.reviews, tally.features, tally.fixes, tally.upkeep,
        tally.added, tally.deleted, tally.first_at, tally.last_at, tally.first_landed, to_json(tally.facets).decode(),
    )  # fmt: skip

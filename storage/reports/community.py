"""When each person was active, month by month, for questions about who comes and goes."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from sqlalchemy import func, select

from storage.db.expressions import among, unindexed
from storage.reports.view import View
from storage.work.tables import ALL_TIME, EVERYBODY, RollupRow


class ActiveMonth(NamedTuple):
    month: str
    first_at: int
    last_at: int


@dataclass(frozen=True, slots=True)
class Tenure:
    """The months in which one person was active."""

    person: int
    name: str | None
    """It is None for somebody who opted out."""
    months: list[ActiveMonth]
    """The months with a commit that they wrote or co-authored, oldest first."""

    @property
    def first_at(self) -> int:
        return self.months[0].first_at

    @property
    def last_at(self) -> int:
        return self.months[-1].last_at

    @property
    def absences(self) -> list[tuple[int, int]]:
        """Returns each gap, from the last commit of one active month to the first of the next."""
        return [(before.last_at, after.first_at) for before, after in pairwise(self.months)]


def read_tenures(view: View) -> list[Tenure]:
    """Reads the tenure of every human in the view, over all time up to today."""
    rows = view.session.rows(
        select(RollupRow.person_id, RollupRow.month, func.min(RollupRow.first_at), func.max(RollupRow.last_at))
        .where(among(RollupRow.part_id, view.parts), RollupRow.month > ALL_TIME, RollupRow.first_at < view.now)
        .where(unindexed(RollupRow.person_id) > EVERYBODY, *view.of_people(unindexed(RollupRow.person_id)))
        .group_by(RollupRow.person_id, RollupRow.month)
        .order_by(RollupRow.month)
    )
    months: dict[int, list[ActiveMonth]] = defaultdict(list)
    for person, month, first, last in rows:
        months[person].append(ActiveMonth(month, first or 0, min(last or 0, view.now - 1)))
    humans = [account for account in view.disclosure.accounts(months).values() if not account.bot]
    names = {person.id: person.name for person in view.disclosure.nameable(humans)}
    return [Tenure(human.id, names.get(human.id), months[human.id]) for human in humans]


def repos_joined(view: View, people: Collection[int]) -> set[int]:
    """Returns the repositories in which one of those people made their first commit of a month during the period.

    For newcomers, for those who came back, and for anybody in a period of whole months, these are all that they
    contributed to. The roll-ups can tell without counting the odd days at the period's ends. Some of the people must
    have contributed in the period, unless there are none.
    """
    if not people:
        return set()
    if len(view.repos) == 1:
        return set(view.repos)
    parts = view.session.column(
        select(RollupRow.part_id)
        .where(among(RollupRow.person_id, people), view.has_part(RollupRow.part_id))
        .where(RollupRow.month.between(*view.months), view.in_period(RollupRow.first_at))
        .distinct()
    )
    return {view.parts[part] for part in parts}

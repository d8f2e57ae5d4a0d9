"""Who is still around: when each person last committed, and whether they have left the workspace."""

from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import SQLColumnExpression, case, func, select

from profiles.periods import DAY
from storage.db.expressions import Condition, among
from storage.people.people import Person
from storage.reports.members import members_of
from storage.reports.view import View
from storage.slack.tables import SlackAccount
from storage.work.tables import ALL_TIME, RollupRow

GONE_DAYS = 365


class Presence(NamedTuple):
    """When somebody last committed, and their account in the workspace."""

    person: Person
    member: SlackAccount | None
    last_at: int
    idle: int
    """Seconds since then."""
    may_be_named: bool

    @property
    def left(self) -> bool:
        return bool(self.member and self.member.gone)

    @property
    def gone(self) -> bool:
        return self.left or self.idle > GONE_DAYS * DAY


def read_presence(visible: View, people: Collection[int]) -> dict[int, Presence]:
    """Returns the presence of the humans among them, going by every repository that the readers may see."""
    humans = {key: person for key, person in visible.disclosure.accounts(people).items() if not person.bot}
    members = members_of(visible.session, humans)
    last = last_active(visible, humans)
    presence = {}
    for key, person in humans.items():
        last_at = last.get(key, 0)
        may_be_named = visible.disclosure.may_name(person)
        presence[key] = Presence(person, members.get(key), last_at, visible.now - last_at, may_be_named)
    return presence


def last_active(view: View, people: Collection[int]) -> dict[int, int]:
    """Returns the time of each person's latest commit up to today, whether they wrote or co-authored it."""

    def latest(moment: SQLColumnExpression[Any], *which: Condition) -> dict[int, int]:
        begun = view.has_part(RollupRow.part_id) & (RollupRow.first_at < view.now)
        moments = select(RollupRow.person_id, func.max(moment)).where(begun, *which)
        return view.session.mapping(moments.group_by(RollupRow.person_id))

    last = latest(RollupRow.last_at, among(RollupRow.person_id, people), RollupRow.month == ALL_TIME)
    dated_after_today = [person for person, at in last.items() if at >= view.now]
    if dated_after_today:
        until_today = case((RollupRow.last_at < view.now, RollupRow.last_at), else_=RollupRow.first_at)
        last |= latest(until_today, among(RollupRow.person_id, dated_after_today))
    return last

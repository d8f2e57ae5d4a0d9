"""Who took part in some repositories, and who was new to them."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from anyascii import anyascii
from sqlalchemy import ColumnElement, func, select

from profiles.people.doubts import doubles
from profiles.periods import TagPeriod
from profiles.work.tally import Tally
from storage.db.expressions import among, unindexed
from storage.people.doubts import doubts_about
from storage.people.people import Person
from storage.reports.range_newcomers import new_in_range
from storage.reports.totals import by_person
from storage.reports.view import View
from storage.work.tables import ALL_TIME, EVERYBODY, RollupRow


@dataclass(frozen=True, slots=True)
class Roll:
    """Some humans, of whom those who opted out are counted but not named."""

    named: list[Person]
    """Those who have not opted out, in alphabetical order."""
    ids: frozenset[int]
    """The ids of all, with those who opted out."""

    @property
    def count(self) -> int:
        return len(self.ids)

    @property
    def names(self) -> list[str]:
        return [person.name for person in self.named]


def read_roll(view: View, people: Iterable[int]) -> Roll:
    """Returns the roll of the humans with those ids."""
    return roll_of(view, view.disclosure.accounts(people).values())


def roll_of(view: View, accounts: Iterable[Person]) -> Roll:
    """Returns the roll of the humans among accounts that have been read already."""
    humans = [person for person in accounts if not person.bot]
    named = sorted(view.disclosure.nameable(humans), key=lambda person: alphabetical_key(person.name))
    return Roll(named, frozenset(person.id for person in humans))


def contributor_tallies(view: View) -> dict[int, Tally]:
    """Returns the tally of each author and co-author, bots included."""
    return {person: tally for person, tally in by_person(view).items() if tally.commits or tally.coauthored}


def commits_by_bots(view: View, tallies: Mapping[int, Tally]) -> int:
    """Counts the commits of the bots among those contributors."""
    return sum(tallies[key].commits for key, account in view.disclosure.accounts(tallies).items() if account.bot)


def newcomers(view: View, *, by_landing: bool = False, with_lookalikes: bool = False) -> Roll:
    """Returns those in the view whose first commit to its repositories was written, or landed, in the period.

    A first commit to a folder, on a topic or of a kind makes nobody new. Nor is a lookalike of somebody earlier new.
    """
    if isinstance(view.period, TagPeriod):
        new = set(new_in_range(view, view.period))
    else:
        new = _new_in_period(view, by_landing)
    if not with_lookalikes:
        new -= later_lookalikes(view, new, by_landing=by_landing)
    return read_roll(view, new)


def later_lookalikes(view: View, people: Collection[int], *, by_landing: bool = False) -> set[int]:
    """Returns who may be the second account of somebody who came earlier, among the people and their lookalikes."""
    doubts = doubts_about(view.session, people)
    if not doubts:
        return set()
    doubted = {person for pair in doubts for person in pair}
    first_times = view.session.mapping(
        select(RollupRow.person_id, _first_time(by_landing))
        .where(among(RollupRow.person_id, doubted), view.has_part(RollupRow.part_id), RollupRow.month == ALL_TIME)
        .group_by(RollupRow.person_id)
    )
    return doubles(doubts, {person: at for person, at in first_times.items() if at is not None})


def _new_in_period(view: View, by_landing: bool) -> set[int]:
    new = view.session.column(
        select(RollupRow.person_id)
        .where(among(RollupRow.part_id, view.parts), RollupRow.month == ALL_TIME)
        .where(unindexed(RollupRow.person_id) > EVERYBODY, *view.of_people(unindexed(RollupRow.person_id)))
        .group_by(RollupRow.person_id)
        .having(view.in_period(_first_time(by_landing)))
    )
    if new and view.filters:
        return contributor_tallies(view).keys() & new
    return set(new)


def _first_time(by_landing: bool) -> ColumnElement[int | None]:
    return func.min(RollupRow.first_landed if by_landing else RollupRow.first_at)


def alphabetical_key(name: str) -> tuple[str, str]:
    """Returns what names are sorted by, so that Émile comes beside Emil."""
    return (name if name.isascii() else anyascii(name)).lower(), name

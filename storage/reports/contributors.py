"""Who took part in some repositories, and who was new to them."""

from collections.abc import Iterable
from dataclasses import dataclass

from anyascii import anyascii
from sqlalchemy import func, select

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
    """In alphabetical order, without those who opted out."""
    ids: frozenset[int]
    """With them."""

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


def newcomers(view: View, *, by_landing: bool = False, with_lookalikes: bool = False) -> Roll:
    """Returns those in the view whose first commit to its repositories was written, or landed, in the period.

    A first commit to a folder, on a topic or of a kind makes nobody new. Nor is a lookalike of somebody earlier new.
    """
    first = func.min(RollupRow.first_landed if by_landing else RollupRow.first_at)
    all_time = (among(RollupRow.part_id, view.parts), RollupRow.month == ALL_TIME)
    if isinstance(view.period, TagPeriod):
        new: list[int] = new_in_range(view, view.period)
    else:
        new = view.session.column(
            select(RollupRow.person_id)
            .where(*all_time)
            .where(unindexed(RollupRow.person_id) > EVERYBODY, *view.of_people(unindexed(RollupRow.person_id)))
            .group_by(RollupRow.person_id)
            .having(view.in_period(first))
        )
        if new and view.picks:
            new = list(contributor_tallies(view).keys() & new)
    if not with_lookalikes and (doubts := doubts_about(view.session, new)):
        doubted = among(RollupRow.person_id, {person for pair in doubts for person in pair})
        firsts = view.session.mapping(
            select(RollupRow.person_id, first).where(*all_time, doubted).group_by(RollupRow.person_id)
        )
        new = list(set(new) - doubles(doubts, {who: at for who, at in firsts.items() if at is not None}))
    return read_roll(view, new)


def alphabetical_key(name: str) -> tuple[str, str]:
    """Returns what names are sorted by, so that Émile comes beside Emil."""
    return (name if name.isascii() else anyascii(name)).lower(), name

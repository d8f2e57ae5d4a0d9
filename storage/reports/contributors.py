"""Who took part in some repositories, and who was new to them."""

from collections.abc import Iterable
from dataclasses import dataclass

from anyascii import anyascii

from storage.people import Person, read_people
from storage.reports.view import View


@dataclass(frozen=True, slots=True)
class Roll:
    """Humans only."""

    named: list[Person]
    """In alphabetical order, without those who opted out."""
    count: int
    """With them."""

    @property
    def names(self) -> list[str]:
        return [person.name for person in self.named]


def roll_of(people: Iterable[Person]) -> Roll:
    humans = [person for person in people if not person.bot]
    named = (person for person in humans if person.listed)
    return Roll(sorted(named, key=lambda p: (_sort_name(p.name), p.name)), len(humans))


def newcomers(view: View, clock: str) -> Roll:
    """Those whose first commit to these repositories, by `first_at` or by `first_landed`, is in the period."""
    new = view.tx.column(
        f"""SELECT person_id FROM rollups WHERE part_id IN :parts AND month = '' AND person_id + 0 > 0
        GROUP BY person_id HAVING min({clock}) >= :start AND min({clock}) < :end""",
        **view.limits,
    )
    return roll_of(read_people(view.tx, new).values())


def _sort_name(name: str) -> str:
    return (name if name.isascii() else anyascii(name)).lower()

"""People, who are derived from identities and decisions."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import asdict
from datetime import tzinfo
from typing import NamedTuple

from sqlalchemy import bindparam, insert, select, update

from profiles.people.decisions import Traits
from storage.db.expressions import among
from storage.db.markers import PEOPLE_REVISION, read_marker, set_marker
from storage.db.session import Session, table_of
from storage.people.tables import PERSON, IdentityRow, PersonRow
from storage.work.stale import mark_identities_stale


class Person(NamedTuple):
    """A row of `people`. It is lighter than a model, because one report can hold thousands."""

    id: int
    name: str
    renamed: bool
    bot: bool
    hidden: bool

    @property
    def listed(self) -> bool:
        """Says whether answers may name them."""
        return not (self.bot or self.hidden)


_PEOPLE = select(PersonRow.id, PersonRow.name, PersonRow.renamed, PersonRow.bot, PersonRow.hidden)
_OWNERS = select(IdentityRow.person_id).where(IdentityRow.person_id.is_not(None))


def read_people(session: Session, ids: Iterable[int] | None = None) -> dict[int, Person]:
    """Returns those people, or everybody, by id. No opt-out is applied, so answers go through `Disclosure`."""
    wanted = _PEOPLE if ids is None else _PEOPLE.where(among(PersonRow.id, ids))
    return {person.id: person for person in map(Person._make, session.rows(wanted))}


def identities_of(session: Session, *people: int) -> list[int]:
    """Returns the identities of those people."""
    return session.column(select(IdentityRow.id).where(among(IdentityRow.person_id, people)))


def people_behind(session: Session, identities: Collection[int]) -> list[int]:
    """Returns the people to whom those identities belong, in order of id."""
    people = session.column(_OWNERS.where(among(IdentityRow.id, identities)))
    return sorted({person for person in people if person})


def people_called(session: Session, name: str) -> list[int]:
    """Returns the people who are shown under that name or commit under it, whatever its case."""
    # Compared here, because the two databases fold the case of letters beyond ASCII differently.
    names = session.rows(select(PersonRow.id, PersonRow.name, IdentityRow.name).join(IdentityRow, PERSON))
    wanted = name.casefold()
    return sorted({person for person, shown, in_git in names if wanted in (shown.casefold(), in_git.casefold())})


def replace_people(
    session: Session, zone: tzinfo, people: Sequence[tuple[Sequence[int], Traits]], owners: Mapping[int, int | None]
) -> dict[int, int]:
    """Stores newly worked-out people in place of the old ones, and returns the person of each identity.

    `people` has the identities and traits of each new person, and `owners` the old person of each identity. A new
    person takes the first old id among their identities that is still free.
    """
    stored = read_people(session, {person for person in owners.values() if person})
    free_ids = set(stored)
    new_owners: dict[int, int | None] = dict.fromkeys(owners)
    traits_of_kept: dict[int, Traits] = {}
    adding = insert(table_of(PersonRow)).returning(table_of(PersonRow).c.id)
    for identities, traits in people:
        person = next((owners[identity] for identity in identities if owners[identity] in free_ids), None)
        if person is None:
            person = int(session.run(adding, [asdict(traits)]).scalar_one())
        else:
            free_ids.remove(person)
            traits_of_kept[person] = traits
        for identity in identities:
            new_owners[identity] = person
    _update_traits(session, zone, traits_of_kept, stored)

    moved = {identity: person for identity, person in new_owners.items() if person != owners[identity]}
    if moved:
        moving = update(IdentityRow).where(IdentityRow.id == bindparam("identity"))
        session.run(moving, [{"identity": identity, "person_id": person} for identity, person in moved.items()])
        session.delete_where(PersonRow, among(PersonRow.id, free_ids))
        mark_identities_stale(session, zone, moved)

    owned = {identity: person for identity, person in new_owners.items() if person is not None}
    _start_revision(session, set(owned.values()))
    return owned


def _start_revision(session: Session, people: Collection[int]) -> None:
    """Raises the number of the latest revision, and notes it on the people who were worked out in it."""
    revision = int(read_marker(session, PEOPLE_REVISION) or 0) + 1
    session.run(update(PersonRow).where(among(PersonRow.id, people)).values(revision=revision))
    set_marker(session, PEOPLE_REVISION, str(revision))


def _update_traits(session: Session, zone: tzinfo, traits: Mapping[int, Traits], stored: Mapping[int, Person]) -> None:
    for person, new in traits.items():
        if stored[person] != Person(person, new.name, new.renamed, new.bot, new.hidden):
            session.run(update(PersonRow).where(PersonRow.id == person).values(asdict(new)))
            if stored[person].bot != new.bot:  # A bot's reviews do not count.
                mark_identities_stale(session, zone, identities_of(session, person))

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
    """Lighter than a model, because one report can hold thousands."""

    id: int
    name: str
    renamed: bool
    bot: bool
    hidden: bool

    @property
    def listed(self) -> bool:
        """Whether answers may name them."""
        return not (self.bot or self.hidden)


_PEOPLE = select(PersonRow.id, PersonRow.name, PersonRow.renamed, PersonRow.bot, PersonRow.hidden)
_OWNERS = select(IdentityRow.person_id).where(IdentityRow.person_id.is_not(None))


def read_people(session: Session, ids: Iterable[int] | None = None) -> dict[int, Person]:
    rows = session.rows(_PEOPLE if ids is None else _PEOPLE.where(among(PersonRow.id, ids)))
    return {person.id: person for person in map(Person._make, rows)}


def identities_of(session: Session, *people: int) -> list[int]:
    return session.column(select(IdentityRow.id).where(among(IdentityRow.person_id, people)))


def people_behind(session: Session, identities: Collection[int]) -> list[int]:
    return sorted(set(filter(None, session.column(_OWNERS.where(among(IdentityRow.id, identities))))))


def people_called(session: Session, name: str) -> list[int]:
    """Those who are shown under that name or commit under it, whatever its case."""
    # Compared here, because the two databases fold the case of letters beyond ASCII differently.
    names = session.rows(select(PersonRow.id, PersonRow.name, IdentityRow.name).join(IdentityRow, PERSON))
    return sorted(
        {person for person, shown, in_git in names if name.casefold() in (shown.casefold(), in_git.casefold())}
    )


def replace_people(
    session: Session, zone: tzinfo, people: Sequence[tuple[Sequence[int], Traits]], owners: Mapping[int, int | None]
) -> dict[int, int]:
    """`people` holds each one's identities, and `owners` whose all of theirs were. Returns whose each is now.

    Ids are kept where they can be.
    """
    stored = read_people(session, set(filter(None, owners.values())))
    free = set(stored)
    new_owners: dict[int, int | None] = dict.fromkeys(owners)
    changed: dict[int, Traits] = {}
    adding = insert(table_of(PersonRow)).returning(table_of(PersonRow).c.id)
    for identities, traits in people:
        person = next((owner for identity in identities if (owner := owners[identity]) in free), None)
        if person is None:
            person = int(session.run(adding, [asdict(traits)]).scalar_one())
        else:
            free.remove(person)
            changed[person] = traits
        new_owners.update(dict.fromkeys(identities, person))
    _update_traits(session, zone, changed, stored)
    if moved := {identity: person for identity, person in new_owners.items() if person != owners[identity]}:
        moving = update(IdentityRow).where(IdentityRow.id == bindparam("identity"))
        session.run(moving, [{"identity": identity, "person_id": person} for identity, person in moved.items()])
        session.delete_where(PersonRow, among(PersonRow.id, free))
        mark_identities_stale(session, zone, moved)
    revision = int(read_marker(session, PEOPLE_REVISION) or 0) + 1
    session.run(
        update(PersonRow).where(among(PersonRow.id, filter(None, new_owners.values()))).values(revision=revision)
    )
    set_marker(session, PEOPLE_REVISION, str(revision))
    return {identity: person for identity, person in new_owners.items() if person is not None}


def _update_traits(session: Session, zone: tzinfo, traits: Mapping[int, Traits], stored: Mapping[int, Person]) -> None:
    for person, new in traits.items():
        if stored[person] != Person(person, new.name, new.renamed, new.bot, new.hidden):
            session.run(update(PersonRow).where(PersonRow.id == person).values(asdict(new)))
            if stored[person].bot != new.bot:  # A bot's reviews do not count.
                mark_identities_stale(session, zone, identities_of(session, person))

"""People, and the decisions that were made about them."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import asdict
from datetime import tzinfo
from typing import NamedTuple

from profiles.decisions import Action, Decision, Traits
from storage.database import Transaction
from storage.markers import DIRECTORY, PEOPLE_STALE, touch_marker
from storage.stale import mark_identities_stale


class Person(NamedTuple):
    id: int
    name: str
    renamed: bool
    bot: bool
    hidden: bool

    @property
    def listed(self) -> bool:
        """Whether answers may name them."""
        return not (self.bot or self.hidden)


def read_people(tx: Transaction, ids: Iterable[int] | None = None) -> dict[int, Person]:
    where = "" if ids is None else "WHERE id IN :ids"
    rows = tx.rows(f"SELECT id, name, renamed, bot, hidden FROM people {where}", ids=ids)
    return {key: Person(key, name, bool(renamed), bool(bot), bool(hidden)) for key, name, renamed, bot, hidden in rows}


def opted_out_names(tx: Transaction) -> list[str]:
    """Every name, login and address of theirs."""
    rows = tx.rows(
        """SELECT p.name, i.name, i.account_login, i.email FROM people p JOIN identities i ON i.person_id = p.id
        WHERE p.id IN (SELECT id FROM people WHERE hidden)"""
    )
    return sorted({name for row in rows for name in row if name})


def identities_of(tx: Transaction, person: int) -> list[int]:
    return tx.column("SELECT id FROM identities WHERE person_id = :person", person=person)


def people_with_address(tx: Transaction, email: str) -> list[int]:
    """Those who use the address in git, or whom a `.mailmap` gives it."""
    return tx.column(
        """SELECT person_id FROM identities WHERE address = :email AND person_id IS NOT NULL
        UNION SELECT i.person_id FROM appearances a JOIN identities i ON i.id = a.identity_id
            WHERE a.mapped_email = :email AND i.person_id IS NOT NULL""",
        email=email.strip().lower(),
    )


def people_active_since(tx: Transaction, repo_id: int, start: int) -> list[int]:
    return tx.column(
        """SELECT DISTINCT i.person_id FROM appearances a JOIN identities i ON i.id = a.identity_id
        WHERE a.repo_id = :repo AND a.last_at >= :start AND i.person_id IS NOT NULL""",
        repo=repo_id,
        start=start,
    )


def replace_people(
    tx: Transaction, zone: tzinfo, people: Sequence[tuple[Sequence[int], Traits]], owners: Mapping[int, int | None]
) -> None:
    """`people` holds each one's identities, and `owners` whose every identity was. Ids are kept where they can be."""
    stored = read_people(tx)
    free = set(stored)
    new_owners: dict[int, int | None] = dict.fromkeys(owners)
    changed: dict[int, Traits] = {}
    for identities, traits in people:
        person = next((owner for identity in identities if (owner := owners[identity]) in free), None)
        if person is None:
            sql = """INSERT INTO people (name, renamed, bot, hidden) VALUES (:name, :renamed, :bot, :hidden)
                RETURNING id"""
            person = int(tx.value(sql, **asdict(traits)))
        else:
            free.remove(person)
            changed[person] = traits
        new_owners.update(dict.fromkeys(identities, person))
    update_traits(tx, zone, changed, stored)
    moved = {identity: person for identity, person in new_owners.items() if person != owners[identity]}
    sql = "UPDATE identities SET person_id = :person WHERE id = :id"
    tx.run_many(sql, ({"id": identity, "person": person} for identity, person in moved.items()))
    tx.run("DELETE FROM people WHERE id IN :gone", gone=free)
    mark_identities_stale(tx, zone, moved)
    touch_marker(tx, DIRECTORY)


def update_traits(tx: Transaction, zone: tzinfo, traits: Mapping[int, Traits], stored: Mapping[int, Person]) -> None:
    for person, new in traits.items():
        if stored[person] != Person(person, new.name, new.renamed, new.bot, new.hidden):
            sql = "UPDATE people SET name = :name, renamed = :renamed, bot = :bot, hidden = :hidden WHERE id = :id"
            tx.run(sql, id=person, **asdict(new))
            touch_marker(tx, DIRECTORY)
            if stored[person].bot != new.bot:  # A bot's reviews do not count.
                mark_identities_stale(tx, zone, identities_of(tx, person))


def read_decisions(tx: Transaction) -> list[Decision]:
    """Those in force, oldest first."""
    rows = tx.rows(
        """SELECT id, action, identities, others, value, made_by, made_at FROM decisions
        WHERE undone_at IS NULL ORDER BY id"""
    )
    return [
        Decision(key, Action(action), frozenset(json.loads(identities)), frozenset(json.loads(others)), *rest)
        for key, action, identities, others, *rest in rows
    ]


def insert_decision(
    tx: Transaction, action: Action, identities: Collection[int], others: Collection[int], value: str, by: str, now: int
) -> int:
    touch_marker(tx, PEOPLE_STALE)
    decision: int = tx.value(
        """INSERT INTO decisions (action, identities, others, value, made_by, made_at)
        VALUES (:action, :identities, :others, :value, :by, :now) RETURNING id""",
        action=action.value,
        identities=json.dumps(sorted(identities)),
        others=json.dumps(sorted(others)),
        value=value,
        by=by,
        now=now,
    )
    return decision


def undo_decision(tx: Transaction, decision: int, now: int) -> bool:
    touch_marker(tx, PEOPLE_STALE)
    sql = "UPDATE decisions SET undone_at = :now WHERE id = :id AND undone_at IS NULL"
    return tx.run(sql, id=decision, now=now).rowcount > 0

"""Names and addresses as git has them, and where each appears."""

from collections.abc import Collection, Iterable, Mapping

from profiles.identity.organisations import organisation_of
from profiles.identity.signature import Signature
from profiles.tally import Bond
from storage.database import Transaction
from storage.markers import PEOPLE_STALE, touch_marker
from storage.repos import Repo

Contact = tuple[str, str]
"""A name and an address."""


def identity_ids(tx: Transaction, contacts: Iterable[Contact]) -> dict[Contact, int]:
    """Stores those that are new."""
    wanted = set(contacts)
    found = _find(tx, wanted)
    # In one order everywhere, or two syncs that share people could deadlock on PostgreSQL.
    if new := sorted(wanted - found.keys()):
        tx.run_many(
            """INSERT INTO identities (name, email, address, organisation) VALUES (:name, :email, :address, :org)
            ON CONFLICT (email, name) DO NOTHING""",
            ({"name": n, "email": e, "address": e.lower(), "org": organisation_of(e)} for n, e in new),
        )
        found |= _find(tx, new)
    return found


def count_appearances(tx: Transaction, repo: Repo) -> dict[Contact, tuple[int, int, int]]:
    """Each contact in the repository with its identity, its commits, and the time of the last."""
    rows = tx.rows(
        f"""SELECT i.name, i.email, i.id, a.commits, a.last_at FROM identities i JOIN (
            SELECT identity_id, count(*) AS commits, max(authored_at) AS last_at FROM (
                SELECT identity_id, authored_at FROM commits WHERE id >= :low AND id < :high
                UNION ALL SELECT t.identity_id, c.authored_at FROM ties t JOIN commits c ON c.id = t.commit_id
                    WHERE t.commit_id >= :low AND t.commit_id < :high AND t.bond = '{Bond.COAUTHOR}'
            ) AS credited GROUP BY identity_id
        ) AS a ON a.identity_id = i.id""",
        low=repo.first_id,
        high=repo.end_id,
    )
    return {(name, email): (identity, commits, last_at) for name, email, identity, commits, last_at in rows}


def replace_appearances(
    tx: Transaction, repo: Repo, counts: Mapping[Contact, tuple[int, int, int]], mailmap: Mapping[Contact, Contact]
) -> None:
    mapped = {contact: (name, email.lower()) for contact, (name, email) in mailmap.items()}
    new = {(*count, *mapped.get(contact, (None, None))) for contact, count in counts.items()}
    columns = "identity_id, commits, last_at, mapped_name, mapped_email"
    old = set(map(tuple, tx.rows(f"SELECT {columns} FROM appearances WHERE repo_id = :repo", repo=repo.id)))
    sql = "DELETE FROM appearances WHERE repo_id = :repo AND identity_id IN :ids"
    tx.run(sql, repo=repo.id, ids=[row[0] for row in old - new])
    tx.insert("appearances", f"repo_id, {columns}", [(repo.id, *row) for row in new - old])
    # Names are refreshed for those who gained commits. Whoever lost some may go by another name now, too.
    now = {row[0]: row for row in new}
    lost = any(row[0] in now and (now[row[0]][1] < row[1] or now[row[0]][2] < row[2]) for row in old - new)
    if lost or {(row[0], *row[3:]) for row in old} != {(row[0], *row[3:]) for row in new}:
        touch_marker(tx, PEOPLE_STALE)


def read_signatures(tx: Transaction, people: Collection[int] | None = None) -> dict[int | None, list[Signature]]:
    """The signatures of those people, or all that are stored, by person."""
    where = "" if people is None else "WHERE i.person_id IN :people"
    signatures: dict[int, tuple[int | None, Signature]] = {}
    for identity, person, name, email, account, login, commits, last_at, mapped_name, mapped_email in tx.rows(
        f"""SELECT i.id, i.person_id, i.name, i.email, i.account_id, i.account_login,
            coalesce(a.commits, 0), coalesce(a.last_at, 0), a.mapped_name, a.mapped_email
        FROM identities i LEFT JOIN appearances a ON a.identity_id = i.id {where} ORDER BY i.id""",
        people=people,
    ):
        mapped: tuple[Contact, ...] = () if mapped_email is None else ((mapped_name, mapped_email),)
        if identity in signatures:
            seen = signatures[identity][1]
            commits, last_at = commits + seen.commits, max(last_at, seen.last_at)
            mapped = tuple(sorted({*mapped, *seen.mapped}))
        linked = (account, login) if account else None
        signatures[identity] = person, Signature(identity, name, email, commits, last_at, mapped, linked)
    by_person: dict[int | None, list[Signature]] = {}
    for person, signature in signatures.values():
        by_person.setdefault(person, []).append(signature)
    return by_person


def identities_without_commits(tx: Transaction) -> set[int]:
    """Those that belong to a person although no commit may name them."""
    sql = """SELECT identity_id FROM reviews UNION SELECT identity_id FROM pages
        UNION SELECT identity_id FROM pulls WHERE identity_id IS NOT NULL"""
    return set(tx.column(sql))


def _find(tx: Transaction, contacts: Collection[Contact]) -> dict[Contact, int]:
    sql = "SELECT name, email, id FROM identities WHERE email IN :emails"
    return {(name, email): key for name, email, key in tx.rows(sql, emails={email for _, email in contacts})}

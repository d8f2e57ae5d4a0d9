"""Names and addresses as git has them, and where each appears."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import func, select, union_all

from profiles.people.organisations import organisation_of
from profiles.people.signature import Contact, Signature
from profiles.work.tally import Bond
from storage.db.expressions import Condition, among, during, unindexed
from storage.db.session import Session
from storage.forge.tables import OpenPullRow, PullRow, ReviewRequestRow, ReviewRow
from storage.history.tables import CommitRow, Repo, TieRow
from storage.imports.tables import PageRow
from storage.people.tables import APPEARANCE, AppearanceRow, IdentityRow
from storage.people.unsettled import unsettle

_MAPPED = (AppearanceRow.mapped_name, AppearanceRow.mapped_email)


class _Appearance(NamedTuple):
    identity: int
    commits: int
    last_at: int
    mapped_name: str | None
    mapped_email: str | None


def identity_ids(session: Session, contacts: Iterable[Contact]) -> dict[Contact, int]:
    """Returns the identity of each name and address, and stores those that are new."""
    wanted = set(contacts)
    found = _find(session, wanted)
    # In one order everywhere, or two syncs that share people could deadlock on PostgreSQL.
    if new := sorted(wanted - found.keys()):
        rows = (
            {"name": name, "email": email, "address": email.lower(), "organisation": organisation_of(email)}
            for name, email in new
        )
        session.insert_new(IdentityRow, rows)
        found |= _find(session, new)
    return found


def count_appearances(session: Session, repo: Repo) -> dict[Contact, tuple[int, int, int]]:
    """Returns for each name and address in a repository its identity, its commit count and its last commit's time."""
    ids = (repo.first_id, repo.end_id)
    credited = union_all(
        select(CommitRow.identity_id, CommitRow.authored_at).where(during(CommitRow.id, ids)),
        select(TieRow.identity_id, CommitRow.authored_at)
        .join(CommitRow, CommitRow.id == TieRow.commit_id)
        .where(during(TieRow.commit_id, ids), TieRow.bond == Bond.COAUTHOR.value),
    ).subquery()
    counts = (
        select(credited.c.identity_id, func.count().label("commits"), func.max(credited.c.authored_at).label("last_at"))
        .group_by(credited.c.identity_id)
        .subquery()
    )
    contacts = select(IdentityRow.name, IdentityRow.email, IdentityRow.id, counts.c.commits, counts.c.last_at)
    rows = session.rows(contacts.join(counts, counts.c.identity_id == IdentityRow.id))
    return {(name, email): (identity, commits, last_at) for name, email, identity, commits, last_at in rows}


def replace_appearances(
    session: Session, repo: Repo, counts: Mapping[Contact, tuple[int, int, int]], mailmap: Mapping[Contact, Contact]
) -> None:
    """Stores what `count_appearances` found, and unsettles each identity whose appearance has changed."""
    new = set()
    for contact, (identity, commits, last_at) in counts.items():
        if contact in mailmap:
            mapped_name, mapped_email = mailmap[contact]
            new.add(_Appearance(identity, commits, last_at, mapped_name, mapped_email.lower()))
        else:
            new.add(_Appearance(identity, commits, last_at, None, None))
    here = AppearanceRow.repo_id == repo.id
    stored = select(AppearanceRow.identity_id, AppearanceRow.commits, AppearanceRow.last_at, *_MAPPED).where(here)
    old = {_Appearance(*row) for row in session.rows(stored)}
    session.delete_where(AppearanceRow, here, among(AppearanceRow.identity_id, (each.identity for each in old - new)))
    session.bulk_insert(AppearanceRow, [(repo.id, *each) for each in new - old])
    unsettle(session, (each.identity for each in old ^ new))


def read_signatures(
    session: Session, people: Collection[int] | None = None, repos: Collection[int] | None = None
) -> dict[int | None, list[Signature]]:
    """Returns the signatures of those people, or all that are stored, by person.

    With `repos`, only those repositories give the counts of commits and the `.mailmap` entries.
    """
    by_person: dict[int | None, list[Signature]] = {}
    conditions = [] if people is None else [among(IdentityRow.person_id, people)]
    for person, signature in _signatures(session, conditions, repos):
        by_person.setdefault(person, []).append(signature)
    return by_person


def read_owned_signatures(session: Session, identities: Collection[int]) -> list[tuple[int | None, Signature]]:
    """Returns the signature of each of those identities, after the id of its person."""
    return _signatures(session, [among(IdentityRow.id, identities)], None)


def _signatures(
    session: Session, conditions: Sequence[Condition], repos: Collection[int] | None
) -> list[tuple[int | None, Signature]]:
    """Returns a person's id and a signature for each identity, with its appearances in all repositories added up."""
    appearance = APPEARANCE if repos is None else APPEARANCE & among(unindexed(AppearanceRow.repo_id), repos)
    stored = (
        select(IdentityRow.id, IdentityRow.person_id, IdentityRow.name, IdentityRow.email, IdentityRow.account_id)
        .add_columns(IdentityRow.account_login, IdentityRow.account_forge, func.coalesce(AppearanceRow.commits, 0))
        .add_columns(func.coalesce(AppearanceRow.last_at, 0), AppearanceRow.repo_id, *_MAPPED)
        .outerjoin(AppearanceRow, appearance)
        .order_by(IdentityRow.id)
    )
    rows = session.rows(stored.where(*conditions))
    signatures: dict[int, tuple[int | None, Signature]] = {}
    for identity, person, name, email, account, login, forge, commits, last_at, repo, *in_mailmap in rows:
        mapped_name, mapped_email = in_mailmap
        seen_in = frozenset([repo] if commits else [])
        mapped: tuple[Contact, ...] = () if mapped_email is None else ((mapped_name, mapped_email),)
        if identity in signatures:
            earlier = signatures[identity][1]
            commits += earlier.commits
            last_at = max(last_at, earlier.last_at)
            mapped = tuple(sorted({*mapped, *earlier.mapped}))
            seen_in |= earlier.repos
        linked = (account, login) if account else None
        signature = Signature(identity, name, email, commits, last_at, mapped, linked, forge or "", seen_in)
        signatures[identity] = person, signature
    return list(signatures.values())


def identities_without_commits(session: Session, among_these: Collection[int]) -> set[int]:
    """Returns those of the identities that a review, a pull request or an imported page names.

    They belong to a person even if they have no commit.
    """
    if not among_these:
        return set()
    columns = (
        ReviewRow.identity_id,
        PageRow.identity_id,
        PullRow.identity_id,
        OpenPullRow.identity_id,
        ReviewRequestRow.identity_id,
    )
    found: set[int] = set()
    for column in columns:
        named = session.column(select(column).where(among(column, among_these)).distinct())
        found.update(identity for identity in named if identity)
    return found


def _find(session: Session, contacts: Collection[Contact]) -> dict[Contact, int]:
    """Returns the stored identities that have the address of any of those contacts."""
    wanted = among(IdentityRow.email, {email for _, email in contacts})
    rows = session.rows(select(IdentityRow.name, IdentityRow.email, IdentityRow.id).where(wanted))
    return {(name, email): key for name, email, key in rows}

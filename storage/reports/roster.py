"""Everybody who can be asked about."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import func, literal, select, union_all

from profiles.people.signature import Signature
from storage.db.expressions import among
from storage.db.session import Session
from storage.forge.tables import ReviewRow
from storage.history.repos import list_repos
from storage.imports.store import page_owners, repos_named
from storage.people.identities import read_signatures
from storage.people.people import Person, read_people
from storage.people.tables import AppearanceRow, IdentityRow


@dataclass(frozen=True, slots=True)
class RosterEntry:
    person: Person
    signatures: list[Signature]
    repos: list[int]
    """Busiest first."""
    last_at: int


def read_roster(session: Session, repo_ids: Collection[int]) -> list[RosterEntry]:
    """Those who appear in these repositories or on a saved page, latest first, without bots and opt-outs."""
    commits: dict[int, dict[int, int]] = defaultdict(dict)
    last: dict[int, int] = defaultdict(int)
    reviewer = (ReviewRow.identity_id, ReviewRow.repo_id)
    seen = union_all(
        select(AppearanceRow.identity_id, AppearanceRow.repo_id, AppearanceRow.commits, AppearanceRow.last_at),
        select(*reviewer, literal(0), func.max(ReviewRow.at)).group_by(*reviewer),
    ).subquery()
    for person, repo, count, at in session.rows(
        select(func.coalesce(IdentityRow.person_id, 0), seen.c.repo_id, seen.c.commits, seen.c.last_at)
        .join(seen, seen.c.identity_id == IdentityRow.id)
        .where(among(seen.c.repo_id, repo_ids))
    ):
        commits[person][repo] = commits[person].get(repo, 0) + count
        last[person] = max(last[person], at)
    unseen = [repo for repo in list_repos(session) if repo.channel and repo.id not in repo_ids]
    for person, names in page_owners(session):
        if not repos_named(names, unseen):
            commits.setdefault(person, {})
    signatures = read_signatures(session)
    entries = [
        RosterEntry(person, signatures[key], sorted(commits[key], key=lambda r: (-commits[key][r], r)), last[key])
        for key, person in read_people(session).items()
        if person.listed and key in commits
    ]
    return sorted(entries, key=lambda entry: (-entry.last_at, entry.person.name))

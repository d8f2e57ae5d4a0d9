"""Everybody who can be asked about."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import func, literal, select, union_all

from profiles.people.names import display_name
from profiles.people.signature import Signature
from storage.db.expressions import among, unindexed
from storage.db.session import AnyRow, Session
from storage.forge.tables import OpenPullRow, ReviewRequestRow, ReviewRow
from storage.history.repos import list_repos
from storage.imports.store import page_owners, repos_named
from storage.people.disclosure import open_disclosure
from storage.people.identities import read_signatures
from storage.people.people import Person, identities_of, people_behind
from storage.people.tables import AppearanceRow, IdentityRow, PersonRow


@dataclass(frozen=True, slots=True)
class RosterEntry:
    """Somebody who can be asked about, with all that they can be recognised by."""

    person: Person
    signatures: list[Signature]
    repos: list[int]
    """The repositories that they appear in, busiest first."""
    last_at: int
    other_name: bool
    """Whether `person` is not called as usual, because that name comes from a repository out of sight."""


def read_roster(session: Session, repo_ids: Collection[int], people: Collection[int] | None) -> list[RosterEntry]:
    """Reads those who may be named and appear in these repositories or on a saved page. None means everybody."""
    commits: dict[int, dict[int, int]] = defaultdict(dict)
    last_at: dict[int, int] = defaultdict(int)
    visible_identities: set[int] = set()
    for identity, person, repo, count, at in _appearances(session, repo_ids, people):
        commits[person][repo] = commits[person].get(repo, 0) + count
        visible_identities.add(identity)
        last_at[person] = max(last_at[person], at)
    hidden_repos = [repo for repo in list_repos(session) if repo.channel and repo.id not in repo_ids]
    for person, repo_names in page_owners(session):
        if not repos_named(repo_names, hidden_repos):
            commits.setdefault(person, {})

    signatures = read_signatures(session, people, repo_ids)
    entries = []
    for key, usual in open_disclosure(session, other_names={}).people(people).items():
        if key not in commits:
            continue
        shown = usual
        own = signatures[key]
        if hidden_repos:
            # A saved page's signature has no address, and a member's own has no name.
            own = [each for each in own if each.id in visible_identities or not (each.email and each.name)]
            if not usual.renamed:
                shown = usual._replace(name=display_name(own))
        repos = sorted(commits[key], key=lambda repo: (-commits[key][repo], repo))
        entries.append(RosterEntry(shown, own, repos, last_at[key], shown != usual))
    return entries


def changed_people(session: Session, revision: int, new_repos: Collection[int]) -> set[int]:
    """Returns those whose entries may differ from a roster read at that revision, before those repositories."""
    found = set(session.column(select(PersonRow.id).where(PersonRow.revision > revision)))
    if new_repos:
        for model in (AppearanceRow, ReviewRow, OpenPullRow, ReviewRequestRow):
            there = session.column(select(model.identity_id).where(among(model.repo_id, new_repos)).distinct())
            found.update(people_behind(session, list(filter(None, there))))
    return found.union(person for person, _ in page_owners(session))


def all_people(session: Session) -> set[int]:
    return set(session.column(select(PersonRow.id)))


def _appearances(session: Session, repo_ids: Collection[int], people: Collection[int] | None) -> Sequence[AnyRow]:
    """Returns the identity, person, repository, commits and last time of each way in which somebody appears."""
    reviewer = (ReviewRow.identity_id, ReviewRow.repo_id)
    wrote = select(AppearanceRow.identity_id, AppearanceRow.repo_id, AppearanceRow.commits, AppearanceRow.last_at)
    reviewed = select(*reviewer, literal(0), func.max(ReviewRow.at)).group_by(*reviewer)
    # An open pull request makes somebody known, and counts as no activity.
    proposed = select(OpenPullRow.identity_id, OpenPullRow.repo_id, literal(0), literal(0))
    asked = select(ReviewRequestRow.identity_id, ReviewRequestRow.repo_id, literal(0), literal(0))
    if people is not None:
        theirs = identities_of(session, *people)
        wrote = wrote.where(among(AppearanceRow.identity_id, theirs))
        reviewed = reviewed.where(among(ReviewRow.identity_id, theirs))
        proposed = proposed.where(among(OpenPullRow.identity_id, theirs))
        asked = asked.where(among(ReviewRequestRow.identity_id, theirs))
    seen = union_all(wrote, reviewed, proposed, asked).subquery()
    return session.rows(
        select(IdentityRow.id, func.coalesce(IdentityRow.person_id, 0), seen.c.repo_id, seen.c.commits, seen.c.last_at)
        .join(seen, seen.c.identity_id == IdentityRow.id)
        .where(among(unindexed(seen.c.repo_id), repo_ids))
    )

"""Everybody who can be asked about."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from profiles.identity.signature import Signature
from storage.database import Transaction
from storage.identities import read_signatures
from storage.pages import page_owners, repos_named
from storage.people import Person, read_people
from storage.repos import list_repos


@dataclass(frozen=True, slots=True)
class Listing:
    person: Person
    signatures: list[Signature]
    repos: list[int]
    """Busiest first."""
    last_at: int


def read_roster(tx: Transaction, repo_ids: Collection[int]) -> list[Listing]:
    """Those who appear in these repositories or on a saved page, latest first, without bots and opt-outs."""
    commits: dict[int, dict[int, int]] = defaultdict(dict)
    last: dict[int, int] = defaultdict(int)
    for person, repo, count, at in tx.rows(
        """SELECT i.person_id, a.repo_id, a.commits, a.last_at FROM identities i JOIN (
            SELECT identity_id, repo_id, commits, last_at FROM appearances
            UNION ALL SELECT identity_id, repo_id, 0, max(at) FROM reviews GROUP BY 1, 2
        ) AS a ON a.identity_id = i.id WHERE a.repo_id IN :repos""",
        repos=repo_ids,
    ):
        commits[person][repo] = commits[person].get(repo, 0) + count
        last[person] = max(last[person], at)
    unseen = [repo for repo in list_repos(tx) if repo.channel and repo.id not in repo_ids]
    for person, names in page_owners(tx):
        if not repos_named(names, unseen):
            commits.setdefault(person, {})
    signatures = read_signatures(tx)
    listings = [
        Listing(person, signatures[key], sorted(commits[key], key=lambda r: (-commits[key][r], r)), last[key])
        for key, person in read_people(tx).items()
        if person.listed and key in commits
    ]
    return sorted(listings, key=lambda listing: (-listing.last_at, listing.person.name))

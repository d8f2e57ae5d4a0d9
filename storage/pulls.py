"""Writing merged pull requests, and tying them to the commits that git has."""

import json
from collections.abc import Collection, Iterable, Mapping
from datetime import tzinfo

from profiles.forge import ProposedCommit, Pull
from profiles.kinds.labels import kind_from_labels
from profiles.pulls import Claim, award
from storage.database import Transaction
from storage.markers import DIRECTORY, PEOPLE_STALE, touch_marker
from storage.repos import Repo
from storage.stale import mark_stale

_Review = tuple[int, int, int]
"""A pull request's number, an identity and a time."""


def stored_pulls(tx: Transaction, repo_id: int) -> dict[int, int]:
    """When each was last updated, by number."""
    return tx.mapping("SELECT number, updated_at FROM merges WHERE repo_id = :repo", repo=repo_id)


def was_squashed(tx: Transaction, pull: Pull) -> bool:
    """Whether git already shows that it landed as one commit."""
    subject = tx.value("SELECT subject FROM commits WHERE sha = :sha", sha=pull.merge_sha or "")
    return bool(subject and subject.endswith(f"(#{pull.number})"))


def save_pull(
    tx: Transaction, zone: tzinfo, repo_id: int, pull: Pull, author: int | None, reviews: Mapping[int, int]
) -> None:
    """`reviews` holds times by identity. They, and its commits, count after `tie_pulls`."""
    key = {"repo": repo_id, "number": pull.number}
    kind = kind_from_labels(pull.labels)
    new = (pull.title, kind.value if kind else None, author)
    old = tx.rows("SELECT title, kind, identity_id FROM pulls WHERE repo_id = :repo AND number = :number", **key)
    for table in ("pulls", "merges"):
        tx.run(f"DELETE FROM {table} WHERE repo_id = :repo AND number = :number", **key)
    tx.insert("pulls", "repo_id, number, title, kind, identity_id", [(repo_id, pull.number, *new)])
    row = (repo_id, pull.number, pull.merged_at, pull.updated_at, json.dumps(list(reviews.items())))
    tx.insert("merges", "repo_id, number, merged_at, updated_at, reviews", [row])
    if old and tuple(old[0]) != new:
        shas = tx.column("SELECT sha FROM pull_commits WHERE repo_id = :repo AND number = :number", **key)
        times = tx.column("SELECT at FROM reviews WHERE repo_id = :repo AND number = :number", **key)
        _mark(tx, zone, repo_id, shas, times)
    if author and tx.value("SELECT person_id FROM identities WHERE id = :id", id=author) is None:
        touch_marker(tx, PEOPLE_STALE)


def insert_proposals(tx: Transaction, repo_id: int, pull: Pull, commits: Iterable[ProposedCommit]) -> None:
    rows: dict[str, tuple[int | None, str | None]] = {pull.merge_sha: (None, None)} if pull.merge_sha else {}
    rows |= {commit.sha: (commit.authored_at, commit.subject) for commit in commits}
    columns = "repo_id, number, sha, authored_at, subject"
    tx.insert("proposals", columns, [(repo_id, pull.number, sha, *rest) for sha, rest in rows.items()])


def forget_pulls(tx: Transaction, zone: tzinfo, repo: Repo) -> None:
    for table in ("pulls", "merges", "proposals"):
        tx.run(f"DELETE FROM {table} WHERE repo_id = :repo", repo=repo.id)
    tie_pulls(tx, zone, repo)


def tie_pulls(tx: Transaction, zone: tzinfo, repo: Repo) -> None:
    """Derives `pull_commits` and `reviews`, and marks the months that change. Either side may have come first."""
    claims = tx.rows(
        """SELECT c.sha, c.landed_at, m.number, m.merged_at, c.sha = p.sha FROM proposals p
            JOIN merges m ON m.repo_id = p.repo_id AND m.number = p.number
            JOIN commits c ON c.sha = p.sha AND c.repo_id + 0 = p.repo_id WHERE p.repo_id = :repo
        UNION ALL SELECT c.sha, c.landed_at, m.number, m.merged_at, c.sha = p.sha FROM proposals p
            JOIN merges m ON m.repo_id = p.repo_id AND m.number = p.number CROSS JOIN commits c
            WHERE p.repo_id = :repo AND c.repo_id = p.repo_id AND c.authored_at = p.authored_at
                AND c.subject = p.subject""",
        repo=repo.id,
    )
    new = award(map(Claim._make, claims))
    old = tx.mapping("SELECT sha, number FROM pull_commits WHERE repo_id = :repo", repo=repo.id)
    changed = {sha for sha, _ in new.items() ^ old.items()}
    tx.run("DELETE FROM pull_commits WHERE repo_id = :repo AND sha IN :shas", repo=repo.id, shas=changed)
    tx.insert("pull_commits", "repo_id, sha, number", [(repo.id, sha, new[sha]) for sha in changed & new.keys()])
    _mark(tx, zone, repo.id, changed, _replace_reviews(tx, repo.id, _counted_reviews(tx, repo, set(new.values()))))


def _counted_reviews(tx: Transaction, repo: Repo, landed: Collection[int]) -> set[_Review]:
    """Where only some folders count, so do only their reviews. One tracked twice has each review once."""
    elsewhere = tx.column(
        """SELECT DISTINCT r.number FROM hostings own JOIN hostings twin ON twin.forge_id = own.forge_id
        JOIN reviews r ON r.repo_id = twin.repo_id WHERE own.repo_id = :repo AND twin.repo_id < own.repo_id""",
        repo=repo.id,
    )
    stored = tx.mapping("SELECT number, reviews FROM merges WHERE repo_id = :repo", repo=repo.id)
    numbers = set(landed if repo.folders else stored).difference(elsewhere)
    return {(number, identity, at) for number in numbers for identity, at in json.loads(stored[number])}


def _replace_reviews(tx: Transaction, repo_id: int, new: set[_Review]) -> list[int]:
    """The times of those that came or went."""
    old = set(map(tuple, tx.rows("SELECT number, identity_id, at FROM reviews WHERE repo_id = :repo", repo=repo_id)))
    tx.run_many(
        "DELETE FROM reviews WHERE repo_id = :repo AND number = :number AND identity_id = :identity",
        ({"repo": repo_id, "number": number, "identity": identity} for number, identity, _ in old - new),
    )
    tx.insert("reviews", "repo_id, number, identity_id, at", [(repo_id, *review) for review in new - old])
    if {review[1] for review in old} != {review[1] for review in new}:
        touch_marker(tx, PEOPLE_STALE)
        touch_marker(tx, DIRECTORY)
    return [at for _, _, at in old ^ new]


def _mark(tx: Transaction, zone: tzinfo, repo_id: int, shas: Collection[str], times: Iterable[int]) -> None:
    sql = "SELECT authored_at FROM commits WHERE sha IN :shas AND repo_id + 0 = :repo"
    mark_stale(tx, zone, ((repo_id, at) for at in (*times, *tx.column(sql, shas=shas, repo=repo_id))))

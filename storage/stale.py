"""Marking the months whose roll-ups no longer match the facts."""

from collections.abc import Collection, Iterable
from datetime import tzinfo

from profiles.periods import month_at
from storage.database import Transaction


def mark_stale(tx: Transaction, zone: tzinfo, moments: Iterable[tuple[int, int]]) -> None:
    """Each moment is a repository's id and a Unix time."""
    tx.insert("stale", "repo_id, month", sorted({(repo_id, month_at(at, zone)) for repo_id, at in moments}))


def mark_identities_stale(tx: Transaction, zone: tzinfo, identities: Collection[int]) -> None:
    rows = tx.rows(
        """SELECT repo_id, authored_at FROM commits WHERE identity_id IN :ids
        UNION SELECT c.repo_id, c.authored_at FROM ties t JOIN commits c ON c.id = t.commit_id
            WHERE t.identity_id IN :ids
        UNION SELECT repo_id, at FROM reviews WHERE identity_id IN :ids
        UNION SELECT r.repo_id, r.at FROM pulls p JOIN reviews r ON r.repo_id = p.repo_id AND r.number = p.number
            WHERE p.identity_id IN :ids""",
        ids=identities,
    )
    mark_stale(tx, zone, rows)


def mark_all_stale(tx: Transaction, zone: tzinfo) -> None:
    tx.run(
        """INSERT INTO stale (repo_id, month)
        SELECT DISTINCT p.repo_id, r.month FROM rollups r JOIN parts p ON p.id = r.part_id WHERE r.month <> ''"""
    )
    mark_stale(tx, zone, tx.rows("SELECT repo_id, authored_at FROM commits UNION ALL SELECT repo_id, at FROM reviews"))


def next_stale_repo(tx: Transaction, after: int) -> int | None:
    """A repository's first read must end before it is rolled up."""
    repo_id: int | None = tx.value(
        """SELECT min(id) FROM repos WHERE id > :after AND (head IS NOT NULL OR synced_at IS NOT NULL)
        AND id IN (SELECT repo_id FROM stale)""",
        after=after,
    )
    return repo_id


def stale_months(tx: Transaction, repo_id: int) -> dict[str, list[int]]:
    """The marks' ids by month, oldest first."""
    marks: dict[str, list[int]] = {}
    for mark, month in tx.rows("SELECT id, month FROM stale WHERE repo_id = :repo ORDER BY month", repo=repo_id):
        marks.setdefault(month, []).append(mark)
    return marks


def clear_marks(tx: Transaction, marks: Iterable[int]) -> None:
    """By id, so that a mark made while the month was being rolled up stays."""
    tx.run("DELETE FROM stale WHERE id IN :marks", marks=marks)

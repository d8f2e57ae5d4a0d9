"""Marking the months whose roll-ups no longer match the facts."""

from collections.abc import Collection, Iterable
from datetime import tzinfo

from sqlalchemy import func, insert, select, union, union_all

from profiles.periods import month_at
from storage.db.expressions import among
from storage.db.session import Session, table_of
from storage.forge.tables import PULL_OF_REVIEW, PullRow, ReviewRow
from storage.history.tables import CommitRow, PartRow, Repo, TieRow
from storage.work.tables import ALL_TIME, RollupRow, StaleRow

COMMIT_MOMENTS = select(CommitRow.repo_id, CommitRow.authored_at)
_REVIEW_MOMENTS = select(ReviewRow.repo_id, ReviewRow.at)


def mark_months(session: Session, months: Iterable[tuple[int, str]]) -> None:
    """Marks months as stale. Each is given after its repository's id."""
    marks = [{"repo_id": repo_id, "month": month} for repo_id, month in sorted(set(months))]
    if marks:
        session.run(insert(table_of(StaleRow)), marks)


def mark_stale(session: Session, zone: tzinfo, moments: Iterable[tuple[int, int]]) -> None:
    """Marks the months of those moments as stale. Each moment is a repository's id and a Unix time."""
    mark_months(session, ((repo_id, month_at(at, zone)) for repo_id, at in moments))


def mark_identities_stale(session: Session, zone: tzinfo, identities: Collection[int]) -> None:
    """Marks as stale every month in which those identities have a part."""
    moments = union(
        COMMIT_MOMENTS.where(among(CommitRow.identity_id, identities)),
        COMMIT_MOMENTS.join(TieRow, TieRow.commit_id == CommitRow.id).where(among(TieRow.identity_id, identities)),
        _REVIEW_MOMENTS.where(among(ReviewRow.identity_id, identities)),
        _REVIEW_MOMENTS.join(PullRow, PULL_OF_REVIEW).where(among(PullRow.identity_id, identities)),
    )
    mark_stale(session, zone, session.rows(moments))


def mark_all_stale(session: Session, zone: tzinfo) -> None:
    stored = select(PartRow.repo_id, RollupRow.month).join(RollupRow, RollupRow.part_id == PartRow.id)
    mark_months(session, session.rows(stored.where(RollupRow.month != ALL_TIME).distinct()))
    mark_stale(session, zone, session.rows(union_all(COMMIT_MOMENTS, _REVIEW_MOMENTS)))


def next_stale_repo(session: Session, after: int) -> int | None:
    """Returns the next repository with a stale month. One whose first read has not ended is passed over."""
    read = Repo.head.is_not(None) | Repo.synced_at.is_not(None)
    return session.value(select(func.min(Repo.id)).where(Repo.id > after, read, Repo.id.in_(select(StaleRow.repo_id))))


def stale_months(session: Session, repo_id: int) -> dict[str, list[int]]:
    """Returns the ids of the repository's marks by month, oldest first."""
    marks: dict[str, list[int]] = {}
    stored = select(StaleRow.id, StaleRow.month).where(StaleRow.repo_id == repo_id).order_by(StaleRow.month)
    for mark, month in session.rows(stored):
        marks.setdefault(month, []).append(mark)
    return marks


def clear_marks(session: Session, marks: Iterable[int]) -> None:
    """Deletes the marks by their ids, so that one that was made during the roll-up stays."""
    session.delete_where(StaleRow, among(StaleRow.id, marks))

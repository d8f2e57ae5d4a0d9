"""The commits whose diffs a language model may read."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select

from profiles.work.quality import CODE, MAX_REVIEWABLE_LINES
from profiles.work.units import WorkItem
from storage.db.expressions import among
from storage.history.tables import ChangeRow, CommitRow, PathRow
from storage.reports.view import View
from storage.reports.work import COMMITS, authored_by, evidence_from


@dataclass(frozen=True, slots=True)
class ReadableCommit:
    repo_id: int
    item: WorkItem
    paths: list[str]
    """The written files in the repository's folders. A moved file is left out, as it would look new."""


def readable_commits(view: View, person: int, limit: int) -> list[ReadableCommit]:
    """Returns their latest code changes that are small enough for an excerpt to be fair."""
    rows = view.session.rows(
        COMMITS.where(authored_by(view, person), view.commits, CommitRow.flag.is_(None), CommitRow.added > 0)
        .where(CommitRow.signals.bitwise_and(CODE) != 0, CommitRow.added + CommitRow.deleted <= MAX_REVIEWABLE_LINES)
        .order_by(CommitRow.authored_at.desc(), CommitRow.id.desc())
        .limit(limit)
    )
    paths = (
        select(PathRow.path)
        .join(ChangeRow, ChangeRow.path_id == PathRow.id)
        .where(ChangeRow.old_path_id.is_(None))
        .order_by(ChangeRow.added.desc(), PathRow.path)
        .limit(20)
    )
    commits = []
    for row in rows:
        own_paths = view.session.column(paths.where(ChangeRow.commit_id == row.id))
        commits.append(ReadableCommit(row.repo_id, evidence_from(view, row).item, own_paths))
    return commits


def commits_in_view(view: View, person: int, shas: Sequence[str]) -> list[WorkItem] | None:
    """Returns the commits with those hashes in that order, or None unless all are the person's and in the view."""
    rows = view.session.rows(COMMITS.where(among(CommitRow.sha, shas), authored_by(view, person), view.commits))
    found = {row.sha: evidence_from(view, row).item for row in rows}
    return [found[sha] for sha in shas] if found.keys() >= set(shas) else None

"""When a commit landed and when it was first seen. Both stay as they were first worked out."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import func, insert, select, update

from profiles.history.commits import Commit
from profiles.people.signature import Contact
from profiles.periods import DAY
from storage.db.expressions import among, during, unindexed
from storage.db.session import AnyRow, Session, table_of
from storage.history.tables import CommitRow, FormerCommitRow, Repo

_YEARS_OLD = 365 * DAY
_STILL_NEWS = 31 * DAY
_FORMER = table_of(FormerCommitRow)


class Arrival(NamedTuple):
    landed_at: int
    seen_at: int


def remember_commits(session: Session, repo: Repo, start: int, stop: int | None = None) -> None:
    """Before those from the one position up to the other are replaced."""
    replaced = during(CommitRow.id, (repo.first_id + start, repo.end_id if stop is None else repo.first_id + stop))
    shas = select(CommitRow.sha).where(replaced)
    session.delete_where(FormerCommitRow, FormerCommitRow.repo_id == repo.id, FormerCommitRow.sha.in_(shas))
    columns = [table_of(CommitRow).c[column.name] for column in _FORMER.c]
    session.run(insert(_FORMER).from_select(list(_FORMER.c), select(*columns).where(replaced)))


def take_arrivals(
    session: Session, repo: Repo, commits: Sequence[Commit], identities: Mapping[Contact, int]
) -> dict[str, Arrival]:
    """By hash, for the commits that were here before: as they are, or before a rebase or an amendment."""
    own = select(_FORMER).where(FormerCommitRow.repo_id == repo.id)
    if not session.rows(own.limit(1)):
        return {}
    found = {row.sha: row for row in session.rows(own.where(among(FormerCommitRow.sha, (c.sha for c in commits))))}
    rest, taken = [commit for commit in commits if commit.sha not in found], set(found)
    alike: dict[tuple[int, int], list[AnyRow]] = defaultdict(list)
    written_then = among(FormerCommitRow.authored_at, {commit.authored_at for commit in rest})
    for row in session.rows(select(_FORMER).where(written_then, unindexed(FormerCommitRow.repo_id) == repo.id)):
        alike[row.identity_id, row.authored_at].append(row)
    for commit in rest:
        free = [row for row in alike[identities[commit.author], commit.authored_at] if row.sha not in taken]
        if same := [r for r in free if r.content == commit.content] or [r for r in free if r.subject == commit.subject]:
            found[commit.sha] = same[0]
            taken.add(same[0].sha)
    session.delete_where(FormerCommitRow, FormerCommitRow.repo_id == repo.id, among(FormerCommitRow.sha, taken))
    return {sha: Arrival(row.landed_at, row.seen_at) for sha, row in found.items()}


def dismiss_history(session: Session, repo: Repo, position: int) -> None:
    """Where the commits that have just come reach back a year before those that were there, they are an import.

    Only its latest month is news.
    """
    read = during(CommitRow.id, (repo.first_id + position, repo.end_id)) & (CommitRow.seen_at > repo.seen_at)
    if (oldest := session.value(select(func.min(unindexed(CommitRow.landed_at))).where(read))) is None:
        return
    known = select(CommitRow.landed_at).where(CommitRow.repo_id == repo.id, CommitRow.seen_at <= repo.seen_at)
    latest = session.value(known.order_by(CommitRow.landed_at.desc()).limit(1)) or 0
    if oldest < latest - _YEARS_OLD:
        session.run(update(CommitRow).where(read, CommitRow.landed_at < latest - _STILL_NEWS).values(seen_at=0))

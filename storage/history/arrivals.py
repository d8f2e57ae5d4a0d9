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
    """Notes the dates of the commits from `start` up to `stop`, or to the end, before they are replaced."""
    replaced = during(CommitRow.id, (repo.first_id + start, repo.end_id if stop is None else repo.first_id + stop))
    shas = select(CommitRow.sha).where(replaced)
    session.delete_where(FormerCommitRow, FormerCommitRow.repo_id == repo.id, FormerCommitRow.sha.in_(shas))
    columns = [table_of(CommitRow).c[column.name] for column in _FORMER.c]
    session.run(insert(_FORMER).from_select(list(_FORMER.c), select(*columns).where(replaced)))


def take_arrivals(
    session: Session, repo: Repo, commits: Sequence[Commit], identities: Mapping[Contact, int]
) -> dict[str, Arrival]:
    """Returns, by hash, the remembered dates of the commits that were here before, and forgets those.

    A commit is recognised as it is, or as it was before a rebase or an amendment.
    """
    own = select(_FORMER).where(FormerCommitRow.repo_id == repo.id)
    if not session.rows(own.limit(1)):
        return {}
    same_hash = among(FormerCommitRow.sha, (commit.sha for commit in commits))
    found = {row.sha: row for row in session.rows(own.where(same_hash))}
    taken = set(found)
    rest = [commit for commit in commits if commit.sha not in found]
    alike: dict[tuple[int, int], list[AnyRow]] = defaultdict(list)
    written_then = among(FormerCommitRow.authored_at, {commit.authored_at for commit in rest})
    for row in session.rows(select(_FORMER).where(written_then, unindexed(FormerCommitRow.repo_id) == repo.id)):
        alike[row.identity_id, row.authored_at].append(row)
    for commit in rest:
        free = [row for row in alike[identities[commit.author], commit.authored_at] if row.sha not in taken]
        same = [row for row in free if row.content == commit.content]
        if not same:
            same = [row for row in free if row.subject == commit.subject]
        if same:
            found[commit.sha] = same[0]
            taken.add(same[0].sha)
    session.delete_where(FormerCommitRow, FormerCommitRow.repo_id == repo.id, among(FormerCommitRow.sha, taken))
    return {sha: Arrival(row.landed_at, row.seen_at) for sha, row in found.items()}


def dismiss_history(session: Session, repo: Repo, position: int) -> None:
    """Keeps an imported history out of the digests, apart from its latest month.

    The new commits from that position on are an import if they reach back a year before those that were there.
    """
    read = during(CommitRow.id, (repo.first_id + position, repo.end_id)) & (CommitRow.seen_at > repo.seen_at)
    oldest = session.value(select(func.min(unindexed(CommitRow.landed_at))).where(read))
    if oldest is None:
        return
    known = select(CommitRow.landed_at).where(CommitRow.repo_id == repo.id, CommitRow.seen_at <= repo.seen_at)
    latest = session.value(known.order_by(CommitRow.landed_at.desc()).limit(1)) or 0
    if oldest < latest - _YEARS_OLD:
        session.run(update(CommitRow).where(read, CommitRow.landed_at < latest - _STILL_NEWS).values(seen_at=0))

"""Parts: the commits of a repository, grouped by which earlier repositories hold them too."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from datetime import tzinfo
from functools import cache

from sqlalchemy import CompoundSelect, bindparam, select, union_all, update
from sqlalchemy.orm import aliased

from profiles.periods import month_period
from storage.db.expressions import among, unindexed
from storage.db.session import AnyRow, Session
from storage.history.tables import CommitRow, PartRow
from storage.work.stale import mark_months

_PARTS = select(PartRow.id, PartRow.repo_id, PartRow.earlier)
# Built once, because building them takes longer than running them.
_IN_MONTH = (
    (CommitRow.repo_id == bindparam("repo"))
    & (CommitRow.authored_at >= bindparam("start"))
    & (CommitRow.authored_at < bindparam("end"))
)
_FILED = (
    select(CommitRow.id, CommitRow.part_id, CommitRow.landed_at)
    .add_columns(CommitRow.identity_id, CommitRow.authored_at, CommitRow.subject, CommitRow.area)
    .where(_IN_MONTH)
    .order_by(unindexed(CommitRow.id))
)


def part_id(session: Session, repo_id: int, earlier: Iterable[int]) -> int:
    """Returns the id of the repository's part that those earlier ones have too. It makes the part if it is new."""
    key = _key(earlier)
    if found := session.value(select(PartRow.id).where(PartRow.repo_id == repo_id, PartRow.earlier == key)):
        return found
    session.add(part := PartRow(repo_id=repo_id, earlier=key))
    session.flush()
    return part.id


def list_parts(session: Session) -> Sequence[tuple[int, int, str]]:
    """Returns each part's id, its repository, and the earlier repositories that have its commits too."""
    return session.rows(_PARTS)


def counted_parts(parts: Iterable[tuple[int, int, str]], repos: Container[int]) -> dict[int, int]:
    """Returns the repository of each part that counts among those repositories, so that a commit counts once."""
    counted = {}
    for part, repo, earlier in parts:
        if repo not in repos:
            continue
        if not earlier or not any(int(other) in repos for other in earlier.split(",")):
            counted[part] = repo
    return counted


def assign_parts(session: Session, repo_id: int, months: Iterable[str], zone: tzinfo) -> None:
    """Files each commit under the earlier repositories that have it, and marks later ones that must follow."""
    own_parts = session.mapping(select(PartRow.earlier, PartRow.id).where(PartRow.repo_id == repo_id))
    for month in months:
        start, end = month_period(month).bounds(zone)
        which = [{"repo": repo_id, "start": start, "end": end}]
        stored = session.run(_FILED, which).all()
        earlier: dict[int, set[int]] = defaultdict(set, {each: {repo_id} for each in _backports(stored)})
        later = set()
        for commit, other, other_repo, others_earlier in session.run(_copies(), which).all():
            if other < commit:
                earlier[commit].add(other_repo)
            elif other_repo > repo_id and str(repo_id) not in others_earlier.split(","):
                later.add(other_repo)
        moves: dict[int, list[int]] = defaultdict(list)
        for commit, part, *_ in stored:
            key = _key(earlier[commit]) if commit in earlier else ""
            if key not in own_parts:
                own_parts[key] = part_id(session, repo_id, earlier[commit])
            if own_parts[key] != part:
                moves[own_parts[key]].append(commit)
        for part, commits in moves.items():
            session.run(update(CommitRow).where(among(CommitRow.id, commits)).values(part_id=part))
        mark_months(session, [(other_repo, month) for other_repo in later])


@cache
def _copies() -> CompoundSelect[int, int, int, str]:
    """Selects a month's commits with their copies: under the same hash, or another with the same content."""
    copy = aliased(CommitRow)
    pairs = select(CommitRow.id, copy.id, copy.repo_id, PartRow.earlier).select_from(CommitRow).where(_IN_MONTH)
    alike = (copy.sha == CommitRow.sha, copy.content == CommitRow.content)
    joined = (
        pairs.join(copy, same & (copy.id != CommitRow.id)).join(PartRow, PartRow.id == copy.part_id) for same in alike
    )
    return union_all(*joined)


def _backports(commits: Iterable[AnyRow]) -> Iterator[int]:
    """Yields the cherry-picks that had to be adapted.

    Those still have their author, date, subject and area, but land at another time.
    """
    first: dict[tuple[object, ...], int] = {}
    for commit, _, landed_at, *same in commits:
        if first.setdefault(tuple(same), landed_at) != landed_at:
            yield commit


def _key(earlier: Iterable[int]) -> str:
    return ",".join(map(str, sorted(earlier)))

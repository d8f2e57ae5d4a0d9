"""Parts: the commits of a repository, grouped by which earlier repositories hold them too."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from datetime import tzinfo

from sqlalchemy import func, select, update
from sqlalchemy.orm import aliased

from profiles.periods import month_period
from storage.db.expressions import among, during
from storage.db.session import Session
from storage.history.tables import CommitRow, PartRow
from storage.work.stale import mark_months

_PARTS = select(PartRow.id, PartRow.repo_id, PartRow.earlier)


def part_id(session: Session, repo_id: int, earlier: Sequence[int]) -> int:
    """Makes the part if it is new."""
    key = _key(earlier)
    if found := session.value(select(PartRow.id).where(PartRow.repo_id == repo_id, PartRow.earlier == key)):
        return found
    session.add(part := PartRow(repo_id=repo_id, earlier=key))
    session.flush()
    return part.id


def list_parts(session: Session) -> Sequence[tuple[int, int, str]]:
    """Each part's id, its repository, and the earlier repositories that hold its commits too."""
    return session.rows(_PARTS)


def counted_parts(parts: Iterable[tuple[int, int, str]], repos: Container[int]) -> dict[int, int]:
    """The repository of each part that counts among those repositories, so that a commit counts once."""
    return {
        part: repo
        for part, repo, earlier in parts
        if repo in repos and not (earlier and any(int(other) in repos for other in earlier.split(",")))
    }


def assign_parts(session: Session, repo_id: int, months: Iterable[str], zone: tzinfo) -> None:
    """File each commit under the earlier repositories that hold it, and mark later ones that must follow suit."""
    if session.value(select(func.count(PartRow.id))) == 1:
        return
    own_parts = session.mapping(select(PartRow.earlier, PartRow.id).where(PartRow.repo_id == repo_id))
    copy = aliased(CommitRow)
    copies = (
        select(CommitRow.id, CommitRow.part_id, copy.repo_id, PartRow.earlier)
        .join(copy, copy.sha == CommitRow.sha)
        .join(PartRow, PartRow.id == copy.part_id)
        .where(CommitRow.repo_id == repo_id)
    )
    for month in months:
        earlier: dict[tuple[int, int], list[int]] = {}
        later = set()
        in_month = during(CommitRow.authored_at, month_period(month).bounds(zone))
        for commit, part, other_repo, others_earlier in session.rows(copies.where(in_month)):
            holders = earlier.setdefault((commit, part), [])
            if other_repo < repo_id:
                holders.append(other_repo)
            elif other_repo > repo_id and str(repo_id) not in others_earlier.split(","):
                later.add(other_repo)
        moves: dict[int, list[int]] = defaultdict(list)
        for (commit, part), holders in earlier.items():
            if (key := _key(holders)) not in own_parts:
                own_parts[key] = part_id(session, repo_id, holders)
            if own_parts[key] != part:
                moves[own_parts[key]].append(commit)
        for part, commits in moves.items():
            session.run(update(CommitRow).where(among(CommitRow.id, commits)).values(part_id=part))
        mark_months(session, [(other_repo, month) for other_repo in later])


def _key(earlier: Sequence[int]) -> str:
    return ",".join(map(str, sorted(earlier)))

"""Which commits were taken out again, and which of those came back."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import Select, func, select, union, update
from sqlalchemy.orm import aliased

from profiles.history.commits import Blamed, Commit
from profiles.history.copies import plain_subject
from profiles.history.lineage import Relation
from profiles.messages.wrappers import unwrap
from profiles.work.units import SHIPPED, Kind
from storage.db.expressions import Condition, among, during, unindexed
from storage.db.session import Session
from storage.history.tables import CommitRow, LinkRow, Repo
from storage.messages.tables import MessageRow

_REACH = 3_000
"""How far back a revert that gives no hash, or a second attempt, is followed, in commits."""
_Target = aliased(CommitRow)
_REVERTS = (
    select(LinkRow.commit_id, LinkRow.target_id)
    .join(CommitRow, CommitRow.id == LinkRow.commit_id)
    .where(LinkRow.relation == Relation.NAMED.value, CommitRow.kind == Kind.REVERT.value)
)


def named_by(session: Session, low: int, key: int, blamed: Blamed) -> list[int]:
    """The earlier commits that the one with that id says it reverts or fixes."""
    if blamed.shas:
        earlier = select(func.min(unindexed(CommitRow.id))).where(during(unindexed(CommitRow.id), (low, key)))
        found = (session.value(earlier.where(CommitRow.sha >= sha, CommitRow.sha < f"{sha}g")) for sha in blamed.shas)
        return [target for target in found if target]
    near = select(CommitRow.id).where(during(CommitRow.id, (max(low, key - _REACH), key)))
    if blamed.pull_number:
        return session.column(near.where(CommitRow.pull_number == blamed.pull_number))
    return _with_title(session, near, blamed.subject or "")


def _with_title(session: Session, near: Select[int], title: str) -> list[int]:
    """Returns the latest commit with that title, or all the commits of the latest merge that has it."""
    merge = unwrap(title)
    commits = near.join(MessageRow, MessageRow.commit_id == CommitRow.id)
    titled: Condition = (CommitRow.subject == title) | (MessageRow.merge_title == title)
    if merge.pull_number and not merge.has_title:  # As in "Merge pull request #12 from ann/coupons".
        titled = CommitRow.pull_number == merge.pull_number
    latest = commits.add_columns(MessageRow.merge_sha, MessageRow.merge_title, CommitRow.subject).where(titled)
    for key, merge_sha, merge_title, subject in session.rows(latest.order_by(CommitRow.id.desc()).limit(1)):
        if merge_sha and (merge_title == title or subject != title):
            return session.column(commits.where(MessageRow.merge_sha == merge_sha))
        return [key]
    return []


def named_positions(session: Session, repo: Repo, positions: Sequence[int]) -> set[int]:
    """Those of the commits that name an earlier one, or that a later one names."""
    ids = [repo.first_id + position for position in positions]
    named = LinkRow.relation == Relation.NAMED.value
    ends = (select(end).where(named, among(end, ids)) for end in (LinkRow.commit_id, LinkRow.target_id))
    return {key - repo.first_id for key in session.column(union(*ends))}


def link_second_attempts(session: Session, repo: Repo, commits: Sequence[Commit]) -> None:
    """A commit that puts a reverted change back is a revert of that revert, and no new work. All are stored."""
    if not commits:
        return
    first, end = (repo.first_id + commits[at].position for at in (0, -1))
    rows = session.rows(
        _REVERTS.add_columns(_Target.subject, _Target.kind)
        .join(_Target, _Target.id == LinkRow.target_id)
        .where(during(LinkRow.commit_id, (max(repo.first_id, first - _REACH), end + 1)))
        .order_by(LinkRow.commit_id)
    )
    undone_by = {target: revert for revert, target, _, _ in reversed(rows)}
    reverts: dict[str, list[int]] = defaultdict(list)
    for revert, _, subject, kind in rows:
        if kind in SHIPPED:
            reverts[plain_subject(subject)].append(revert)
    for commit in commits if reverts else ():
        key = repo.first_id + commit.position
        open_ones = [r for r in reverts.get(plain_subject(commit.subject), ()) if 0 < key - r <= _REACH]
        if open_ones := [revert for revert in open_ones if undone_by.get(revert, key) >= key]:
            undone_by[open_ones[-1]] = key
            session.run(update(CommitRow).where(CommitRow.id == key).values(kind=Kind.REVERT.value))
            session.insert_new(
                LinkRow, [{"commit_id": key, "target_id": open_ones[-1], "relation": Relation.NAMED.value}]
            )


def undone(session: Session, which: Condition, until: int) -> set[int]:
    """The commits that those commits took out, and that had not come back by then."""
    links = session.rows(_REVERTS.where(which))
    reverted_by: dict[int, set[int]] = defaultdict(set)
    asked = {revert for revert, _ in links}
    while asked:
        later = session.rows(_REVERTS.where(among(LinkRow.target_id, asked), unindexed(CommitRow.landed_at) < until))
        for revert, target in later:
            reverted_by[target].add(revert)
        asked = {revert for revert, _ in later}

    def stands(revert: int) -> bool:
        return not any(map(stands, reverted_by[revert]))

    return {target for revert, target in links if stands(revert)}


def restored(session: Session, which: Condition, until: int) -> Sequence[tuple[int, int, int]]:
    """The commits that those commits put back: each id, when it had landed, and when it was taken out."""
    times = _REVERTS.with_only_columns(LinkRow.target_id, _Target.landed_at, CommitRow.landed_at)
    reverts = among(LinkRow.commit_id, undone(session, which, until))
    return session.rows(times.join(_Target, _Target.id == LinkRow.target_id).where(reverts))

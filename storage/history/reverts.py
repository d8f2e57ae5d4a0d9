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


def named_by(session: Session, first_id: int, commit_id: int, blamed: Blamed) -> list[int]:
    """Returns the earlier commits that a commit says it reverts or fixes. `first_id` is its repository's."""
    if blamed.shas:
        candidate = unindexed(CommitRow.id)
        earlier = select(func.min(candidate)).where(during(candidate, (first_id, commit_id)))
        found = (session.value(earlier.where(CommitRow.sha >= sha, CommitRow.sha < f"{sha}g")) for sha in blamed.shas)
        return [target for target in found if target]
    near = select(CommitRow.id).where(during(CommitRow.id, (max(first_id, commit_id - _REACH), commit_id)))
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
    for commit_id, merge_sha, merge_title, subject in session.rows(latest.order_by(CommitRow.id.desc()).limit(1)):
        if merge_sha and (merge_title == title or subject != title):
            return session.column(commits.where(MessageRow.merge_sha == merge_sha))
        return [commit_id]
    return []


def named_positions(session: Session, repo: Repo, positions: Sequence[int]) -> set[int]:
    """Returns those of the positions whose commits name an earlier one, or are named by a later one."""
    ids = [repo.first_id + position for position in positions]
    named = LinkRow.relation == Relation.NAMED.value
    ends = (select(end).where(named, among(end, ids)) for end in (LinkRow.commit_id, LinkRow.target_id))
    return {commit_id - repo.first_id for commit_id in session.column(union(*ends))}


def link_second_attempts(session: Session, repo: Repo, commits: Sequence[Commit]) -> None:
    """Marks each of the stored commits that puts a reverted change back as a revert of that revert, and no new work."""
    if not commits:
        return
    first = repo.first_id + commits[0].position
    last = repo.first_id + commits[-1].position
    rows = session.rows(
        _REVERTS.add_columns(_Target.subject, _Target.kind)
        .join(_Target, _Target.id == LinkRow.target_id)
        .where(during(LinkRow.commit_id, (max(repo.first_id, first - _REACH), last + 1)))
        .order_by(LinkRow.commit_id)
    )
    undone_by = {target: revert for revert, target, _, _ in reversed(rows)}
    reverts: dict[str, list[int]] = defaultdict(list)
    for revert, _, subject, kind in rows:
        if kind in SHIPPED:
            reverts[plain_subject(subject)].append(revert)
    if not reverts:
        return
    for commit in commits:
        commit_id = repo.first_id + commit.position
        near = [revert for revert in reverts.get(plain_subject(commit.subject), ()) if 0 < commit_id - revert <= _REACH]
        standing = [revert for revert in near if undone_by.get(revert, commit_id) >= commit_id]
        if standing:
            undone_by[standing[-1]] = commit_id
            session.run(update(CommitRow).where(CommitRow.id == commit_id).values(kind=Kind.REVERT.value))
            link = {"commit_id": commit_id, "target_id": standing[-1], "relation": Relation.NAMED.value}
            session.insert_new(LinkRow, [link])


def undone(session: Session, which: Condition, until: int) -> set[int]:
    """Returns the commits that those commits took out, and that had not come back by then."""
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
    """Returns the commits that those commits put back: each id, when it had landed, and when it was taken out."""
    times = _REVERTS.with_only_columns(LinkRow.target_id, _Target.landed_at, CommitRow.landed_at)
    reverts = among(LinkRow.commit_id, undone(session, which, until))
    return session.rows(times.join(_Target, _Target.id == LinkRow.target_id).where(reverts))

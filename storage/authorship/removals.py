"""Storing what each commit removed, and finding the removals that some lines may come from."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import func, select, update

from profiles.authorship.removals import NotedRemoval
from profiles.history.commits import Flag
from profiles.history.lineage import Relation
from profiles.work.units import Kind
from storage.authorship.tables import RemovalMark, RemovalRow, RemovalScan, Tree
from storage.db.expressions import among, during
from storage.db.session import Session
from storage.history.commits import with_hashes
from storage.history.tables import ChangeRow, CommitRow, LinkRow, PathRow, Repo

_MOST_REMOVALS_OF_A_MARK = 40
"""Text that was removed more often is boilerplate."""
_LANDED = (CommitRow.id, CommitRow.sha, CommitRow.landed_at)
_REMOVALS = select(*_LANDED, RemovalRow.path, RemovalRow.old_path, RemovalRow.unread).join_from(
    RemovalRow, CommitRow, CommitRow.id == RemovalRow.commit_id
)


class LandedCommit(NamedTuple):
    """A stored commit. Ids rise in the order of landing."""

    id: int
    sha: str
    landed_at: int


class Removal(NamedTuple):
    """A file that a commit took lines out of."""

    commit: LandedCommit
    path: str
    old_path: str
    unread: bool = False


class Unscanned(NamedTuple):
    """A commit whose removals are not stored yet."""

    id: int
    sha: str
    landed_at: int
    removed: int
    """The most lines that it can have removed."""
    says_formatting: bool
    is_flagged: bool
    """Whether the clone lacked some of its files when it was read."""


def unscanned_repos(session: Session) -> list[int]:
    """Returns those whose history is stored up to the listed tip, but has not been scanned that far."""
    return session.column(select(Tree.repo_id).join(Repo).where(Repo.head == Tree.head, ~Tree.scanned))


def last_scanned(session: Session, repo: Repo) -> int:
    """Returns the id up to which the stored removals are those of today's history."""
    is_same = (CommitRow.id == RemovalScan.commit_id) & (CommitRow.sha == RemovalScan.sha)
    scans = select(RemovalScan.commit_id).join(CommitRow, is_same).where(RemovalScan.setup == repo.setup)
    own = scans.where(during(RemovalScan.commit_id, (repo.first_id, repo.end_id)))
    return session.value(own.order_by(RemovalScan.commit_id.desc()).limit(1)) or repo.first_id - 1


def unscanned_commits(session: Session, repo: Repo, after: int, limit: int) -> list[Unscanned]:
    says_formatting = CommitRow.kind == Kind.STYLE.value
    is_flagged = func.coalesce(CommitRow.flag, "") == Flag.MISSING_OBJECTS.value
    query = select(*_LANDED, CommitRow.deleted + CommitRow.excluded, says_formatting, is_flagged)
    later = query.where(during(CommitRow.id, (after + 1, repo.end_id)))
    return [Unscanned(*row) for row in session.rows(later.order_by(CommitRow.id).limit(limit))]


def save_scan(
    session: Session, repo: Repo, after: int, commits: Sequence[Unscanned], noted: Mapping[int, list[NotedRemoval]]
) -> None:
    """Stores the removals of the commits that follow `after`, in place of any from a history that was rewritten."""
    later = (after + 1, repo.end_id)
    if session.value(select(RemovalScan.commit_id).where(during(RemovalScan.commit_id, later)).limit(1)):
        session.delete_where(RemovalMark, RemovalMark.repo_id == repo.id, RemovalMark.commit_id > after)
        session.delete_where(RemovalRow, during(RemovalRow.commit_id, later))
        session.delete_where(RemovalScan, during(RemovalScan.commit_id, later))
    rows = []
    marks = []
    for commit_id, removals in noted.items():
        for number, removal in enumerate(removals):
            rows.append((commit_id, number, repo.id, removal.path, removal.old_path, removal.reformats, removal.unread))
            marks += [(repo.id, mark, commit_id, number) for mark in removal.marks]
    session.bulk_insert(RemovalRow, rows)
    session.bulk_insert(RemovalMark, sorted(marks))
    if commits:
        session.add(RemovalScan(commit_id=commits[-1].id, repo_id=repo.id, sha=commits[-1].sha, setup=repo.setup))


def finish_scan(session: Session, tree: Tree) -> None:
    """Notes that the history of that tip is scanned, unless a sync has moved on meanwhile."""
    is_stored = Tree.head == select(Repo.head).where(Repo.id == tree.repo_id).scalar_subquery()
    same = update(Tree).where(Tree.repo_id == tree.repo_id, Tree.head == tree.head, is_stored)
    session.run(same.values(scanned=True))


def landed_commits(session: Session, repo: int, shas: Collection[str]) -> dict[str, LandedCommit]:
    return {row.sha: LandedCommit(*row) for row in session.rows(select(*_LANDED).where(with_hashes(repo, shas)))}


def own_removals(
    session: Session, paths: Mapping[LandedCommit, Collection[str]]
) -> defaultdict[LandedCommit, list[Removal]]:
    """Returns, for each commit, where it reformatted one of its `paths`, and the files that could not be read."""
    reformats = RemovalRow.reformats & among(RemovalRow.path, set[str]().union(*paths.values()))
    query = _REMOVALS.where(among(RemovalRow.commit_id, [commit.id for commit in paths]), reformats | RemovalRow.unread)
    found = defaultdict(list)
    for commit_id, sha, landed_at, path, old_path, unread in session.rows(query.order_by(RemovalRow.number)):
        commit = LandedCommit(commit_id, sha, landed_at)
        if unread or path in paths.get(commit, ()):
            found[commit].append(Removal(commit, path, old_path, unread))
    return found


def marked_removals(session: Session, repo: int, marks: Collection[int]) -> dict[int, list[Removal]]:
    """Returns the removals that have each of those marks."""
    if not marks:
        return {}
    own = RemovalMark.repo_id == repo
    known = select(RemovalMark.mark).where(own, among(RemovalMark.mark, marks)).group_by(RemovalMark.mark)
    rare = session.column(known.having(func.count() <= _MOST_REMOVALS_OF_A_MARK))
    if not rare:
        return {}
    of_removal = (RemovalMark.commit_id == RemovalRow.commit_id) & (RemovalMark.number == RemovalRow.number)
    query = (
        _REMOVALS.add_columns(RemovalMark.mark).join(RemovalMark, of_removal).where(own, among(RemovalMark.mark, rare))
    )
    found = defaultdict(list)
    for commit_id, sha, landed_at, path, old_path, unread, mark in session.rows(query):
        found[mark].append(Removal(LandedCommit(commit_id, sha, landed_at), path, old_path, unread))
    return found


def undone_removals(
    session: Session, repo: int, paths: Mapping[LandedCommit, Collection[str]]
) -> defaultdict[LandedCommit, list[Removal]]:
    """Returns the changes that each commit undid in its `paths`, by reverting them or by restoring the whole file."""
    commits = {commit.id: commit for commit in paths}
    undone = _named_reverts(session, commits, paths) | _restored_versions(session, repo, commits, paths)
    found: defaultdict[LandedCommit, list[Removal]] = defaultdict(list)
    if undone:
        query = select(*_LANDED).where(among(CommitRow.id, {target for _, target, _ in undone}))
        targets = {row.id: LandedCommit(*row) for row in session.rows(query)}
        for commit_id, target, path in sorted(undone):
            if target in targets:
                found[commits[commit_id]].append(Removal(targets[target], path, path))
    return found


def _named_reverts(
    session: Session, commits: Mapping[int, LandedCommit], paths: Mapping[LandedCommit, Collection[str]]
) -> set[tuple[int, int, str]]:
    """Returns a commit, the commit that its message says it reverts, and a path, for each path of each revert."""
    links = select(LinkRow.commit_id, LinkRow.target_id).join(CommitRow, CommitRow.id == LinkRow.commit_id)
    reverts = links.where(LinkRow.relation == Relation.NAMED.value, CommitRow.kind == Kind.REVERT.value)
    rows = session.rows(reverts.where(among(LinkRow.commit_id, commits)))
    return {(commit_id, target, path) for commit_id, target in rows for path in paths[commits[commit_id]]}


def _restored_versions(
    session: Session, repo: int, commits: Mapping[int, LandedCommit], paths: Mapping[LandedCommit, Collection[str]]
) -> set[tuple[int, int, str]]:
    """Finds the commits that gave a file a content which it had before, each with the commit that had replaced it."""
    changes = select(ChangeRow.commit_id, PathRow.path, ChangeRow.old_blob, ChangeRow.new_blob).join_from(
        PathRow, ChangeRow, ChangeRow.path_id == PathRow.id
    )
    of_paths = changes.where(PathRow.repo_id == repo, among(PathRow.path, set[str]().union(*paths.values())))
    replaced_by: dict[tuple[str, int], int] = {}
    restored = set()
    for commit_id, path, old_blob, new_blob in sorted(session.rows(of_paths), key=lambda row: row.commit_id):
        if new_blob and commit_id in commits and (path, new_blob) in replaced_by:
            restored.add((commit_id, replaced_by[path, new_blob], path))
        replaced_by[path, old_blob] = commit_id
    return restored

"""Keeping the list of files at each tip, and storing their blame."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping

import sqlmodel
from sqlalchemy import bindparam, func, select, update

from profiles.authorship.lines import Origins, pack
from profiles.history.commits import Flag
from profiles.history.files import role_of
from storage.authorship.tables import AuthorshipRow, Tree, TreeFile
from storage.db.expressions import among, unindexed
from storage.db.session import Session
from storage.history.commits import with_hashes
from storage.history.tables import CommitRow, Repo

# While a repository is being read, the commits that blame names may not be stored yet.
_WAITING = (TreeFile.wanted_at > "") & TreeFile.repo_id.in_(
    select(Tree.repo_id).join(Repo).where(Repo.head == Tree.head)
)


def read_trees(session: Session, repos: Collection[int]) -> dict[int, Tree]:
    return {tree.repo_id: tree for tree in session.exec(sqlmodel.select(Tree).where(among(Tree.repo_id, repos)))}


def read_file(session: Session, repo: int, path: str) -> TreeFile | None:
    return session.exec(sqlmodel.select(TreeFile).where(TreeFile.repo_id == repo, TreeFile.path == path)).first()


def save_tree(session: Session, tree: Tree, blobs: Mapping[str, str], touched: Collection[str] | None) -> None:
    """`touched` are the paths whose history differs from that of the stored tip. With None, no old blame holds."""
    own = TreeFile.repo_id == tree.repo_id
    stored = {row.path: row for row in session.rows(select(TreeFile.id, TreeFile.path, TreeFile.blob).where(own))}
    session.delete_where(TreeFile, among(TreeFile.id, (row.id for path, row in stored.items() if path not in blobs)))
    if touched is None:
        session.run(update(TreeFile).where(own).values(blamed_at=None))
    changed = [
        {"file": row.id, "new_blob": blobs[path]}
        for path, row in stored.items()
        if path in blobs and (touched is None or path in touched or row.blob != blobs[path])
    ]
    if changed:
        mark = update(TreeFile).where(TreeFile.id == bindparam("file"))
        session.run(mark.values(blob=bindparam("new_blob"), wanted_at=tree.head), changed)
    new = (
        {"path": path, "name": path.rpartition("/")[2].lower(), "role": role_of(path).value, "blob": blob}
        for path, blob in blobs.items()
        if path not in stored
    )
    session.insert_new(
        TreeFile, ({"repo_id": tree.repo_id, "wanted_at": tree.head, "origins": ""} | row for row in new)
    )
    session.merge(tree)


def forget_blame(session: Session, tree: Tree, revisions: Collection[str]) -> None:
    """Of the files with lines from those commits, which may be abbreviated, and of any that is being blamed now."""
    doubtful = TreeFile.origins.regexp_match(f'"({"|".join(revisions)})') | TreeFile.wanted_at.is_not(None)
    files = update(TreeFile).where(TreeFile.repo_id == tree.repo_id, doubtful)
    session.run(files.values(blamed_at=None, wanted_at=tree.head))


def waiting_counts(session: Session) -> dict[int, int]:
    """By repository, the files that can be blamed now."""
    return session.mapping(
        select(TreeFile.repo_id, func.count()).where(_WAITING).group_by(unindexed(TreeFile.repo_id, on_postgres=False))
    )


def waiting_files(session: Session, repo: int, limit: int) -> list[TreeFile]:
    return list(session.exec(sqlmodel.select(TreeFile).where(_WAITING, TreeFile.repo_id == repo).limit(limit)))


def identities_by_commit(session: Session, repo: int, shas: Collection[str]) -> dict[str, int]:
    """Without merges, which are not stored, and the edge of a shallow clone, which stands for everybody before it."""
    credited = func.coalesce(CommitRow.flag, "") != Flag.SHALLOW_BOUNDARY.value
    return session.mapping(select(CommitRow.sha, CommitRow.identity_id).where(with_hashes(repo, shas), credited))


def save_blame(session: Session, file: TreeFile, origins: Origins) -> None:
    """As of the tip that it was wanted at. Nothing is saved if a sync has moved on meanwhile."""
    blamed = {"wanted_at": None, "blamed_at": file.wanted_at, "lines": len(origins), "origins": pack(origins)}
    same = (TreeFile.id == file.id) & (TreeFile.path == file.path) & (TreeFile.wanted_at == file.wanted_at)
    if not session.run(update(TreeFile).where(same, _WAITING).values(blamed)).rowcount:
        return
    by_commit = Counter(origins)
    by_identity: dict[int, Counter[str]] = defaultdict(Counter)
    for sha, identity in identities_by_commit(session, file.repo_id, by_commit).items():
        by_identity[identity][sha] = by_commit[sha]
    session.delete_where(AuthorshipRow, AuthorshipRow.file_id == file.id)
    rows = [
        (file.id, identity, own.total(), max(sorted(own), key=own.__getitem__)) for identity, own in by_identity.items()
    ]
    session.bulk_insert(AuthorshipRow, rows)

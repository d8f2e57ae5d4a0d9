"""Keeping the list of files at each tip, and storing their blame."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

import sqlmodel
from sqlalchemy import bindparam, func, select, update

from profiles.authorship.lines import Origins, pack
from profiles.authorship.unread import Cause, Failure, Skip
from profiles.history.commits import Flag
from profiles.history.data import role_at_tip
from profiles.history.files import FileRole
from storage.authorship.tables import AuthorshipRow, Tree, TreeFile
from storage.db.expressions import among, unindexed
from storage.db.session import Session
from storage.history.commits import with_hashes
from storage.history.tables import ChangeRow, CommitRow, PathRow, Repo

# While a repository is being read, the commits that blame names may not be stored yet.
_WAITING = (TreeFile.wanted_at > "") & TreeFile.repo_id.in_(
    select(Tree.repo_id).join(Repo).where(Repo.head == Tree.head)
)
_FEWEST_COPIED_LINES = 10
_MOST_GROWN_FILES = 100


class FailedFiles(NamedTuple):
    """The files of a repository whose blame failed for one cause."""

    cause: Cause
    files: int
    example: TreeFile


class GrownFile(NamedTuple):
    id: int
    path: str
    blob: str


class SearchedFile(NamedTuple):
    path: str
    blob: str


def read_trees(session: Session, repos: Collection[int]) -> dict[int, Tree]:
    return {tree.repo_id: tree for tree in session.exec(sqlmodel.select(Tree).where(among(Tree.repo_id, repos)))}


def listed_repos(session: Session, repos: Collection[int]) -> set[int]:
    """Returns those of the repositories whose files have been listed."""
    return set(session.column(select(Tree.repo_id).where(among(Tree.repo_id, repos))))


def read_file(session: Session, repo: int, path: str) -> TreeFile | None:
    return session.exec(sqlmodel.select(TreeFile).where(TreeFile.repo_id == repo, TreeFile.path == path)).first()


def searched_files(session: Session, repo: int) -> list[SearchedFile]:
    """Returns the code and tests, without what blame has found that nobody wrote."""
    may_be_written = TreeFile.skip.is_(None) | (TreeFile.skip == Skip.TOO_LARGE) | TreeFile.wanted_at.is_not(None)
    is_code = TreeFile.role.in_([FileRole.CODE.value, FileRole.TEST.value])
    query = select(TreeFile.path, TreeFile.blob).where(TreeFile.repo_id == repo, is_code, may_be_written)
    return [SearchedFile(*row) for row in session.rows(query.order_by(TreeFile.path))]


def save_tree(session: Session, tree: Tree, blobs: Mapping[str, str], touched: Collection[str] | None) -> None:
    """Stores a tip and the blob of each of its files, and marks the files that need blame.

    `touched` has the paths whose history differs from that of the stored tip. With None, no stored blame is kept.
    """
    own = TreeFile.repo_id == tree.repo_id
    stored = {row.path: row for row in session.rows(select(TreeFile.id, TreeFile.path, TreeFile.blob).where(own))}
    session.delete_where(TreeFile, among(TreeFile.id, (row.id for path, row in stored.items() if path not in blobs)))
    if touched is None:
        session.run(update(TreeFile).where(own).values(blamed_at=None))
    changed = []
    for path, row in stored.items():
        if path not in blobs:
            continue
        if touched is None or path in touched or row.blob != blobs[path]:
            changed.append({"file": row.id, "new_blob": blobs[path]})
    if changed:
        mark = update(TreeFile).where(TreeFile.id == bindparam("file"))
        session.run(mark.values(blob=bindparam("new_blob"), wanted_at=tree.head), changed)
    session.insert_new(TreeFile, (_new_file(tree, path, blob) for path, blob in blobs.items() if path not in stored))
    session.merge(tree)


def _new_file(tree: Tree, path: str, blob: str) -> dict[str, object]:
    return {
        "repo_id": tree.repo_id,
        "path": path,
        "name": path.rpartition("/")[2].lower(),
        "role": role_at_tip(path).value,
        "blob": blob,
        "wanted_at": tree.head,
        "origins": "",
    }


def forget_blame(session: Session, tree: Tree, revisions: Collection[str]) -> None:
    """Has every file with a line from those commits blamed from the start. The hashes may be abbreviated.

    The same goes for any file that waits for blame, since it may be being blamed now.
    """
    doubtful = TreeFile.origins.regexp_match(f'"({"|".join(revisions)})') | TreeFile.wanted_at.is_not(None)
    files = update(TreeFile).where(TreeFile.repo_id == tree.repo_id, doubtful)
    session.run(files.values(blamed_at=None, wanted_at=tree.head))


def lately_grown_files(session: Session, repo: int, since: int) -> list[GrownFile]:
    """Returns the blamed files that got most lines in one commit since then, as they may hold a copy."""
    query = (
        select(TreeFile.id, TreeFile.path, TreeFile.blob)
        .join_from(CommitRow, ChangeRow, ChangeRow.commit_id == CommitRow.id)
        .join(PathRow, PathRow.id == ChangeRow.path_id)
        .join(TreeFile, (TreeFile.repo_id == PathRow.repo_id) & (TreeFile.path == PathRow.path))
        .where(CommitRow.repo_id == repo, CommitRow.landed_at >= since)
        .where(ChangeRow.added >= _FEWEST_COPIED_LINES, TreeFile.blamed_at.is_not(None))
        .group_by(TreeFile.id)
        .order_by(func.max(ChangeRow.added).desc(), TreeFile.id)
    )
    if not session.value(select(TreeFile.id).where(TreeFile.repo_id == repo, TreeFile.blamed_at > "").limit(1)):
        return []
    return [GrownFile(*row) for row in session.rows(query.limit(_MOST_GROWN_FILES))]


def blame_again(session: Session, repo: int, files: Collection[int]) -> None:
    """Has those files blamed from the start. They keep their authors until then."""
    tip = select(Tree.head).where(Tree.repo_id == repo).scalar_subquery()
    session.run(update(TreeFile).where(among(TreeFile.id, files)).values(blamed_at=None, wanted_at=tip))


def waiting_counts(session: Session) -> dict[int, int]:
    """Returns how many files can be blamed now in each repository."""
    return session.mapping(
        select(TreeFile.repo_id, func.count()).where(_WAITING).group_by(unindexed(TreeFile.repo_id, on_postgres=False))
    )


def waiting_files(session: Session, repo: int, limit: int) -> list[TreeFile]:
    """Returns some files to blame. Those that failed before come last, as they may be slow to fail again."""
    waiting = sqlmodel.select(TreeFile).where(_WAITING, TreeFile.repo_id == repo).limit(limit)
    if never_failed := list(session.exec(waiting.where(TreeFile.cause.is_(None)))):
        return never_failed
    return list(session.exec(waiting))


def repos_with_failed_files(session: Session, failed_by: int | None = None) -> set[int]:
    """Returns the repositories that have a file whose blame failed.

    With `failed_by`, a file counts only if it failed by that time and does not wait for another try already.
    """
    which = TreeFile.failed_at >= 0
    if failed_by is not None:
        # Not IS NULL, which would have SQLite go through the index of wanted_at, and so through every file.
        which = (TreeFile.failed_at <= failed_by) & (func.coalesce(TreeFile.wanted_at, "") == "")
    return set(session.column(select(unindexed(TreeFile.repo_id)).where(which).distinct()))


def failed_files(session: Session, repo: int) -> list[FailedFiles]:
    """Returns a repository's files whose blame failed, grouped by cause."""
    groups = select(func.count(), func.min(TreeFile.id)).where(TreeFile.repo_id == repo, TreeFile.cause.is_not(None))
    found = []
    for count, first in session.rows(groups.group_by(TreeFile.cause).order_by(TreeFile.cause)):
        example = session.get_one(TreeFile, first)
        found.append(FailedFiles(example.cause or Cause.OTHER, count, example))
    return found


def retry_files(session: Session, repo: int, *, failed_by: int | None = None, except_for: Cause | None = None) -> None:
    """Has files whose blame failed wait for another try. Each keeps its failure until that is over."""
    files = update(TreeFile).where(TreeFile.repo_id == repo, TreeFile.cause.is_not(None), TreeFile.wanted_at.is_(None))
    if failed_by is not None:
        files = files.where(TreeFile.failed_at <= failed_by)
    if except_for:
        files = files.where(TreeFile.cause != except_for)
    session.run(files.values(wanted_at=select(Tree.head).where(Tree.repo_id == repo).scalar_subquery()))


def identities_by_commit(session: Session, repo: int, shas: Collection[str]) -> dict[str, int]:
    """Returns the author's identity for each of those commits that has an author to credit.

    Merges are not stored, and the edge of a shallow clone stands for everybody before it, so both are left out.
    """
    credited = func.coalesce(CommitRow.flag, "") != Flag.SHALLOW_BOUNDARY.value
    return session.mapping(select(CommitRow.sha, CommitRow.identity_id).where(with_hashes(repo, shas), credited))


def save_blame(session: Session, file: TreeFile, outcome: Origins | Skip | Failure, now: int) -> None:
    """Stores how blame went at the tip that the file was wanted at. Nothing is saved if a sync has moved on since."""
    values: dict[str, object] = dict.fromkeys(("wanted_at", "skip", "cause", "detail", "failed_at"))
    origins: Origins = []
    if isinstance(outcome, Failure):
        values.update(lines=None, blamed_at=None, cause=outcome.cause, detail=outcome.detail, failed_at=now)
    elif isinstance(outcome, Skip):
        values.update(lines=0, blamed_at=None, skip=outcome)
    else:
        origins = outcome
        values.update(lines=len(origins), blamed_at=file.wanted_at)
    values.update(origins=pack(origins), role=role_at_tip(file.path).value)
    same = (TreeFile.id == file.id) & (TreeFile.path == file.path) & (TreeFile.wanted_at == file.wanted_at)
    if session.run(update(TreeFile).where(same, _WAITING).values(values)).rowcount:
        _replace_authorships(session, file, origins)


def _replace_authorships(session: Session, file: TreeFile, origins: Origins) -> None:
    """Stores how many of the file's lines each identity wrote, and the commit that most of those come from."""
    by_commit = Counter(origins)
    by_identity: dict[int, Counter[str]] = defaultdict(Counter)
    for sha, identity in identities_by_commit(session, file.repo_id, by_commit).items():
        by_identity[identity][sha] = by_commit[sha]
    session.delete_where(AuthorshipRow, AuthorshipRow.file_id == file.id)
    rows = []
    for identity, lines in by_identity.items():
        main_commit = max(sorted(lines), key=lines.__getitem__)
        rows.append((file.id, identity, lines.total(), main_commit))
    session.bulk_insert(AuthorshipRow, rows)

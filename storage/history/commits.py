"""Writing a repository's commits, a batch of positions at a time, and reading back what a sync builds on."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import tzinfo

from sqlalchemy import exists, func, insert, select, union
from sqlalchemy.orm import aliased

from profiles.history.commits import Commit, FileChange, Flag
from profiles.history.lineage import SWEEP_FILES, Relation, Trail, Version, is_sweep
from profiles.people.signature import Contact
from profiles.work.tally import Bond
from storage.db.expressions import Condition, among, during, unindexed
from storage.db.session import Session, table_of
from storage.forge.tables import PULL_OF_COMMIT
from storage.history.arrivals import take_arrivals
from storage.history.parts import part_id
from storage.history.repos import delete_commits, update_repo
from storage.history.reverts import link_second_attempts, named_by
from storage.history.tables import ChangeRow, CommitRow, LinkRow, PathRow, Repo, TieRow
from storage.messages.index import insert_messages
from storage.messages.reindexing import mark_words_stale
from storage.search.index import index_commits
from storage.work.stale import COMMIT_MOMENTS, mark_stale

_OldPath = aliased(PathRow)
_VERSIONS = (
    select(CommitRow.id, CommitRow.landed_at, CommitRow.identity_id, CommitRow.files)
    .add_columns(PathRow.path, _OldPath.path, ChangeRow.old_blob, ChangeRow.new_blob)
    .add_columns(ChangeRow.added, ChangeRow.deleted, ChangeRow.hunks)
    .join_from(CommitRow, ChangeRow, ChangeRow.commit_id == CommitRow.id)
    .join(PathRow, PathRow.id == ChangeRow.path_id)
    .outerjoin(_OldPath, _OldPath.id == ChangeRow.old_path_id)
)


def stored_landings(session: Session, repo: Repo) -> Sequence[tuple[int, str]]:
    """Position and hash of the commits below `progress`."""
    stored = during(CommitRow.id, (repo.first_id, repo.first_id + repo.progress))
    landings = select(CommitRow.id - repo.first_id, CommitRow.sha)
    return session.rows(landings.where(stored).order_by(CommitRow.id))


def with_hashes(repo_id: int, shas: Iterable[str]) -> Condition:
    return among(CommitRow.sha, shas) & (unindexed(CommitRow.repo_id) == repo_id)


def of_repo(repo: Repo) -> Condition:
    return during(CommitRow.id, (repo.first_id, repo.end_id))


def holds_any(session: Session, repo: Repo, shas: Sequence[str]) -> bool:
    return bool(session.value(select(CommitRow.id).where(with_hashes(repo.id, shas)).limit(1)))


def unreadable_commits(session: Session, repo: Repo) -> dict[str, int]:
    """The positions of the commits whose objects were missing, by hash."""
    unreadable = of_repo(repo) & (CommitRow.flag == Flag.MISSING_OBJECTS.value)
    return session.mapping(select(CommitRow.sha, CommitRow.id - repo.first_id).where(unreadable))


def count_swept(session: Session, repo: Repo, floor: int, before: int) -> int:
    """The recent versions that come from sweeps."""
    swept = select(func.sum(CommitRow.files)).where(CommitRow.files > SWEEP_FILES)
    return session.value(swept.where(_recent(repo, floor, before))) or 0


def recent_versions(
    session: Session, repo: Repo, floor: int, before: int, paths: Collection[str] | None = None
) -> list[Version]:
    """Of those paths, or of all."""
    query = _VERSIONS.where(_recent(repo, floor, before))
    if paths is not None:
        ids = select(PathRow.id).where(PathRow.repo_id == repo.id, among(PathRow.path, paths))
        query = query.where(among(ChangeRow.path_id, session.column(ids)))
    versions = (
        Version(key - repo.first_id, landed_at, identity, is_sweep(files), FileChange._make(change))
        for key, landed_at, identity, files, *change in session.rows(query)
    )
    return sorted(versions, key=lambda version: version.position)


def _recent(repo: Repo, floor: int, before: int) -> Condition:
    earlier = unindexed(CommitRow.id) < repo.first_id + before
    return (CommitRow.repo_id == repo.id) & (CommitRow.landed_at >= floor) & earlier


def replace_commits(
    session: Session,
    repo: Repo,
    zone: tzinfo,
    positions: range,
    commits: Sequence[tuple[Commit, Trail]],
    identities: Mapping[Contact, int],
    seen_at: int,
) -> None:
    """Make these the only commits at those positions. What is stored beyond them stays until it too is replaced."""
    low = repo.first_id
    in_place = select(CommitRow.id).where(during(CommitRow.id, (low + positions.start, low + positions.stop)))
    moved = select(CommitRow.id).where(with_hashes(repo.id, (commit.sha for commit, _ in commits)))
    old = session.column(union(in_place, moved))
    _forget(session, zone, old)
    part = part_id(session, repo.id, ())
    paths = _path_ids(session, repo, (file for commit, _ in commits for file in commit.files))
    arrivals = take_arrivals(session, repo, [commit for commit, _ in commits], identities)
    rows: list[Sequence[object]] = []
    changes: dict[tuple[int, int], Sequence[object]] = {}
    ties: set[tuple[int, str, int, int | None]] = set()
    links: set[tuple[int, int, str]] = set()
    for c, trail in commits:
        key, (landed, seen) = low + c.position, arrivals.get(c.sha, (c.landed_at, seen_at))
        rows.append((
            key, repo.id, part, c.sha, identities[c.author], c.authored_at, landed, c.kind.value, c.added,
            c.deleted, c.excluded, c.flag and c.flag.value, c.signals, len(c.files), c.area, c.branch, c.pull_number,
            c.subject, c.details, c.terms, None, None, seen, c.content,
        ))  # fmt: skip
        for f in c.files:
            # Keyed, because two paths in different encodings can read the same.
            changes[key, paths[f.path]] = (key, paths[f.path], paths[f.old_path] if f.old_path else None, *f[2:])
        ties.update((key, Bond.COAUTHOR.value, identities[contact], None) for contact in c.coauthors)
        ties.update((key, Bond.NEIGHBOUR.value, other, paths[path]) for other, path in trail.neighbours.items())
        links.update((key, low + target, relation.value) for target, relation in trail.rewritten)
    session.bulk_insert(CommitRow, rows)
    index_commits(session, low + positions.start, low + positions.stop)
    insert_messages(session, repo, [commit for commit, _ in commits])
    # A commit that is read again may have a pull request already.
    mark_words_stale(
        session, during(CommitRow.id, (low + positions.start, low + positions.stop)), exists().where(PULL_OF_COMMIT)
    )
    session.bulk_insert(ChangeRow, list(changes.values()))
    session.bulk_insert(TieRow, sorted(ties, key=lambda tie: tie[:3]))
    for commit, _ in commits:
        if commit.blamed:
            key = low + commit.position
            links.update((key, target, Relation.NAMED.value) for target in named_by(session, low, key, commit.blamed))
    session.bulk_insert(LinkRow, sorted(links))
    link_second_attempts(session, repo, [commit for commit, _ in commits])
    targets = session.rows(COMMIT_MOMENTS.where(among(CommitRow.id, {target for _, target, _ in links})))
    mark_stale(session, zone, [*targets, *((repo.id, commit.authored_at) for commit, _ in commits)])
    update_repo(session, repo.id, progress=positions.stop)


def drop_commits_from(session: Session, repo: Repo, zone: tzinfo, position: int) -> None:
    later = during(CommitRow.id, (repo.first_id + position, repo.end_id))
    _forget(session, zone, session.column(select(CommitRow.id).where(later)))


def _forget(session: Session, zone: tzinfo, ids: Sequence[int]) -> None:
    if not ids:
        return
    # Besides their own months: those of the commits that they rewrote, and of their copies elsewhere.
    shas = select(CommitRow.sha).where(among(CommitRow.id, ids)).correlate(None)
    rewritten = select(LinkRow.target_id).where(among(LinkRow.commit_id, ids))
    contents = select(CommitRow.content).where(among(CommitRow.id, ids)).correlate(None)
    which = (CommitRow.sha.in_(shas), CommitRow.content.in_(contents), CommitRow.id.in_(rewritten))
    affected = union(*map(COMMIT_MOMENTS.where, which))
    mark_stale(session, zone, session.rows(affected))
    delete_commits(session, lambda commit_id: among(commit_id, ids))


def _path_ids(session: Session, repo: Repo, files: Iterable[FileChange]) -> dict[str, int]:
    wanted = {path for file in files for path in (file.path, file.old_path) if path}
    stored = select(PathRow.path, PathRow.id).where(PathRow.repo_id == repo.id)
    ids = session.mapping(stored.where(among(PathRow.path, wanted)))
    if new := sorted(wanted - ids.keys()):
        rows = [{"repo_id": repo.id, "path": path, "name": path.rpartition("/")[2].lower()} for path in new]
        session.run(insert(table_of(PathRow)), rows)
        ids |= session.mapping(stored.where(among(PathRow.path, new)))
    return ids

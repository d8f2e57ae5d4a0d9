"""Writing a repository's commits, a batch of positions at a time, and reading back what a sync builds on."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import tzinfo
from itertools import chain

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
    """Returns the position and the hash of each commit below the repository's `progress`."""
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
    """Returns the positions of the commits whose objects were missing, by hash."""
    unreadable = of_repo(repo) & (CommitRow.flag == Flag.MISSING_OBJECTS.value)
    return session.mapping(select(CommitRow.sha, CommitRow.id - repo.first_id).where(unreadable))


def count_swept(session: Session, repo: Repo, floor: int, before: int) -> int:
    """Counts the versions of files that sweeps left, since `floor` and before that position."""
    swept = select(func.sum(CommitRow.files)).where(CommitRow.files > SWEEP_FILES)
    return session.value(swept.where(_recent(repo, floor, before))) or 0


def recent_versions(
    session: Session, repo: Repo, floor: int, before: int, paths: Collection[str] | None = None
) -> list[Version]:
    """Returns the versions of those paths, or of all, since `floor` and before that position, oldest first."""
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
    trails: Sequence[tuple[Commit, Trail]],
    identities: Mapping[Contact, int],
    seen_at: int,
) -> None:
    """Makes these the only commits at those positions. What is stored beyond them stays until it too is replaced."""
    commits = [commit for commit, _ in trails]
    ids = (repo.first_id + positions.start, repo.first_id + positions.stop)
    in_place = select(CommitRow.id).where(during(CommitRow.id, ids))
    moved = select(CommitRow.id).where(with_hashes(repo.id, (commit.sha for commit in commits)))
    _forget(session, zone, session.column(union(in_place, moved)))

    _insert_commits(session, repo, commits, identities, seen_at)
    index_commits(session, *ids)
    insert_messages(session, repo, commits)
    # A commit that is read again may have a pull request already.
    mark_words_stale(session, during(CommitRow.id, ids), exists().where(PULL_OF_COMMIT))
    paths = _path_ids(session, repo, commits)
    _insert_changes(session, repo, commits, paths)
    _insert_ties(session, repo, trails, identities, paths)
    targets = _insert_links(session, repo, trails)
    link_second_attempts(session, repo, commits)

    moments = [(repo.id, commit.authored_at) for commit in commits]
    moments += session.rows(COMMIT_MOMENTS.where(among(CommitRow.id, targets)))
    mark_stale(session, zone, moments)
    update_repo(session, repo.id, progress=positions.stop)


def _insert_commits(
    session: Session, repo: Repo, commits: Sequence[Commit], identities: Mapping[Contact, int], seen_at: int
) -> None:
    repo_id, first_id = repo.id, repo.first_id
    part = part_id(session, repo_id, ())
    arrivals = take_arrivals(session, repo, commits, identities)
    rows = []
    for commit in commits:
        landed_at, first_seen_at = arrivals.get(commit.sha, (commit.landed_at, seen_at))
        flag = commit.flag.value if commit.flag else None
        lead_id = item_kind = None  # The roll-up sets these.
        rows.append((
            first_id + commit.position, repo_id, part, commit.sha, identities[commit.author], commit.authored_at,
            landed_at, commit.kind.value, commit.added, commit.deleted, commit.excluded, flag, commit.signals,
            len(commit.files), commit.area, commit.branch, commit.pull_number, commit.subject, commit.details,
            commit.terms, lead_id, item_kind, first_seen_at, commit.content,
        ))  # fmt: skip
    session.bulk_insert(CommitRow, rows)


def _insert_changes(session: Session, repo: Repo, commits: Sequence[Commit], paths: Mapping[str, int]) -> None:
    rows = {}  # By key, because two paths in different encodings can read the same.
    for commit in commits:
        commit_id = repo.first_id + commit.position
        for path, old_path, *counts in commit.files:
            old_path_id = paths[old_path] if old_path else None
            rows[commit_id, paths[path]] = (commit_id, paths[path], old_path_id, *counts)
    session.bulk_insert(ChangeRow, list(rows.values()))


def _insert_ties(
    session: Session,
    repo: Repo,
    trails: Sequence[tuple[Commit, Trail]],
    identities: Mapping[Contact, int],
    paths: Mapping[str, int],
) -> None:
    ties: set[tuple[int, str, int, int | None]] = set()
    for commit, trail in trails:
        commit_id = repo.first_id + commit.position
        for contact in commit.coauthors:
            ties.add((commit_id, Bond.COAUTHOR.value, identities[contact], None))
        for neighbour, path in trail.neighbours.items():
            ties.add((commit_id, Bond.NEIGHBOUR.value, neighbour, paths[path]))
    session.bulk_insert(TieRow, sorted(ties, key=lambda tie: tie[:3]))


def _insert_links(session: Session, repo: Repo, trails: Sequence[tuple[Commit, Trail]]) -> set[int]:
    """Links the commits to the earlier ones that they rewrite or name, and returns the ids of those."""
    first_id = repo.first_id
    links = set()
    for commit, trail in trails:
        commit_id = first_id + commit.position
        for position, relation in trail.rewritten:
            links.add((commit_id, first_id + position, relation.value))
        if commit.blamed:
            for target in named_by(session, first_id, commit_id, commit.blamed):
                links.add((commit_id, target, Relation.NAMED.value))
    session.bulk_insert(LinkRow, sorted(links))
    return {target for _, target, _ in links}


def drop_commits_from(session: Session, repo: Repo, zone: tzinfo, position: int) -> None:
    later = during(CommitRow.id, (repo.first_id + position, repo.end_id))
    _forget(session, zone, session.column(select(CommitRow.id).where(later)))


def _forget(session: Session, zone: tzinfo, ids: Sequence[int]) -> None:
    """Deletes the commits, and marks as stale their months, their copies' and those of the commits they rewrote."""
    if not ids:
        return
    shas = select(CommitRow.sha).where(among(CommitRow.id, ids)).correlate(None)
    rewritten = select(LinkRow.target_id).where(among(LinkRow.commit_id, ids))
    contents = select(CommitRow.content).where(among(CommitRow.id, ids)).correlate(None)
    which = (CommitRow.sha.in_(shas), CommitRow.content.in_(contents), CommitRow.id.in_(rewritten))
    affected = union(*map(COMMIT_MOMENTS.where, which))
    mark_stale(session, zone, session.rows(affected))
    delete_commits(session, lambda commit_id: among(commit_id, ids))


def _path_ids(session: Session, repo: Repo, commits: Sequence[Commit]) -> dict[str, int]:
    """Returns the id of each path that the commits change, after storing those that are new."""
    files = list(chain.from_iterable(commit.files for commit in commits))
    wanted = {file.path for file in files if file.path} | {file.old_path for file in files if file.old_path}
    stored = select(PathRow.path, PathRow.id).where(PathRow.repo_id == repo.id)
    ids = session.mapping(stored.where(among(PathRow.path, wanted)))
    if new := sorted(wanted - ids.keys()):
        rows = [{"repo_id": repo.id, "path": path, "name": path.rpartition("/")[2].lower()} for path in new]
        session.run(insert(table_of(PathRow)), rows)
        ids |= session.mapping(stored.where(among(PathRow.path, new)))
    return ids

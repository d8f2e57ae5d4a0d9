"""Writing a repository's commits, a stretch of positions at a time, and reading back what a sync builds on."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import tzinfo

from profiles.commits import Blamed, Commit, FileChange, Flag
from profiles.lineage import Relation, Trail, Version, is_sweep
from profiles.tally import Bond
from storage.database import Transaction
from storage.identities import Contact
from storage.repos import Repo, delete_commits, part_id, update_repo
from storage.search import index_commits
from storage.stale import mark_stale

_COMMIT_COLUMNS = (
    "id, repo_id, part_id, sha, identity_id, authored_at, landed_at, kind, added, deleted, excluded, flag, signals, "
    "files, area, branch, pull_number, subject, details, terms"
)
_REVERT_REACH = 3_000
"""How far back a revert that gives no hash is looked for, in commits."""


def stored_landings(tx: Transaction, repo: Repo) -> Sequence[tuple[int, str, int]]:
    """Position, hash and landing time of the commits below `progress`."""
    sql = "SELECT id - :low, sha, landed_at FROM commits WHERE id >= :low AND id < :high ORDER BY id"
    return tx.rows(sql, low=repo.first_id, high=repo.first_id + repo.progress)


def holds_any(tx: Transaction, repo: Repo, shas: Sequence[str]) -> bool:
    sql = "SELECT 1 FROM commits WHERE sha IN :shas AND repo_id + 0 = :repo LIMIT 1"
    return bool(tx.value(sql, shas=shas, repo=repo.id))


def unreadable_commits(tx: Transaction, repo: Repo) -> dict[str, int]:
    """The positions of the commits whose objects were missing, by hash."""
    sql = "SELECT sha, id - :low FROM commits WHERE id >= :low AND id < :high AND flag = :flag"
    return tx.mapping(sql, low=repo.first_id, high=repo.end_id, flag=Flag.MISSING_OBJECTS.value)


def recent_versions(tx: Transaction, repo: Repo, floor: int, before: int) -> list[Version]:
    rows = tx.rows(
        """SELECT c.id - :low, c.landed_at, c.identity_id, c.files,
            p.path, o.path, f.old_blob, f.new_blob, f.added, f.deleted, f.hunks
        FROM commits c JOIN changes f ON f.commit_id = c.id JOIN paths p ON p.id = f.path_id
        LEFT JOIN paths o ON o.id = f.old_path_id
        WHERE c.repo_id = :repo AND c.landed_at >= :floor AND c.id - :low < :before""",
        repo=repo.id,
        low=repo.first_id,
        floor=floor,
        before=before,
    )
    versions = (Version(row[0], row[1], row[2], is_sweep(row[3]), FileChange(*row[4:])) for row in rows)
    return sorted(versions, key=lambda version: version.position)


def replace_commits(
    tx: Transaction,
    repo: Repo,
    zone: tzinfo,
    positions: range,
    commits: Sequence[tuple[Commit, Trail]],
    identities: Mapping[Contact, int],
) -> None:
    """Make these the only commits at those positions. What is stored beyond them stays until it too is replaced."""
    low = repo.first_id
    old = tx.column(
        """SELECT id FROM commits WHERE id >= :start AND id < :stop
        UNION SELECT id FROM commits WHERE sha IN :shas AND id - :low BETWEEN 0 AND :size""",
        start=low + positions.start,
        stop=low + positions.stop,
        shas=[commit.sha for commit, _ in commits],
        low=low,
        size=repo.end_id - low - 1,
    )
    _forget(tx, zone, old)
    part = part_id(tx, repo.id, ())
    paths = _path_ids(tx, repo, (file for commit, _ in commits for file in commit.files))
    rows: list[Sequence[object]] = []
    changes: dict[tuple[int, int], Sequence[object]] = {}
    ties: set[tuple[int, str, int, int | None]] = set()
    links: set[tuple[int, int, str]] = set()
    for c, trail in commits:
        key = low + c.position
        rows.append((
            key, repo.id, part, c.sha, identities[c.author], c.authored_at, c.landed_at, c.kind.value, c.added,
            c.deleted, c.excluded, c.flag and c.flag.value, c.signals, len(c.files), c.area, c.branch, c.pull_number,
            c.subject, c.details, c.terms,
        ))  # fmt: skip
        for f in c.files:
            # Keyed, because two paths in different encodings can read the same.
            changes[key, paths[f.path]] = (key, paths[f.path], paths[f.old_path] if f.old_path else None, *f[2:])
        ties.update((key, Bond.COAUTHOR.value, identities[contact], None) for contact in c.coauthors)
        ties.update((key, Bond.NEIGHBOUR.value, other, paths[path]) for other, path in trail.neighbours.items())
        links.update((key, low + target, relation.value) for target, relation in trail.rewritten)
    tx.insert("commits", _COMMIT_COLUMNS, rows)
    index_commits(tx, low + positions.start, low + positions.stop)
    columns = "commit_id, path_id, old_path_id, old_blob, new_blob, added, deleted, hunks"
    tx.insert("changes", columns, list(changes.values()))
    tx.insert("ties", "commit_id, bond, identity_id, path_id", sorted(ties, key=lambda tie: tie[:3]))
    for commit, _ in commits:
        if commit.blamed:
            key = low + commit.position
            links.update((key, target, Relation.NAMED.value) for target in _find(tx, low, key, commit.blamed))
    tx.insert("links", "commit_id, target_id, relation", sorted(links))
    targets = tx.rows("SELECT repo_id, authored_at FROM commits WHERE id IN :ids", ids={link[1] for link in links})
    mark_stale(tx, zone, [*targets, *((repo.id, commit.authored_at) for commit, _ in commits)])
    update_repo(tx, repo.id, progress=positions.stop)


def drop_commits_from(tx: Transaction, repo: Repo, zone: tzinfo, position: int) -> None:
    sql = "SELECT id FROM commits WHERE id >= :start AND id < :stop"
    _forget(tx, zone, tx.column(sql, start=repo.first_id + position, stop=repo.end_id))


def _forget(tx: Transaction, zone: tzinfo, ids: Sequence[int]) -> None:
    if not ids:
        return
    # Besides their own months: those of the commits that they rewrote, and of their copies elsewhere.
    affected = tx.rows(
        """SELECT repo_id, authored_at FROM commits WHERE sha IN (SELECT sha FROM commits WHERE id IN :ids)
        UNION SELECT repo_id, authored_at FROM commits
            WHERE id IN (SELECT target_id FROM links WHERE commit_id IN :ids)""",
        ids=ids,
    )
    mark_stale(tx, zone, affected)
    delete_commits(tx, "IN :ids", ids=ids)


def _path_ids(tx: Transaction, repo: Repo, files: Iterable[FileChange]) -> dict[str, int]:
    wanted = {path for file in files for path in (file.path, file.old_path) if path}
    sql = "SELECT path, id FROM paths WHERE repo_id = :repo AND path IN :paths"
    ids = tx.mapping(sql, repo=repo.id, paths=wanted)
    if new := sorted(wanted - ids.keys()):
        tx.insert("paths", "repo_id, path, name", [(repo.id, path, path.rpartition("/")[2].lower()) for path in new])
        ids |= tx.mapping(sql, repo=repo.id, paths=new)
    return ids


def _find(tx: Transaction, low: int, key: int, blamed: Blamed) -> list[int]:
    if blamed.shas:
        sql = "SELECT min(id + 0) FROM commits WHERE sha >= :sha AND sha < :after AND id + 0 BETWEEN :low AND :high"
        found = (tx.value(sql, sha=sha, after=f"{sha}g", low=low, high=key - 1) for sha in blamed.shas)
        return [target for target in found if target]
    reach = {"low": max(low, key - _REVERT_REACH), "high": key - 1}
    if blamed.pull_number:
        sql = "SELECT id FROM commits WHERE id BETWEEN :low AND :high AND pull_number = :number"
        return tx.column(sql, number=blamed.pull_number, **reach)
    sql = "SELECT id FROM commits WHERE id BETWEEN :low AND :high AND subject = :subject ORDER BY id DESC LIMIT 1"
    return tx.column(sql, subject=blamed.subject, **reach)

"""The tracked repositories and the state of their syncs."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Any

from storage.database import Transaction
from storage.markers import DIRECTORY, PEOPLE_STALE, touch_marker

_POSITION_BITS = 32


@dataclass(frozen=True, slots=True)
class Repo:
    """See `storage.tables.history.RepoRow`."""

    id: int
    name: str
    source: str
    branch: str | None
    folders: tuple[str, ...]
    channel: str | None
    url: str | None
    read_branch: str | None
    head: str | None
    progress: int
    setup: str
    recipe: str
    objects: str
    synced_at: int | None
    attempted_at: int | None
    error: str | None

    @property
    def first_id(self) -> int:
        """The commit at position n has the id `first_id + n`."""
        return self.id << _POSITION_BITS

    @property
    def end_id(self) -> int:
        return (self.id + 1) << _POSITION_BITS


_COLUMNS = tuple(field.name for field in fields(Repo))


def list_repos(tx: Transaction) -> list[Repo]:
    return sorted(_select(tx, ""), key=lambda repo: repo.name.lower())


def get_repo(tx: Transaction, repo_id: int) -> Repo | None:
    return next(iter(_select(tx, "WHERE id = :id", id=repo_id)), None)


def insert_repo(tx: Transaction, name: str, source: str, branch: str | None, folders: Sequence[str]) -> Repo:
    repo_id = tx.value(
        """INSERT INTO repos (name, source, branch, folders, progress, setup, recipe, objects)
        VALUES (:name, :source, :branch, :folders, 0, '', '', '') RETURNING id""",
        name=name,
        source=source,
        branch=branch,
        folders=json.dumps(folders),
    )
    part_id(tx, repo_id, ())
    return _select(tx, "WHERE id = :id", id=repo_id)[0]


def update_repo(tx: Transaction, repo_id: int, **values: object) -> None:
    if unknown := values.keys() - _COLUMNS:
        raise KeyError(unknown)
    if "folders" in values:
        values["folders"] = json.dumps(values["folders"])
    tx.run(f"UPDATE repos SET {', '.join(f'{name} = :{name}' for name in values)} WHERE id = :id", id=repo_id, **values)
    if "name" in values:
        touch_marker(tx, DIRECTORY)


def delete_repo(tx: Transaction, repo: Repo) -> None:
    tx.run(
        """INSERT INTO stale (repo_id, month) SELECT p.repo_id, r.month FROM parts p JOIN rollups r ON r.part_id = p.id
        WHERE p.earlier <> '' AND p.repo_id > :id AND r.person_id = 0 AND r.month <> ''""",
        id=repo.id,
    )
    delete_commits(tx, "BETWEEN :low AND :high", low=repo.first_id, high=repo.end_id - 1)
    tx.run("DELETE FROM repos WHERE id = :id", id=repo.id)
    touch_marker(tx, PEOPLE_STALE)


def delete_commits(tx: Transaction, which: str, **values: object) -> None:
    """`which` completes a condition on the commit's id."""
    for table in ("changes", "links", "ties"):
        tx.run(f"DELETE FROM {table} WHERE commit_id {which}", **values)
    tx.run(f"DELETE FROM commits WHERE id {which}", **values)


def part_id(tx: Transaction, repo_id: int, earlier: Sequence[int]) -> int:
    key = {"repo": repo_id, "earlier": ",".join(map(str, sorted(earlier)))}
    found = tx.value("SELECT id FROM parts WHERE repo_id = :repo AND earlier = :earlier", **key)
    return int(found or tx.value("INSERT INTO parts (repo_id, earlier) VALUES (:repo, :earlier) RETURNING id", **key))


def list_parts(tx: Transaction) -> list[tuple[int, int, frozenset[int]]]:
    """Each part's id, its repository, and the earlier repositories that hold its commits too."""
    rows = tx.rows("SELECT id, repo_id, earlier FROM parts")
    return [(part, repo, frozenset(map(int, filter(None, earlier.split(","))))) for part, repo, earlier in rows]


def replace_tags(tx: Transaction, repo_id: int, tags: Mapping[str, int]) -> None:
    if tags != tx.mapping("SELECT name, at FROM tags WHERE repo_id = :repo", repo=repo_id):
        tx.run("DELETE FROM tags WHERE repo_id = :repo", repo=repo_id)
        tx.insert("tags", "repo_id, name, at", [(repo_id, name, at) for name, at in tags.items()])


def tag_times(tx: Transaction, tag: str, repo_ids: Sequence[int]) -> list[int]:
    """When the tag's commit was made, in each repository that has it, with or without a leading v."""
    bare = tag.lower().removeprefix("v")
    sql = "SELECT at FROM tags WHERE repo_id IN :repos AND lower(name) IN :names"
    return tx.column(sql, repos=repo_ids, names=[tag.lower(), bare, f"v{bare}"])


def _select(tx: Transaction, where: str, **values: object) -> list[Repo]:
    rows = tx.rows(f"SELECT {', '.join(_COLUMNS)} FROM repos {where}", **values)
    return [_repo(tuple(row)) for row in rows]


@lru_cache(maxsize=4_000)
def _repo(row: tuple[Any, ...]) -> Repo:
    """Cached, because every answer lists every repository."""
    values = dict(zip(_COLUMNS, row, strict=True))
    values["folders"] = tuple(json.loads(values["folders"]))
    return Repo(**values)

"""The tracked repositories and the state of their syncs."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any

from sqlalchemy import SQLColumnExpression, insert, update
from sqlmodel import select

from profiles.sources import RepoPage, Routes
from storage.db.expressions import Condition, during
from storage.db.markers import DIRECTORY, set_marker, touch_marker
from storage.db.session import Session, table_of
from storage.db.tables import MarkerRow
from storage.forge.tables import OpenPullRow, PullRow, ReviewRequestRow, ReviewRow
from storage.history.parts import part_id
from storage.history.restrictions import inherit_restriction, keep_restriction, restrict_like_twin
from storage.history.tables import ChangeRow, CommitRow, LinkRow, PartRow, Repo, TieRow
from storage.messages.tables import MessageRow
from storage.people.tables import AppearanceRow
from storage.people.unsettled import unsettle
from storage.work.tables import ALL_TIME, EVERYBODY, RollupRow, StaleRow

_Rows = tuple[tuple[Any, ...], ...]
_ALL = select(*table_of(Repo).columns)
_REMOVING = "removing "


def list_repos(session: Session) -> list[Repo]:
    """Returns every repository, by name.

    The objects are shared between callers. To change one, use `get_repo` or `update_repo`.
    """
    return _by_name(_stored(session))


def synced_repos(session: Session, channels: Collection[str] | None) -> Mapping[int, Repo]:
    """Returns the synced repositories that are open to all or restricted to one of the channels.

    With None for the channels, it returns every one that has been synced.
    """
    return _synced(_stored(session), None if channels is None else frozenset(channels))


def _stored(session: Session) -> _Rows:
    return tuple(map(tuple, session.rows(_ALL)))


@lru_cache(maxsize=8)
def _synced(rows: _Rows, channels: frozenset[str] | None) -> dict[int, Repo]:
    return {repo.id: repo for repo in _by_name(rows) if repo.synced_at and repo.open_to(channels)}


def _by_name(rows: _Rows) -> list[Repo]:
    return sorted(map(_shared, rows), key=lambda repo: repo.name.lower())


@lru_cache(maxsize=4_000)
def _shared(row: tuple[Any, ...]) -> Repo:
    """Returns the same model for the same row. Loading hundreds for every answer would outlast the answer."""
    return Repo(**dict(zip(_ALL.selected_columns.keys(), row, strict=True)))


def get_repo(session: Session, repo_id: int) -> Repo | None:
    return session.get(Repo, repo_id)


def insert_repo(
    session: Session, name: str, source: str, branch: str | None, folders: Sequence[str], page: RepoPage | None = None
) -> Repo:
    """Stores a new repository. It is restricted if it was so when it was last removed, or is so under another name."""
    repo = Repo(name=name, source=source, branch=branch, folders=tuple(folders), **page_columns(page))
    session.add(repo)
    session.flush()
    inherit_restriction(session, repo.id)
    restrict_like_twin(session, repo)
    part_id(session, repo.id, ())
    return repo


def page_columns(page: RepoPage | None) -> dict[str, Any]:
    """Returns the columns that hold a repository's page and its links."""
    if page is None:
        return {"url": None, "forge": None, "routes": Routes()}
    return {"url": page.url, "forge": page.forge, "routes": page.routes}


def update_repo(session: Session, repo_id: int, **values: object) -> None:
    """Sets those columns of a repository. It does nothing to one that has been removed meanwhile."""
    session.exec(update(Repo).where(Repo.id == repo_id).values(values))
    if "name" in values:
        touch_marker(session, DIRECTORY)


def begin_removal(session: Session, repo_id: int, for_good: bool) -> None:
    """Tells a sync of it to stop, and the next process to finish the removal if this one is killed."""
    set_marker(session, f"{_REMOVING}{repo_id}", "for good" if for_good else "")


def begun_removals(session: Session) -> dict[int, bool]:
    """Returns the repositories that are being removed, each with whether it is for good."""
    markers = session.rows(select(MarkerRow.name, MarkerRow.value).where(MarkerRow.name.startswith(_REMOVING)))
    return {int(name.removeprefix(_REMOVING)): bool(value) for name, value in markers}


def has_stale_months(session: Session) -> bool:
    """Says whether some month waits to be rolled up, apart from those of a read that is under way."""
    stale = select(Repo.id).where(Repo.head.is_not(None), Repo.id.in_(select(StaleRow.repo_id)))
    return session.value(stale.limit(1)) is not None


def delete_repo(session: Session, repo_id: int) -> None:
    """Deletes a repository with all that was read from it. It does nothing to one that is gone already."""
    session.delete_where(MarkerRow, MarkerRow.name == f"{_REMOVING}{repo_id}")
    if (repo := get_repo(session, repo_id)) is None:
        return
    keep_restriction(session, repo)
    shared_months = (
        select(PartRow.repo_id, RollupRow.month)
        .join(RollupRow, RollupRow.part_id == PartRow.id)
        .where(PartRow.earlier != "", PartRow.repo_id > repo.id)
        .where(RollupRow.person_id == EVERYBODY, RollupRow.month != ALL_TIME)
    )
    session.run(insert(StaleRow).from_select([StaleRow.repo_id, StaleRow.month], shared_months))
    delete_commits(session, lambda commit_id: during(commit_id, (repo.first_id, repo.end_id)))
    for model in (AppearanceRow, ReviewRow, PullRow, OpenPullRow, ReviewRequestRow):
        unsettle(session, session.column(select(model.identity_id).where(model.repo_id == repo.id).distinct()))
    session.delete_where(Repo, Repo.id == repo.id)
    touch_marker(session, DIRECTORY)


def delete_commits(session: Session, which: Callable[[SQLColumnExpression[int]], Condition]) -> None:
    """Deletes commits with the rows that hang on them. `which` makes a condition on a commit's id."""
    for model in (ChangeRow, LinkRow, TieRow, MessageRow):
        session.delete_where(model, which(model.commit_id))
    session.delete_where(CommitRow, which(CommitRow.id))

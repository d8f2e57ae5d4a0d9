"""The tracked repositories and the state of their syncs."""

from collections.abc import Callable, Mapping, Sequence

from sqlalchemy import SQLColumnExpression, func, insert, update
from sqlmodel import select

from storage.db.expressions import Condition, among, during
from storage.db.markers import DIRECTORY, PEOPLE_STALE, touch_marker
from storage.db.session import Session
from storage.history.parts import part_id
from storage.history.tables import ChangeRow, CommitRow, LinkRow, PartRow, Repo, TagRow, TieRow
from storage.work.tables import ALL_TIME, EVERYBODY, RollupRow, StaleRow


def list_repos(session: Session) -> list[Repo]:
    return sorted(session.exec(select(Repo)), key=lambda repo: repo.name.lower())


def get_repo(session: Session, repo_id: int) -> Repo | None:
    return session.get(Repo, repo_id)


def insert_repo(session: Session, name: str, source: str, branch: str | None, folders: Sequence[str]) -> Repo:
    session.add(repo := Repo(name=name, source=source, branch=branch, folders=tuple(folders)))
    session.flush()
    part_id(session, repo.id, ())
    return repo


def update_repo(session: Session, repo_id: int, **values: object) -> None:
    """Does nothing to one that has been removed meanwhile."""
    session.exec(update(Repo).where(Repo.id == repo_id).values(values))
    if "name" in values:
        touch_marker(session, DIRECTORY)


def delete_repo(session: Session, repo: Repo) -> None:
    shared_months = (
        select(PartRow.repo_id, RollupRow.month)
        .join(RollupRow, RollupRow.part_id == PartRow.id)
        .where(PartRow.earlier != "", PartRow.repo_id > repo.id)
        .where(RollupRow.person_id == EVERYBODY, RollupRow.month != ALL_TIME)
    )
    session.run(insert(StaleRow).from_select([StaleRow.repo_id, StaleRow.month], shared_months))
    delete_commits(session, lambda commit_id: during(commit_id, (repo.first_id, repo.end_id)))
    session.delete_where(Repo, Repo.id == repo.id)
    touch_marker(session, PEOPLE_STALE)


def delete_commits(session: Session, which: Callable[[SQLColumnExpression[int]], Condition]) -> None:
    """`which` makes a condition on a commit's id."""
    for model in (ChangeRow, LinkRow, TieRow):
        session.delete_where(model, which(model.commit_id))
    session.delete_where(CommitRow, which(CommitRow.id))


def replace_tags(session: Session, repo_id: int, tags: Mapping[str, int]) -> None:
    if tags != session.mapping(select(TagRow.name, TagRow.at).where(TagRow.repo_id == repo_id)):
        session.delete_where(TagRow, TagRow.repo_id == repo_id)
        session.bulk_insert(TagRow, [(repo_id, name, at) for name, at in tags.items()])


def tag_times(session: Session, tag: str, repo_ids: Sequence[int]) -> list[int]:
    """When the tag's commit was made, in each repository that has it, with or without a leading v."""
    bare = tag.lower().removeprefix("v")
    named = among(func.lower(TagRow.name), [tag.lower(), bare, f"v{bare}"])
    return list(session.exec(select(TagRow.at).where(among(TagRow.repo_id, repo_ids), named)))

"""Storing and reading tags."""

from collections.abc import Collection, Iterable
from functools import lru_cache

from pydantic_core import from_json
from sqlalchemy import String, case, select, type_coerce

from profiles.history.releases import Tag
from storage.db.expressions import Condition, among
from storage.db.session import Session
from storage.releases.tables import TagRow, Tracing

_WITHOUT_REACH = select(TagRow.repo_id, TagRow.name, TagRow.at, TagRow.sha, TagRow.last_sha)
_KNOWN_REACH = case((Tracing.repo_id.is_not(None), type_coerce(TagRow.reach, String)), else_="null")
_WITH_REACH = select(TagRow.name, TagRow.at, TagRow.sha, TagRow.last_sha, _KNOWN_REACH).outerjoin(
    Tracing, Tracing.repo_id == TagRow.repo_id
)


def stored_tags(session: Session, repo_ids: Collection[int], *which: Condition) -> dict[int, list[Tag]]:
    """Returns the tags of each repository that has any, without their reach, which takes longer to read."""
    tags: dict[int, list[Tag]] = {}
    for repo, name, at, sha, last_sha in session.rows(_WITHOUT_REACH.where(among(TagRow.repo_id, repo_ids), *which)):
        tags.setdefault(repo, []).append(Tag(name, at, sha, last_sha))
    return tags


def traced_tags(session: Session, repo_id: int, names: Collection[str] | None = None) -> list[Tag]:
    """Returns the repository's tags, or those with the names, with their reach where that is known."""
    query = _WITH_REACH.where(TagRow.repo_id == repo_id)
    if names is not None:
        query = query.where(among(TagRow.name, names))
    return [_tag(*row) for row in session.rows(query)]


def replace_tags(session: Session, repo_id: int, tags: Iterable[Tag]) -> None:
    session.delete_where(TagRow, TagRow.repo_id == repo_id)
    session.insert_new(TagRow, [{"repo_id": repo_id, **tag._asdict()} for tag in tags])


def get_tracing(session: Session, repo_id: int) -> Tracing | None:
    return session.get(Tracing, repo_id)


def save_tracing(session: Session, tracing: Tracing) -> None:
    session.upsert(Tracing, [tracing.values()])


def forget_tracing(session: Session, repo_id: int) -> None:
    """Marks the reach of the repository's tags as unknown, because its commits are about to get other positions."""
    session.delete_where(Tracing, Tracing.repo_id == repo_id)


@lru_cache(maxsize=4_000)
def _tag(name: str, at: int, sha: str | None, last_sha: str | None, reach: str) -> Tag:
    """Builds a tag from its row. It is cached, because parsing the reach of hundreds takes longer than reading them."""
    runs = from_json(reach)
    return Tag(name, at, sha, last_sha, None if runs is None else tuple(map(tuple, runs)))

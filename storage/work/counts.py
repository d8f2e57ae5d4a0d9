"""Keeping `commit_counts`, which saves a wide scope from going through its commits. It is written with the roll-ups."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import tzinfo
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import bindparam, select, union

from profiles.history.areas import area_of
from storage.db.expressions import among
from storage.db.session import Session
from storage.history.tables import ChangeRow, CommitRow, PartRow, PathRow
from storage.people.tables import AUTHOR, PERSON, IdentityRow, PersonRow
from storage.work.stale import COMMIT_MOMENTS, mark_stale
from storage.work.tables import ANY_FOLDER, CommitCountRow, StaleRow, UncountedRow

# Built once, because building them takes longer than running them.
_IN_MONTH = (
    (CommitRow.repo_id == bindparam("repo"))
    & (CommitRow.authored_at >= bindparam("start"))
    & (CommitRow.authored_at < bindparam("end"))
)
_COMMITS = (
    select(CommitRow.id, CommitRow.part_id, CommitRow.kind, PersonRow.bot, CommitRow.authored_at)
    .join(IdentityRow, AUTHOR)
    .outerjoin(PersonRow, PERSON)
    .where(_IN_MONTH)
)
_PATHS = (
    select(CommitRow.id, PathRow.path)
    .join_from(CommitRow, ChangeRow, ChangeRow.commit_id == CommitRow.id)
    .join(PathRow, PathRow.id == ChangeRow.path_id)
    .where(_IN_MONTH)
)


class MonthCount(NamedTuple):
    """A row of `commit_counts`, without its month."""

    part: int
    folder: str
    kind: str
    by_bots: bool
    commits: int
    first_at: int
    last_at: int


def is_counted(folder: str) -> bool:
    """Says whether counts are kept for a folder. They go down to the areas, since deeper folders have few commits."""
    return folder in _folders_of(f"{folder}/")


def count_month(session: Session, repo_id: int, start: int, end: int) -> list[MonthCount]:
    """Counts the repository's commits between the two times."""
    which = [{"repo": repo_id, "start": start, "end": end}]
    folders: dict[int, set[str]] = defaultdict(set)
    for commit, path in session.run(_PATHS, which).all():
        folders[commit].update(_folders_of(path))
    times: dict[tuple[int, str, str, bool], list[int]] = defaultdict(list)
    for commit, part, kind, is_bot, authored_at in session.run(_COMMITS, which).all():
        for folder in (ANY_FOLDER, *folders[commit]):
            times[part, folder, kind, bool(is_bot)].append(authored_at)
    return [MonthCount(*key, len(each), min(each), max(each)) for key, each in times.items()]


def replace_counts(session: Session, repo_id: int, months: Mapping[str, Sequence[MonthCount]]) -> None:
    parts = session.column(select(PartRow.id).where(PartRow.repo_id == repo_id))
    session.delete_where(CommitCountRow, among(CommitCountRow.part_id, parts), among(CommitCountRow.month, months))
    rows = []
    for month, counts in months.items():
        rows += [(part, folder, month, *rest) for part, folder, *rest in counts]
    session.bulk_insert(CommitCountRow, sorted(rows))


def repos_with_stale_counts(session: Session) -> set[int]:
    """Returns the repositories whose counts may differ from their commits."""
    return set(session.column(union(select(StaleRow.repo_id), select(UncountedRow.repo_id))))


def is_uncounted(session: Session, repo_id: int) -> bool:
    return session.get(UncountedRow, repo_id) is not None


def begin_counting(session: Session, repo_id: int, zone: tzinfo) -> None:
    """Marks every month of an uncounted repository as stale, so that its next roll-up counts them."""
    mark_stale(session, zone, session.rows(COMMIT_MOMENTS.where(CommitRow.repo_id == repo_id)))
    session.delete_where(UncountedRow, UncountedRow.repo_id == repo_id)


@lru_cache(maxsize=50_000)
def _folders_of(path: str) -> tuple[str, ...]:
    """Returns the file's area and each folder above that."""
    names = area_of(path).split("/")
    folders = ("/".join(names[:depth]) for depth in range(1, len(names) + 1))
    return tuple(folder for folder in folders if folder != ANY_FOLDER)

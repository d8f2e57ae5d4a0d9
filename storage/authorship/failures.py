"""What could not be read of a repository, other than the blame of single files."""

from collections.abc import Collection, Mapping

import sqlmodel
from sqlalchemy import select, union

from profiles.authorship.unread import Failure
from storage.authorship.tables import ReadFailure, Task, Tree
from storage.db.expressions import among
from storage.db.session import Session
from storage.history.tables import Repo

_INCOMPLETE = union(select(ReadFailure.repo_id), select(Repo.id).where(Repo.id.not_in(select(Tree.repo_id))))


def incomplete_repos(session: Session) -> set[int]:
    """Returns the repositories that have a failure, or whose files are not listed yet. Most often there are none."""
    return set(session.column(_INCOMPLETE))


def read_failures(session: Session, repos: Collection[int], *tasks: Task) -> list[ReadFailure]:
    """Returns the failures of those tasks in those repositories, in a fixed order."""
    query = sqlmodel.select(ReadFailure).where(among(ReadFailure.repo_id, repos), ReadFailure.task.in_(tasks))
    return list(session.exec(query.order_by(ReadFailure.repo_id, ReadFailure.name)))


def replace_failures(session: Session, repo: int, task: Task, failures: Mapping[str, Failure]) -> None:
    """Stores how the latest attempt at a task went. `failures` is by name, and is empty after a success."""
    session.delete_where(ReadFailure, ReadFailure.repo_id == repo, ReadFailure.task == task)
    rows = [
        {"repo_id": repo, "task": task, "name": name, "cause": failure.cause, "detail": failure.detail}
        for name, failure in failures.items()
    ]
    session.insert_new(ReadFailure, rows)

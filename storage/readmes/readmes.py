"""Storing and reading the opening of a README."""

from storage.db.session import Session
from storage.history.tables import Repo
from storage.readmes.tables import Readme


def read_readme(session: Session, repo: Repo) -> Readme | None:
    """Returns what was last read for the folders that are tracked now."""
    readme = session.get(Readme, repo.id)
    return readme if readme and readme.folders == repo.folders else None


def save_readme(session: Session, readme: Readme) -> None:
    session.merge(readme)

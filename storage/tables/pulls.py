"""What a forge adds to git: merged pull requests and their reviews."""

from sqlalchemy import Index
from sqlmodel import Field

from storage.tables.base import Table, big


class PullRow(Table, table=True):
    __tablename__ = "pulls"

    repo_id: int = Field(primary_key=True, foreign_key="repos.id", ondelete="CASCADE")
    number: int = Field(primary_key=True)
    title: str
    kind: str | None
    """What its labels say."""
    identity_id: int | None
    """Its author; None for a deleted account."""


class PullCommitRow(Table, table=True):
    """A commit on the branch that a pull request brought in. By hash, because positions change in a force-push."""

    __tablename__ = "pull_commits"
    __table_args__ = (Index(None, "repo_id", "number"),)

    repo_id: int = Field(primary_key=True, foreign_key="repos.id", ondelete="CASCADE")
    sha: str = Field(primary_key=True)
    number: int


class ReviewRow(Table, table=True):
    """One per reviewer and pull request, dated by their first review of it."""

    __tablename__ = "reviews"
    __table_args__ = (Index(None, "repo_id", "at"),)

    repo_id: int = Field(primary_key=True, foreign_key="repos.id", ondelete="CASCADE")
    number: int = Field(primary_key=True)
    identity_id: int = Field(primary_key=True, index=True)
    at: int = big()

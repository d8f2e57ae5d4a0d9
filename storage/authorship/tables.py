"""Today's code. All of it can be worked out again from git."""

from sqlalchemy import UniqueConstraint
from sqlmodel import Field

from storage.db.columns import CLUSTERED, Mapped, Table, as_json, serial


class Tree(Table, table=True):
    """The tip that a repository's files were listed at."""

    __tablename__ = "trees"

    repo_id: Mapped[int] = Field(primary_key=True, foreign_key="repos.id", ondelete="CASCADE")
    head: Mapped[str]
    recipe: Mapped[str]
    """The repository's at the time."""
    ignored: Mapped[tuple[str, ...]] = as_json(tuple[str, ...])
    """The commits that blame looks past."""
    codeowners: Mapped[str]


class TreeFile(Table, table=True):
    """A written file at the tip."""

    __tablename__ = "tree_files"
    __table_args__ = (UniqueConstraint("repo_id", "path"),)

    id: Mapped[int] = serial()
    repo_id: Mapped[int] = Field(foreign_key="repos.id", ondelete="CASCADE")
    path: Mapped[str]
    name: Mapped[str] = Field(index=True)
    """The last part, in lower case."""
    role: Mapped[str]
    blob: Mapped[str]
    wanted_at: Mapped[str | None] = Field(index=True)
    """The tip at which it is still to be blamed."""
    lines: Mapped[int | None] = Field(default=None)
    """None until it has been blamed once."""
    blamed_at: Mapped[str | None] = Field(default=None)
    origins: Mapped[str] = Field(default="")
    """As of `blamed_at`, packed by `profiles.authorship.lines`."""


class AuthorshipRow(Table, table=True):
    __tablename__ = "authorships"
    __table_args__ = CLUSTERED

    file_id: Mapped[int] = Field(primary_key=True, foreign_key="tree_files.id", ondelete="CASCADE")
    identity_id: Mapped[int] = Field(primary_key=True, index=True)
    lines: Mapped[int]
    sha: Mapped[str]
    """The commit that most of those lines come from."""

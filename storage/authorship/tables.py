"""Today's code. All of it can be worked out again from git."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Any

import sqlalchemy
from sqlalchemy import UniqueConstraint, false
from sqlmodel import Field

from profiles.authorship.unread import Cause, Skip
from profiles.history.exclusions import Exclusions, Marking
from storage.db.columns import CLUSTERED, Mapped, Table, as_json, big, serial


def _by_name(choices: type[Enum], **options: Any) -> Any:
    """Makes a text column that holds the name of one of the choices."""
    return Field(sa_type=sqlalchemy.Enum(choices, native_enum=False, length=32), **options)


class Tree(Table, table=True):
    """The tip that a repository's files were listed at."""

    __tablename__ = "trees"

    repo_id: Mapped[int] = Field(primary_key=True, foreign_key="repos.id", ondelete="CASCADE")
    head: Mapped[str]
    recipe: Mapped[str]
    """A hash of the settings and of the rule files that could be read."""
    objects: Mapped[str] = Field(default="", sa_column_kwargs={"server_default": ""})
    """The state of the object store at the time."""
    ignored: Mapped[tuple[str, ...]] = as_json(tuple[str, ...])
    """The commits that blame looks past."""
    markings: Mapped[tuple[Marking, ...]] = as_json(
        tuple[Marking, ...], default=(), sa_column_kwargs={"server_default": "[]"}
    )
    """What `.gitattributes` calls generated or vendored."""
    codeowners: Mapped[str]
    codeowners_dialect: Mapped[str] = Field(default="github", sa_column_kwargs={"server_default": "github"})
    """The name of the forge by whose rules `codeowners` is read."""
    scanned: Mapped[bool] = Field(default=False, sa_column_kwargs={"server_default": false()})
    """Whether the removals of every commit up to the tip are stored."""

    def exclusions(self, patterns: Sequence[str]) -> Exclusions:
        """Returns the rules that leave paths out, given the patterns of BYLINES_EXCLUDE."""
        return Exclusions(tuple(patterns), self.markings)


class TreeFile(Table, table=True):
    """A written file at the tip."""

    __tablename__ = "tree_files"
    __table_args__ = (UniqueConstraint("repo_id", "path"),)

    id: Mapped[int] = serial()
    repo_id: Mapped[int] = Field(foreign_key="repos.id", ondelete="CASCADE")
    path: Mapped[str]
    name: Mapped[str] = Field(index=True)
    """The last part of the path, in lower case."""
    role: Mapped[str]
    blob: Mapped[str]
    wanted_at: Mapped[str | None] = Field(index=True)
    """The tip at which it is still to be blamed. It is None if the file does not wait for blame."""
    lines: Mapped[int | None] = Field(default=None)
    """Its number of lines. It is None before the first blame and after a failure, and 0 only with a `skip`."""
    blamed_at: Mapped[str | None] = Field(default=None)
    """The tip at which it was last blamed."""
    origins: Mapped[str] = Field(default="")
    """The commit of each line as of `blamed_at`, packed by `profiles.authorship.lines`."""
    skip: Mapped[Skip | None] = _by_name(Skip, default=None)
    """Why it is not blamed."""
    cause: Mapped[Cause | None] = _by_name(Cause, default=None)
    """Why its latest blame failed."""
    detail: Mapped[str | None] = Field(default=None)
    """Why it failed in git's words, for the operator."""
    failed_at: Mapped[int | None] = big(default=None, index=True)


class AuthorshipRow(Table, table=True):
    """How many lines of a file one identity wrote."""

    __tablename__ = "authorships"
    __table_args__ = CLUSTERED

    file_id: Mapped[int] = Field(primary_key=True, foreign_key="tree_files.id", ondelete="CASCADE")
    identity_id: Mapped[int] = Field(primary_key=True, index=True)
    lines: Mapped[int]
    sha: Mapped[str]
    """The commit that most of those lines come from."""


class RemovalScan(Table, table=True):
    """A commit up to which removals are stored. It holds while the history has that commit at that position."""

    __tablename__ = "removal_scans"

    commit_id: Mapped[int] = big(primary_key=True, sa_column_kwargs={"autoincrement": False})
    repo_id: Mapped[int] = Field(foreign_key="repos.id", ondelete="CASCADE")
    sha: Mapped[str]
    setup: Mapped[str]
    """The repository's `setup` at the time."""


class RemovalRow(Table, table=True):
    """A file that a commit took lines out of, as `profiles.authorship.removals` noted it."""

    __tablename__ = "removals"
    __table_args__ = CLUSTERED

    commit_id: Mapped[int] = big(primary_key=True)
    number: Mapped[int] = Field(primary_key=True)
    repo_id: Mapped[int] = Field(foreign_key="repos.id", ondelete="CASCADE")
    path: Mapped[str]
    old_path: Mapped[str]
    reformats: Mapped[bool]
    unread: Mapped[bool]


class RemovalMark(Table, table=True):
    """A hash of a piece of the text that was removed."""

    __tablename__ = "removal_marks"
    __table_args__ = CLUSTERED

    repo_id: Mapped[int] = Field(primary_key=True, foreign_key="repos.id", ondelete="CASCADE")
    mark: Mapped[int] = big(primary_key=True)
    commit_id: Mapped[int] = big(primary_key=True)
    number: Mapped[int] = Field(primary_key=True)


class Task(Enum):
    """What was being read. The names are stored."""

    LISTING = auto()
    RULES = auto()
    """CODEOWNERS, `.gitattributes`, `.git-blame-ignore-revs` and `.mailmap`."""
    BLAME = auto()
    """Blame failed for the repository as a whole. Its files go on waiting."""
    TAGS = auto()


class ReadFailure(Table, table=True):
    """Something that could not be read at the latest attempt."""

    __tablename__ = "read_failures"

    repo_id: Mapped[int] = Field(primary_key=True, foreign_key="repos.id", ondelete="CASCADE")
    task: Mapped[Task] = _by_name(Task, primary_key=True)
    name: Mapped[str] = Field(primary_key=True)
    """The file or the tag. It is empty where the whole task failed."""
    cause: Mapped[Cause] = _by_name(Cause)
    detail: Mapped[str]
    """What went wrong, for the operator."""

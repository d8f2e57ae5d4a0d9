"""What git says. A commit's id is its repository's id and its position, so a range of ids is a stretch of history."""

from sqlalchemy import Index, UniqueConstraint
from sqlmodel import Field

from storage.tables.base import CLUSTERED, NEVER_REUSE_IDS, Table, big


class RepoRow(Table, table=True):
    __tablename__ = "repos"
    __table_args__ = NEVER_REUSE_IDS

    id: int | None = Field(default=None, primary_key=True)
    name: str = Field(unique=True)
    source: str
    branch: str | None
    """The one that was asked for; None follows the default branch."""
    folders: str
    """A JSON list; empty for the whole repository."""
    channel: str | None
    """The Slack channel whose members alone may see it."""
    url: str | None
    read_branch: str | None
    head: str | None
    """The tip that the stored commits are complete for; None while a read is under way."""
    progress: int
    """How many leading positions are stored under the current `recipe`."""
    setup: str
    """A digest of the settings and rules that it was read by."""
    recipe: str
    """A digest of those and of the repository's own rule files."""
    objects: str
    """The state of the object store when missing objects were last looked for."""
    synced_at: int | None = big()
    attempted_at: int | None = big()
    error: str | None


class PartRow(Table, table=True):
    """The commits of a repository that the same earlier repositories hold too.

    A report counts a part unless one of those is in its scope, so a commit counts once whichever are visible.
    """

    __tablename__ = "parts"
    __table_args__ = (UniqueConstraint("repo_id", "earlier"), NEVER_REUSE_IDS)

    id: int | None = Field(default=None, primary_key=True)
    repo_id: int = Field(foreign_key="repos.id", ondelete="CASCADE")
    earlier: str
    """Repository ids, ascending and separated by commas."""


class TagRow(Table, table=True):
    __tablename__ = "tags"

    repo_id: int = Field(primary_key=True, foreign_key="repos.id", ondelete="CASCADE")
    name: str = Field(primary_key=True)
    at: int = big()


class CommitRow(Table, table=True):
    __tablename__ = "commits"
    __table_args__ = (
        Index(None, "repo_id", "authored_at", "area", "identity_id"),
        Index(None, "repo_id", "landed_at"),
        Index(None, "identity_id", "authored_at"),
    )

    id: int = big(primary_key=True, sa_column_kwargs={"autoincrement": False})
    repo_id: int
    part_id: int
    sha: str = Field(index=True)
    identity_id: int
    authored_at: int = big()
    landed_at: int = big()
    kind: str
    added: int = big()
    deleted: int = big()
    excluded: int = big()
    flag: str | None
    signals: int
    """The bits of `profiles.quality`."""
    files: int
    area: str
    branch: str | None
    pull_number: int | None
    subject: str
    details: str
    terms: str
    """Indexed by `storage.search`."""


class PathRow(Table, table=True):
    __tablename__ = "paths"
    __table_args__ = (UniqueConstraint("repo_id", "path"),)

    id: int | None = Field(default=None, primary_key=True)
    repo_id: int = Field(foreign_key="repos.id", ondelete="CASCADE")
    path: str
    name: str = Field(index=True)
    """The last part, in lower case."""


class ChangeRow(Table, table=True):
    """A written file in a commit."""

    __tablename__ = "changes"
    __table_args__ = (Index(None, "path_id", "old_path_id"), CLUSTERED)

    commit_id: int = big(primary_key=True)
    path_id: int = Field(primary_key=True)
    old_path_id: int | None
    old_blob: int = big()
    new_blob: int = big()
    added: int
    deleted: int
    hunks: str | None


class LinkRow(Table, table=True):
    """A commit that reverts, names or rewrites an earlier one."""

    __tablename__ = "links"
    __table_args__ = CLUSTERED

    commit_id: int = big(primary_key=True)
    target_id: int = big(primary_key=True, index=True)
    relation: str = Field(primary_key=True)


class TieRow(Table, table=True):
    """Somebody besides the author: a co-author, or the last to change one of the same files."""

    __tablename__ = "ties"
    __table_args__ = (Index(None, "identity_id", "bond"), CLUSTERED)

    commit_id: int = big(primary_key=True)
    bond: str = Field(primary_key=True)
    identity_id: int = Field(primary_key=True)
    path_id: int | None

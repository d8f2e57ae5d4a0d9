"""What git says. A commit's id is its repository's id and its position, so a range of ids is a run of commits."""

from collections.abc import Collection

from sqlalchemy import Index, UniqueConstraint, false, func
from sqlmodel import Field

from profiles.sources import Routes
from storage.db.columns import CLUSTERED, NEVER_REUSE_IDS, Mapped, Table, as_json, big, serial

POSITION_BITS = 32
HELD = "held"
"""The channel of a repository that waits for an admin. No Slack id is in lower case, so nobody is a member of it."""


class Repo(Table, table=True):
    __tablename__ = "repos"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = serial()
    name: Mapped[str] = Field(unique=True)
    source: Mapped[str]
    branch: Mapped[str | None] = Field(default=None)
    """The one that was asked for; None follows the default branch."""
    folders: Mapped[tuple[str, ...]] = as_json(tuple[str, ...], default=())
    """Empty for the whole repository."""
    channel: Mapped[str | None] = Field(default=None)
    """The Slack channel whose members alone may see it."""
    url: Mapped[str | None] = Field(default=None)
    read_branch: Mapped[str | None] = Field(default=None)
    head: Mapped[str | None] = Field(default=None)
    """The tip that the stored commits are complete for; None while a read is under way."""
    progress: Mapped[int] = Field(default=0)
    """How many leading positions are stored under the current `recipe`."""
    setup: Mapped[str] = Field(default="")
    """A hash of the settings and rules that it was read by."""
    recipe: Mapped[str] = Field(default="")
    """A hash of those and of the repository's own rule files."""
    objects: Mapped[str] = Field(default="")
    """The state of the object store when missing objects were last looked for."""
    synced_at: Mapped[int | None] = big(default=None)
    attempted_at: Mapped[int | None] = big(default=None)
    error: Mapped[str | None] = Field(default=None)
    seen_at: Mapped[int] = big(default=0, sa_column_kwargs={"server_default": "0"})
    """Every commit that was seen up to then is stored and rolled up. It rises with each sync, whatever the clock."""
    screened: Mapped[bool] = Field(default=False, sa_column_kwargs={"server_default": false()})
    """Whether its first commits have been compared with those of the restricted and held repositories."""
    forge: Mapped[str | None] = Field(default=None)
    """The name of the kind of forge that `url` is on."""
    routes: Mapped[Routes] = as_json(Routes, default=Routes(), sa_column_kwargs={"server_default": "[]"})
    """How that kind of forge links to a commit, a pull request and a file."""

    def open_to(self, channels: Collection[str] | None) -> bool:
        """Says whether a member of all those channels may see it. None is the operator, who sees everything."""
        return self.channel is None or channels is None or self.channel in channels

    @property
    def held(self) -> bool:
        return self.channel == HELD

    @property
    def first_id(self) -> int:
        """Returns the id of its first commit. The commit at position n has the id `first_id + n`."""
        return self.id << POSITION_BITS

    @property
    def end_id(self) -> int:
        return (self.id + 1) << POSITION_BITS


class FormerRestrictionRow(Table, table=True):
    """The restriction that a repository had when it was removed."""

    __tablename__ = "former_restrictions"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = serial()
    places: Mapped[tuple[str, ...]] = as_json(tuple[str, ...])
    folders: Mapped[tuple[str, ...]] = as_json(tuple[str, ...])
    channel: Mapped[str]


class PartRow(Table, table=True):
    """The commits of a repository that the same earlier repositories hold too.

    A report counts a part unless one of those is in its scope, so a commit counts once whichever are visible.
    Second copies within a repository name the repository itself, and so never count.
    """

    __tablename__ = "parts"
    __table_args__ = (UniqueConstraint("repo_id", "earlier"), NEVER_REUSE_IDS)

    id: Mapped[int] = serial()
    repo_id: Mapped[int] = Field(foreign_key="repos.id", ondelete="CASCADE")
    earlier: Mapped[str]
    """Repository ids, ascending and separated by commas."""


class CommitRow(Table, table=True):
    __tablename__ = "commits"
    __table_args__ = (
        Index(None, "repo_id", "authored_at", "area", "identity_id"),
        Index(None, "repo_id", "landed_at"),
        Index(None, "identity_id", "authored_at"),
    )

    id: Mapped[int] = big(primary_key=True, sa_column_kwargs={"autoincrement": False})
    repo_id: Mapped[int]
    part_id: Mapped[int]
    sha: Mapped[str] = Field(index=True)
    identity_id: Mapped[int]
    authored_at: Mapped[int] = big()
    landed_at: Mapped[int] = big()
    kind: Mapped[str]
    added: Mapped[int] = big()
    deleted: Mapped[int] = big()
    excluded: Mapped[int] = big()
    flag: Mapped[str | None]
    signals: Mapped[int]
    """The bits of `profiles.work.quality`."""
    files: Mapped[int]
    area: Mapped[str]
    branch: Mapped[str | None]
    pull_number: Mapped[int | None] = Field(index=True)
    subject: Mapped[str]
    """Without a forge's wrapper. Where git's own differs, `details` has that."""
    details: Mapped[str]
    terms: Mapped[str]
    """Indexed by `storage.search`."""
    lead_id: Mapped[int | None] = big()
    """The commit that leads its work item, if that is another."""
    item_kind: Mapped[str | None]
    """Its work item's kind, if that is not its own."""
    seen_at: Mapped[int] = big(sa_column_kwargs={"server_default": "0"})
    """When it was first stored, or 0 if it was no news then."""
    content: Mapped[int | None] = big(index=True)
    """Equal for copies of it under other hashes."""


class FormerCommitRow(Table, table=True):
    """A commit that a rewrite has removed or is about to. If it comes again, it keeps its two dates."""

    __tablename__ = "former_commits"

    repo_id: Mapped[int] = Field(primary_key=True, foreign_key="repos.id", ondelete="CASCADE")
    sha: Mapped[str] = Field(primary_key=True)
    identity_id: Mapped[int]
    authored_at: Mapped[int] = big(index=True)
    subject: Mapped[str]
    content: Mapped[int | None] = big()
    landed_at: Mapped[int] = big()
    seen_at: Mapped[int] = big()


class PathRow(Table, table=True):
    __tablename__ = "paths"
    __table_args__ = (UniqueConstraint("repo_id", "path"),)

    id: Mapped[int] = serial()
    repo_id: Mapped[int] = Field(foreign_key="repos.id", ondelete="CASCADE")
    path: Mapped[str]
    name: Mapped[str] = Field(index=True)
    """The last part, in lower case."""


class ChangeRow(Table, table=True):
    """A written file in a commit."""

    __tablename__ = "changes"
    __table_args__ = (Index(None, "path_id", "old_path_id"), CLUSTERED)

    commit_id: Mapped[int] = big(primary_key=True)
    path_id: Mapped[int] = Field(primary_key=True)
    old_path_id: Mapped[int | None]
    old_blob: Mapped[int] = big()
    new_blob: Mapped[int] = big()
    added: Mapped[int]
    deleted: Mapped[int]
    hunks: Mapped[str | None]


class LinkRow(Table, table=True):
    """A commit that reverts, names or rewrites an earlier one."""

    __tablename__ = "links"
    __table_args__ = CLUSTERED

    commit_id: Mapped[int] = big(primary_key=True)
    target_id: Mapped[int] = big(primary_key=True, index=True)
    relation: Mapped[str] = Field(primary_key=True)


class TieRow(Table, table=True):
    """Somebody besides the author: a co-author, or the last to change one of the same files."""

    __tablename__ = "ties"
    __table_args__ = (Index(None, "identity_id", "bond"), CLUSTERED)

    commit_id: Mapped[int] = big(primary_key=True)
    bond: Mapped[str] = Field(primary_key=True)
    identity_id: Mapped[int] = Field(primary_key=True)
    path_id: Mapped[int | None]


ITEM = func.coalesce(CommitRow.lead_id, CommitRow.id)
ITEM_KIND = func.coalesce(CommitRow.item_kind, CommitRow.kind)
"""A commit's work item, by `WorkItemRow.commit_id`, and its kind."""

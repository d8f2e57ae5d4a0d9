"""What is followed on a forge, how far it has been read, and its pull requests and reviews."""

from sqlalchemy import Index
from sqlmodel import Field

from storage.db.columns import CLUSTERED, Mapped, Table, as_json, big
from storage.history.tables import CommitRow


class Owner(Table, table=True):
    """An organisation, group or user whose repositories are all tracked."""

    __tablename__ = "owners"

    name: Mapped[str] = Field(primary_key=True)
    """In lower case. It starts with the site's address, except on the site that `ORG/*` alone means."""
    forks: Mapped[bool] = Field(default=False)
    archived: Mapped[bool] = Field(default=False)
    personal: Mapped[bool] = Field(default=False)
    problem: Mapped[str | None] = Field(default=None)


class DismissalRow(Table, table=True):
    """A repository that an admin removed, which no listing may bring back."""

    __tablename__ = "dismissals"

    owner: Mapped[str] = Field(primary_key=True, foreign_key="owners.name", ondelete="CASCADE")
    repo: Mapped[str] = Field(primary_key=True)
    """The forge's id, or the path in lower case where that was not known yet."""


class Hosting(Table, table=True):
    """A tracked repository's place on the forge."""

    __tablename__ = "hostings"

    repo_id: Mapped[int] = Field(primary_key=True, foreign_key="repos.id", ondelete="CASCADE")
    forge_id: Mapped[int | None] = big(default=None)
    path: Mapped[str]
    paths: Mapped[tuple[str, ...]] = as_json(tuple[str, ...])
    """Every path that it has had, in lower case."""
    absence: Mapped[str | None] = Field(default=None)
    """Why the forge no longer shows it: `UNLISTED` or `REPLACED` in `storage.forge.hostings`."""
    problem: Mapped[str | None] = Field(default=None)
    since: Mapped[int | None] = big(default=None)
    """Pull requests merged from this time on, and last updated up to `until`, are all stored."""
    until: Mapped[int | None] = big(default=None)
    version: Mapped[str | None] = Field(default=None)
    """The ETag of the list of pull requests at the last complete read, or what stands in for one."""
    read_at: Mapped[int | None] = big(default=None)
    private: Mapped[bool | None] = Field(default=None)
    """Whether the forge hid it from the public when it was last asked. None until it has been asked."""
    forge: Mapped[str] = Field(sa_column_kwargs={"server_default": "github"})
    """The name of the kind of forge. Ids and paths repeat from one to another."""


class MergeRow(Table, table=True):
    """A merged pull request as the forge gave it. `pull_commits` and `reviews` are derived from these and git."""

    __tablename__ = "merges"

    repo_id: Mapped[int] = Field(primary_key=True, foreign_key="repos.id", ondelete="CASCADE")
    number: Mapped[int] = Field(primary_key=True)
    merged_at: Mapped[int] = big()
    updated_at: Mapped[int] = big()
    reviews: Mapped[list[tuple[int, int]]] = as_json(list[tuple[int, int]])
    """Each reviewer's identity, with the time of their first review."""


class ProposalRow(Table, table=True):
    """A commit of a pull request, which git may not have yet, or only as a rebased copy."""

    __tablename__ = "proposals"
    __table_args__ = CLUSTERED

    repo_id: Mapped[int] = Field(primary_key=True, foreign_key="repos.id", ondelete="CASCADE")
    number: Mapped[int] = Field(primary_key=True)
    sha: Mapped[str] = Field(primary_key=True)
    authored_at: Mapped[int | None] = big()
    subject: Mapped[str | None]


class LookupRow(Table, table=True):
    """An address that the forge was asked about. Without an account, it is asked again after a newer commit."""

    __tablename__ = "lookups"

    address: Mapped[str] = Field(primary_key=True)
    last_at: Mapped[int] = big()
    forge: Mapped[str] = Field(primary_key=True, sa_column_kwargs={"server_default": ""})
    """The host that was asked."""


class PullRow(Table, table=True):
    """What is shown of a merged pull request."""

    __tablename__ = "pulls"

    repo_id: Mapped[int] = Field(primary_key=True, foreign_key="repos.id", ondelete="CASCADE")
    number: Mapped[int] = Field(primary_key=True)
    title: Mapped[str]
    kind: Mapped[str | None]
    """The kind of work that its labels give."""
    identity_id: Mapped[int | None] = Field(index=True)
    """Its author; None for a deleted account."""
    why: Mapped[str] = Field(default="", sa_column_kwargs={"server_default": ""})
    """The first real sentence of its body."""


class DescriptionRow(Table, table=True):
    """A pull request's description, and what its title, labels and branch declare. It may be empty."""

    __tablename__ = "descriptions"

    repo_id: Mapped[int] = Field(primary_key=True, foreign_key="repos.id", ondelete="CASCADE")
    number: Mapped[int] = Field(primary_key=True)
    tickets: Mapped[str]
    """The keys of the tickets that it names, with spaces between them."""
    breaking: Mapped[bool]
    security: Mapped[bool]
    cut: Mapped[bool]
    text: Mapped[str]


class PullCommitRow(Table, table=True):
    """A commit on the branch that a pull request brought in. By hash, because positions change in a force-push."""

    __tablename__ = "pull_commits"
    __table_args__ = (Index(None, "repo_id", "number"),)

    repo_id: Mapped[int] = Field(primary_key=True, foreign_key="repos.id", ondelete="CASCADE")
    sha: Mapped[str] = Field(primary_key=True)
    number: Mapped[int]


class ReviewRow(Table, table=True):
    """One per reviewer and pull request, dated by their first review of it."""

    __tablename__ = "reviews"
    __table_args__ = (Index(None, "repo_id", "at"),)

    repo_id: Mapped[int] = Field(primary_key=True, foreign_key="repos.id", ondelete="CASCADE")
    number: Mapped[int] = Field(primary_key=True)
    identity_id: Mapped[int] = Field(primary_key=True, index=True)
    at: Mapped[int] = big()


class OpenList(Table, table=True):
    """The last complete read of a repository's open pull requests. Without one, nothing is known about them."""

    __tablename__ = "open_lists"

    repo_id: Mapped[int] = Field(primary_key=True, foreign_key="repos.id", ondelete="CASCADE")
    read_at: Mapped[int] = big()
    version: Mapped[str | None]
    """`Hosting.version` at that time."""
    cut: Mapped[bool]
    """Whether more were open than are kept."""
    folders: Mapped[tuple[str, ...]] = as_json(tuple[str, ...])
    """The folders that were tracked at that time."""
    checked: Mapped[dict[int, tuple[int, bool]]] = as_json(dict[int, tuple[int, bool]])
    """By number, when a pull request was last updated, and whether it then changed one of those folders."""


class OpenPullRow(Table, table=True):
    """A pull request that was open at the last read."""

    __tablename__ = "open_pulls"

    repo_id: Mapped[int] = Field(primary_key=True, foreign_key="repos.id", ondelete="CASCADE")
    number: Mapped[int] = Field(primary_key=True)
    title: Mapped[str]
    identity_id: Mapped[int | None] = Field(index=True)
    """Its author; None for a deleted account."""
    draft: Mapped[bool]
    opened_at: Mapped[int] = big()
    updated_at: Mapped[int] = big()
    teams: Mapped[tuple[str, ...]] = as_json(tuple[str, ...])
    """The forge's teams that are asked to review it."""


class ReviewRequestRow(Table, table=True):
    """Somebody who is asked to review an open pull request."""

    __tablename__ = "review_requests"

    repo_id: Mapped[int] = Field(primary_key=True, foreign_key="repos.id", ondelete="CASCADE")
    number: Mapped[int] = Field(primary_key=True)
    identity_id: Mapped[int] = Field(primary_key=True, index=True)


PULL_OF_COMMIT = (PullCommitRow.repo_id == CommitRow.repo_id) & (PullCommitRow.sha == CommitRow.sha)
PULL_OF_LINK = (PullRow.repo_id == PullCommitRow.repo_id) & (PullRow.number == PullCommitRow.number)
DESCRIPTION_OF_LINK = (DescriptionRow.repo_id == PullRow.repo_id) & (DescriptionRow.number == PullRow.number)
PULL_OF_REVIEW = (PullRow.repo_id == ReviewRow.repo_id) & (PullRow.number == ReviewRow.number)
"""How these tables are joined."""

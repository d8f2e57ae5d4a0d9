"""What is followed on a forge, and how far it has been read."""

from sqlmodel import Field

from storage.tables.base import CLUSTERED, Table, big


class OwnerRow(Table, table=True):
    """An organisation or user whose repositories are all tracked."""

    __tablename__ = "owners"

    name: str = Field(primary_key=True)
    """In lower case."""
    forks: bool
    archived: bool
    personal: bool
    problem: str | None


class DismissalRow(Table, table=True):
    """A repository that an admin removed, which no listing may bring back."""

    __tablename__ = "dismissals"

    owner: str = Field(primary_key=True, foreign_key="owners.name", ondelete="CASCADE")
    repo: str = Field(primary_key=True)
    """The forge's id, or the path in lower case where that was not known yet."""


class HostingRow(Table, table=True):
    """A tracked repository's place on the forge."""

    __tablename__ = "hostings"

    repo_id: int = Field(primary_key=True, foreign_key="repos.id", ondelete="CASCADE")
    forge_id: int | None = big()
    path: str
    paths: str
    """A JSON list of every path that it has had, in lower case."""
    absence: str | None
    problem: str | None
    since: int | None = big()
    """Pull requests merged from this time on, and last updated up to `until`, are all stored."""
    until: int | None = big()
    version: str | None
    read_at: int | None = big()


class MergeRow(Table, table=True):
    """A merged pull request as the forge gave it. `pull_commits` and `reviews` are derived from these and git."""

    __tablename__ = "merges"

    repo_id: int = Field(primary_key=True, foreign_key="repos.id", ondelete="CASCADE")
    number: int = Field(primary_key=True)
    merged_at: int = big()
    updated_at: int = big()
    reviews: str
    """A JSON list of identities, each with a time."""


class ProposalRow(Table, table=True):
    """A commit of a pull request, which git may not have yet, or only as a rebased copy."""

    __tablename__ = "proposals"
    __table_args__ = CLUSTERED

    repo_id: int = Field(primary_key=True, foreign_key="repos.id", ondelete="CASCADE")
    number: int = Field(primary_key=True)
    sha: str = Field(primary_key=True)
    authored_at: int | None = big()
    subject: str | None


class LookupRow(Table, table=True):
    """An address that the forge was asked about. Without an account, it is asked again after a newer commit."""

    __tablename__ = "lookups"

    address: str = Field(primary_key=True)
    last_at: int = big()

"""Tags, with the commits that they reach, so that no answer needs git for a release."""

from sqlmodel import Field

from profiles.history.runs import Runs
from storage.db.columns import Mapped, Table, as_json, big


class TagRow(Table, table=True):
    """The fields are those of `profiles.history.releases.Tag`."""

    __tablename__ = "tags"

    repo_id: Mapped[int] = Field(primary_key=True, foreign_key="repos.id", ondelete="CASCADE")
    name: Mapped[str] = Field(primary_key=True)
    at: Mapped[int] = big()
    sha: Mapped[str | None]
    last_sha: Mapped[str | None]
    reach: Mapped[Runs | None] = as_json(Runs | None, nullable=False, sa_column_kwargs={"server_default": "null"})


class Tracing(Table, table=True):
    """The state of the branch for which a repository's tags were traced. Without this row, their reach is not known."""

    __tablename__ = "tracings"

    repo_id: Mapped[int] = Field(primary_key=True, foreign_key="repos.id", ondelete="CASCADE")
    head: Mapped[str]
    positions: Mapped[int]
    """How many commits the branch had, without merges."""
    departures: Mapped[tuple[str, ...]] = as_json(tuple[str, ...])
    """The first commit of each history that tags reach and the branch does not. Until one lands, no reach changes."""

"""What is derived from commits and people so that answers are instant. All of it can be rebuilt."""

from sqlalchemy import Index
from sqlmodel import Field

from storage.tables.base import NEVER_REUSE_IDS, Table, big


class RollupRow(Table, table=True):
    """A `profiles.tally.Tally` for a person (0 is everybody) and a month (empty is all time)."""

    __tablename__ = "rollups"
    __table_args__ = (Index(None, "person_id", "month", "part_id"),)

    part_id: int = Field(primary_key=True, foreign_key="parts.id", ondelete="CASCADE")
    month: str = Field(primary_key=True)
    person_id: int = Field(primary_key=True)
    commits: int
    coauthored: int
    reviews: int
    features: int
    fixes: int
    upkeep: int
    added: int = big()
    deleted: int = big()
    first_at: int | None = big()
    last_at: int | None = big()
    first_landed: int | None = big()
    facets: str


class WorkItemRow(Table, table=True):
    """Dated and linked by its lead commit."""

    __tablename__ = "work_items"
    __table_args__ = (
        Index(None, "person_id", "month"),
        Index(None, "person_id", "weight"),
        Index(None, "part_id", "landed_at"),
    )

    part_id: int = Field(primary_key=True, foreign_key="parts.id", ondelete="CASCADE")
    month: str = Field(primary_key=True)
    commit_id: int = big(primary_key=True)
    person_id: int
    authored_at: int = big()
    landed_at: int = big()
    kind: str
    commits: int
    lines: int = big()
    weight: float
    sha: str
    pull_number: int | None
    area: str
    title: str


class StaleRow(Table, table=True):
    """A month whose roll-ups are out of date. Written with the change that outdates it, so no crash loses it."""

    __tablename__ = "stale"
    __table_args__ = NEVER_REUSE_IDS

    id: int | None = Field(default=None, primary_key=True)
    repo_id: int = Field(foreign_key="repos.id", ondelete="CASCADE")
    month: str


class MarkerRow(Table, table=True):
    """A value that the whole installation shares."""

    __tablename__ = "markers"

    name: str = Field(primary_key=True)
    value: str

"""What is derived from commits and people so that answers are instant. All of it can be rebuilt."""

from sqlalchemy import Index
from sqlmodel import Field

from storage.db.columns import CLUSTERED, NEVER_REUSE_IDS, Mapped, Table, big, serial

EVERYBODY = 0
ALL_TIME = ""
ANY_FOLDER = ""
_SUMS: tuple[str, ...] = ("commits", "coauthored", "reviews", "features", "fixes", "upkeep", "added", "deleted")
_SUMS += ("first_at", "last_at", "first_landed")
"""In the index too, so that a person's months are added up without visiting their rows."""


class RollupRow(Table, table=True):
    """A `profiles.work.tally.Tally` for a person (or EVERYBODY) and a month (or ALL_TIME)."""

    __tablename__ = "rollups"
    __table_args__ = (Index("ix_rollups_sums", "person_id", "month", "part_id", *_SUMS),)

    part_id: Mapped[int] = Field(primary_key=True, foreign_key="parts.id", ondelete="CASCADE")
    month: Mapped[str] = Field(primary_key=True)
    person_id: Mapped[int] = Field(primary_key=True)
    commits: Mapped[int]
    coauthored: Mapped[int]
    reviews: Mapped[int]
    features: Mapped[int]
    fixes: Mapped[int]
    upkeep: Mapped[int]
    added: Mapped[int] = big()
    deleted: Mapped[int] = big()
    first_at: Mapped[int | None] = big()
    last_at: Mapped[int | None] = big()
    first_landed: Mapped[int | None] = big()
    facets: Mapped[str]


class WorkItemRow(Table, table=True):
    """Dated and linked by its lead commit."""

    __tablename__ = "work_items"
    __table_args__ = (
        Index("ix_work_items_weights", "person_id", "month", "weight", "part_id", "authored_at"),
        Index(None, "person_id", "weight"),
        Index(None, "part_id", "landed_at"),
    )

    part_id: Mapped[int] = Field(primary_key=True, foreign_key="parts.id", ondelete="CASCADE")
    month: Mapped[str] = Field(primary_key=True)
    commit_id: Mapped[int] = big(primary_key=True, index=True)
    person_id: Mapped[int]
    authored_at: Mapped[int] = big()
    landed_at: Mapped[int] = big()
    kind: Mapped[str]
    commits: Mapped[int]
    lines: Mapped[int] = big()
    weight: Mapped[float]
    sha: Mapped[str]
    pull_number: Mapped[int | None]
    area: Mapped[str]
    title: Mapped[str]
    about: Mapped[str] = Field(sa_column_kwargs={"server_default": "[]"})
    """`profiles.work.units.About` as JSON."""


class CommitCountRow(Table, table=True):
    """How many commits of one kind changed a folder in a month. ANY_FOLDER counts all, whatever they changed."""

    __tablename__ = "commit_counts"
    __table_args__ = CLUSTERED

    part_id: Mapped[int] = Field(primary_key=True, foreign_key="parts.id", ondelete="CASCADE")
    folder: Mapped[str] = Field(primary_key=True)
    month: Mapped[str] = Field(primary_key=True)
    kind: Mapped[str] = Field(primary_key=True)
    by_bots: Mapped[bool] = Field(primary_key=True)
    commits: Mapped[int]
    first_at: Mapped[int] = big()
    last_at: Mapped[int] = big()
    """These two are author times."""


class UncountedRow(Table, table=True):
    """A repository that was rolled up before `commit_counts` was kept, and has not been synced since."""

    __tablename__ = "uncounted"

    repo_id: Mapped[int] = Field(
        primary_key=True, foreign_key="repos.id", ondelete="CASCADE", sa_column_kwargs={"autoincrement": False}
    )


class StaleRow(Table, table=True):
    """A month whose roll-ups are out of date. Written with the change that outdates it, so no crash loses it."""

    __tablename__ = "stale"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = serial()
    repo_id: Mapped[int] = Field(foreign_key="repos.id", ondelete="CASCADE")
    month: Mapped[str]

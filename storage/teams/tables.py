"""Teams. Lists cannot be rebuilt; user groups are read from Slack again."""

from sqlmodel import Field

from storage.db.columns import NEVER_REUSE_IDS, Mapped, Table, as_json, serial


class Team(Table, table=True):
    __tablename__ = "teams"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = serial()
    name: Mapped[str]
    group_id: Mapped[str | None] = Field(default=None, unique=True)
    """Slack's id of the user group. None for a list."""
    handle: Mapped[str] = Field(default="")
    """By which the user group is mentioned."""
    maker: Mapped[str] = Field(default="")
    """The Slack user who made the list. Empty for a user group, or a list made in a terminal."""
    identities: Mapped[frozenset[int]] = as_json(frozenset[int], default=frozenset())
    """Identities rather than people, because those outlive a merge."""
    users: Mapped[frozenset[str]] = as_json(frozenset[str], default=frozenset())
    """Slack users, who need have no commits yet."""

"""Who is who. Identities and decisions are facts; people are derived from them."""

from sqlalchemy import Boolean, Index, UniqueConstraint, column
from sqlmodel import Field

from storage.db.columns import CLUSTERED, NEVER_REUSE_IDS, Mapped, Table, as_json, big, serial
from storage.history.tables import CommitRow


class IdentityRow(Table, table=True):
    """A name and address exactly as seen."""

    __tablename__ = "identities"
    __table_args__ = (UniqueConstraint("email", "name"), NEVER_REUSE_IDS)

    id: Mapped[int] = serial()
    name: Mapped[str]
    email: Mapped[str]
    address: Mapped[str] = Field(index=True)
    """The same as `email`, in lower case."""
    organisation: Mapped[str | None] = Field(index=True)
    person_id: Mapped[int | None] = Field(index=True)
    account_id: Mapped[int | None] = big()
    account_login: Mapped[str | None]
    account_forge: Mapped[str | None]
    """The host on which the id and the login mean this account."""


class AppearanceRow(Table, table=True):
    """An identity's use in a repository, and what that repository's `.mailmap` makes of it."""

    __tablename__ = "appearances"

    repo_id: Mapped[int] = Field(primary_key=True, foreign_key="repos.id", ondelete="CASCADE")
    identity_id: Mapped[int] = Field(primary_key=True, index=True)
    commits: Mapped[int]
    last_at: Mapped[int] = big()
    mapped_name: Mapped[str | None]
    mapped_email: Mapped[str | None] = Field(index=True)
    """The address that the `.mailmap` gives it, in lower case."""


_WITHHELD = column("hidden", Boolean) | column("renamed", Boolean)


class PersonRow(Table, table=True):
    """One human or bot, who has one or more identities."""

    __tablename__ = "people"
    __table_args__ = (
        Index("ix_people_withheld", "id", sqlite_where=_WITHHELD),
        NEVER_REUSE_IDS,
    )

    id: Mapped[int] = serial()
    name: Mapped[str]
    renamed: Mapped[bool]
    bot: Mapped[bool]
    hidden: Mapped[bool]
    revision: Mapped[int] = big(default=0, index=True, sa_column_kwargs={"server_default": "0"})
    """When they were last worked out, as counted by the marker PEOPLE_REVISION."""


class ClueRow(Table, table=True):
    """Something that an identity in use may have in common with others. See `profiles.people.clues`."""

    __tablename__ = "clues"
    __table_args__ = CLUSTERED

    clue: Mapped[str] = Field(primary_key=True)
    bearer: Mapped[int] = big(primary_key=True)
    identity_id: Mapped[int] = Field(primary_key=True, index=True)


class UnsettledRow(Table, table=True):
    """An identity whose person must be worked out again. Written with the change, so no crash loses it."""

    __tablename__ = "unsettled"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = serial()
    identity_id: Mapped[int]


class DoubtRow(Table, table=True):
    """Two people who may be one."""

    __tablename__ = "doubts"

    person_id: Mapped[int] = Field(primary_key=True)
    other_id: Mapped[int] = Field(primary_key=True, index=True)


class DecisionRow(Table, table=True):
    """What a human decided about people. It names identities, which outlive every sync and rebuild."""

    __tablename__ = "decisions"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = serial()
    action: Mapped[str]
    identities: Mapped[frozenset[int]] = as_json(frozenset[int])
    others: Mapped[frozenset[int]] = as_json(frozenset[int])
    value: Mapped[str]
    made_by: Mapped[str]
    made_at: Mapped[int] = big()
    undone_at: Mapped[int | None] = big(default=None)


_OPEN = column("decided_at").is_(None)


class Claim(Table, table=True):
    """A member's word that the commits under an address or a name are theirs."""

    __tablename__ = "claims"
    __table_args__ = (
        # The migration makes it partial on PostgreSQL too. To say so here would load that dialect for every command.
        Index("ix_claims_open", "user_id", "wanted", unique=True, sqlite_where=_OPEN),
        NEVER_REUSE_IDS,
    )

    id: Mapped[int] = serial()
    user_id: Mapped[str]
    name: Mapped[str]
    email: Mapped[str]
    """The claimant's own, in Slack."""
    wanted: Mapped[str]
    made_at: Mapped[int] = big()
    decided_by: Mapped[str | None] = Field(default=None)
    decided_at: Mapped[int | None] = big(default=None)


# These are the conditions on which the tables are joined.
AUTHOR = IdentityRow.id == CommitRow.identity_id
PERSON = PersonRow.id == IdentityRow.person_id
APPEARANCE = AppearanceRow.identity_id == IdentityRow.id

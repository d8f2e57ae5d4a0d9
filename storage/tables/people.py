"""Who is who. Identities and decisions are facts; people are derived from them."""

from sqlalchemy import UniqueConstraint
from sqlmodel import Field

from storage.tables.base import NEVER_REUSE_IDS, Table, big


class IdentityRow(Table, table=True):
    """A name and address exactly as seen."""

    __tablename__ = "identities"
    __table_args__ = (UniqueConstraint("email", "name"), NEVER_REUSE_IDS)

    id: int | None = Field(default=None, primary_key=True)
    name: str
    email: str
    address: str = Field(index=True)
    """`email` in lower case."""
    organisation: str | None = Field(index=True)
    person_id: int | None = Field(index=True)
    account_id: int | None = big()
    account_login: str | None


class AppearanceRow(Table, table=True):
    """An identity's use in a repository, and what that repository's `.mailmap` makes of it."""

    __tablename__ = "appearances"

    repo_id: int = Field(primary_key=True, foreign_key="repos.id", ondelete="CASCADE")
    identity_id: int = Field(primary_key=True, index=True)
    commits: int
    last_at: int = big()
    mapped_name: str | None
    mapped_email: str | None = Field(index=True)
    """In lower case."""


class PersonRow(Table, table=True):
    __tablename__ = "people"
    __table_args__ = NEVER_REUSE_IDS

    id: int | None = Field(default=None, primary_key=True)
    name: str
    renamed: bool
    bot: bool
    hidden: bool


class DecisionRow(Table, table=True):
    """What a human decided about people. It names identities, which outlive every sync and rebuild."""

    __tablename__ = "decisions"
    __table_args__ = NEVER_REUSE_IDS

    id: int | None = Field(default=None, primary_key=True)
    action: str
    identities: str
    """A JSON list of ids."""
    others: str
    value: str
    made_by: str
    made_at: int = big()
    undone_at: int | None = big()

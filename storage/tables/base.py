"""What all tables share."""

from typing import Any

from sqlalchemy import BigInteger, Integer
from sqlmodel import Field, SQLModel

# Constraints need names so that SQLite's batch migrations can find them.
SQLModel.metadata.naming_convention = {
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "pk": "pk_%(table_name)s",
}
NEVER_REUSE_IDS = {"sqlite_autoincrement": True}
CLUSTERED = {"sqlite_with_rowid": False}


class Table(SQLModel):
    pass


def big(**options: Any) -> Any:
    """A 64-bit column. SQLite's INTEGER is that already, and only under that name is a primary key the row id."""
    return Field(sa_type=BigInteger().with_variant(Integer, "sqlite"), **options)

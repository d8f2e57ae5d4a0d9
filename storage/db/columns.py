"""What all models share.

A model that other layers handle has a plain name, such as `Repo`. One that stays inside `storage` ends in `Row`.
"""

from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, Self, TypeVar

from pydantic import TypeAdapter
from sqlalchemy import BigInteger, Dialect, Integer, String, TypeDecorator
from sqlmodel import Field, SQLModel

if TYPE_CHECKING:
    # mypy then knows `Repo.id` as a column and `repo.id` as a number, so queries need no `col()`.
    from sqlalchemy.orm import Mapped as Mapped
else:
    Mapped = Annotated[TypeVar("Value"), "column"]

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
    # Table models never validate, so building validators would only slow down every command.
    model_config = {"defer_build": True}

    def values(self) -> dict[str, Any]:
        """Returns the value of each column, by name."""
        return {name: getattr(self, name) for name in type(self).model_fields}

    def changed(self, **values: object) -> Self:
        """Returns a copy with those values, which belongs to no session."""
        return type(self)(**self.values() | values)


class Json(TypeDecorator[Any]):
    """Any type that pydantic knows, stored as JSON text."""

    impl = String
    cache_ok = True

    def __init__(self, shape: Any) -> None:
        super().__init__()
        self.shape = shape

    @cached_property
    def _adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.shape)

    def process_bind_param(self, value: Any, dialect: Dialect) -> str:
        return self._adapter.dump_json(value, warnings=False).decode()

    def process_result_value(self, value: Any, dialect: Dialect) -> Any:
        return None if value is None else self._adapter.validate_json(value)


class Day(TypeDecorator[date]):
    """A date, stored as `YYYY-MM-DD`."""

    impl = String
    cache_ok = True

    def process_bind_param(self, value: date | None, dialect: Dialect) -> str | None:
        return value.isoformat() if value else None

    def process_result_value(self, value: Any, dialect: Dialect) -> date | None:
        return date.fromisoformat(value) if value else None


def serial() -> Any:
    """Declares an id that the database gives at the first flush."""
    return Field(default=None, primary_key=True)


def big(**options: Any) -> Any:
    """Declares a 64-bit column.

    SQLite's INTEGER is that already, and only under that name is a primary key the row id.
    """
    return Field(sa_type=BigInteger().with_variant(Integer, "sqlite"), **options)


def as_json(shape: Any, **options: Any) -> Any:
    """Declares a column that holds a value of that type as JSON text."""
    return Field(sa_type=Json(shape), **options)

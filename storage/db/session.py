"""A SQLModel session, with what reports and bulk writers need besides."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar, TypeVarTuple

import sqlalchemy
import sqlmodel
from sqlalchemy import CompoundSelect, CursorResult, Executable, Row, Select, delete, text
from sqlalchemy.dialects import sqlite

from storage.db.columns import Table
from storage.db.expressions import Condition

AnyRow = Row[*tuple[Any, ...]]
Columns = TypeVarTuple("Columns")
Key = TypeVar("Key")
Value = TypeVar("Value")
# Rows are read by name or unpacked, never by column object, and preparing for that costs as much as a small query.
_BY_NAME = {"_result_disable_adapt_to_context": True}


class Session(sqlmodel.Session):
    """`exec`, `get`, `add` and `merge` handle models. `rows` and its kin read plain columns, past the ORM's loader."""

    @property
    def sqlite(self) -> bool:
        return self.get_bind().dialect.name == "sqlite"

    def rows(self, query: Select[*Columns] | CompoundSelect[*Columns]) -> Sequence[Row[*Columns]]:
        return self.run(query).all()

    def column(self, query: Select[Value] | CompoundSelect[Value]) -> list[Value]:
        return list(self.run(query).scalars().all())

    def mapping(self, query: Select[Key, Value]) -> dict[Key, Value]:
        """Returns the second column by the first."""
        return {key: value for key, value in self.rows(query)}  # noqa: C416  A row is no pair to mypy.

    def value(self, query: Select[Value]) -> Value | None:
        """Returns the value of the first row, or None if there is none."""
        value: Value | None = self.run(query).scalar()
        return value

    def run(
        self, statement: Executable, values: Sequence[Mapping[str, Any]] | None = None
    ) -> CursorResult[*tuple[Any, ...]]:
        """Runs the statement once, or once for each of the values. Loaded models do not follow the change."""
        self.flush()
        return self.connection().execute(statement, values, execution_options=_BY_NAME)

    def run_sql(self, sql: str, /, **values: object) -> CursorResult[*tuple[Any, ...]]:
        """Runs SQL text. It is for locks, pragmas and the like, which no model expresses."""
        return self.run(text(sql).bindparams(**values))

    def delete_where(self, model: type[Table], *conditions: Condition) -> int:
        """Deletes the rows that fit, and returns how many they were."""
        return self.run(delete(model).where(*conditions)).rowcount

    def insert_new(self, model: type[Table], rows: Iterable[Mapping[str, Any]]) -> int:
        """Inserts the rows that break no unique constraint. For a single row, it returns how many went in."""
        values = list(rows)
        statement = self._insert(model).on_conflict_do_nothing().execution_options(preserve_rowcount=True)
        return self.run(statement, values).rowcount if values else 0

    def upsert(self, model: type[Table], rows: Iterable[Mapping[str, Any]]) -> None:
        """Inserts or updates the rows. Unlike `merge`, it is safe beside another process that inserts the same key."""
        if values := list(rows):
            insert, keys = self._insert(model), table_of(model).primary_key.columns
            changes = {name: insert.excluded[name] for name in values[0] if name not in keys}
            self.run(insert.on_conflict_do_update(index_elements=list(keys), set_=changes), values)

    def bulk_insert(self, model: type[Table] | sqlalchemy.Table, rows: Sequence[Sequence[object]]) -> None:
        """Inserts rows in the fastest way: the driver's executemany, or COPY. Each has every column, as stored."""
        if not rows:
            return
        table = model if isinstance(model, sqlalchemy.Table) else table_of(model)
        columns = ", ".join(f'"{column.name}"' for column in table.columns)
        self.flush()
        if self.sqlite:
            sql = f"INSERT INTO {table.name} ({columns}) VALUES ({', '.join('?' * len(table.columns))})"
            self.connection().exec_driver_sql(sql, list(map(tuple, rows)))
            return
        driver: Any = self.connection().connection.driver_connection
        with driver.cursor() as cursor, cursor.copy(f"COPY {table.name} ({columns}) FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)

    def _insert(self, model: type[Table]) -> Any:
        if self.sqlite:
            return sqlite.insert(table_of(model))
        from sqlalchemy.dialects import postgresql

        return postgresql.insert(table_of(model))


def table_of(model: type[Table]) -> sqlalchemy.Table:
    return Table.metadata.tables[str(model.__tablename__)]

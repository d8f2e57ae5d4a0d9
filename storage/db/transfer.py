"""Copying an installation from SQLite to PostgreSQL."""

from typing import Any

from sqlalchemy import ColumnElement, Table, TypeDecorator, func, select, type_coerce

from profiles.errors import BylinesError
from storage.db.database import Database
from storage.db.schema import MIGRATION_LOCK, metadata, stored_revision, upgrade
from storage.db.session import Session
from storage.db.tables import MarkerRow

_BATCH = 5_000


def transfer(source: Database, target: Database) -> int:
    """Copies every row, and returns their number.

    The source is read at one moment, and the target gets all of it or nothing.
    """
    tables = metadata().sorted_tables
    with target.lock(MIGRATION_LOCK):
        stored_revision(target)  # This refuses a database that is not ours.
        with source.read() as old, target.write() as new:
            upgrade(new)
            new.run_sql(f"LOCK TABLE {', '.join(table.name for table in tables)} IN EXCLUSIVE MODE")
            # Any command that was tried on the target has left markers, and nothing else.
            new.delete_where(MarkerRow)
            if any(new.rows(select(table).limit(1)) for table in tables):
                raise BylinesError(f"The database ({target.label}) already holds an installation. Give an empty one.")
            rows = sum(_copy(table, old, new) for table in tables)
            new.run_sql(f"ANALYZE {', '.join(table.name for table in tables)}")
    return rows


def _copy(table: Table, old: Session, new: Session) -> int:
    """Copies one table, and returns the number of its rows."""
    copied = 0
    for rows in old.run(select(*map(_as_stored, table.columns))).partitions(_BATCH):
        new.bulk_insert(table, rows)
        copied += len(rows)
    key = table.autoincrement_column
    if key is not None:
        # Deleted rows count too, because mirrors and old buttons still carry their ids.
        ever = old.run_sql("SELECT seq FROM sqlite_sequence WHERE name = :table", table=table.name).scalar()
        last = max(ever or 0, old.value(select(func.max(key))) or 0)
        if last:
            new.run(select(func.setval(func.pg_get_serial_sequence(table.name, key.name), last)))
    return copied


def _as_stored(column: ColumnElement[Any]) -> ColumnElement[Any]:
    """Returns the column so that JSON and dates stay the text that they are. SQLite's 0 and 1 become booleans."""
    if isinstance(column.type, TypeDecorator):
        return type_coerce(column, column.type.impl_instance)
    return column

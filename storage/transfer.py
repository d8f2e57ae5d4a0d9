"""Copying an installation from SQLite to PostgreSQL."""

from sqlalchemy import Table, func, select

from profiles.errors import BylinesError
from storage.database import Database, Transaction
from storage.schema import MIGRATION_LOCK, metadata, stored_revision, upgrade

_BATCH = 5_000


def transfer(source: Database, target: Database) -> int:
    """The number of rows copied. The source is read at one moment, and the target gets all of it or nothing."""
    tables = metadata().sorted_tables
    with target.lock(MIGRATION_LOCK):
        stored_revision(target)
        with source.read() as old, target.write() as new:
            upgrade(new)
            new.run(f"LOCK TABLE {', '.join(table.name for table in tables)} IN EXCLUSIVE MODE")
            # Any command that was tried on the target has left markers, and nothing else.
            new.run("DELETE FROM markers")
            if any(new.value(f"SELECT 1 FROM {table.name} LIMIT 1") for table in tables):
                raise BylinesError(f"The database ({target.label}) already holds an installation. Give an empty one.")
            rows = sum(_copy(table, old, new) for table in tables)
            new.run(f"ANALYZE {', '.join(table.name for table in tables)}")
    return rows


def _copy(table: Table, old: Transaction, new: Transaction) -> int:
    copied = 0
    columns = ", ".join(f'"{column.name}"' for column in table.columns)
    # Selecting through the model turns SQLite's 0 and 1 into booleans.
    for rows in old.connection.execute(select(table)).partitions(_BATCH):
        new.insert(table.name, columns, rows)
        copied += len(rows)
    if (key := table.autoincrement_column) is not None:
        # Deleted rows count too, because mirrors and old buttons still carry their ids.
        ever = old.value("SELECT seq FROM sqlite_sequence WHERE name = :table", table=table.name)
        if last := max(ever or 0, old.connection.scalar(select(func.max(key))) or 0):
            sql = "SELECT setval(pg_get_serial_sequence(:table, :key), :last)"
            new.run(sql, table=table.name, key=key.name, last=last)
    return copied

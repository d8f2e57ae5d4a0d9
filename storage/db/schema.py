"""Bringing a database to this release's format."""

import importlib
import re
from pathlib import Path

from sqlalchemy import MetaData, String, column, inspect, select, table

from profiles.errors import ServerError
from storage.db.columns import Table
from storage.db.creation import create_schema
from storage.db.database import Database
from storage.db.failures import UNAVAILABLE, folder_failure
from storage.db.session import Session
from storage.db.sqlite_features import check_sqlite

MIGRATION_LOCK = "migration"
_STORAGE = Path(__file__).parent.parent
_REVISION = select(column("version_num", String)).select_from(table("alembic_version"))


def open_database(url: str) -> Database:
    """Opens the database, after creating it or bringing it to this release's format if need be."""
    db = Database(url)
    if db.sqlite:
        check_sqlite()
        try:
            db.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise folder_failure(error, db.file.parent) from None
    if _outdated(db):
        with db.lock(MIGRATION_LOCK):
            if _outdated(db):
                _migrate(db)
    return db


def revisions() -> list[str]:
    """Lists the migrations by their files' names, because importing Alembic would slow down every command."""
    return sorted(file.name[:4] for file in (_STORAGE / "migrations" / "versions").glob("[0-9]*.py"))


def metadata() -> MetaData:
    """Returns every table, as the models define it."""
    for file in _STORAGE.glob("*/tables.py"):
        importlib.import_module(f"storage.{file.parent.name}.tables")
    return Table.metadata


def table_names(db: Database) -> list[str]:
    with db.read() as session:
        return inspect(session.connection()).get_table_names()


def stored_revision(db: Database) -> str | None:
    """Returns the database's last migration, or None if Bylines has not used it yet.

    It raises for a database that this release must not touch.
    """
    tables = table_names(db)
    with db.read() as session:
        current = session.value(_REVISION) if "alembic_version" in tables else None
    if current in revisions():
        return str(current)
    if current is not None and re.fullmatch(r"\d{4}", current):
        raise _refusal(db, "is from a newer release of Bylines. Upgrade Bylines to use it.")
    if current is not None:
        cure = "Upgrade Bylines, or give it a database of its own"
        raise _refusal(db, f"is from a newer release of Bylines, or from another program. {cure}.")
    # A PostgreSQL host may put tables of its own in every database.
    if tables and (db.sqlite or metadata().tables.keys() & tables):
        raise _refusal(db, "holds another program's tables. Give Bylines one of its own.")
    return None


def upgrade(session: Session) -> None:
    """Runs the migrations that the database lacks. The caller holds MIGRATION_LOCK."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": session.connection()})
    config.set_main_option("script_location", "storage:migrations")
    command.upgrade(config, "head")


def _refusal(db: Database, reason: str) -> ServerError:
    return ServerError(f"The database ({db.label}) {reason}", UNAVAILABLE)


def _outdated(db: Database) -> bool:
    return stored_revision(db) != revisions()[-1]


def _migrate(db: Database) -> None:
    is_new = stored_revision(db) is None
    if db.sqlite:
        with db.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
    with db.write() as session:
        if db.sqlite and is_new:
            create_schema(session, metadata(), revisions()[-1])
        else:
            upgrade(session)

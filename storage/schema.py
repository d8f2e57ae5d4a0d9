"""Bringing a database to this release's format."""

import importlib
import pkgutil
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import MetaData, inspect

from profiles.errors import BylinesError
from storage.database import Database, Transaction

if TYPE_CHECKING:
    from alembic.config import Config


def open_database(url: str) -> Database:
    db = Database(url)
    if db.sqlite:
        try:
            db.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise BylinesError(f"Cannot create {db.file.parent} ({error.strerror}). Check BYLINES_HOME.") from None
    if _outdated(db):
        with db.lock("migration"):
            if _outdated(db):
                _migrate(db)
    return db


def revisions() -> list[str]:
    """Read from the file names, because importing Alembic would slow down every command."""
    return sorted(file.name[:4] for file in (Path(__file__).parent / "migrations" / "versions").glob("[0-9]*.py"))


def metadata() -> MetaData:
    """Every table, as the models define it."""
    from storage import tables
    from storage.tables.base import Table

    for module in pkgutil.iter_modules(tables.__path__):
        importlib.import_module(f"{tables.__name__}.{module.name}")
    return Table.metadata


def alembic_config(tx: Transaction) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": tx.connection})
    config.set_main_option("script_location", "storage:migrations")
    return config


def _outdated(db: Database) -> bool:
    with db.read() as tx:
        started = inspect(tx.connection).has_table("alembic_version")
        current = tx.value("SELECT version_num FROM alembic_version") if started else None
    known = revisions()
    if current is not None and current not in known:
        raise BylinesError(f"The database ({db.label}) is from a newer release of Bylines. Upgrade Bylines to use it.")
    return current != known[-1]


def _migrate(db: Database) -> None:
    from alembic import command

    if db.sqlite:
        with db.engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
    with db.write() as tx:
        command.upgrade(alembic_config(tx), "head")

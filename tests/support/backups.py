"""Taking and restoring a backup as the manual says, on either database."""

import gc
import secrets
from contextlib import closing

from sqlalchemy import make_url
from typer.testing import CliRunner

from bot.cli.main import app
from storage.db.database import Database


def back_up(bylines, new_database):
    """A file on SQLite. On PostgreSQL it is the URL of a copy, as pg_dump and pg_restore would make one."""
    if bylines.installation.db.sqlite:
        bylines.call("backup", file := bylines.folder / f"backup-{secrets.token_hex(4)}.db")
        return file
    own, copy = make_url(bylines.installation.settings.database), new_database(empty=True)
    _disconnect(bylines)
    server = Database(own.set(database="postgres").render_as_string(hide_password=False))
    with closing(server), server.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        connection.exec_driver_sql(
            f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{own.database}'"
        )
        connection.exec_driver_sql(f"DROP DATABASE {make_url(copy).database}")
        connection.exec_driver_sql(f"CREATE DATABASE {make_url(copy).database} TEMPLATE {own.database}")
    return copy


def restore(bylines, backup):
    """What the command says."""
    _disconnect(bylines)
    result = CliRunner().invoke(app, ["restore", str(backup)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    if isinstance(backup, str):
        bylines.configure(BYLINES_DATABASE_URL=backup)
    return result.output


def _disconnect(bylines):
    bylines.close()
    gc.collect()  # Commands that ran in this process have left installations of their own.

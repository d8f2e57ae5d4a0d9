"""Connections and transactions, alike on SQLite and PostgreSQL."""

import os
import re
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError, ProgrammingError

from profiles.errors import FULL_DISK, BylinesError
from storage.db.locks import is_locked, lock_key, release_locks, take_lock
from storage.db.session import Session

_BUSY_SECONDS = 60
# Without these, a connection to a server that has vanished waits for many minutes.
_POSTGRES_OPTIONS = {"connect_timeout": 10, "keepalives_idle": 30, "keepalives_interval": 10, "keepalives_count": 3}
# Reads are short and all have an index. Under a LIMIT the planner would often scan instead, hoping to end early.
_POSTGRES_READ = """SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SET LOCAL jit = off; SET LOCAL work_mem = '32MB';
    SET LOCAL enable_seqscan = off; SET LOCAL random_page_cost = 1.1; SET LOCAL max_parallel_workers_per_gather = 0"""
_NOT_ALLOWED = "42501"
_DISK_FULL = "53100"
_BAD_URL = "BYLINES_DATABASE_URL must look like sqlite:////path/to/file.db or postgresql://user@host/name."


class _Held(threading.local):
    """The driver's connections that hold this thread's PostgreSQL locks."""

    connections: tuple[Any, ...] = ()


class Database:
    def __init__(self, url: str) -> None:
        self.url = _parse_url(url)
        self.sqlite = self.url.get_backend_name() == "sqlite"
        self._held = _Held()
        self._opened: os.stat_result | None = None
        # Values in the URL come before ours.
        defaults = {"timeout": _BUSY_SECONDS} if self.sqlite else _POSTGRES_OPTIONS
        self._options = {name: value for name, value in defaults.items() if name not in self.url.query}
        try:
            self.engine = create_engine(
                self.url,
                connect_args=self._options,
                max_overflow=-1,
                pool_pre_ping=not self.sqlite,
                hide_parameters=True,
            )
        except ImportError:
            raise BylinesError("PostgreSQL needs an extra. In the checkout, run: pip install '.[postgres]'") from None
        except (ArgumentError, ValueError):
            raise BylinesError(_BAD_URL) from None
        if self.sqlite:
            event.listen(self.engine, "connect", _configure_sqlite)
            event.listen(self.engine, "first_connect", self._note_file)

    @property
    def file(self) -> Path:
        return Path(self.url.database or "").absolute()

    @property
    def label(self) -> str:
        """Where it is, without a password."""
        return str(self.file) if self.sqlite else f"PostgreSQL {self.url.host or 'socket'}/{self.url.database or ''}"

    @property
    def file_lost(self) -> bool:
        """Whether the SQLite file was deleted or replaced. Open connections would go on using it, and say nothing."""
        try:
            return self._opened is not None and not os.path.samestat(self._opened, self.file.stat())
        except OSError:
            return True

    @property
    def driver_options(self) -> dict[str, Any]:
        """For a library that makes its own connections. Holds the password."""
        _, options = self.engine.dialect.create_connect_args(self.url)
        return {name: value for name, value in options.items() if name != "context"} | self._options

    @contextmanager
    def read(self) -> Iterator[Session]:
        """One snapshot, which never waits for a writer."""
        with self.connect() as connection:
            connection.exec_driver_sql("BEGIN" if self.sqlite else _POSTGRES_READ)
            with Session(connection) as session:
                yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        """All or nothing. SQLite has one writer at a time, so keep it short and never nest it."""
        with self.connect() as connection, connection.begin():
            if self.sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            with Session(connection) as session:
                yield session
                session.flush()
            for holder in self._held.connections:
                # A lock that was lost with its connection may be another's by now, so this write must fail.
                holder.execute("SELECT 1")

    @contextmanager
    def lock(self, name: str) -> Iterator[None]:
        """Wait until no thread or process of the installation holds the name. One that dies lets go."""
        with self._file_lock(name) if self.sqlite else self._advisory_lock(name):
            yield

    def is_locked(self, name: str) -> bool:
        if not self.sqlite:
            with self.read() as session:
                return is_locked(session, name)
        try:
            with self._file_lock(name, seconds=0):
                return False
        except Timeout:
            return True

    @contextmanager
    def connect(self) -> Iterator[Connection]:
        """Outside a transaction. A failure of the database, as opposed to a fault of ours, becomes one line."""
        connected = False
        try:
            with self.engine.connect() as connection:
                connected = True
                yield connection
        except (DBAPIError, self.engine.dialect.loaded_dbapi.Error) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            state = getattr(cause, "sqlstate", None)
            if state == _NOT_ALLOWED:
                cure = "Make the URL's user the owner of the database"
            elif connected and isinstance(error, IntegrityError | ProgrammingError):
                raise
            elif state == _DISK_FULL or getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:
                cure = FULL_DISK.removesuffix(".")
            elif self.sqlite:
                cure = "Check the file, its folder's permissions and the disk, or restore a backup"
            elif connected:
                cure = "Check the server and the connection to it, then try again"
            else:
                cure = "Check the server and the URL"
            reason = " ".join(str(cause).strip().partition("\n")[0].split()).rstrip(".")
            raise BylinesError(f"The database ({self.label}) failed: {reason}. {cure}.") from error

    def close(self) -> None:
        self.engine.dispose()

    def _note_file(self, *_: object) -> None:
        self._opened = self.file.stat()

    @contextmanager
    def _file_lock(self, name: str, seconds: float = -1) -> Iterator[None]:
        folder = self.file.with_name(f"{self.file.name}-locks")
        try:
            held = FileLock(folder / f"{lock_key(name):014x}").acquire(seconds)
        except Timeout:
            raise
        except OSError as error:
            raise BylinesError(f"Cannot write to {folder} ({error.strerror}). Check BYLINES_HOME.") from None
        with held:
            yield

    @contextmanager
    def _advisory_lock(self, name: str) -> Iterator[None]:
        with self.connect() as connection:
            connection.execution_options(isolation_level="AUTOCOMMIT")
            before = self._held.connections
            try:
                take_lock(connection, name)
                self._held.connections = (*before, connection.connection.driver_connection)
                yield
                release_locks(connection)
            except BaseException:
                connection.invalidate()  # Ending the session releases the lock, in whatever state it is.
                raise
            finally:
                self._held.connections = before


def _parse_url(url: str) -> URL:
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError):
        raise BylinesError(_BAD_URL) from None
    if parsed.get_backend_name() in ("postgres", "postgresql"):
        if re.search(r"^[^:]*://[^:/]*:[^@]*@.*@", url):
            # Part of the password would be taken for the host, and shown as that.
            raise BylinesError("The database URL has an @ too many. In a password, write it as %40.")
        return parsed.set(drivername="postgresql+psycopg")
    if parsed.get_backend_name() == "sqlite" and parsed.database not in (None, "", ":memory:"):
        return parsed.set(drivername="sqlite")
    raise BylinesError(_BAD_URL)


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # We begin transactions ourselves.
    for pragma in ("foreign_keys = ON", "cache_size = -32000", "temp_store = MEMORY", "wal_autocheckpoint = 10000"):
        connection.execute(f"PRAGMA {pragma}")

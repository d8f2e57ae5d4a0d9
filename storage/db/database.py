"""Connections and transactions, alike on SQLite and PostgreSQL."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError, ProgrammingError

from profiles.errors import BylinesError
from storage.db.connections import MOST_TRANSACTIONS, TransactionLimit, when_server_has_room
from storage.db.deadline import DEADLINE, check_deadline
from storage.db.failures import NOT_ALLOWED, driver_error, folder_failure, postgres_failure, sqlite_failure
from storage.db.locks import AdvisoryLocks, is_locked, lock_key
from storage.db.session import Session

_BUSY_SECONDS = 60
# Without these, a connection to a server that has vanished waits for many minutes.
_POSTGRES_OPTIONS = {"connect_timeout": 10, "keepalives_idle": 30, "keepalives_interval": 10, "keepalives_count": 3}
# Reads are short and all have an index. Under a LIMIT the planner would often scan instead, hoping to end early.
_POSTGRES_READ = """SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SET LOCAL jit = off; SET LOCAL work_mem = '32MB';
    SET LOCAL enable_seqscan = off; SET LOCAL random_page_cost = 1.1; SET LOCAL max_parallel_workers_per_gather = 0"""
_BAD_URL = "BYLINES_DATABASE_URL must look like sqlite:////path/to/file.db or postgresql://user@host/name."


class Database:
    def __init__(self, url: str) -> None:
        self.url = _parse_url(url)
        self.sqlite = self.url.get_backend_name() == "sqlite"
        self._opened: os.stat_result | None = None
        # Values in the URL come before ours.
        defaults = {"timeout": _BUSY_SECONDS} if self.sqlite else _POSTGRES_OPTIONS
        self._options = {name: value for name, value in defaults.items() if name not in self.url.query}
        try:
            self.engine = create_engine(
                self.url,
                connect_args=self._options,
                # The pool never waits. On PostgreSQL, TransactionLimit does, and the locks have one connection more.
                pool_size=MOST_TRANSACTIONS + 1,
                max_overflow=-1,
                pool_use_lifo=True,  # Each SQLite connection that is used fills a cache of its own.
                pool_pre_ping=not self.sqlite,
                hide_parameters=True,
            )
        except ImportError:
            raise BylinesError("PostgreSQL needs an extra. In the checkout, run: pip install '.[postgres]'") from None
        except (ArgumentError, ValueError):
            raise BylinesError(_BAD_URL) from None
        self._transactions = TransactionLimit()
        self._advisory_locks = AdvisoryLocks(self.engine)
        event.listen(self.engine, "do_execute", check_deadline)
        if self.sqlite:
            event.listen(self.engine, "connect", _configure_sqlite)
            event.listen(self.engine, "first_connect", self._note_file)

    @property
    def file(self) -> Path:
        return Path(self.url.database or "").absolute()

    @property
    def label(self) -> str:
        """Returns where the database is, without a password."""
        return str(self.file) if self.sqlite else f"PostgreSQL {self.url.host or 'socket'}/{self.url.database or ''}"

    @property
    def file_lost(self) -> bool:
        """Says whether the SQLite file was deleted or replaced. Open connections would go on using it in silence."""
        try:
            return self._opened is not None and not os.path.samestat(self._opened, self.file.stat())
        except OSError:
            return True

    @property
    def driver_options(self) -> dict[str, Any]:
        """Returns the options, with the password, for a library that makes its own connections."""
        _, options = self.engine.dialect.create_connect_args(self.url)
        return {name: value for name, value in options.items() if name != "context"} | self._options

    @contextmanager
    def read(self) -> Iterator[Session]:
        """Opens one snapshot for reading, which never waits for a writer."""
        with self.connect() as connection:
            connection.exec_driver_sql("BEGIN" if self.sqlite else _POSTGRES_READ)
            with Session(connection) as session:
                yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        """Opens a transaction that stores all or nothing.

        SQLite has one writer at a time, so keep it short and never nest it.
        """
        with self.connect() as connection, connection.begin():
            if self.sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            with Session(connection) as session:
                yield session
                session.flush()
            self._advisory_locks.confirm()
            check_deadline()

    @contextmanager
    def lock(self, name: str) -> Iterator[None]:
        """Waits until no other thread or process of the installation has the named lock, and takes it.

        A process that dies lets go. Take the lock before a transaction and not inside one, which would keep a
        connection from the lock's holder.
        """
        lock = self._file_lock(name) if self.sqlite else self._advisory_lock(name)
        with lock:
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

    def responds(self) -> bool:
        """Tells whether the database can be read. It does not wait for a connection, so it suits a health check."""
        if not self.sqlite:
            return self._advisory_locks.server_responds()
        if self.file_lost:
            return False
        try:
            with self.read() as session:
                session.run_sql("SELECT 1 FROM markers LIMIT 1").all()
        except BylinesError:
            return False
        return True

    @contextmanager
    def connect(self) -> Iterator[Connection]:
        """Gives a connection outside a transaction. On PostgreSQL it waits for one to be free."""
        with ExitStack() as stack:
            if not self.sqlite:
                stack.enter_context(self._transactions.place())
            with self._explaining(connected=False):
                connection = when_server_has_room(self.engine.connect)
            stack.enter_context(self._explaining(connected=True))
            stack.enter_context(connection)
            if deadline := DEADLINE.get():
                stack.enter_context(deadline.watching(connection))
            yield connection

    def close(self) -> None:
        self.engine.dispose()

    def _note_file(self, *_: object) -> None:
        self._opened = self.file.stat()

    @contextmanager
    def _explaining(self, connected: bool) -> Iterator[None]:
        """Turns a failure of the database, as opposed to a fault of ours, into one line."""
        try:
            yield
        except (DBAPIError, self.engine.dialect.loaded_dbapi.Error) as error:
            refused = getattr(driver_error(error), "sqlstate", None) == NOT_ALLOWED
            if connected and isinstance(error, IntegrityError | ProgrammingError) and not refused:
                raise
            if self.sqlite:
                raise sqlite_failure(error, self.file) from error
            raise postgres_failure(error, self.label, connected) from error

    @contextmanager
    def _file_lock(self, name: str, seconds: float = -1) -> Iterator[None]:
        folder = self.file.with_name(f"{self.file.name}-locks")
        try:
            acquired = FileLock(folder / f"{lock_key(name):014x}").acquire(seconds)
        except Timeout:
            raise
        except OSError as error:
            raise folder_failure(error, folder) from None
        with acquired:
            yield

    @contextmanager
    def _advisory_lock(self, name: str) -> Iterator[None]:
        with ExitStack() as stack:
            with self._explaining(connected=False):
                stack.enter_context(self._advisory_locks.hold(name))
            yield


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

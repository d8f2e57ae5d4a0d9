"""Connections and transactions, alike on SQLite and PostgreSQL."""

import hashlib
import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from filelock import FileLock
from pydantic_core import to_json
from sqlalchemy import URL, Connection, CursorResult, TextClause, create_engine, event, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError, ProgrammingError

from profiles.errors import BylinesError

_BUSY_SECONDS = 60
_LIST = re.compile(r"IN :(\w+)")


class Transaction:
    """Runs SQL that both databases take. `IN :name` takes a collection of any length."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.sqlite = connection.dialect.name == "sqlite"

    def run(self, sql: str, /, **values: object) -> CursorResult[Any]:
        statement, lists = _prepare(sql, self.sqlite)
        for name in lists:
            items = list(values[name])  # type: ignore[call-overload]
            values[name] = to_json(items).decode() if self.sqlite else items
        return self.connection.execute(statement, values)

    def rows(self, sql: str, /, **values: object) -> Sequence[Any]:
        return self.run(sql, **values).all()

    def column(self, sql: str, /, **values: object) -> list[Any]:
        return list(self.run(sql, **values).scalars())

    def mapping(self, sql: str, /, **values: object) -> dict[Any, Any]:
        """The second column by the first."""
        return {row[0]: row[1] for row in self.rows(sql, **values)}

    def value(self, sql: str, /, **values: object) -> Any:
        """The first column of the first row, or None."""
        return self.run(sql, **values).scalar()

    def run_many(self, sql: str, rows: Iterable[dict[str, object]]) -> None:
        if parameters := list(rows):
            self.connection.execute(_prepare(sql, self.sqlite)[0], parameters)

    def insert(self, table: str, columns: str, rows: Sequence[Sequence[object]]) -> None:
        """The fastest way in: the driver's own executemany, or COPY."""
        if not rows:
            return
        if self.sqlite:
            sql = f"INSERT INTO {table} ({columns}) VALUES ({', '.join('?' * len(rows[0]))})"
            self.connection.exec_driver_sql(sql, list(map(tuple, rows)))
            return
        driver: Any = self.connection.connection.driver_connection
        with driver.cursor() as cursor, cursor.copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)


class Database:
    def __init__(self, url: str) -> None:
        self.url = _parse_url(url)
        self.sqlite = self.url.get_backend_name() == "sqlite"
        if self.sqlite:
            self.engine = create_engine(self.url, connect_args={"timeout": _BUSY_SECONDS}, max_overflow=-1)
            event.listen(self.engine, "connect", _configure_sqlite)
            return
        try:
            options = {"connect_timeout": 10}
            self.engine = create_engine(self.url, pool_pre_ping=True, max_overflow=-1, connect_args=options)
        except ImportError:
            raise BylinesError("PostgreSQL needs an extra. In the checkout, run: pip install '.[postgres]'") from None

    @property
    def file(self) -> Path:
        return Path(self.url.database or "").absolute()

    @property
    def label(self) -> str:
        """Where it is, without a password."""
        return str(self.file) if self.sqlite else f"PostgreSQL {self.url.host or 'socket'}/{self.url.database}"

    @contextmanager
    def read(self) -> Iterator[Transaction]:
        """One snapshot, which never waits for a writer."""
        with self._connect() as connection:
            connection.exec_driver_sql("BEGIN" if self.sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield Transaction(connection)

    @contextmanager
    def write(self) -> Iterator[Transaction]:
        """All or nothing. SQLite has one writer at a time, so keep it short and never nest it."""
        with self._connect() as connection, connection.begin():
            if self.sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield Transaction(connection)

    @contextmanager
    def lock(self, name: str) -> Iterator[None]:
        """Wait until no thread or process of the installation holds the name. One that dies lets go."""
        digest = hashlib.sha256(name.encode()).digest()[:7]
        if self.sqlite:
            with FileLock(self.file.with_name(f"{self.file.name}-locks") / digest.hex()):
                yield
            return
        with self._connect() as connection:
            connection.execution_options(isolation_level="AUTOCOMMIT")
            try:
                connection.execute(text("SELECT pg_advisory_lock(:key)"), {"key": int.from_bytes(digest)})
                yield
                connection.execute(text("SELECT pg_advisory_unlock_all()"))
            except BaseException:
                connection.invalidate()  # Ending the session releases the lock, in whatever state it is.
                raise

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _connect(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except (IntegrityError, ProgrammingError):
            raise  # A fault of ours, not of the database.
        except DBAPIError as error:
            reason = str(error.orig).strip().splitlines()[0].rstrip(".")
            cure = "Check the disk and the file, or restore a backup" if self.sqlite else "Check the server and the URL"
            raise BylinesError(f"The database ({self.label}) failed: {reason}. {cure}.") from error


def _parse_url(url: str) -> URL:
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError):
        parsed = URL.create("unknown")
    if parsed.get_backend_name() in ("postgres", "postgresql"):
        return parsed.set(drivername="postgresql+psycopg")
    if parsed.get_backend_name() == "sqlite" and parsed.database not in (None, "", ":memory:"):
        return parsed.set(drivername="sqlite")
    raise BylinesError("BYLINES_DATABASE_URL must look like sqlite:////path/to/file.db or postgresql://user@host/name.")


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # We begin transactions ourselves.
    for pragma in ("foreign_keys = ON", "cache_size = -32000", "temp_store = MEMORY"):
        connection.execute(f"PRAGMA {pragma}")


@lru_cache(maxsize=1_000)
def _prepare(sql: str, sqlite: bool) -> tuple[TextClause, frozenset[str]]:
    unpacked = r"IN (SELECT value FROM json_each(:\1))" if sqlite else r"= ANY(:\1)"
    return text(_LIST.sub(unpacked, sql)), frozenset(_LIST.findall(sql))

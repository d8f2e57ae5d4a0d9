"""PostgreSQL's advisory locks, by name. `Database.lock` is the way to take one."""

import hashlib
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from weakref import WeakValueDictionary

from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError

from profiles.errors import ServerError
from storage.db.connections import is_too_many_connections, when_server_has_room
from storage.db.deadline import check_deadline
from storage.db.failures import UNAVAILABLE
from storage.db.session import Session

_POLL_SECONDS = 0.1
_HEALTH_SECONDS = 5
# By default the server takes two hours to notice that a holder's machine has vanished.
_KEEPALIVES = "SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3"


def lock_key(name: str) -> int:
    """Returns the number that stands for a lock's name."""
    return int.from_bytes(hashlib.sha256(name.encode()).digest()[:7])


def is_locked(session: Session, name: str) -> bool:
    """Says whether any session has the named lock."""
    sql = """SELECT 1 FROM pg_locks l JOIN pg_database d ON d.oid = l.database
        WHERE l.locktype = 'advisory' AND d.datname = current_database()
        AND (CAST(l.classid AS bigint) << 32) + CAST(l.objid AS bigint) = :key"""
    return bool(session.run_sql(sql, key=lock_key(name)).scalar())


class _ConnectionLost(ServerError):
    def __init__(self) -> None:
        cure = "Check the server and the connection to it, then try again"
        super().__init__(f"The connection that holds the database's locks was lost. {cure}.", UNAVAILABLE)


class _LockConnection:
    """One session on the server, and the locks that it holds. Once it is lost it stays lost, as they do."""

    def __init__(self, engine: Engine) -> None:
        self._connection = engine.connect().execution_options(isolation_level="AUTOCOMMIT")
        self._driver_error = engine.dialect.loaded_dbapi.Error
        self.keys: set[int] = set()

    @property
    def closed(self) -> bool:
        return self._connection.closed

    def run(self, sql: str, *values: int) -> Any:
        """Gives the first value of the result, if there is one."""
        if self.closed:
            raise _ConnectionLost
        driver: Any = self._connection.connection.driver_connection
        try:
            cursor = driver.execute(sql, values or None, prepare=False)
            return cursor.fetchone()[0] if cursor.description else None
        except BaseException as error:
            self._connection.invalidate()  # Ending the session releases its locks, in whatever state it is.
            self._connection.close()
            if isinstance(error, self._driver_error):
                raise _ConnectionLost from error
            raise

    def close_if_unused(self) -> None:
        """Gives the connection back to the pool if it holds no lock."""
        if not self.keys:
            self._connection.close()


class _ThreadConnections(threading.local):
    """The connections on which the present thread has locks."""

    connections: tuple[_LockConnection, ...] = ()


class AdvisoryLocks:
    """The locks of one process. They all share one connection, so no query on it may wait.

    The server keeps other processes out. It grants a session the same lock twice, so we keep other threads out.
    """

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._connection: _LockConnection | None = None
        self._guard = threading.Lock()
        """Held while the connection or the table of thread locks is used."""
        self._thread_locks: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self._of_thread = _ThreadConnections()

    @contextmanager
    def hold(self, name: str) -> Iterator[None]:
        key = lock_key(name)
        with self._guard:
            thread_lock = self._thread_locks.setdefault(name, threading.Lock())
        with thread_lock:
            while not (connection := when_server_has_room(lambda: self._try_lock(key))):
                time.sleep(_POLL_SECONDS)
                check_deadline()
            connections_before = self._of_thread.connections
            try:
                self._of_thread.connections = (*connections_before, connection)
                yield
            finally:
                self._of_thread.connections = connections_before
                self._unlock(connection, key)

    def confirm(self) -> None:
        """Raises if this thread has lost a lock with its connection. The lock may be another process's by now."""
        for connection in set(self._of_thread.connections):
            with self._guard:
                connection.run("SELECT 1")

    def server_responds(self) -> bool:
        """Says whether the server answers on the locks' connection, which is free even while all others are busy."""
        if not self._guard.acquire(timeout=_HEALTH_SECONDS):
            return False
        try:
            self._working_connection().close_if_unused()
        except DBAPIError as error:
            return is_too_many_connections(error)
        except _ConnectionLost:
            return False
        finally:
            self._guard.release()
        return True

    def _try_lock(self, key: int) -> _LockConnection | None:
        """Gives the connection that now holds the lock, or None if another process has it."""
        with self._guard:
            connection = self._working_connection()
            if connection.run("SELECT pg_try_advisory_lock(%s)", key):
                connection.keys.add(key)
                return connection
            connection.close_if_unused()
            return None

    def _unlock(self, connection: _LockConnection, key: int) -> None:
        with self._guard, suppress(_ConnectionLost):  # Then the server lets go by itself.
            connection.keys.remove(key)
            connection.run("SELECT pg_advisory_unlock(%s)", key)
            connection.close_if_unused()

    def _working_connection(self) -> _LockConnection:
        """Gives the present connection if it still answers, and else a new one. The caller holds the guard."""
        if self._connection:
            with suppress(_ConnectionLost):
                self._connection.run("SELECT 1")
                return self._connection
        self._connection = _LockConnection(self._engine)
        self._connection.run(_KEEPALIVES)
        return self._connection

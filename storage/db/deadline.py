"""A time after which a thread's work on the database is stopped. `jobs/runtime/time_limit.py` is the way to set one."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any

from sqlalchemy import Connection

_CANCEL_SECONDS = 2


class Overdue(BaseException):
    """Ends work that is past its deadline. It is no Exception, so that no handler of failures catches it."""


class Deadline:
    def __init__(self, seconds: float) -> None:
        self._at = time.monotonic() + seconds
        self._driver_connections: list[Any] = []
        self._guard = threading.Lock()

    @property
    def seconds_left(self) -> float:
        return max(self._at - time.monotonic(), 0)

    def cancel_queries(self) -> None:
        """Ends the queries that are running under this deadline. It is called from another thread."""
        with self._guard:
            for connection in self._driver_connections:
                # The connection may be broken or closed, and then its query has ended anyway.
                with suppress(Exception):
                    if isinstance(connection, sqlite3.Connection):
                        connection.interrupt()
                    else:
                        connection.cancel_safe(timeout=_CANCEL_SECONDS)

    @contextmanager
    def watching(self, connection: Connection) -> Iterator[None]:
        """Lets `cancel_queries` reach the connection during the block."""
        driver_connection = connection.connection.driver_connection
        with self._guard:
            self._driver_connections.append(driver_connection)
        try:
            yield
        finally:
            with self._guard:
                self._driver_connections.remove(driver_connection)
            if not self.seconds_left:
                # A cancellation that is still on its way must not hit the connection's next user.
                connection.invalidate()


DEADLINE: ContextVar[Deadline | None] = ContextVar("deadline", default=None)


def check_deadline(*_: object) -> None:
    """Raises Overdue if this thread's deadline has passed."""
    deadline = DEADLINE.get()
    if deadline and not deadline.seconds_left:
        raise Overdue


def within_deadline(seconds: float) -> float:
    """Shortens a wait so that it ends at this thread's deadline, if there is one."""
    deadline = DEADLINE.get()
    return min(seconds, deadline.seconds_left) if deadline else seconds

"""Keeping a process to a few PostgreSQL connections, and waiting for one. Small hosted plans allow 20 in all.

A process has at most eight: five for transactions, one for all its locks, and two for the sync queue. One process at a
time also rolls months up, with two more. So one `serve` and one `worker` never have more than 18.
"""

import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from sqlalchemy.exc import OperationalError

from profiles.errors import ServerError
from storage.db.deadline import check_deadline, within_deadline

MOST_TRANSACTIONS = 5
MOST_ROLL_UPS = 2
WAIT_SECONDS = 60
BUSY = "My database is busy. Please try again in a minute."
_RETRY_SECONDS = 0.25
# A refused connection has no error code, so we go by the words of PostgreSQL and of the usual poolers.
_TOO_MANY = re.compile(r"too many (clients|connections)|connection slots|no more connections|max clients", re.I)

Result = TypeVar("Result")


class TransactionLimit:
    """Lets a few threads have a transaction at once, and makes the others wait."""

    def __init__(self) -> None:
        self._places = threading.Semaphore(MOST_TRANSACTIONS)
        self._threads: set[int] = set()

    @contextmanager
    def place(self) -> Iterator[None]:
        thread = threading.get_ident()
        if thread in self._threads:
            # If a transaction inside another had to wait, threads could wait for each other's places for ever.
            # It costs a connection beyond the limit instead, so do not nest them.
            yield
            return
        if not self._places.acquire(timeout=within_deadline(WAIT_SECONDS)):
            check_deadline()
            cure = "Look for slow queries on the server, then try again"
            raise ServerError(f"Every connection to the database was busy for {WAIT_SECONDS} seconds. {cure}.", BUSY)
        try:
            self._threads.add(thread)
            yield
        finally:
            self._threads.discard(thread)
            self._places.release()


def is_too_many_connections(error: BaseException) -> bool:
    return isinstance(error, OperationalError) and bool(_TOO_MANY.search(str(error.orig)))


def when_server_has_room(connect: Callable[[], Result]) -> Result:
    """Calls the function again, for up to a minute, while the server says that it has too many connections."""
    give_up_at = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            return connect()
        except OperationalError as error:
            if not is_too_many_connections(error) or time.monotonic() >= give_up_at:
                raise
        time.sleep(_RETRY_SECONDS)
        check_deadline()

"""Follow-up state and handled events. They live in the database, but no answer waits long for a write to it."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from cachetools import FIFOCache

from bot.questions.encoding import decode, encode
from bot.questions.question import Question
from bot.slack.runtime.pool import Pool
from profiles.errors import BylinesError
from storage.db.database import Database
from storage.db.markers import read_marker, touch_marker
from storage.db.session import Session
from storage.slack.conversations import last_question, mark_handled, purge, store_question, unmark_handled

FOLLOW_UP_SECONDS = 3_600
_HANDLED_SECONDS = 24 * 3_600
_PATIENCE = 1.0
_MOST_KEYS = 5_000
_log = logging.getLogger(__name__)
T = TypeVar("T")


class Conversations:
    """Remembers each member's last question, and which events have been handled.

    A sync may be holding SQLite's one write lock. Until a write gets through, this process goes by its own memory.
    """

    def __init__(self, db: Database) -> None:
        self._db = db
        self._writers = Pool("conversations", threads=1 if db.sqlite else 4, backlog=_MOST_KEYS)
        self._seen: FIFOCache[str, bool] = FIFOCache(_MOST_KEYS)
        self._unsaved: dict[tuple[str, str], str] = {}
        self._lock = threading.Lock()

    def first_time(self, key: str) -> bool:
        """Says whether no process has been asked about this key before.

        If the database does not answer in time, it says yes, because replying twice is better than never.
        """
        with self._lock:
            if key in self._seen:
                return False
            self._seen[key] = True
        marking = self._write(key, lambda session: mark_handled(session, key, int(time.time())))
        try:
            was_new = marking.result(_PATIENCE)
        except TimeoutError:
            return True
        return was_new is None or was_new

    def first_time_ever(self, key: str) -> bool:
        """Does what `first_time` does, for a key that is never purged."""
        with self._db.read() as session:
            if read_marker(session, key):
                return False
        self._write(key, lambda session: touch_marker(session, key))
        return self.first_time(key)

    def allow_again(self, key: str) -> None:
        """Makes the next `first_time` for the key say yes."""
        with self._lock:
            self._seen.pop(key, None)
        self._write(key, lambda session: unmark_handled(session, key))

    def remember(self, user: str, place: str, question: Question) -> None:
        """Notes the user's last question in that conversation, without waiting for the database."""
        key = (user, place)
        value = encode(question)
        now = int(time.time())

        def drop_from_memory(_: object) -> None:
            with self._lock:
                if self._unsaved.get(key) is value:
                    del self._unsaved[key]

        with self._lock:
            self._unsaved[key] = value
        storing = self._write(key, lambda session: store_question(session, user, place, value, now))
        storing.add_done_callback(drop_from_memory)

    def previous(self, user: str, place: str) -> Question | None:
        """Returns the user's last question in that conversation, if it is recent enough to be followed up."""
        value = self._unsaved.get((user, place))
        if not value:
            with self._db.read() as session:
                value = last_question(session, user, place, int(time.time()) - FOLLOW_UP_SECONDS)
        if not value:
            return None
        try:
            return decode(value)
        except BylinesError:  # An earlier release may have stored it.
            return None

    def purge(self) -> None:
        """Deletes the questions and the handled events that are too old to matter."""
        now = int(time.time())
        with self._db.write() as session:
            purge(session, now - FOLLOW_UP_SECONDS, now - _HANDLED_SECONDS)

    def drain(self, seconds: float) -> bool:
        return self._writers.drain(seconds)

    def close(self, seconds: float) -> None:
        self._writers.close(seconds)

    def _write(self, key: str | tuple[str, str], change: Callable[[Session], T]) -> Future[T | None]:
        """Queues a write, and returns its future result, which is None if it fails.

        Writes with one key keep their order.
        """
        done: Future[T | None] = Future()

        def write() -> None:
            result = None
            try:
                with self._db.write() as session:
                    result = change(session)
            except BylinesError as error:
                _log.warning("state not stored error=%s", error)
            finally:
                done.set_result(result)

        if not self._writers.submit(write, key):
            done.set_result(None)
        return done

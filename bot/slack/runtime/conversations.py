"""Follow-up state and handled events. They live in the database, but no answer waits long for a write to it."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import TypeVar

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
    """SQLite's one writer may be a sync. Until our write gets through, this process goes by what it has seen itself."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._writers = Pool("conversations", threads=1 if db.sqlite else 4, backlog=_MOST_KEYS)
        self._seen: dict[str, None] = {}
        self._unsaved: dict[tuple[str, str], str] = {}
        self._lock = threading.Lock()

    def first_time(self, key: str) -> bool:
        """True once for a key, in all processes together. In doubt it is true: twice is better than never."""
        with self._lock:
            if key in self._seen:
                return False
            self._seen[key] = None
            if len(self._seen) > _MOST_KEYS:
                del self._seen[next(iter(self._seen))]
        with suppress(TimeoutError):
            return (
                self._write(key, lambda session: mark_handled(session, key, int(time.time()))).result(_PATIENCE)
                is not False
            )
        return True

    def first_time_ever(self, key: str) -> bool:
        """True once for a key, which unlike that of an event is never forgotten."""
        with self._db.read() as session:
            if read_marker(session, key):
                return False
        self._write(key, lambda session: touch_marker(session, key))
        return self.first_time(key)

    def allow_again(self, key: str) -> None:
        with self._lock:
            self._seen.pop(key, None)
        self._write(key, lambda session: unmark_handled(session, key))

    def remember(self, user: str, place: str, question: Question) -> None:
        key, value, now = (user, place), encode(question), int(time.time())

        def saved(_: object) -> None:
            with self._lock:
                if self._unsaved.get(key) is value:
                    del self._unsaved[key]

        with self._lock:
            self._unsaved[key] = value
        self._write(key, lambda session: store_question(session, user, place, value, now)).add_done_callback(saved)

    def previous(self, user: str, place: str) -> Question | None:
        if not (value := self._unsaved.get((user, place))):
            with self._db.read() as session:
                value = last_question(session, user, place, int(time.time()) - FOLLOW_UP_SECONDS)
        with suppress(BylinesError):  # An earlier release may have written it.
            return decode(value) if value else None
        return None

    def purge(self) -> None:
        now = int(time.time())
        with self._db.write() as session:
            purge(session, now - FOLLOW_UP_SECONDS, now - _HANDLED_SECONDS)

    def drain(self, seconds: float) -> bool:
        return self._writers.drain(seconds)

    def close(self, seconds: float) -> None:
        self._writers.close(seconds)

    def _write(self, key: str | tuple[str, str], change: Callable[[Session], T]) -> Future[T | None]:
        """Writes under one key keep their order. The result is None where the write failed."""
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

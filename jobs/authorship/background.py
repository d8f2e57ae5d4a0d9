"""Working out who wrote each file while a command waits for its user."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from jobs.authorship.job import update_authorship
from jobs.installation import Installation
from profiles.errors import BylinesError


class _Stopped(BaseException):
    """Ends the work between two batches. It is no Exception, which would be taken for one repository's failure."""


@contextmanager
def blaming_meanwhile(installation: Installation) -> Iterator[None]:
    """Blames the files that wait, on another thread, until the block ends. What is left waits for the next run."""
    ended = threading.Event()

    def between_batches(done: int, total: int) -> None:
        installation.turns.give_way()
        if ended.is_set():
            raise _Stopped

    def work() -> None:
        # An answer that lacks the blame says so, and `bylines doctor` gives the cause.
        with suppress(_Stopped, BylinesError):
            update_authorship(installation, progress=between_batches)

    thread = threading.Thread(target=work, name="blame")
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()

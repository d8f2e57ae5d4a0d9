"""Whose turn it is in this process.

A thread gives up Python's lock for each row that it reads, and waits for it whenever another is computing. So answers
that are worked out side by side, or beside a sync, take many times longer than one after another.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_LONGEST_TURN = 0.4
"""After this the next answer starts anyway, so that a search of the code holds up nobody."""
_LULL = 0.15
_LONGEST_PAUSE = 3.0


class Turns:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._began: dict[int, float] = {}
        """By thread, for the answers that are being worked out."""
        self._ended = float("-inf")

    @contextmanager
    def answering(self) -> Iterator[None]:
        """Waits until it is this answer's turn, and keeps the turn during the block."""
        with self._changed:
            while self._began:
                left = max(self._began.values()) + _LONGEST_TURN - time.monotonic()
                if left <= 0:
                    break
                self._changed.wait(left)
            self._began[threading.get_ident()] = time.monotonic()
        try:
            yield
        finally:
            with self._changed:
                del self._began[threading.get_ident()]
                self._ended = time.monotonic()
                self._changed.notify()

    def give_way(self) -> None:
        """Waits for a lull in the answers, but only for a while. Background work calls it between transactions."""
        for _ in range(int(_LONGEST_PAUSE / _LULL)):
            if not self._began and time.monotonic() - self._ended >= _LULL:
                return
            time.sleep(_LULL)

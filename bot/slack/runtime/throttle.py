"""A limit on how often one user may do something."""

import threading
import time
from collections import Counter, deque


class Throttle:
    """Each process counts for itself: the point is to protect it, without the cost of asking the database."""

    def __init__(self, times: int, seconds: float) -> None:
        self._times, self._seconds = times, seconds
        self._allowed: deque[tuple[float, str]] = deque()
        self._counts: Counter[str] = Counter()
        self._lock = threading.Lock()

    def allows(self, user: str) -> bool:
        """A refusal does not count, so waiting always helps."""
        with self._lock:
            now = time.monotonic()
            while self._allowed and now - self._allowed[0][0] >= self._seconds:
                self._counts[self._allowed.popleft()[1]] -= 1
            if self._counts[user] >= self._times:
                return False
            self._counts[user] += 1
            self._allowed.append((now, user))
            return True

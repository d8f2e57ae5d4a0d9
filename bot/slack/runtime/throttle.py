"""A limit on how often one user may do something."""

import threading
import time
from collections import Counter, deque


class Throttle:
    """Allows each user so many `times` in any period of `seconds`.

    Each process counts for itself, because the point is to protect that process without asking the database.
    """

    def __init__(self, times: int, seconds: float) -> None:
        self._times = times
        self._seconds = seconds
        self._allowed: deque[tuple[float, str]] = deque()
        self._counts: Counter[str] = Counter()
        self._lock = threading.Lock()

    def allows(self, user: str) -> bool:
        """Says whether the user may go ahead, and counts it if so.

        A refusal does not count, so waiting always helps.
        """
        with self._lock:
            now = time.monotonic()
            while self._allowed and now - self._allowed[0][0] >= self._seconds:
                _, earlier_user = self._allowed.popleft()
                self._counts[earlier_user] -= 1
            if self._counts[user] >= self._times:
                return False
            self._counts[user] += 1
            self._allowed.append((now, user))
            return True

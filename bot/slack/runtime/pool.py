"""Threads that work after a request has been acknowledged."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Hashable

_log = logging.getLogger(__name__)


class Pool:
    """Tasks in one lane run in order, one at a time, and lanes take turns, so that nobody can hold up everybody.

    Unlike an executor's, its backlog is bounded, and a task that is stuck cannot keep the process from exiting.
    """

    def __init__(self, name: str, threads: int, backlog: int) -> None:
        self._room = backlog
        self._lanes: dict[Hashable, deque[Callable[[], object]]] = {}
        self._ready: deque[Hashable] = deque()
        self._changed = threading.Condition()
        self._closed = False
        for _ in range(threads):
            threading.Thread(target=self._work, name=name, daemon=True).start()

    def submit(self, task: Callable[[], object], lane: Hashable = None) -> bool:
        """False when it is full or closed."""
        with self._changed:
            if self._closed or not self._room:
                return False
            self._room -= 1
            if lane not in self._lanes:
                self._ready.append(lane)
            self._lanes.setdefault(lane, deque()).append(task)
            self._changed.notify_all()
            return True

    def drain(self, seconds: float) -> bool:
        """Whether every task ended in that time."""
        with self._changed:
            return self._changed.wait_for(lambda: not self._lanes, seconds)

    def close(self, seconds: float) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        self.drain(seconds)

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._ready or self._closed)
                if not self._ready:
                    return
                lane = self._ready.popleft()
                task = self._lanes[lane].popleft()
            try:
                task()
            except Exception:
                _log.exception("a task failed")
            with self._changed:
                self._room += 1
                if self._lanes[lane]:
                    self._ready.append(lane)
                else:
                    del self._lanes[lane]
                self._changed.notify_all()

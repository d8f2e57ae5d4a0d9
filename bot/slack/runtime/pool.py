"""Threads that work after a request has been acknowledged."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Hashable

_log = logging.getLogger(__name__)


class Pool:
    """Runs tasks on a fixed number of threads.

    Tasks in one lane run in order, one at a time. Lanes take turns, so that nobody can hold up everybody. Unlike an
    executor, it has a bounded backlog, and a task that is stuck cannot keep the process from exiting.
    """

    def __init__(self, name: str, threads: int, backlog: int) -> None:
        self._free_slots = backlog
        self._lanes: dict[Hashable, deque[Callable[[], object]]] = {}
        self._ready_lanes: deque[Hashable] = deque()
        self._changed = threading.Condition()
        self._closed = False
        for _ in range(threads):
            threading.Thread(target=self._work, name=name, daemon=True).start()

    def submit(self, task: Callable[[], object], lane: Hashable = None) -> bool:
        """Queues the task, and says whether it did. A pool that is full or closed takes none."""
        with self._changed:
            if self._closed or not self._free_slots:
                return False
            self._free_slots -= 1
            if lane not in self._lanes:
                self._ready_lanes.append(lane)
            self._lanes.setdefault(lane, deque()).append(task)
            self._changed.notify_all()
            return True

    def drain(self, seconds: float) -> bool:
        """Waits up to that long for every task to end, and says whether they did."""
        with self._changed:
            return self._changed.wait_for(lambda: not self._lanes, seconds)

    def close(self, seconds: float) -> None:
        """Takes no more tasks, and waits up to that long for the queued ones."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        self.drain(seconds)

    def _work(self) -> None:
        """Runs one task of each ready lane in turn. While its task runs, a lane is in `_lanes` but not ready."""
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._ready_lanes or self._closed)
                if not self._ready_lanes:
                    return
                lane = self._ready_lanes.popleft()
                task = self._lanes[lane].popleft()
            try:
                task()
            except Exception:
                _log.exception("a task failed")
            with self._changed:
                self._free_slots += 1
                if self._lanes[lane]:
                    self._ready_lanes.append(lane)
                else:
                    del self._lanes[lane]
                self._changed.notify_all()

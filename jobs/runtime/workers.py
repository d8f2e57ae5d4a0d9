"""Spreading work over the machine's cores."""

import gc
import multiprocessing
import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Self, TypeVar

from profiles.errors import BylinesError

Task = TypeVar("Task")
Result = TypeVar("Result")


class Workers:
    """Processes that start only when some work is large enough to repay starting them."""

    def __init__(self, processes: int) -> None:
        self._processes = processes
        self._pool: ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    @property
    def started(self) -> bool:
        return self._pool is not None

    def map(self, function: Callable[[Task], Result], tasks: Iterable[Task], *, large: bool) -> Iterator[Result]:
        """Results in order. Only a few tasks run ahead of the consumer, which bounds memory."""
        if self._processes == 1 or not large:
            yield from map(function, tasks)
            return
        # Forking a process that has threads, as the bot does, can copy a held lock.
        self._pool = self._pool or ProcessPoolExecutor(self._processes, multiprocessing.get_context("spawn"), _prepare)
        running: deque[Future[Result]] = deque()
        try:
            for task in tasks:
                running.append(self._pool.submit(function, task))
                if len(running) > 2 * self._processes:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        except BrokenProcessPool:
            raise BylinesError("A worker process was killed. Check free memory, then sync again.") from None


def collect_rarely() -> None:
    """We make many small objects and few cycles, so Python's default would spend a tenth of a sync looking for none."""
    gc.set_threshold(100_000)


def _prepare() -> None:
    os.setpgrp()  # A signal to the parent's group is the parent's to act on.
    os.nice(5)  # Answers and the database writer come first.
    collect_rarely()
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)

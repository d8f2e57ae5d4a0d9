"""Spreading work over the machine's cores."""

import atexit
import gc
import multiprocessing
import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from multiprocessing.context import SpawnContext, SpawnProcess
from types import ModuleType
from typing import Any, Self, TypeVar

from profiles.errors import BylinesError

Task = TypeVar("Task")
Result = TypeVar("Result")

_STARTING = threading.Lock()


class Workers:
    """Processes that start only when some work is large enough to repay starting them. They end with each block."""

    def __init__(self, processes: int) -> None:
        self._processes = processes
        self._pool: ProcessPoolExecutor | None = None
        self._begun: list[tuple[tuple[object, object], Future[Any]]] = []
        """Each function and task that was begun before it was asked for, with its outcome."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._begun = []
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None

    @property
    def started(self) -> bool:
        return self._pool is not None

    def warm(self, function: Callable[[Task], object], task: Task) -> None:
        """Has the idle processes load what later work needs. Any failure is left for that work to meet."""
        with suppress(BrokenProcessPool):
            for _ in range(self._processes):
                self._submit(function, task)

    def begin(self, function: Callable[[Task], object], task: Task) -> None:
        """Starts a task that `map` will probably be given. If it is given an equal one, it takes this one's outcome."""
        with suppress(BrokenProcessPool):
            self._begun.append(((function, task), self._submit(function, task)))

    def map(
        self, function: Callable[[Task], Result], tasks: Iterable[Task], *, large: bool, at_once: int | None = None
    ) -> Iterator[Result]:
        """Gives the results in order. Only a few tasks run ahead of the consumer, which bounds memory.

        `at_once` is the most tasks that may run at the same time.
        """
        if self._processes == 1 or not large:
            yield from map(function, tasks)
            return
        most_running = at_once or self._processes + 2
        running: deque[Future[Result]] = deque()
        try:
            for task in tasks:
                running.append(self._submit(function, task))
                if len(running) >= most_running:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        except BrokenProcessPool:
            raise BylinesError("A worker process was killed. Check free memory, then sync again.") from None

    def _submit(self, function: Callable[[Task], Result], task: Task) -> Future[Result]:
        for index, (call, outcome) in enumerate(self._begun):
            if call == (function, task):
                del self._begun[index]
                return outcome
        if self._pool is None:
            self._pool = ProcessPoolExecutor(self._processes, _BareContext(), _prepare)
        return self._pool.submit(function, task)


class _BareProcess(SpawnProcess):
    """A process that loads only what its tasks need.

    It is spawned, because forking a process that has threads, as the bot does, can copy a lock that is taken.
    """

    def start(self) -> None:
        # A spawned process first imports its parent's main module, which for us is the whole command line.
        with _STARTING:
            main = sys.modules["__main__"]
            sys.modules["__main__"] = ModuleType("__main__")
            try:
                super().start()
            finally:
                sys.modules["__main__"] = main


class _BareContext(SpawnContext):
    Process = _BareProcess


def collect_rarely() -> None:
    """Makes Python look for cycles less often.

    We make many small objects and few cycles, so its default would spend a tenth of a sync finding none.
    """
    gc.set_threshold(100_000)


def _prepare() -> None:
    os.setpgrp()  # A signal to the parent's group is the parent's to act on.
    os.nice(15)  # Answers and the database writer come first.
    collect_rarely()
    atexit.register(gc.freeze)  # The parent waits for the exit, and a last collection would hold it up.
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    """Ends this worker as soon as its parent has ended, even if that was killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)

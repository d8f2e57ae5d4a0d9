"""Measuring and limiting CPU time, which other work on the machine hardly changes."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Overrun(BaseException):
    """The work used up its CPU time. This is no Exception, so that the code under test cannot catch it."""


@contextmanager
def cpu_limit(seconds: float) -> Iterator[None]:
    """Raises Overrun in the block when it has used that much. `re` looks for signals, so this ends a runaway match."""

    def stop(*_: object) -> None:
        raise Overrun(f"it took more than {seconds} s of CPU time")

    previous = signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, previous)


def cpu_seconds(work: Callable[..., object], *arguments: object) -> float:
    """Returns the CPU time of one call."""
    start = time.thread_time()
    work(*arguments)
    return time.thread_time() - start

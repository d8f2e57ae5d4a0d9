"""Giving up on work that takes too long, and stopping it."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import copy_context
from typing import TypeVar

from profiles.errors import BylinesError
from storage.db.deadline import DEADLINE, Deadline, Overdue

Result = TypeVar("Result")

_GRACE_SECONDS = 2
_CANCEL_EVERY_SECONDS = 0.25


class OutOfTime(BylinesError):
    def __init__(self, seconds: float) -> None:
        unit = "second" if seconds == 1 else "seconds"
        super().__init__(
            f"That question took more than {seconds:g} {unit}, so I stopped."
            " Try one repository or a shorter period, or ask again later."
        )


def run_within(seconds: float, work: Callable[[], Result]) -> Result:
    """Gives the work's result, or raises OutOfTime after that many seconds, whatever the work is doing then.

    The work runs on a thread of its own, which does not keep the process from exiting. It must be safe to end at any
    point, as reading is. Do not call this inside a transaction.
    """
    deadline = Deadline(seconds)
    outcome: Future[Result] = Future()

    def run() -> None:
        DEADLINE.set(deadline)
        try:
            outcome.set_result(work())
        except Overdue:
            outcome.set_exception(OutOfTime(seconds))
        except BaseException as error:
            outcome.set_exception(error)

    thread = threading.Thread(target=copy_context().run, args=(run,), name="limited", daemon=True)
    thread.start()
    thread.join(seconds)
    if outcome.done():
        return outcome.result()
    threading.Thread(target=_stop, args=(thread, deadline), name="stopping", daemon=True).start()
    raise OutOfTime(seconds)


def _stop(thread: threading.Thread, deadline: Deadline) -> None:
    """Ends the work at its present or next query, or by force if it comes to none."""
    force_at = time.monotonic() + _GRACE_SECONDS
    while thread.is_alive() and time.monotonic() < force_at:
        deadline.cancel_queries()
        thread.join(_CANCEL_EVERY_SECONDS)
    if thread.is_alive() and thread.ident:
        import ctypes  # Only now, because some builds of Python lack it.

        # It would keep a connection and slow every other answer for as long as it computes. This raises the exception
        # in it, as Ctrl-C does in the main thread, and Python has no other way to do so.
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread.ident), ctypes.py_object(Overdue))

"""Telling a remote that is slow from one that has fallen silent."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from profiles.errors import BylinesError

SILENT_SECONDS = 30
"""A git server that is at work says so every five seconds."""

Waiting = Callable[[float], None]
"""Told again and again, on another thread, for how many seconds the remote has been silent. It may raise to stop."""


class Silence:
    """Watches one run of git."""

    def __init__(self, waiting: Waiting) -> None:
        self._waiting = waiting
        self._signs: object = None
        self._since = time.monotonic()

    def check(self, group: int, reported: int) -> None:
        """Raises if git has shown no sign of life for too long. `reported` is how much progress it has printed."""
        signs = (reported, _work_done(group))
        if signs != self._signs:
            self._signs = signs
            self._since = time.monotonic()
        seconds = time.monotonic() - self._since
        if seconds >= SILENT_SECONDS:
            raise BylinesError(
                f"The remote sent nothing for {SILENT_SECONDS} seconds. Check its server and the network."
            )
        self._waiting(seconds)


def _work_done(group: int) -> list[object]:
    """Returns Linux's counts of the bytes and the processor time of the group's gits.

    git itself reports only whole packets, and not every phase.
    """
    counts: list[object] = []
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if os.getpgid(int(folder.name)) == group:
                name, _, fields = (folder / "stat").read_bytes().partition(b"(")[2].rpartition(b")")
                # ssh's keep-alives are no progress, and neither is the time that git-remote-http spends polling.
                if name == b"git":
                    counts.append(fields.split()[11:13])
                if name.startswith(b"git"):
                    counts.append((folder / "io").read_bytes())
    return counts

"""Ending every git, with its children, when this process ends. After `kill -9` only another process can do that."""

import atexit
import os
import signal
import subprocess
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

# Each line lists the process groups that are running. The input ends when we do, however that happens.
_SCRIPT = 'while read -r line; do groups=$line; done; for group in $groups; do kill -s KILL -- "-$group"; done'


class _Reaper:
    """Keeps a shell informed of the process groups that it is to kill when this process ends."""

    def __init__(self) -> None:
        self._groups: set[int] = set()
        self._lock = threading.RLock()  # The garbage collector may close a stream of git's at any point.
        self._shell: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        with self._lock:
            if self._shell is None or self._shell.poll() is not None:
                self._shell = subprocess.Popen(
                    ["/bin/sh", "-c", _SCRIPT],
                    bufsize=0,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    cwd="/",
                    env={},
                    start_new_session=True,  # A signal to our group must not end it too.
                )

    def note(self, group: int, running: bool) -> None:
        with self._lock, suppress(BrokenPipeError):  # Somebody has killed it, and the next git starts another.
            if running:
                self._groups.add(group)
            else:
                self._groups.discard(group)
            if self._shell and self._shell.stdin:
                self._shell.stdin.write(f"{' '.join(map(str, self._groups))}\n".encode())

    def dismiss(self) -> None:
        """Ends the shell, so that it leaves no zombie.

        It stays while a git runs, whose thread would record its death as a failure.
        """
        with self._lock:
            if self._shell and not self._groups:
                self._shell.communicate()
                self._shell = None


_REAPER = _Reaper()
atexit.register(_REAPER.dismiss)


@contextmanager
def reaped(start: Callable[[], subprocess.Popen[bytes]]) -> Iterator[subprocess.Popen[bytes]]:
    """Starts a process that leads its own group, and sees that the group outlives neither the block nor us."""
    _REAPER.start()
    with start() as process:
        try:
            _REAPER.note(process.pid, running=True)
            yield process
        finally:
            kill_group(process)
            _REAPER.note(process.pid, running=False)


def kill_group(process: subprocess.Popen[bytes]) -> None:
    # Not poll(): git may have ended while a child of its own still holds the pipe.
    if process.returncode is None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)

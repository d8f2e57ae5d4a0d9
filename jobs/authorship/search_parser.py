"""Parsing a search's files in a process of its own.

The grammars are C code that a file can crash: Python's does at some hundreds of levels of indentation. A syntax tree
can also be a hundred times as large as its file, and that memory is returned when the process ends.
"""

import os
import pickle
import resource
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress

from profiles.authorship.grammars import Grammar, Parsed, ParserFailed
from profiles.authorship.unread import Cause, Failure

SECONDS_FOR_A_FILE = 2
"""One file may take this much CPU time, so that the other files have their turn."""
_TOO_SLOW = Failure(Cause.TOO_SLOW, "it could not be parsed in time")


class ParserProcess:
    """The parser's process. It starts with the first file, and again after one that stopped it. Threads take turns."""

    def __init__(self, deadline: float) -> None:
        self._deadline = deadline
        self._turn = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    def parse(self, grammar: Grammar, name: str, source: bytes) -> Parsed:
        """Returns the definitions of the name, or raises ParserFailed."""
        with self._turn:
            seconds_left = self._deadline - time.monotonic()
            if seconds_left <= 0:
                raise ParserFailed(_TOO_SLOW)
            try:
                if self._process is None:
                    self._process = _start()
                process = self._process
                assert process.stdin and process.stdout  # Both are pipes.
                pickle.dump((grammar, name, source, SECONDS_FOR_A_FILE, seconds_left), process.stdin)
                process.stdin.flush()
                parsed: Parsed = pickle.load(process.stdout)
            except (OSError, EOFError, pickle.UnpicklingError) as error:
                raise ParserFailed(self._after_failure(error)) from None
            return parsed

    def close(self) -> None:
        """Ends the process, if there is one."""
        process = self._process
        self._process = None
        if process:
            with suppress(BrokenPipeError), process:
                process.kill()

    def _after_failure(self, error: Exception) -> Failure:
        """Ends the process, and returns why it failed."""
        process = self._process
        if process is None:
            return Failure(Cause.OTHER, f"the parser could not be started: {error}")
        with suppress(subprocess.TimeoutExpired):
            process.wait(1)
        self.close()
        if -process.returncode in (signal.SIGPROF, signal.SIGALRM):
            return _TOO_SLOW
        return Failure(Cause.OTHER, f"the parser stopped with the status {process.returncode}")


def _start() -> subprocess.Popen[bytes]:
    """Starts the process. It gets this one's modules, and none of its settings or secrets."""
    environment = {name: value for name, value in os.environ.items() if name.startswith(("PYTHON", "LD_", "DYLD_"))}
    environment["PYTHONPATH"] = os.pathsep.join(sys.path)
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "jobs.authorship.search_parser"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=environment,
        start_new_session=True,
    )


def _serve() -> None:
    """Answers each request until the input ends. A timer's signal ends the process, even in the midst of C code."""
    from profiles.authorship.parsing import find_by_parsing

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    while True:
        try:
            grammar, name, source, cpu_seconds, seconds = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
        signal.setitimer(signal.ITIMER_REAL, seconds)
        parsed = find_by_parsing(grammar, name, source)
        signal.setitimer(signal.ITIMER_PROF, 0)
        pickle.dump(parsed, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()

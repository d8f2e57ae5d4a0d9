"""Long-running commands, and waiting for what they do."""

import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path


def until(condition, seconds=90):
    """The first true result."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.05)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextmanager
def running(*command, **options):
    """The process, whose `output()` is what it has printed so far. A failing test shows that."""
    with tempfile.NamedTemporaryFile() as file:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=file, stderr=file, **options)
        process.output = lambda: Path(file.name).read_text(errors="replace")
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(30)
            finally:
                process.kill()
                print(process.output())

"""The most memory that a process and all its descendants use together. It reads /proc, so it needs Linux.

Pss counts a page that processes share once, as a container's limit does. Rss counts it for each of them. Pss_Anon
leaves out mapped files, which the kernel can drop.
"""

import re
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psycopg

_SAMPLE_SECONDS = 0.05
_MEASURES = ("Pss", "Rss", "Pss_Anon")
_COUNT_CONNECTIONS = """SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()
    AND backend_type = 'client backend' AND application_name <> 'benchmark'"""


class Peaks:
    """Samples the memory of a process tree, and the database's connections, until it is stopped."""

    def __init__(self, pid: int, database: str | None = None) -> None:
        self.kib: Counter[str] = Counter()
        self.processes_at_peak: list[str] = []
        self.connections = 0
        self.stopped = threading.Event()
        threading.Thread(target=self._watch_memory, args=(pid,), daemon=True).start()
        if database:
            threading.Thread(target=self._watch_connections, args=(database,), daemon=True).start()

    def report(self) -> None:
        """Stops sampling, and prints the highest sums."""
        self.stopped.set()
        for measure in _MEASURES:
            print(f"{measure:9} {self.kib[measure] / 1024:5.0f} MiB")
        print(f"at the peak of Pss: {', '.join(self.processes_at_peak)}")
        if self.connections:
            print(f"connections: {self.connections} at most")

    def _watch_memory(self, pid: int) -> None:
        while not self.stopped.wait(_SAMPLE_SECONDS):
            total: Counter[str] = Counter()
            processes = []
            for process in _tree(pid):
                with suppress(OSError):  # It has ended meanwhile.
                    memory = _memory(process)
                    processes.append(f"{(process / 'comm').read_text().strip()} {memory['Pss'] // 1024}")
                    total += memory
            if total["Pss"] > self.kib["Pss"]:
                self.processes_at_peak = processes
            self.kib |= total

    def _watch_connections(self, url: str) -> None:
        with psycopg.connect(url, autocommit=True, application_name="benchmark") as connection:
            while not self.stopped.wait(_SAMPLE_SECONDS / 5):
                [(count,)] = connection.execute(_COUNT_CONNECTIONS)
                self.connections = max(self.connections, count)


def _tree(pid: int) -> Iterator[Path]:
    yield Path(f"/proc/{pid}")
    children = []
    with suppress(OSError):
        for task in Path(f"/proc/{pid}/task").iterdir():
            with suppress(OSError):
                children += (task / "children").read_text().split()
    for child in children:
        # Until a new child has loaded its own program, it shows its parent's memory as its own.
        with suppress(OSError):
            if Path(f"/proc/{child}/cmdline").read_bytes() != Path(f"/proc/{pid}/cmdline").read_bytes():
                yield from _tree(int(child))


def _memory(process: Path) -> Counter[str]:
    sizes = dict(re.findall(r"^(\w+): +(\d+) kB", (process / "smaps_rollup").read_text(), re.MULTILINE))
    return Counter({measure: int(sizes.get(measure, 0)) for measure in _MEASURES})


def pretend_cores(cores: int, home: Path) -> dict[str, str]:
    """Gives the environment in which Python, glibc and git's fetch behave as they do with that many cores."""
    (home / "sitecustomize.py").write_text(f"import os\nos.sched_getaffinity = lambda pid: set(range({cores}))\n")
    (home / "gitconfig").write_text(f"[pack]\nthreads = {max(cores // 2, min(cores, 3))}\n")
    return {"PYTHONPATH": str(home), "MALLOC_ARENA_MAX": str(8 * cores), "GIT_CONFIG_GLOBAL": str(home / "gitconfig")}

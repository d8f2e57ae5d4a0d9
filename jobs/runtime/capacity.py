"""How much memory and how many cores the host gives us, and how many processes fit in them."""

import os
from pathlib import Path, PurePosixPath

_MOST_PROCESSES = 8
_SERVE_MB = 360
"""What `serve` needs beside its worker processes, with the git that blames and some room to spare."""
_PROCESS_MB = 150
"""What a worker process needs, with its git."""


def processes_that_fit(memory_mb: int) -> int:
    """Gives the number of processes to read a history with. With one, the process that syncs reads it itself."""
    fitting = (memory_mb - _SERVE_MB) // _PROCESS_MB
    return max(min(fitting, _cores(), _MOST_PROCESSES), 1)


def memory_limit_mb(root: Path = Path("/")) -> int:
    """Gives the lowest of the machine's memory and the limits of our control groups, in MiB."""
    limits = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")]
    for file in _limit_files(root):
        text = _read(file).strip()
        if text.isdecimal():  # With no limit, it says "max" or a huge number.
            limits.append(int(text))
    return max(min(limits) // 2**20, 1)


def _limit_files(root: Path) -> list[Path]:
    """Lists the files that may hold a limit: those of our own group and of each above it, in both cgroup versions."""
    v1_group = v2_group = PurePosixPath("/")
    for line in _read(root / "proc/self/cgroup").splitlines():
        _, controllers, group = line.split(":", 2)
        if not controllers:
            v2_group = PurePosixPath(group)
        elif "memory" in controllers.split(","):
            v1_group = PurePosixPath(group)
    # In a container the top folder is the container's own group, whatever it is called outside. Heroku has only that.
    files = []
    for v1 in (v1_group, *v1_group.parents):
        files.append(root / f"sys/fs/cgroup/memory{v1}/memory.limit_in_bytes")
    for v2 in (v2_group, *v2_group.parents):
        files.append(root / f"sys/fs/cgroup{v2}/memory.max")
        files.append(root / f"sys/fs/cgroup{v2}/memory.high")
    return files


def _read(file: Path) -> str:
    try:
        return file.read_text(errors="replace")
    except OSError:
        return ""


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1

"""Cutting a run of commits into batches for the workers."""

from collections.abc import Iterator

from jobs.git.reader import Batch

_LARGEST_BATCH = 2_500
_LARGEST_FIRST_BATCH = 500
_SMALLEST_BATCH = 125


def cut_batches(run: Batch, processes: int) -> Iterator[Batch]:
    """Yields the run of commits in batches for that many processes.

    git starts each batch with an empty cache, so they are large. Each process's first is smaller, so that there is soon
    something to store. The last ones taper, so that the processes end together.
    """
    commits = len(run.landings)
    start = 0
    number = 0
    while start < commits:
        size = _LARGEST_BATCH
        if processes > 1:
            share = max((commits - start) // (2 * processes), commits // (50 * processes), _SMALLEST_BATCH)
            size = min(size, share)
            if number < processes:
                size = min(size, _LARGEST_FIRST_BATCH)
        yield run.part(start, start + size)
        start += size
        number += 1

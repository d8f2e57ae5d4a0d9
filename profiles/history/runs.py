"""Sets of commits as runs of their positions. Commits are numbered as they landed, so a tag reaches only a few runs."""

from bisect import bisect_right
from collections.abc import Iterable

Runs = tuple[tuple[int, int], ...]
"""Each run is its first position and the one after its last. They are in order, and no two of them touch."""

OFF_BRANCH = 1 << 31
"""A commit that only tags reach is not stored. It gets a number from here on, so that such commits can be counted."""


def united(sets: Iterable[Runs]) -> Runs:
    """Returns the positions that are in any of the sets."""
    result: list[tuple[int, int]] = []
    for start, stop in sorted(run for runs in sets for run in runs):
        if result and start <= result[-1][1]:
            result[-1] = (result[-1][0], max(result[-1][1], stop))
        elif start < stop:
            result.append((start, stop))
    return tuple(result)


def difference(runs: Runs, unwanted: Runs) -> Runs:
    """Returns the positions that are in the first set and not in the second."""
    result = []
    at = 0
    for start, stop in runs:
        while at < len(unwanted) and unwanted[at][0] < stop:
            gap_start, gap_stop = unwanted[at]
            if start < gap_start:
                result.append((start, gap_start))
            start = max(start, gap_stop)
            if gap_stop > stop:  # It may cut into the next run too.
                break
            at += 1
        if start < stop:
            result.append((start, stop))
    return tuple(result)


def on_branch(runs: Runs) -> Runs:
    """Returns the positions that are those of commits on the branch."""
    return difference(runs, ((OFF_BRANCH, 2 * OFF_BRANCH),))


def count_positions(runs: Runs) -> int:
    return sum(stop - start for start, stop in runs)


def count_off_branch(runs: Runs) -> int:
    return count_positions(runs) - count_positions(on_branch(runs))


def has_position(runs: Runs, position: int) -> bool:
    following = bisect_right(runs, position, key=lambda run: run[0])
    return following > 0 and position < runs[following - 1][1]

"""The four quality signals: what each one counts, and out of what."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final

# What a commit shows of itself.
CODE: Final = 1
REVIEWABLE: Final = 2
TESTS_OR_DOCS: Final = 4
FOCUSED: Final = 8
OWN_SIGNALS: Final = CODE | REVIEWABLE | TESTS_OR_DOCS | FOCUSED
# What other commits show of it.
ACCOMPANIED: Final = 16
FIXED: Final = 32
RESTRUCTURED: Final = 64
TUNED: Final = 128

MAX_REVIEWABLE_LINES = 400
MAX_FOCUSED_AREAS = 3
FIX_DAYS = 30
REWORK_DAYS = 90
SMALL_SAMPLE = 20


@dataclass(frozen=True, slots=True)
class Axis:
    """One quality signal, and what a change must show to pass it."""

    name: str
    needs: int
    """The bits that a change must all have."""
    spoiled_by: int
    """The bits of which it must have none."""
    days: int
    """How long a change must have been in the branch before it is judged."""
    meaning: str


AXES = (
    Axis("correctness", 0, FIXED, FIX_DAYS, f"not reverted, named by a fix, or rewritten by one in {FIX_DAYS} days"),
    Axis("maintainability", REVIEWABLE | ACCOMPANIED, 0, 0, "of reviewable size and came with tests or docs"),
    Axis("architecture", FOCUSED, RESTRUCTURED, REWORK_DAYS, f"focused and not refactored in {REWORK_DAYS} days"),
    Axis("performance", 0, TUNED, REWORK_DAYS, f"not rewritten by a performance fix in {REWORK_DAYS} days"),
)


@dataclass(frozen=True, slots=True)
class Rate:
    """How many changes passed, and how many were judged."""

    held: int
    of: int

    @property
    def percent(self) -> int | None:
        """Returns the rounded share, which is 0 or 100 only if that is exact, or None if nothing was judged."""
        if not self.of:
            return None
        rounded = round(100 * self.held / self.of)
        if 0 < self.held < self.of:
            return min(max(rounded, 1), 99)
        return rounded


def rate(axis: Axis, commits_by_signals: Mapping[int, int]) -> Rate:
    """Counts the commits that changed code, and those of them that pass the axis."""
    passed = 0
    judged = 0
    for signals, commits in commits_by_signals.items():
        if not signals & CODE:
            continue
        judged += commits
        has_all_it_needs = (signals & axis.needs) == axis.needs
        if has_all_it_needs and not signals & axis.spoiled_by:
            passed += commits
    return Rate(passed, judged)

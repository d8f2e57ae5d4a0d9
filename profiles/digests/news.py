"""Which commits a channel has not been told of, besides those of the period that it is about to get."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from profiles.periods import DAY

Seen = Mapping[int, int]
"""For each repository, the time up to which its commits had been seen."""
_BEFORE_THE_FIRST = 31 * DAY


class DigestFigures(NamedTuple):
    """The counts that a digest leads with."""

    commits: int
    contributors: int
    features: int
    fixes: int


class Told(NamedTuple):
    """A digest that was written for the channel. `start` and `end` are Unix times, and `end` is past its period."""

    start: int
    end: int
    seen: Seen


@dataclass(frozen=True, slots=True)
class News:
    """What makes a channel's digest differ from that of its period."""

    seen: Seen
    """What this digest has seen. Commits that were seen later are left to the next digest."""
    earlier: Sequence[Told] = ()
    """The digests that the channel has had before."""
    is_first: bool = False
    """Whether the channel is owed no earlier period, and has had none."""
    before: "News | None" = None
    """The news of the previous period's digest, if the channel has had that."""
    delivery: str = ""
    """The id of the delivery, by which a button finds the same commits again."""

    def since(self, start: int) -> int:
        """Returns the earliest time at which a late commit can have landed, for a period that begins at `start`."""
        if self.earlier:
            return min(each.start for each in self.earlier)
        return start - _BEFORE_THE_FIRST if self.is_first else start

    def is_late(self, repo: int, landed_at: int, seen_at: int, period: tuple[int, int]) -> bool:
        """Says whether a commit landed before the period, and was seen too late for every digest that could have had
        it.
        """
        start, end = period
        if not self.since(start) <= landed_at < start:
            return False
        if not 0 < seen_at <= self.seen.get(repo, 0):
            return False
        if self.is_first:
            return start <= seen_at < end
        could_have = [each for each in self.earlier if landed_at < each.end]
        had_period = any(each.start <= landed_at for each in could_have)
        return had_period and all(seen_at > each.seen.get(repo, 0) for each in could_have)

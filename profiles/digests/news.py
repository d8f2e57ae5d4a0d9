"""Which commits a channel has not been told of, besides those of the period that it is about to get."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from profiles.periods import DAY

Seen = Mapping[int, int]
"""By repository, the time up to which its commits had been seen."""
_BEFORE_THE_FIRST = 31 * DAY


class DigestFigures(NamedTuple):
    """A digest's figures."""

    commits: int
    contributors: int
    features: int
    fixes: int


class Told(NamedTuple):
    """A digest that was written for the channel. Its period is in Unix time, without `end`."""

    start: int
    end: int
    seen: Seen


@dataclass(frozen=True, slots=True)
class News:
    """What makes a channel's digest differ from that of its period."""

    seen: Seen
    """Commits that were seen after this are left to the next."""
    earlier: Sequence[Told] = ()
    is_first: bool = False
    """Whether the channel is owed no earlier period, and has had none."""
    before: "News | None" = None
    """That of the digest of the period before, if the channel has had it."""
    delivery: str = ""
    """The id of the delivery, by which a button finds the same commits again."""

    def since(self, start: int) -> int:
        """No commit that landed before this is late."""
        return min((each.start for each in self.earlier), default=start - _BEFORE_THE_FIRST * self.is_first)

    def is_late(self, repo: int, landed_at: int, seen_at: int, period: tuple[int, int]) -> bool:
        """It landed before the period, and every digest that could have had it was written before it was seen."""
        if not (self.since(period[0]) <= landed_at < period[0] and 0 < seen_at <= self.seen.get(repo, 0)):
            return False
        if self.is_first:
            return period[0] <= seen_at < period[1]
        could_have = [each for each in self.earlier if landed_at < each.end]
        had_period = any(each.start <= landed_at for each in could_have)
        return had_period and all(seen_at > each.seen.get(repo, 0) for each in could_have)

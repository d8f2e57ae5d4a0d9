"""Adding work up. One function counts a stored month and the odd days at a period's ends, so the two agree."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from profiles.history.analysis import Details
from profiles.periods import DAY
from profiles.work.units import Kind


class Bond(StrEnum):
    """How somebody other than the author is tied to a change."""

    COAUTHOR = "coauthor"
    NEIGHBOUR = "neighbour"
    REVIEWER = "reviewer"


class Facet(StrEnum):
    """The breakdowns in a tally. Each `Bond` is one too, by the other person's identity."""

    LANGUAGE = "language"
    """The lines written in each language."""
    SKILL = "skill"
    """The commits that show each skill."""
    FAINT_SKILL = "faint_skill"
    """Those of the commits that have just one weak sign of the skill, such as a word."""
    SKILL_SCORE = "skill_score"
    """Evidence, weighted by recency. Only the order means anything."""
    AREA = "area"
    """The commits in each area."""
    KIND = "kind"
    """The work items of each kind."""
    SIGNALS = "signals"
    """The commits with each combination of the bits of `profiles.work.quality`."""
    AI_TOOL = "ai_tool"
    """Commits by tool, and under the empty name those that disclose any."""
    LEFT_OUT = "left_out"
    FLAG = "flag"
    IDENTITY = "identity"
    """The commits under each of the person's identities."""


_SKILL_HALF_LIFE = 730 * DAY


class Entry(NamedTuple):
    """A stored commit."""

    id: int
    part: int
    person: int
    identity: int
    authored_at: int
    landed_at: int
    added: int
    deleted: int
    flag: str | None
    area: str
    signals: int
    details: Details


class Tie(NamedTuple):
    """`person` co-authored, reviewed or worked next to a change by `author`."""

    change: int
    part: int
    bond: str
    at: int
    landed_at: int
    person: int
    identity: int
    author: int | None
    author_identity: int | None


class CountedItem(NamedTuple):
    """A work item, as far as a tally needs to know it."""

    part: int
    person: int
    kind: str


@dataclass(slots=True)
class Tally:
    """Some work, added up."""

    commits: int = 0
    coauthored: int = 0
    reviews: int = 0
    features: int = 0
    fixes: int = 0
    upkeep: int = 0
    """The work items that are neither features nor fixes."""
    added: int = 0
    deleted: int = 0
    first_at: int | None = None
    """This and the next two times are those of commits, authored or co-authored."""
    last_at: int | None = None
    first_landed: int | None = None
    facets: dict[str, dict[str, int]] = field(default_factory=dict)
    """For each `Facet` and `Bond`, the amount under each name."""

    @property
    def active(self) -> bool:
        return bool(self.commits or self.coauthored or self.reviews)

    def ranked(self, facet: str) -> list[tuple[str, int]]:
        """Returns the names in a facet with their amounts, the largest first."""
        return sorted(self.facets.get(facet, {}).items(), key=lambda pair: (-pair[1], pair[0]))

    def only(self, facet: str) -> "Tally":
        """Returns a copy without the other facets, which are slow to add up."""
        return replace(self, facets={facet: self.facets.get(facet, {})})

    def add(self, other: "Tally") -> None:
        self.commits += other.commits
        self.coauthored += other.coauthored
        self.reviews += other.reviews
        self.features += other.features
        self.fixes += other.fixes
        self.upkeep += other.upkeep
        self.added += other.added
        self.deleted += other.deleted
        if other.first_at is not None and other.last_at is not None and other.first_landed is not None:
            self._stretch(other.first_at, other.last_at, other.first_landed)
        for facet, counts in other.facets.items():
            self._count_all(facet, counts)

    def _stretch(self, first: int, last: int, landed: int) -> None:
        """Widens the tally's times to take in those."""
        self.first_at = first if self.first_at is None else min(first, self.first_at)
        self.last_at = last if self.last_at is None else max(last, self.last_at)
        self.first_landed = landed if self.first_landed is None else min(landed, self.first_landed)

    def _count_all(self, facet: str, counts: Mapping[str, int]) -> None:
        own = self.facets.get(facet)
        if not own:
            self.facets[facet] = dict(counts)
            return
        for name, amount in counts.items():
            own[name] = own.get(name, 0) + amount

    def _count(self, facet: str, name: str) -> None:
        own = self.facets.setdefault(facet, {})
        own[name] = own.get(name, 0) + 1


def total(tallies: Iterable[Tally]) -> Tally:
    """Returns the sum of the tallies, as a new one."""
    result = Tally()
    for tally in tallies:
        result.add(tally)
    return result


def everybody(tallies: Iterable[Tally]) -> Tally:
    """Returns the total of several people's tallies, in which a commit counts once however many share it."""
    result = total(tallies)
    result.coauthored = 0
    for personal in (*Bond, Facet.IDENTITY, Facet.AI_TOOL):
        result.facets.pop(personal, None)
    return result


def count_work(
    entries: Iterable[Entry], items: Iterable[CountedItem], ties: Iterable[Tie]
) -> dict[tuple[int, int], Tally]:
    """Adds up commits, work items and ties into a tally for each part and person."""
    tallies: dict[tuple[int, int], Tally] = defaultdict(Tally)
    for entry in entries:
        _count_commit(tallies[entry.part, entry.person], entry)
    for part, person, kind in items:
        _count_item(tallies[part, person], kind)
    # Somebody can be on one change under two addresses, or be its author under another.
    distinct_ties = {(tie.change, tie.bond, tie.person): tie for tie in ties if tie.person != tie.author}
    for tie in distinct_ties.values():
        tally = tallies[tie.part, tie.person]
        if tie.bond == Bond.COAUTHOR:
            tally.coauthored += 1
            tally._stretch(tie.at, tie.at, tie.landed_at)
        elif tie.bond == Bond.REVIEWER:
            tally.reviews += 1
        if tie.author is not None:
            tally._count(tie.bond, str(tie.author_identity))
            tallies[tie.part, tie.author]._count(tie.bond, str(tie.identity))
    return tallies


def _count_item(tally: Tally, kind: str) -> None:
    if kind == Kind.FEATURE:
        tally.features += 1
    elif kind == Kind.FIX:
        tally.fixes += 1
    else:
        tally.upkeep += 1
    tally._count(Facet.KIND, kind)


def _count_commit(tally: Tally, entry: Entry) -> None:
    details = entry.details
    tally.commits += 1
    tally.added += entry.added
    tally.deleted += entry.deleted
    tally._stretch(entry.authored_at, entry.authored_at, entry.landed_at)
    tally._count(Facet.AREA, entry.area)
    tally._count(Facet.SIGNALS, str(entry.signals))
    tally._count(Facet.IDENTITY, str(entry.identity))
    if entry.flag:
        tally._count(Facet.FLAG, entry.flag)
    if "languages" in details:
        tally._count_all(Facet.LANGUAGE, details["languages"])
    if "left_out" in details:
        tally._count_all(Facet.LEFT_OUT, details["left_out"])
    if "ai_tools" in details:
        tally._count_all(Facet.AI_TOOL, dict.fromkeys(("", *details["ai_tools"]), 1))
    if "skills" in details:
        # Newer work weighs more instead of older work less, so the sums hold on any later day.
        recency = int(2 ** (entry.authored_at / _SKILL_HALF_LIFE))
        tally._count_all(Facet.SKILL, dict.fromkeys(details["skills"], 1))
        if faint := [name for name, weight in details["skills"].items() if weight == 1]:
            tally._count_all(Facet.FAINT_SKILL, dict.fromkeys(faint, 1))
        tally._count_all(Facet.SKILL_SCORE, {name: weight * recency for name, weight in details["skills"].items()})

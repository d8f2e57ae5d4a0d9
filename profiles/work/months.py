"""From one repository's commits of a month to its work items and tallies."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from pydantic_core import to_json

from profiles.history.lineage import Relation
from profiles.work import quality
from profiles.work.grouping import group
from profiles.work.tally import Entry, Tally, Tie, count_work
from profiles.work.units import Change, Kind

_OUTCOMES = {
    Relation.NAMED: quality.FIXED,
    Relation.FIXED: quality.FIXED,
    Relation.RESTRUCTURED: quality.RESTRUCTURED,
    Relation.TUNED: quality.TUNED,
}


class Derived(NamedTuple):
    """What a commit's row holds that depends on other commits."""

    signals: int
    lead_id: int | None
    item_kind: str | None


class MonthFacts(NamedTuple):
    commits: Sequence[tuple[Entry, Change, Derived]]
    """Oldest first."""
    links: Sequence[tuple[int, str]]
    """The id of a commit, and what a later one did to it."""
    ties: Sequence[Tie]


class Item(NamedTuple):
    """A work item, as it is stored."""

    part: int
    commit_id: int
    person: int
    authored_at: int
    landed_at: int
    kind: str
    commits: int
    lines: int
    weight: float
    sha: str
    pull_number: int | None
    area: str
    title: str
    about: str
    """`About` as JSON."""


class MonthRollup(NamedTuple):
    items: list[Item]
    tallies: dict[tuple[int, int], Tally]
    """By part and person."""
    changed: dict[int, Derived]
    """By commit, where it differs from what is stored."""


def roll_up(facts: MonthFacts) -> MonthRollup:
    outcomes: dict[int, int] = defaultdict(int)
    for target, relation in facts.links:
        outcomes[target] |= _OUTCOMES[Relation(relation)]
    stored = {change.sha: entry for entry, change, _ in facts.commits}
    derived = {entry.id: old for entry, _, old in facts.commits}
    by_author: dict[tuple[int, int], list[Change]] = defaultdict(list)
    for entry, change, _ in facts.commits:
        by_author[entry.part, entry.person].append(change)
    items, entries, changed = [], [], {}
    for piece in (piece for changes in by_author.values() for piece in group(changes)):
        members = [stored[change.sha] for change in piece.changes]
        shared = quality.ACCOMPANIED if any(entry.signals & quality.TESTS_OR_DOCS for entry in members) else 0
        lead = stored[piece.lead.sha]
        for entry, change in zip(members, piece.changes, strict=True):
            signals = entry.signals & quality.OWN_SIGNALS | shared | outcomes.get(entry.id, 0)
            new = Derived(
                signals, None if entry is lead else lead.id, None if change.kind == piece.kind else piece.kind.value
            )
            if new != derived[entry.id]:
                changed[entry.id] = new
            entries.append(Entry(*entry[:-2], signals, entry.details))
        # A number in a subject may be another project's; a title shows that the pull request is this one's.
        number = piece.lead.pull_number if piece.lead.pull_title else None
        lines = sum(change.lines for change in piece.changes)
        items.append(Item(
            lead.part, lead.id, lead.person, lead.authored_at, lead.landed_at, Kind(piece.kind).value, len(members),
            lines, piece.weight, piece.lead.sha, number, lead.area, piece.title, to_json(piece.about).decode(),
        ))  # fmt: skip
    tallies = count_work(entries, ((item.part, item.person, item.kind) for item in items), facts.ties)
    return MonthRollup(items, dict(tallies), changed)

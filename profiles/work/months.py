"""From one repository's commits of a month to its work items and tallies."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pydantic_core import to_json

from profiles.history.lineage import Relation
from profiles.work import quality
from profiles.work.grouping import group
from profiles.work.tally import CountedItem, Entry, Tally, Tie, count_work
from profiles.work.units import Change, Kind, Piece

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
    """All that is stored about one repository's month."""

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
    """All that is derived from one repository's month."""

    items: list[Item]
    tallies: dict[tuple[int, int], Tally]
    """By part and person."""
    changed: dict[int, Derived]
    """By commit, where it differs from what is stored."""


def roll_up(facts: MonthFacts) -> MonthRollup:
    """Groups each author's commits into work items, derives each commit's signals, and adds the month up."""
    outcomes: dict[int, int] = defaultdict(int)
    for target, relation in facts.links:
        outcomes[target] |= _OUTCOMES[Relation(relation)]
    entry_of = {change.sha: entry for entry, change, _ in facts.commits}
    stored = {entry.id: derived for entry, _, derived in facts.commits}

    items = []
    entries = []
    changed = {}
    for piece in _pieces(facts):
        members = [entry_of[change.sha] for change in piece.changes]
        lead = entry_of[piece.lead.sha]
        has_tests_or_docs = any(entry.signals & quality.TESTS_OR_DOCS for entry in members)
        for entry, change in zip(members, piece.changes, strict=True):
            signals = (entry.signals & quality.OWN_SIGNALS) | outcomes.get(entry.id, 0)
            if has_tests_or_docs:
                signals |= quality.ACCOMPANIED
            lead_id = None if entry is lead else lead.id
            item_kind = None if change.kind == piece.kind else piece.kind.value
            derived = Derived(signals, lead_id, item_kind)
            if derived != stored[entry.id]:
                changed[entry.id] = derived
            entries.append(entry._replace(signals=signals))
        items.append(_item(piece, lead))
    counted_items = [CountedItem(item.part, item.person, item.kind) for item in items]
    return MonthRollup(items, dict(count_work(entries, counted_items, facts.ties)), changed)


def _pieces(facts: MonthFacts) -> Iterator[Piece]:
    """Yields the pieces of work of each author in each part."""
    by_author: dict[tuple[int, int], list[Change]] = defaultdict(list)
    for entry, change, _ in facts.commits:
        by_author[entry.part, entry.person].append(change)
    for changes in by_author.values():
        yield from group(changes)


def _item(piece: Piece, lead: Entry) -> Item:
    return Item(
        part=lead.part,
        commit_id=lead.id,
        person=lead.person,
        authored_at=lead.authored_at,
        landed_at=lead.landed_at,
        kind=Kind(piece.kind).value,
        commits=len(piece.changes),
        lines=sum(change.lines for change in piece.changes),
        weight=piece.weight,
        sha=piece.lead.sha,
        # A number in a subject may be another project's. A title shows that the pull request is this one's.
        pull_number=piece.lead.pull_number if piece.lead.pull_title else None,
        area=lead.area,
        title=piece.title,
        about=to_json(piece.about).decode(),
    )

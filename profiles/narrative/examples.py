"""Choosing the themes and the work items that a paragraph names."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto

from profiles.narrative.clauses import read_title
from profiles.narrative.facts import Theme
from profiles.narrative.frames import names_fault
from profiles.narrative.phrases import CLAUSE_LENGTH, best_told, is_rough, merit, unrepeated
from profiles.narrative.themes import recurring
from profiles.narrative.titles import reverted_title
from profiles.narrative.words import is_telling
from profiles.work.units import Kind, WorkItem

_ENOUGH_FOR_THEMES = 8
_READ_FOR_THEMES = 120
_FEW = 5
_IN_A_SENTENCE = 3
_MOST_NAMED = 12
_ROOM_FOR_ALL = 300
"""Characters of titles that a paragraph can hold without choosing among them."""
_SENTENCE = 165


class Part(Enum):
    """Of a paragraph, in order."""

    BUILT = auto()
    FIXED = auto()
    UPKEEP = auto()


def part_of(item: WorkItem) -> Part:
    """A title that says "Fix" is told among the fixes, even if it counts as a feature."""
    if item.kind in (Kind.FEATURE, Kind.PERFORMANCE):
        return Part.FIXED if read_title(item.title, item.kind).verb == "fix" else Part.BUILT
    return Part.FIXED if item.kind is Kind.FIX else Part.UPKEEP


def main_themes(items: Sequence[WorkItem]) -> list[Theme]:
    """None for a handful of items, which speak for themselves, nor a lone theme that would misstate the whole."""
    read = items[:_READ_FOR_THEMES]
    themes = recurring(read, 4 if len(read) >= 40 else 3) if len(read) >= _ENOUGH_FOR_THEMES else []
    return themes if len(themes) > 1 or sum(len(theme.items) for theme in themes) * 4 >= len(read) else []


def all_if_few(items: Sequence[WorkItem]) -> list[WorkItem]:
    """Every item with a telling title, or none if that would be too many."""
    if len(items) > 2 * _MOST_NAMED:
        return []
    telling = [item for item in items if is_telling(item.title)]
    short = len(telling) <= _MOST_NAMED and sum(len(item.title) for item in telling) <= _ROOM_FOR_ALL
    if not short and len(telling) > _FEW:
        return []
    fluent = [item for item in telling if not is_rough(item)]
    if len(fluent) > 1:
        # Beside better titles, a rough one is worth its place only for a feature or a fix in a short list.
        spared = (Kind.FEATURE, Kind.FIX) if len(telling) <= _FEW else ()
        telling = [item for item in telling if item in fluent or item.kind in spared]
    return unrepeated(telling, _MOST_NAMED)


def examples(items: Sequence[WorkItem], themes: Sequence[Theme], count: int) -> list[WorkItem]:
    """The best of each main theme, then of all, with room for fixes. Slight items give way to weighty ones."""
    undone = {title for item in items if item.kind is Kind.REVERT and (title := reverted_title(item.title))}
    items = [item for item in items if item.title not in undone] if undone else items
    best = best_told(items, count)
    if not best:
        return []
    floor = merit(best[0]) / 4
    standing = ((item for item in theme.items if item.title not in undone) for theme in themes[:3])
    leads = [item for each in standing for item in best_told(each, 1) if merit(item) >= 2 * floor]
    fixes = _alike_fixes(items)[: count - _IN_A_SENTENCE] if count > _IN_A_SENTENCE else []
    ranked = [*leads[: max(count - 2, 2)], *([] if len(leads) > 2 else best[:1]), *fixes, *best]
    chosen: list[WorkItem] = []
    for item in unrepeated((item for item in ranked if merit(item) >= floor / (2 if item in fixes else 1)), count):
        if sum(part_of(other) is part_of(item) for other in chosen) < _IN_A_SENTENCE:
            chosen.append(item)
    return chosen


def _alike_fixes(items: Sequence[WorkItem]) -> list[WorkItem]:
    """The best first, then those worded as it is, by fault or by cure, since they can share a sentence."""
    best = best_told((item for item in items if item.kind is Kind.FIX), 4)
    return sorted(best, key=lambda item: names_fault(item) != names_fault(best[0]))


def batches(items: Sequence[WorkItem]) -> Iterator[list[WorkItem]]:
    """A sentence's worth each: what was built, then fixes, then upkeep."""
    for part in Part:
        group = [item for item in items if part_of(item) is part]
        if len(group) <= _IN_A_SENTENCE or (len(group) <= _FEW and fits_a_sentence(group)):
            yield from filter(None, [group])
        else:
            half = (len(group) + 1) // 2
            yield from (group[:half], group[half:])


def fits_a_sentence(items: Sequence[WorkItem]) -> bool:
    return sum(min(len(item.title), CLAUSE_LENGTH) + 12 for item in items) <= _SENTENCE

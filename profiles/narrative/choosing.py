"""Choosing the few work items that stand for many."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice

from profiles.narrative.words import is_telling, lexicon, terms
from profiles.projects.cover import Project
from profiles.work.routine import is_routine
from profiles.work.units import WorkItem

_VERSION = re.compile(r"\bv?\d+(?:\.\d+)+")
_SAME_TITLE = 0.7
_SAME_SUBJECT = 1 / 3


def best_told(items: Sequence[WorkItem], count: int) -> list[WorkItem]:
    """Returns, from among the heaviest, those whose titles tell a reader most. `items` come heaviest first."""
    telling = [item for item in items[: 3 * count + 5] if is_telling(item.title)]
    return unrepeated(sorted(telling, key=_merit, reverse=True), count)


def examples_of(project: Project, count: int) -> list[WorkItem]:
    """Returns the items to show under a project's name. One that only changes its files must be larger to be chosen."""

    def merit_here(item: WorkItem) -> float:
        is_own = item.created or item.sha not in project.by_path
        return _merit(item) * (1 if is_own else 0.8)

    telling = [item for item in project.items[: 3 * count + 10] if is_telling(item.title)]
    return unrepeated(sorted(telling, key=merit_here, reverse=True), count) or list(project.items[:count])


def unrepeated(items: Iterable[WorkItem], count: int) -> list[WorkItem]:
    """Returns the first few items that do not say nearly the same thing.

    One on the same subject as an earlier one is used only if there are too few others.
    """
    fresh: list[WorkItem] = []
    waiting: list[WorkItem] = []
    for item in islice(items, 5 * count + 10):
        words, topics = _gist(item.title)
        seen = [_gist(other.title) for other in (*fresh, *waiting)]
        if any(words <= other or _overlap(words, other) >= _SAME_TITLE for other, _ in seen):
            continue
        if any(_overlap(topics, other) >= _SAME_SUBJECT for _, other in seen):
            waiting.append(item)
        else:
            fresh.append(item)
        if len(fresh) == count:
            break
    return [*fresh, *waiting][:count]


def _merit(item: WorkItem) -> float:
    """Returns the item's weight, lowered where its title is a note to its author, names nothing or is routine."""
    merit = item.weight
    if not lexicon().hedges.isdisjoint(item.title.lower().split()):
        merit *= 0.6
    if not terms(item.title) or is_routine(item.title):
        merit *= 0.5
    return merit


@lru_cache(maxsize=5_000)
def _gist(title: str) -> tuple[frozenset[str], frozenset[str]]:
    """Returns a title's words, and its distinctive ones."""
    return frozenset(_VERSION.sub("", title.lower()).split()), terms(title)


def _overlap(one: frozenset[str], other: frozenset[str]) -> float:
    return len(one & other) / (len(one | other) or 1)

"""Choosing and wording the work items that stand for many people's work."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.answers.common.wording import cited
from profiles.narrative.choosing import unrepeated
from profiles.narrative.headlines import reason
from profiles.narrative.words import substance
from profiles.prose import Prose, joined, prose
from profiles.work.routine import is_routine
from profiles.work.units import WorkItem

_CANDIDATES_PER_CHOICE = 20
_SLIGHT = 1 / 3
"""An item is slight if it has less than this share of the weight of the last that would be chosen by weight alone."""


def spread(items: Sequence[WorkItem], count: int) -> list[WorkItem]:
    """Chooses `count` of the items, which come heaviest first.

    Authors and repositories take turns, but slight work gets no turn while there is much larger work to tell of. A
    title that is routine or says nothing comes last.
    """
    least_weight = _SLIGHT * min((item.weight for item in items[:count]), default=0)
    times_seen: Counter[str | None] = Counter()
    several_repos = len({item.repo for item in items}) > 1
    order: list[tuple[bool, bool, int, int]] = []
    for index, item in enumerate(items[: _CANDIDATES_PER_CHOICE * count]):
        is_dull = not substance(item.title) or is_routine(item.title)
        turn = times_seen[item.author] + times_seen[item.repo]
        order.append((is_dull, item.weight < least_weight, turn, index))
        times_seen[item.author] += 1
        if several_repos:
            times_seen[item.repo] += 1
    return unrepeated((items[index] for *_, index in sorted(order)), count)


def credited(item: WorkItem, *, with_repo: bool = False) -> Prose:
    """Returns the item's line, followed by its author and, if wanted, its repository."""
    credits = [item.author] if item.author else []
    if with_repo:
        credits.append(item.repo.rpartition("/")[2])
    return prose(cited(item), f" ({', '.join(credits)})" if credits else "")


def credited_lines(items: Sequence[WorkItem], *, with_authors: bool, with_repo: bool = False) -> tuple[Prose, ...]:
    """Returns a line for each item, with its author and its repository where those are wanted."""
    shown = items if with_authors else [replace(item, author=None) for item in items]
    return tuple(credited(item, with_repo=with_repo) for item in shown)


def only_author(items: Sequence[WorkItem]) -> str | None:
    """Returns the name of whoever wrote all the items, if one person did and may be named."""
    authors = {item.author for item in items}
    return authors.pop() if len(authors) == 1 else None


def explained(item: WorkItem, aside: str = "") -> Prose:
    """Returns the item's line, with its author's reason under it where that gives a cause."""
    line = prose(cited(item), f" ({aside})" if aside else "")
    return joined(filter(None, (line, reason(item))), "\n")

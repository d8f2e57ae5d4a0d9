"""Choosing and wording the work items that stand for many people's work."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.answers.common.wording import cited
from profiles.narrative.headlines import reason, unrepeated
from profiles.narrative.summaries import explains
from profiles.narrative.words import substance
from profiles.projects.cover import Project
from profiles.prose import Prose, prose
from profiles.work.units import WorkItem


def spread(items: Sequence[WorkItem], count: int) -> list[WorkItem]:
    """Chooses among items that come heaviest first. Authors and repositories take turns, and vague titles wait."""
    seen: Counter[str | None] = Counter()
    several_repos = len({item.repo for item in items}) > 1
    turns: list[tuple[bool, int, int]] = []
    for item in items[: 20 * count]:
        turns.append((not substance(item.title), seen[item.author] + seen[item.repo], len(turns)))
        seen.update((item.author, item.repo) if several_repos else (item.author,))
    return unrepeated((items[index] for *_, index in sorted(turns)), count)


def credited(item: WorkItem, *, with_repo: bool = False) -> Prose:
    """Returns the item's line, followed by its author and, if wanted, its repository."""
    credits = [item.author] if item.author else []
    if with_repo:
        credits.append(item.repo.rpartition("/")[2])
    return prose(cited(item), f" ({', '.join(credits)})" if credits else "")


def explained(item: WorkItem, aside: str = "") -> Prose:
    """Returns the item's line with its author's reason, where that adds something."""
    return prose(cited(item), f" ({aside})" if aside else "", prose(": ", reason(item)) if explains(item) else ())


def under_heading(project: Project, items: Sequence[WorkItem]) -> list[WorkItem]:
    """Returns the items without the prefix that the project's name has just said."""
    return [replace(item, scopes=()) if project.is_prefix else item for item in items]

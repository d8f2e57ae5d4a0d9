"""The few things that a person's work in a scope mainly was, each with changes to cite."""

from bot.tools.people.person import PersonChange, person_change
from bot.tools.result import Result
from profiles.narrative.choosing import best_told, examples_of
from profiles.narrative.story import Story
from profiles.narrative.words import is_telling
from profiles.projects.cover import Project
from profiles.work.units import WorkItem


class MainWork(Result):
    name: str | None
    """A folder, a prefix, or a phrase that is in both titles and paths. Null for a single change."""
    commits: int
    """The commits that were grouped under it."""
    first_month: str
    """As YYYY-MM."""
    last_month: str
    """As YYYY-MM."""
    changes: list[PersonChange]
    """Its largest and most telling changes."""


def main_work_of(story: Story, most: int, examples: int) -> list[MainWork]:
    """Returns the largest projects, or single changes where the work is too little or too scattered to have any."""
    if not story.has_projects:
        items = best_told(story.items, most) or story.items[:most]
        return [_single(item) for item in items]
    projects = [project for project in story.projects if project.name or is_telling(project.items[0].title)]
    return [_project(project, examples) for project in projects[:most]]


def _single(item: WorkItem) -> MainWork:
    return _project(Project("", (item,), item.weight), examples=1)


def _project(project: Project, examples: int) -> MainWork:
    first, last = project.months
    items = examples_of(project, examples)
    return MainWork(
        name=project.name or None,
        commits=project.commits,
        first_month=first,
        last_month=last,
        changes=[person_change(item) for item in items],
    )

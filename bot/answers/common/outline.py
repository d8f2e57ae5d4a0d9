"""Work under headings, in its authors' own titles. Profiles, months, repositories, updates and digests share it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.answers.common.highlights import credited_lines, explained, only_author, spread
from bot.answers.common.wording import cited
from bot.render.reply import Bullets
from profiles.narrative.choosing import best_told, examples_of
from profiles.narrative.sentences import project_facts, project_title
from profiles.narrative.story import LISTED_IN_FULL, Story
from profiles.projects.cover import Project
from profiles.projects.names import key_of, prefix_name, without_repo
from profiles.prose import Prose
from profiles.work.units import WorkItem

_LEAST_BESIDE_THE_BEST = 0.4
"""A title with less than this share of the heaviest one's weight is not worth its line."""


class Room(NamedTuple):
    """The most that an outline may hold."""

    headings: int
    titles_each: int
    others: int
    """Titles that are under no heading. Where there is no heading at all, twice as many are shown."""


class Chapter(NamedTuple):
    """A heading of an outline, with the work that is listed under it."""

    title: str
    detail: str
    items: Sequence[WorkItem]
    project: Project | None = None


def own_chapters(story: Story, room: Room) -> list[Chapter]:
    """Chooses from one person's work. A little of it is listed whole, and has no heading."""
    if len(story.items) <= LISTED_IN_FULL:
        return [Chapter("", "", story.items)]
    projects = story.named_projects(room.headings)
    if not projects:
        main_changes = best_told(story.items, 2 * room.others) or story.items[: room.others]
        return [Chapter("Main changes", "", main_changes)]
    chapters = [_chapter(project, story, examples_of(project, room.titles_each)) for project in projects]
    return _with_others(chapters, best_told(story.outside(projects), room.others))


def shared_chapters(story: Story, room: Room, when: str = "") -> list[Chapter]:
    """Chooses from several people's work, so that authors and repositories take turns."""
    projects = story.named_projects(room.headings)
    if not projects and len(story.items) <= 2 * room.others:
        return [Chapter("Changes" if when else "", when, story.items)]
    if not projects:
        return [Chapter("Main changes", when, spread(story.items, 2 * room.others))]
    chapters = [_chapter(project, story, spread(project.items, room.titles_each)) for project in projects]
    return _with_others(chapters, spread(story.outside(projects), room.others))


def own_outline(story: Story, room: Room, *, with_reasons: bool = False) -> list[Bullets]:
    """Returns one person's work. Where there is little of it, each title always has its reason."""
    with_reasons = with_reasons or len(story.items) <= LISTED_IN_FULL
    return as_lists(own_chapters(story, room), explained if with_reasons else cited)


def shared_outline(story: Story, room: Room, when: str = "", *, is_author_named: bool = False) -> list[Bullets]:
    """Returns several people's work. Somebody who wrote all that is under a heading is named there, and only once.

    `when` tells of a period that nothing else has. With `is_author_named`, the lead has named a sole author already.
    """
    several_repos = _has_several_repos(story)
    author_in_lead = is_author_named and only_author(story.items) is not None
    lists = []
    for chapter in shared_chapters(story, room, when):
        details = [chapter.detail]
        author = only_author(chapter.project.items if chapter.project else chapter.items)
        has_heading = bool(chapter.title) and len(chapter.items) > 1
        author_in_heading = bool(author) and has_heading and not author_in_lead
        if author_in_heading:
            details.append(f"all by {author}" if chapter.detail else f"by {author}")
        # A heading has said which repository it is in.
        with_repo = several_repos and chapter.project is None
        lines = credited_lines(
            chapter.items, with_authors=not (author_in_lead or author_in_heading), with_repo=with_repo
        )
        lists.append(Bullets(lines, chapter.title, ", ".join(filter(None, details))))
    return lists


def as_lists(chapters: Sequence[Chapter], line: Callable[[WorkItem], Prose]) -> list[Bullets]:
    """Returns a list for each chapter, in which `line` words each item."""
    return [Bullets(tuple(map(line, chapter.items)), chapter.title, chapter.detail) for chapter in chapters]


def under_heading(project: Project, items: Sequence[WorkItem]) -> list[WorkItem]:
    """Returns the items without a prefix that the project's name has just said."""
    repo = project.repo.rpartition("/")[2]
    name = key_of(without_repo(project.name.rpartition("/")[2], repo))
    shown = []
    for item in items:
        others = tuple(scope for scope in item.scopes if key_of(without_repo(prefix_name(scope), repo)) != name)
        shown.append(item if others == item.scopes else replace(item, scopes=()))
    return shown


def _chapter(project: Project, story: Story, items: Sequence[WorkItem]) -> Chapter:
    """Returns a project's chapter, with those of the items that are heavy enough to list, and at least one."""
    details = [project.repo.rpartition("/")[2]] if _has_several_repos(story) else []
    if facts := project_facts(project, story):
        details.append(facts)
    notable = [item for item in items if item.weight >= _LEAST_BESIDE_THE_BEST * story.items[0].weight]
    return Chapter(project_title(project), ", ".join(details), under_heading(project, notable or items[:1]), project)


def _with_others(chapters: Sequence[Chapter], others: Sequence[WorkItem]) -> list[Chapter]:
    """Adds the work that has no heading.

    An item that outweighs all that is under the headings goes before them, and one that is far lighter is left out.
    """
    heaviest = max(item.weight for chapter in chapters for item in chapter.items)
    first = [item for item in others if item.weight > heaviest]
    rest = [item for item in others if _LEAST_BESIDE_THE_BEST * heaviest <= item.weight <= heaviest]
    return [
        Chapter("Most notable", "", first),
        *chapters,
        Chapter("Other work", "", rest),
    ]


def _has_several_repos(story: Story) -> bool:
    return len({item.repo for item in story.items}) > 1

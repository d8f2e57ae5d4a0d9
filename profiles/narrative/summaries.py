"""The few sentences that lead a profile, a month or a digest. They are made only of facts, names and quoted titles."""

from collections.abc import Sequence

from profiles.narrative.choosing import best_told
from profiles.narrative.headlines import quoted
from profiles.narrative.releases import release_names
from profiles.narrative.sentences import paragraph, project_name
from profiles.narrative.story import LISTED_IN_FULL, Story
from profiles.projects.cover import Project
from profiles.prose import Prose, code, counted, listed, prose
from profiles.work.tally import Tally
from profiles.work.units import WorkItem

NAMES_FOR_A_PERSON = 6
_NAMES_FOR_MANY = 4
_MOST_FOLDERS = 2
_OUTSTANDING = 3
_LEAST_FOR_MAIN_WORK = 0.3
"""Projects with a smaller share of the work than this are not called the main work."""


def work_summary(story: Story, when: str = "", most: int = NAMES_FOR_A_PERSON) -> Prose:
    """Names the main work in one or two sentences. `when` is a period's label, such as "in May 2026"."""
    projects = _worth_naming(story, most)
    when = f" {when}" if when else ""
    if not projects:
        return paragraph([_main_changes(story.items, when)])
    sentences = [_names_sentence(story, projects, when)]
    if single := _outstanding_change(story, projects):
        sentences.append(prose("One of the main changes was ", quoted(single)))
    elif folders := _created_folders(story, projects):
        sentences.append(prose("It included creating ", listed(folders)))
    return paragraph(sentences)


def group_summary(story: Story, when: str = "") -> Prose:
    """Names the main work of several people, where that has any names, and the releases. Its titles follow it."""
    when = f" {when}" if when else ""
    sentences = []
    if projects := _worth_naming(story, _NAMES_FOR_MANY):
        sentences.append(_names_sentence(story, projects, when))
    if story.releases:
        label = "Release" if len(story.releases) == 1 else "Releases"
        if not projects:
            label += when
        sentences.append(prose(f"{label}: ", release_names(story.releases)))
    return paragraph(sentences)


def summary_without_items(figures: Tally, coauthored: Sequence[WorkItem]) -> Prose:
    """Tells of somebody who has no piece of work of their own in the scope. `coauthored` are other people's changes."""
    sentences = []
    if figures.commits:
        sentences.append(prose("Their commits here follow up earlier work"))
    if coauthored:
        titles = [quoted(item) for item in best_told(coauthored, 2) or coauthored[:1]]
        sentences.append(prose("They co-authored ", listed(titles)))
    if figures.reviews:
        sentences.append(prose(f"They reviewed {counted(figures.reviews, 'pull request')}"))
    return paragraph(sentences)


def main_work(story: Story, most: int) -> Prose:
    """Returns the names of the largest projects, or titles where the work is too scattered to have any."""
    names = _names_of(story.named_projects(most))
    titles = [quoted(item) for item in best_told(story.items, 2)]
    return listed(names or titles)


def from_whom(commits: int, by_bots: int, people: int) -> str:
    """Returns words such as " from 3 people". Where bots wrote most of the commits, the people do not get them all."""
    if commits and by_bots == commits:
        return " from bots"
    if 2 * by_bots > commits:
        return f" ({by_bots:,} from bots)"
    # More people than commits would look like a mistake without the reason.
    if people > commits:
        return f" from {people:,} authors and co-authors"
    return f" from {counted(people, 'person', 'people')}" if people else ""


def _worth_naming(story: Story, most: int) -> list[Project]:
    """Returns the largest projects, unless there is just one and it is a small part of the work."""
    projects = story.named_projects(most)
    return projects if len(projects) > 1 or story.share_of(projects) >= _LEAST_FOR_MAIN_WORK else []


def _names_sentence(story: Story, projects: Sequence[Project], when: str) -> Prose:
    if story.share_of(projects) >= _LEAST_FOR_MAIN_WORK:
        return prose(f"The main work{when} was on ", listed(_names_of(projects)))
    return prose(f"The work{when} ranged widely, and included ", listed(_names_of(projects)))


def _names_of(projects: Sequence[Project]) -> list[Prose]:
    """Returns each name once, though two repositories may both have it."""
    names: dict[str, Prose] = {}
    for project in projects:
        names.setdefault(project.name.casefold(), prose(project_name(project)))
    return list(names.values())


def _main_changes(items: Sequence[WorkItem], when: str) -> Prose:
    """Quotes the one or two main titles, for work that has no names."""
    if not items:
        return ()
    if len(items) == 1:
        return prose(f"The work{when} was ", quoted(items[0]))
    count = 1 if len(items) <= LISTED_IN_FULL else 2
    titles = [quoted(item) for item in best_told(items, count) or items[:1]]
    if len(titles) == 1:
        return prose(f"The main change{when} was ", titles[0])
    return prose(f"The main changes{when} were ", listed(titles))


def _created_folders(story: Story, projects: Sequence[Project]) -> list[Prose]:
    """Returns the folders that the work began, and that one of the projects is named after."""
    folders = []
    for project in projects:
        founding = [item for item in project.items if item.sha in story.new_folders]
        if founding:
            folders.append(prose(code(f"{story.new_folders[founding[0].sha]}/", founding[0].url)))
    return folders[:_MOST_FOLDERS]


def _outstanding_change(story: Story, projects: Sequence[Project]) -> WorkItem | None:
    """Returns one of the very largest items, where the projects' names do not tell of it."""
    named = {item.sha for project in projects for item in project.items if item.sha not in project.by_path}
    untold = best_told([item for item in story.items[:_OUTSTANDING] if item.sha not in named], 1)
    return untold[0] if untold else None

"""The work of several people, of a team, or of anybody in a folder, on a topic or of a kind."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date

from bot.tools.reading import Reading
from bot.tools.result import ForScreens, PageOf, Result
from bot.tools.work.near_kinds import NearKinds, read_near_kinds
from profiles.narrative.story import Story
from profiles.periods import Period, day_of
from profiles.projects.cover import Project
from profiles.work.tally import Tally, total
from profiles.work.units import WorkItem
from storage.reports.contributors import Roll, commits_by_bots, contributor_tallies, newcomers, read_roll
from storage.reports.repo import newcomer_view
from storage.reports.stories import read_story
from storage.reports.totals import by_person, repos_with_commits
from storage.reports.view import View
from storage.reports.work import heaviest_items

_MEMBERS_PER_PAGE = 8
_CANDIDATES_PER_ITEM = 5


class ProjectItem(Result):
    """One piece of work in a project."""

    title: str
    why: str
    """The reason that its author gave, or nothing."""
    sha: str
    """Its lead commit."""
    url: str | None


class ProjectOutline(Result):
    """Pieces of work that share a name in their prefixes, titles or paths, or one large piece."""

    name: str
    first_month: str
    last_month: str
    people: list[str]
    """Its authors, in alphabetical order."""
    items: list[ProjectItem]
    """Largest first."""


@dataclass(frozen=True, slots=True)
class MemberList:
    """The work of several people, person by person."""

    page: PageOf[tuple[str, list[WorkItem]]]
    """Each author's name and heaviest items, in alphabetical order."""
    items_each: int
    """How many items there is room for under a name."""
    without_commits: list[str]


class WorkResult(Result):
    """All the work in a scope."""

    commits: int
    """Without merges, and with those of bots."""
    features: int
    """Pieces of work, each of one or more commits. Most kinds are estimated from the subject."""
    fixes: int
    upkeep: int
    lines_added: int
    """Without generated, vendored and lock files."""
    lines_deleted: int
    people: int
    """The authors and co-authors, without bots, and with those who opted out."""
    contributors: list[str]
    """Those of them who may be named, in alphabetical order."""
    newcomers: list[str] | None
    """Those whose first contribution was in the period, or with no period in the last 90 days. None for a screen."""
    projects: list[ProjectOutline] | None
    """Largest first. None for a screen, which takes them from `story`."""
    found_in: list[str]
    """The repositories that the commits are in."""
    bot_commits: ForScreens[int]
    story: ForScreens[Story]
    roll: ForScreens[Roll]
    tallies: ForScreens[Mapping[int, Tally]]
    """Each contributor's figures, by id."""
    latest_ever: ForScreens[date | None] = None
    """Where the period has no commit, the day of the scope's latest one."""
    members: ForScreens[MemberList | None] = None
    """It is given where the scope names people."""
    near_kinds: ForScreens[NearKinds | None] = None
    """It is given where the scope names kinds of work."""


def read_work_result(reading: Reading) -> WorkResult:
    """Reads all that `show_work` needs: the work, and where the scope names people, the work of each."""
    work = read_work(reading).model_copy(update={"near_kinds": read_near_kinds(reading)})
    if reading.scope.everybody or not work.commits:
        return work
    return work.model_copy(update={"members": _read_members(reading, work)})


def read_projects(reading: Reading) -> WorkResult:
    """Reads the work for a screen that names no releases."""
    return read_work(reading, with_releases=False)


def read_work(reading: Reading, *, with_releases: bool = True) -> WorkResult:
    """Reads the work in the scope. Where the period has none, it finds out when there last was some."""
    view = reading.view
    work = read_work_during(reading, view.period, with_releases=with_releases)
    if work.commits or not view.period:
        return work
    latest = total(by_person(view.during(None)).values()).last_at
    return work.model_copy(update={"latest_ever": day_of(latest, view.zone) if latest else None})


def read_work_during(reading: Reading, period: Period | None, *, with_releases: bool = False) -> WorkResult:
    """Reads the work in the scope, with that period in the place of the scope's own."""
    view = reading.view if period == reading.view.period else reading.view.during(period)
    tallies = contributor_tallies(view)
    figures = total(tallies.values())
    roll = read_roll(view, tallies)
    story = read_story(view, with_releases=with_releases) if figures.commits else Story(())
    return WorkResult(
        commits=figures.commits,
        features=figures.features,
        fixes=figures.fixes,
        upkeep=figures.upkeep,
        lines_added=figures.added,
        lines_deleted=figures.deleted,
        people=roll.count,
        contributors=roll.names,
        newcomers=newcomers(newcomer_view(view)).names if reading.whole else None,
        projects=outlines_of(story.projects) if reading.whole else None,
        found_in=names_of_repos(view, repos_with_commits(view)) if figures.commits else [],
        bot_commits=commits_by_bots(view, tallies),
        story=story,
        roll=roll,
        tallies=tallies,
    )


def names_of_repos(view: View, repos: Iterable[int]) -> list[str]:
    return sorted(view.repos[repo].name for repo in repos)


def outlines_of(projects: Iterable[Project]) -> list[ProjectOutline]:
    """Returns the projects as JSON has them. One without a name is called after its only item."""
    outlines = []
    for project in projects:
        first, last = project.months
        items = [ProjectItem(title=item.title, why=item.why, sha=item.sha, url=item.url) for item in project.items]
        name = project.name or project.items[0].title
        outlines.append(
            ProjectOutline(name=name, first_month=first, last_month=last, people=project.people, items=items)
        )
    return outlines


def _read_members(reading: Reading, work: WorkResult) -> MemberList:
    """Reads a page of the authors, each with their heaviest items, and who in the scope has no commit."""
    view = reading.view
    authors = [person for person in work.roll.named if work.tallies[person.id].commits]
    items_each = _items_each(len(authors), whole=reading.whole)
    by_author: dict[str | None, list[WorkItem]] = defaultdict(list)
    for item in work.story.items:
        by_author[item.author].append(item)

    page = reading.page_of(authors, _MEMBERS_PER_PAGE)
    shown = []
    for person in page.items:
        own = by_author[person.name]
        if len(own) < items_each and not work.story.complete:
            own = heaviest_items(view, person.id, _CANDIDATES_PER_ITEM * items_each)
        shown.append((person.name, own))

    known = reading.directory.people
    members = [person for person in view.people or () if person in known and view.has_person(person)]
    silent = [known[person].name for person in members if not work.tallies.get(person, Tally()).commits]
    return MemberList(PageOf(shown, page.has_more), items_each, sorted(silent))


def _items_each(authors: int, *, whole: bool) -> int:
    """Returns how many items there is room for under each of that many authors."""
    if whole:
        return 6
    return 4 if authors < 4 else 2

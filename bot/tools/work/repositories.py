"""The tool that says what each repository is."""

import datetime
from dataclasses import dataclass

from bot.tools.cursors import Cursor, as_many_as_fit, next_cursor, offset_of
from bot.tools.names import repo_named
from bot.tools.reading import Reading
from bot.tools.result import Result
from bot.tools.tool import Arguments
from profiles.errors import BylinesError
from profiles.history.releases import Released
from profiles.periods import day_of
from profiles.readmes.opening import shortened
from profiles.work.tally import Facet, Tally
from storage.history.tables import Repo
from storage.reports.about import files_by_area, read_opening
from storage.reports.contributors import contributor_tallies
from storage.reports.releases import releases_in
from storage.reports.totals import by_repo
from storage.reports.view import View


@dataclass(frozen=True, slots=True)
class _Detail:
    """How much is told of a repository."""

    characters: int
    areas: int
    releases: int
    languages: int
    folders: int


_ALONE = _Detail(characters=800, areas=20, releases=15, languages=10, folders=40)
_AMONG_OTHERS = _Detail(characters=300, areas=5, releases=2, languages=3, folders=5)
_MOST_ON_A_PAGE = 15
_COUNTED = (
    "Each repository is counted on its own over all time, so a commit that two share counts in both. Commits leave out "
    "merges and include those of bots. Lines were written over the whole history, and are not today's size. Lines and "
    "files leave out generated, vendored and lock files. {cut}"
)
_CUT = (
    "Each has at most {areas} areas, {releases} releases, {languages} languages and {folders} tracked folders, and "
    "the fields that end in _count say how many there are."
)


class RepositoryArguments(Arguments):
    repo: str = ""
    """One repository, by full name or last part. Leave it out to list them all, in less detail."""
    cursor: Cursor = ""
    """The `next_cursor` of the page before."""


class RepositoryArea(Result):
    """A folder that is a part of the project."""

    path: str
    commits: int
    """Those that changed this area more than any other."""
    files: int
    """At the tip."""


class RepositoryLanguage(Result):
    name: str
    lines: int
    """Written over the whole history."""


class RepositoryRelease(Result):
    tag: str
    date: datetime.date
    url: str | None


class RepositoryFacts(Result):
    """One repository."""

    name: str
    url: str | None
    about: str | None
    """The first paragraph of its README. Null where it has none, or where no sync has read it yet."""
    readme: str | None
    """The path of that README."""
    branch: str | None
    """The one whose history is read."""
    tracked_folders: list[str]
    """Only these folders are tracked, and every figure is about them. Empty where the whole repository is."""
    tracked_folder_count: int
    commits: int
    bot_commits: int
    first_commit: datetime.date | None
    """By author date."""
    last_commit: datetime.date | None
    contributor_count: int
    """Authors and co-authors, without bots. find_people lists them."""
    languages: list[RepositoryLanguage]
    """Most lines first."""
    language_count: int
    areas: list[RepositoryArea]
    """Those that are there today, most commits first."""
    area_count: int
    releases: list[RepositoryRelease]
    """Latest first."""
    release_count: int
    synced_at: datetime.datetime | None
    """Nothing that was pushed after this is known."""
    last_sync_failed: bool


class RepositoriesResult(Result):
    total: int
    repos: list[RepositoryFacts]
    """In alphabetical order."""
    next_cursor: str | None
    counted: str


def get_repository(reading: Reading, arguments: RepositoryArguments) -> RepositoriesResult:
    """Says what a repository is: its README's opening, main areas, languages, latest releases, size and age.

    Call it with no arguments to learn which repositories there are. Other tools take the names, areas' paths and
    tags that it gives.
    """
    repos = sorted(reading.view.repos.values(), key=lambda repo: repo.name.lower())
    if arguments.repo.strip():
        repos = [reading.view.repos[repo_named(reading, arguments.repo)]]
    offset = offset_of(arguments.cursor)
    if offset and offset >= len(repos):
        raise BylinesError("The argument cursor is past the end of the list. Leave it out to get the first page.")

    detail = _ALONE if len(repos) == 1 else _AMONG_OTHERS
    page = as_many_as_fit([_describe(reading.view, repo, detail) for repo in repos[offset : offset + _MOST_ON_A_PAGE]])
    cut = _CUT.format(areas=detail.areas, releases=detail.releases, languages=detail.languages, folders=detail.folders)
    if detail is _AMONG_OTHERS:
        cut += " Give `repo` for more on one."
    return RepositoriesResult(
        total=len(repos),
        repos=page,
        next_cursor=next_cursor(arguments.cursor, len(page), len(repos)),
        counted=_COUNTED.format(cut=cut),
    )


def _describe(visible: View, repo: Repo, detail: _Detail) -> RepositoryFacts:
    view = visible.within([repo.id])
    figures = by_repo(view).get(repo.id, Tally())
    tallies = contributor_tallies(view)
    bots = [account.id for account in view.disclosure.accounts(tallies).values() if account.bot]
    readme, opening = read_opening(view, repo) or (None, None)
    languages = figures.ranked(Facet.LANGUAGE)
    areas = _areas_today(view, repo, figures)
    releases = releases_in(view)
    return RepositoryFacts(
        name=repo.name,
        url=repo.url,
        about=shortened(opening, detail.characters) if opening else None,
        readme=readme,
        branch=view.disclosure.text(repo.read_branch) if repo.read_branch else None,
        tracked_folders=[view.disclosure.text(folder) for folder in repo.folders[: detail.folders]],
        tracked_folder_count=len(repo.folders),
        commits=figures.commits,
        bot_commits=sum(tallies[bot].commits for bot in bots),
        first_commit=day_of(figures.first_at, view.zone) if figures.first_at else None,
        last_commit=day_of(figures.last_at, view.zone) if figures.last_at else None,
        contributor_count=len(tallies) - len(bots),
        languages=[RepositoryLanguage(name=name, lines=lines) for name, lines in languages[: detail.languages]],
        language_count=len(languages),
        areas=areas[: detail.areas],
        area_count=len(areas),
        releases=[_release(view, release) for release in releases[: detail.releases]],
        release_count=len(releases),
        synced_at=datetime.datetime.fromtimestamp(repo.synced_at, datetime.UTC) if repo.synced_at else None,
        last_sync_failed=bool(repo.error),
    )


def _areas_today(view: View, repo: Repo, figures: Tally) -> list[RepositoryArea]:
    commits = figures.facets.get(Facet.AREA, {})
    areas = []
    for path, files in files_by_area(view, repo).items():
        if path:
            areas.append(RepositoryArea(path=path, commits=commits.get(path, 0), files=files))
    return sorted(areas, key=lambda area: (-area.commits, -area.files, area.path))


def _release(view: View, release: Released) -> RepositoryRelease:
    return RepositoryRelease(tag=release.tag, date=day_of(release.at, view.zone), url=release.url)

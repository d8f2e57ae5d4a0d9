"""The list of releases."""

from bot.tools.reading import Reading
from bot.tools.result import ForScreens, Result
from storage.reports.releases import release_sizes, releases_in

RELEASES_PER_PAGE = 12


class ReleaseResult(Result):
    """The commits that a version tag reaches, and the one before it in its family does not."""

    tag: str
    repo: str
    family: str | None
    """The package that it is a release of, or null for the repository itself."""
    at: int
    """When its commit was made, in Unix time."""
    author: str | None
    """Who wrote the tagged commit, if that commit prepared the release."""
    url: str | None
    """The link to the tagged commit."""
    previous: str | None
    """The tag of the release before it in its family. It is null for the first, and where `commits` is."""
    commits: int | None
    """How many commits it has on the branch that is read, with bots' and without merges. Null until the next sync."""
    commits_off_branch: int | None
    """How many more it has that are not on that branch. No other figure counts those."""


class ReleasesResult(Result):
    releases: list[ReleaseResult]
    """The latest first."""
    total: int
    has_more: ForScreens[bool]


def read_releases(reading: Reading) -> ReleasesResult:
    """Reads the releases of every family in the scope."""
    releases = releases_in(reading.view)
    page = reading.page_of(releases, RELEASES_PER_PAGE)
    sizes = release_sizes(reading.view, page.items)
    listed = []
    for release in page.items:
        previous, commits, off_branch = sizes.get(release, (None, None, None))
        listed.append(
            ReleaseResult(
                tag=release.tag,
                repo=release.repo,
                family=release.family or None,
                at=release.at,
                author=release.author,
                url=release.url,
                previous=previous,
                commits=commits,
                commits_off_branch=off_branch,
            )
        )
    return ReleasesResult(releases=listed, total=len(releases), has_more=page.has_more)

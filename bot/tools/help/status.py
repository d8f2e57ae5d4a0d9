"""The tracked repositories, and whether they are up to date."""

from bot.tools.reading import Reading
from bot.tools.result import ForScreens, Result
from jobs.forge.problems import forge_problems
from profiles.history.failures import failure_for_members
from storage.history.repos import list_repos
from storage.history.tables import Repo
from storage.reports.totals import commits_by_repo


class RepoState(Result):
    """How one repository's syncs are going."""

    name: str
    commits: int
    failing: bool
    """Whether its last sync failed."""
    url: ForScreens[str | None]
    synced_at: ForScreens[int | None]
    failure: ForScreens[str]
    """The cause, in words that the viewer may read."""
    held: ForScreens[bool]
    restricted: ForScreens[bool]


class StatusResult(Result):
    """Every repository that the viewer may see. Unlike other results, it covers those that are not yet synced."""

    repos: list[RepoState]
    """Those with trouble come first."""
    held: ForScreens[int]
    """As `count_held` gives it."""
    forge_problems: ForScreens[list[str]]


def read_status(reading: Reading) -> StatusResult:
    session, viewer = reading.view.session, reading.viewer
    repos = tracked_repos(reading)
    repos.sort(key=lambda repo: (not repo.error, bool(repo.synced_at)))
    commits = commits_by_repo(session)
    return StatusResult(
        repos=[_state_of(reading, repo, commits.get(repo.id, 0)) for repo in repos],
        held=count_held(reading),
        forge_problems=forge_problems(session, reading.settings, repos, viewer.is_operator),
    )


def tracked_repos(reading: Reading) -> list[Repo]:
    """Returns the repositories that the viewer may see, whether they have been synced or not."""
    return [repo for repo in list_repos(reading.view.session) if reading.viewer.may_see(repo)]


def count_held(reading: Reading) -> int:
    """Returns how many repositories wait to be opened. Only an admin in Slack is told, in private: others get 0."""
    viewer = reading.viewer
    if viewer.is_operator or not (viewer.admin and viewer.private):
        return 0
    return sum(repo.held for repo in list_repos(reading.view.session))


def _state_of(reading: Reading, repo: Repo, commits: int) -> RepoState:
    failure = repo.error or ""
    if failure and not reading.viewer.is_operator:
        failure = failure_for_members(failure)
    return RepoState(
        name=repo.name,
        commits=commits,
        failing=bool(repo.error),
        url=repo.url,
        synced_at=repo.synced_at,
        failure=failure,
        held=repo.held,
        restricted=bool(repo.channel),
    )

"""Checks of the repositories."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

from bot.doctor.code import check_code
from bot.doctor.finding import Finding, Verdict, attempt
from jobs.installation import Installation
from jobs.sync.reachability import reach_repo
from jobs.sync.tracking import add_configured
from profiles.errors import BylinesError
from storage.history.repos import list_repos
from storage.history.tables import Repo

_AT_ONCE = 8


def check_repos(installation: Installation) -> Iterator[Finding]:
    """Checks that each repository can be reached, and then that its code can be read."""
    for problem in add_configured(installation):
        yield Finding(Verdict.FAIL, "repositories", problem)
    with installation.db.read() as session:
        repos = list_repos(session)
    if not repos:
        yield Finding(Verdict.NOTE, "repositories", "None yet. Add one with: bylines repo add SOURCE")

    def check(repo: Repo) -> Finding:
        return attempt(f"repository {repo.name}", lambda: _check_repo(installation, repo))

    with ThreadPoolExecutor(_AT_ONCE) as pool:
        yield from pool.map(check, repos)
    # These run one at a time, so that no trial search is slowed by another.
    for repo in repos:
        yield from check_code(installation, repo)


def _check_repo(installation: Installation, repo: Repo) -> str:
    reach_repo(installation.settings, repo)
    if repo.error:
        raise BylinesError(f"It can be reached now, but its last sync failed: {repo.error} Then run: bylines sync")
    if repo.synced_at is None:
        return "reachable, and not synced yet"
    return f"reachable, and last synced {datetime.fromtimestamp(repo.synced_at, installation.settings.zone):%F %R}"

"""Checks of where the data comes from: the repositories, GitHub and the model."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

from bot.doctor.finding import Finding, Verdict, attempt
from jobs.forge import check_forge
from jobs.installation import Installation
from jobs.reach import reach_repo
from jobs.summaries import check_model
from jobs.tracking import add_configured
from profiles.errors import BylinesError
from storage.forge import forge_problems
from storage.repos import Repo, list_repos

_AT_ONCE = 8


def check_repos(site: Installation) -> Iterator[Finding]:
    yield from (Finding(Verdict.FAIL, "repositories", problem) for problem in add_configured(site))
    with site.db.read() as tx:
        repos = list_repos(tx)
    if not repos:
        yield Finding(Verdict.NOTE, "repositories", "None yet. Add one with: bylines repo add SOURCE")
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        yield from pool.map(lambda repo: attempt(f"repository {repo.name}", lambda: _check_repo(site, repo)), repos)


def check_github(site: Installation) -> Iterator[Finding]:
    if not site.settings.github_token:
        yield Finding(Verdict.SKIP, "GitHub", "GITHUB_TOKEN is not set, so pull requests and reviews are not read.")
        return
    problem = check_forge(site)
    yield Finding(Verdict.FAIL if problem else Verdict.OK, "GitHub", problem or "the token works")
    with site.db.read() as tx:
        stale = forge_problems(tx, [repo.id for repo in list_repos(tx)])
    yield from (Finding(Verdict.NOTE, "GitHub", sentence) for sentence in stale)


def check_language_model(site: Installation) -> Finding:
    if not site.settings.llm_url:
        return Finding(Verdict.SKIP, "model", "BYLINES_LLM_URL is not set, so summaries are written by rules.")
    problem = check_model(site)
    return Finding(Verdict.FAIL if problem else Verdict.OK, "model", problem or f"{site.settings.llm_model} answers")


def _check_repo(site: Installation, repo: Repo) -> str:
    reach_repo(site.settings, repo)
    if repo.error:
        raise BylinesError(f"It can be reached now, but its last sync failed: {repo.error} Then run: bylines sync")
    if repo.synced_at is None:
        return "reachable, and not synced yet"
    return f"reachable, and last synced {datetime.fromtimestamp(repo.synced_at, site.settings.zone):%F %R}"

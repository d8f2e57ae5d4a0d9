"""Syncing a repository: fetch, read what is new, and settle the roll-ups."""

import logging
import time
from dataclasses import dataclass
from pathlib import Path

from jobs.git.branch import Tip, find_tip, open_folder, origin_url, read_tags
from jobs.git.mirror import update_mirror
from jobs.git.run import Git, GitError
from jobs.github.credentials import git_credentials
from jobs.history import Progress, read_history
from jobs.installation import Installation
from jobs.pulls import tie_repo
from jobs.settings import Settings
from jobs.settle import settle
from jobs.workers import Workers
from profiles.errors import BylinesError
from profiles.sources import parse_remote, web_url
from storage.forge import ABSENCES, REPLACED, read_hostings
from storage.markers import DIRECTORY, touch_marker
from storage.repos import Repo, get_repo, replace_tags, update_repo

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Outcome:
    commits: int = 0
    """How many were read."""
    error: str | None = None


def repo_lock(repo_id: int) -> str:
    return f"repo {repo_id}"


def sync_repo(site: Installation, repo_id: int, progress: Progress = lambda done, total: None) -> Outcome:
    """A failure is recorded and returned, and keeps what was stored. Waits for any other sync of the repository."""
    with site.db.lock(repo_lock(repo_id)):
        with site.db.read() as tx:
            repo = get_repo(tx, repo_id)
        if repo is None:
            return Outcome()
        started = int(time.time())
        try:
            outcome = Outcome(_sync(site, repo, started, progress))
        except GitError as error:
            outcome = Outcome(error=f"git cannot read the history: {error}. Run git fsck on it, or clone it again.")
        except BylinesError as error:
            outcome = Outcome(error=str(error))
        except OSError as error:
            outcome = Outcome(error=f"{error.strerror}: {error.filename}. Check the disk and its permissions.")
        if outcome.error:
            with site.db.write() as tx:
                update_repo(tx, repo_id, attempted_at=started, error=outcome.error)
        log.info("sync repo=%s commits=%d error=%s", repo.name, outcome.commits, outcome.error)
        return outcome


def open_repo(settings: Settings, repo: Repo) -> Git:
    """The folder itself or the mirror, without fetching."""
    if parse_remote(repo.source):
        return Git(mirror_folder(settings, repo), settings.git_timeout)
    return open_folder(Path(repo.source), settings.git_timeout)


def mirror_folder(settings: Settings, repo: Repo) -> Path:
    return settings.home / "mirrors" / f"{repo.id}.git"


def _sync(site: Installation, repo: Repo, started: int, progress: Progress) -> int:
    with site.db.read() as tx:
        hosting = read_hostings(tx).get(repo.id)
    if hosting and hosting.absence == REPLACED and parse_remote(repo.source):
        # Fetching would put the other repository's history in its place.
        raise BylinesError(f"It is {ABSENCES[REPLACED]}. Remove it when that is no longer wanted.")
    git, tip, remote = _fetch(site.settings, repo)
    if tip is None and repo.progress:
        raise BylinesError("The repository has no branch any more. Restore it, or remove the repository.")
    with Workers(site.settings.processes) as workers:
        commits = read_history(site, repo, git, tip.sha, workers, progress) if tip else 0
        if hosting:
            tie_repo(site, repo.id)
        settle(site, workers)
    tags = read_tags(git)
    with site.db.write() as tx:
        replace_tags(tx, repo.id, tags)
        url = web_url(remote, site.settings.github_host)
        branch = tip.branch if tip else None
        update_repo(tx, repo.id, url=url, read_branch=branch, synced_at=started, attempted_at=started, error=None)
        if repo.synced_at is None:
            touch_marker(tx, DIRECTORY)
    return commits


def _fetch(settings: Settings, repo: Repo) -> tuple[Git, Tip | None, str]:
    """The repository, the tip to read, and the URL that it was cloned from."""
    git = open_repo(settings, repo)
    if parse_remote(repo.source):
        return git, _update(settings, git, repo), repo.source
    return git, find_tip(git, repo.branch), origin_url(git)


def _update(settings: Settings, git: Git, repo: Repo) -> Tip | None:
    """With the token, else without it: git's own credentials may do, and only then are redirects followed."""
    credentials = git_credentials(settings, repo.source)
    try:
        return update_mirror(git, repo.source, repo.branch, credentials)
    except BylinesError as error:
        refused = isinstance(error.__context__, GitError)  # As against a time-out or a missing branch.
        if not (credentials and refused):
            raise
    try:
        return update_mirror(git, repo.source, repo.branch, credentials={})
    except BylinesError as error:
        raise BylinesError(f"{error} If it is private, GITHUB_TOKEN must be valid and able to read it.") from None

"""Syncing a repository: fetch, read what is new, and update the roll-ups."""

import logging
import time
from dataclasses import dataclass
from pathlib import Path

from jobs.authorship.listing import list_tree
from jobs.forge.github.credentials import git_credentials
from jobs.forge.problems import ABSENCES
from jobs.forge.pulls import tie_repo
from jobs.git.branch import Tip, find_tip, open_folder, origin_url, read_tags
from jobs.git.mirror import update_mirror
from jobs.git.run import Git, GitError
from jobs.installation import Installation
from jobs.runtime.workers import Workers
from jobs.settings import Settings
from jobs.sync.derived import update_derived
from jobs.sync.history import Progress, read_history
from profiles.errors import BylinesError
from profiles.sources import parse_remote, web_url
from storage.db.markers import DIRECTORY, touch_marker
from storage.forge.hostings import REPLACED, get_hosting
from storage.history.repos import get_repo, replace_tags, update_repo
from storage.history.tables import Repo

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class SyncResult:
    commits: int = 0
    """How many were read."""
    error: str | None = None


def repo_lock(repo_id: int) -> str:
    return f"repo {repo_id}"


def sync_repo(installation: Installation, repo_id: int, progress: Progress = lambda done, total: None) -> SyncResult:
    """A failure is recorded and returned, and keeps what was stored. Waits for any other sync of the repository."""
    with installation.db.lock(repo_lock(repo_id)):
        with installation.db.read() as session:
            repo = get_repo(session, repo_id)
        if repo is None:
            return SyncResult()
        started = int(time.time())
        try:
            result = SyncResult(_sync(installation, repo, started, progress))
        except GitError as error:
            result = SyncResult(error=f"git cannot read the history: {error}. Run git fsck on it, or clone it again.")
        except BylinesError as error:
            result = SyncResult(error=str(error))
        except OSError as error:
            result = SyncResult(error=f"{error.strerror}: {error.filename}. Check the disk and its permissions.")
        if result.error:
            with installation.db.write() as session:
                update_repo(session, repo_id, attempted_at=started, error=result.error)
        log.info("sync repo=%s commits=%d error=%s", repo.name, result.commits, result.error)
        return result


def open_repo(settings: Settings, repo: Repo) -> Git:
    """The folder itself or the mirror, without fetching."""
    if parse_remote(repo.source):
        return Git(mirror_folder(settings, repo), settings.git_timeout)
    return open_folder(Path(repo.source), settings.git_timeout)


def mirror_folder(settings: Settings, repo: Repo) -> Path:
    return settings.home / "mirrors" / f"{repo.id}.git"


def _sync(installation: Installation, repo: Repo, started: int, progress: Progress) -> int:
    with installation.db.read() as session:
        hosting = get_hosting(session, repo.id)
    if hosting and hosting.absence == REPLACED and parse_remote(repo.source):
        # Fetching would put the other repository's history in its place.
        raise BylinesError(f"It is {ABSENCES[REPLACED]}. Remove it when that is no longer wanted.")
    git, tip, remote = _fetch(installation.settings, repo)
    if tip is None and repo.progress:
        raise BylinesError("The repository has no branch any more. Restore it, or remove the repository.")
    # What a first sync finds is no news.
    seen_at = max(started, repo.seen_at + 1) if repo.synced_at else 0
    with Workers(installation.settings.processes) as workers:
        commits = read_history(installation, repo, git, tip.sha, workers, progress, seen_at) if tip else 0
        if hosting:
            tie_repo(installation, repo.id)
        update_derived(installation, workers)
    list_tree(installation, repo.id, git)
    tags = read_tags(git)
    with installation.db.write() as session:
        replace_tags(session, repo.id, tags)
        url = web_url(remote, installation.settings.github_host)
        branch = tip.branch if tip else None
        times = {"synced_at": started, "attempted_at": started, "seen_at": seen_at}
        update_repo(session, repo.id, url=url, read_branch=branch, error=None, **times)
        if repo.synced_at is None:
            touch_marker(session, DIRECTORY)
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

"""Syncing a repository: fetch, read what is new, and update the roll-ups."""

import logging
import time
from dataclasses import dataclass, replace
from pathlib import Path

from jobs.authorship.listing import list_tree
from jobs.forge.credentials import git_credentials
from jobs.forge.problems import absence_of, token_setting_for
from jobs.forge.pulls import tie_repo
from jobs.forge.sites import page_of
from jobs.git.branch import Tip, find_tip, open_folder, origin_url
from jobs.git.memory import ROOMY_MB
from jobs.git.mirror import FetchRefused, update_mirror
from jobs.git.run import Git, GitError
from jobs.git.silence import Waiting
from jobs.git.snapshot import Snapshot
from jobs.installation import Installation
from jobs.runtime.workers import Workers
from jobs.settings import Settings
from jobs.sync.choices import check_folders
from jobs.sync.derived import update_derived
from jobs.sync.history import Progress, read_history
from jobs.sync.tags import read_tags, save_tags
from profiles.errors import BylinesError, describe_os_error
from profiles.sources import parse_remote
from storage.forge.hostings import REPLACED, get_hosting
from storage.history.holds import screen_repo
from storage.history.repos import begun_removals, get_repo, list_repos, page_columns, update_repo
from storage.history.tables import Repo

log = logging.getLogger(__name__)

IMPATIENT_SECONDS = 5


@dataclass(frozen=True, slots=True)
class SyncResult:
    commits: int = 0
    """How many were read."""
    error: str | None = None
    fault: Exception | None = None
    """What the error came from, where that belongs in the log."""
    unreached: bool = False
    """It failed before there was a history to read."""
    postponed: bool = False
    """The remote is slow to answer. Sync it again, patiently, after the others."""
    removed: bool = False


class _Stopped(Exception):
    def __init__(self, result: SyncResult) -> None:
        self.result = result


def repo_lock(repo_id: int) -> str:
    return f"repo {repo_id}"


def sync_repo(
    installation: Installation,
    repo_id: int,
    progress: Progress = lambda done, total: None,
    patient: bool = True,
    workers: Workers | None = None,
) -> SyncResult:
    """Brings a repository up to date, after waiting for any other sync of it.

    A failure is recorded and returned, and keeps what was stored. During a long fetch, `progress` is told 0 of 0.
    Unless the sync is `patient`, it is postponed if the remote stays silent for a few seconds.
    """

    def go_on(done: int, total: int) -> None:
        progress(done, total)
        _stop_if_removed(installation, repo_id)

    def waiting(seconds: float) -> None:
        go_on(0, 0)
        if not patient and seconds >= IMPATIENT_SECONDS:
            raise _Stopped(SyncResult(postponed=True))

    with installation.db.lock(repo_lock(repo_id)):
        with installation.db.read() as session:
            repo = get_repo(session, repo_id)
        if repo is None:
            return SyncResult(removed=True)
        started = int(time.time())
        fetched = None
        try:
            fetched = _fetch(installation, repo, waiting)
            with workers or Workers(installation.settings.processes) as pool:
                result = SyncResult(_sync(installation, repo, *fetched, started, go_on, pool))
        except _Stopped as stop:
            result = stop.result
        except (BylinesError, OSError) as error:
            result = SyncResult(error=_problem(error), unreached=fetched is None)
        if result.error or result.postponed:
            with installation.db.write() as session:
                update_repo(session, repo_id, attempted_at=started, error=result.error or repo.error)
        outcome = "postponed" if result.postponed else f"commits={result.commits} error={result.error}"
        log.info("sync repo=%s %s", repo.name, outcome)
        return result


def check_choices(installation: Installation, repo: Repo) -> None:
    """Raises unless the repository has that branch and each of those folders. It fetches, and stores nothing."""
    with installation.db.lock(repo_lock(repo.id)):
        try:
            git, tip, _ = _fetch(installation, repo, lambda seconds: _stop_if_removed(installation, repo.id))
        except _Stopped:
            raise BylinesError("It has been removed meanwhile.") from None
        if tip:
            for folder in repo.folders:
                check_folders(git, tip.sha, [folder])


def open_repo(settings: Settings, repo: Repo) -> Git:
    """Opens the folder itself, or the mirror of a remote, without fetching."""
    if parse_remote(repo.source):
        git = Git(mirror_folder(settings, repo), settings.git_timeout)
    else:
        git = open_folder(Path(repo.source), settings.git_timeout)
    return replace(git, little_memory=settings.memory_mb < ROOMY_MB)


def mirror_folder(settings: Settings, repo: Repo) -> Path:
    return settings.mirrors / f"{repo.id}.git"


def graph_folder(settings: Settings, repo: Repo) -> Path:
    return settings.graphs / f"{repo.id}.git"


def _stop_if_removed(installation: Installation, repo_id: int) -> None:
    with installation.db.read() as session:
        if repo_id in begun_removals(session):
            raise _Stopped(SyncResult(removed=True))


def _problem(error: BylinesError | OSError) -> str:
    if isinstance(error, GitError):
        return f"git cannot read the history: {error}. Run git fsck on it, or clone it again."
    return describe_os_error(error) if isinstance(error, OSError) else str(error)


def _sync(
    installation: Installation,
    repo: Repo,
    git: Git,
    tip: Tip | None,
    remote: str,
    started: int,
    progress: Progress,
    workers: Workers,
) -> int:
    """Reads what is new at the tip, works out all that follows from it, and returns how many commits it read."""
    with installation.db.write() as session:
        # First, because the kind of forge says how CODEOWNERS is read.
        update_repo(session, repo.id, **page_columns(page_of(installation.settings, remote)))
        hosting = get_hosting(session, repo.id)
    if tip is None and repo.progress:
        raise BylinesError("The repository has no branch any more. Restore it, or remove the repository.")
    if tip:
        check_folders(git, tip.sha, repo.folders)
    # What a first sync finds is no news.
    seen_at = max(started, repo.seen_at + 1) if repo.synced_at else 0
    if tip and repo.synced_at and not repo.screened:
        _hide_until_screened(installation, repo)
    snapshot = Snapshot(git, tip.sha, tip.branch) if tip else None
    commits = read_history(installation, repo, snapshot, workers, progress, seen_at) if snapshot else 0
    if hosting:
        tie_repo(installation, repo.id)
    update_derived(installation, workers, repo.id)
    if snapshot:
        list_tree(installation, repo.id, snapshot)
    tags = read_tags(installation, repo.id, git)
    with installation.db.write() as session:
        if tip and not repo.screened:
            screen_repo(session, repo.id)
        save_tags(session, repo.id, tags)
        branch = tip.branch if tip else None
        times = {"synced_at": started, "attempted_at": started, "seen_at": seen_at}
        update_repo(session, repo.id, read_branch=branch, error=None, **times)
    return commits


def _hide_until_screened(installation: Installation, repo: Repo) -> None:
    """Takes a repository out of all answers while it gets its first commits, or those of further folders.

    They may be a closed repository's, which is known only once they are stored.
    """
    with installation.db.write() as session:
        if any(other.channel for other in list_repos(session) if other.id != repo.id):
            update_repo(session, repo.id, synced_at=None)


def _fetch(installation: Installation, repo: Repo, waiting: Waiting) -> tuple[Git, Tip | None, str]:
    """Fetches a remote, and returns the repository, the tip to read, and the URL that it was cloned from."""
    git = open_repo(installation.settings, repo)
    if not parse_remote(repo.source):
        return git, find_tip(git, repo.branch), origin_url(git)
    with installation.db.read() as session:
        hosting = get_hosting(session, repo.id)
    if hosting and hosting.absence == REPLACED:
        # Fetching would put the other repository's history in its place.
        raise BylinesError(f"It is {absence_of(hosting)}. Remove it when that is no longer wanted.")
    return git, _update(installation.settings, git, repo, waiting), repo.source


def _update(settings: Settings, git: Git, repo: Repo, waiting: Waiting) -> Tip | None:
    """Fetches with the token, and then without it.

    git's own credentials may do, and only with those are redirects followed.
    """
    credentials = git_credentials(settings, repo.source)
    try:
        return update_mirror(git, repo.source, repo.branch, credentials, waiting)
    except FetchRefused:
        if not credentials:
            raise
    try:
        return update_mirror(git, repo.source, repo.branch, {}, waiting)
    except FetchRefused as error:
        token = token_setting_for(settings, repo.source)
        raise BylinesError(f"{error} If it is private, {token} must be valid and able to read it.") from None

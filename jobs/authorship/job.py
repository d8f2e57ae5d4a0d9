"""Blaming the files that wait for it. Each batch is saved, so the work can be abandoned at any point."""

import logging
import time
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

from jobs.authorship.blame import blame
from jobs.authorship.opening import open_tip
from jobs.authorship.scanning import scan_batch
from jobs.authorship.tracing import Tracer
from jobs.authorship.unwritten import Unwritten, skip_for, squashes_at
from jobs.git.failures import failure_from
from jobs.git.graph import with_graph
from jobs.git.objects import MAX_FILE, read_objects
from jobs.git.run import Git
from jobs.installation import Installation
from jobs.sync.repo import graph_folder
from profiles.authorship.lines import Origins
from profiles.authorship.unread import Failure, Skip
from profiles.errors import BylinesError, describe_fault
from profiles.prose import counted
from storage.authorship.failures import read_failures, replace_failures
from storage.authorship.files import (
    failed_files,
    read_trees,
    repos_with_failed_files,
    retry_files,
    save_blame,
    waiting_counts,
    waiting_files,
)
from storage.authorship.removals import unscanned_repos
from storage.authorship.tables import Task, Tree, TreeFile
from storage.history.repos import get_repo
from storage.history.tables import Repo

log = logging.getLogger(__name__)

RETRY_SECONDS = 3_600
_FILES_PER_THREAD = 16


class _Blaming(NamedTuple):
    """What is needed to blame the files of one tip."""

    git: Git
    unwritten: Unwritten
    tracer: Tracer


def update_authorship(
    installation: Installation,
    repos: Collection[int] | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
    *,
    seconds: float = float("inf"),
    threads: int = 1,
    retry_after: int = RETRY_SECONDS,
) -> list[str]:
    """Blames the files that wait, and those that failed at least `retry_after` seconds ago.

    The repositories with least to do go first. It returns a line for the operator about each one that had trouble.
    """
    deadline = time.monotonic() + seconds
    done = 0
    problems = []
    _queue_retries(installation, repos, int(time.time()) - retry_after)
    with installation.db.read() as session:
        due = dict.fromkeys(unscanned_repos(session), 0) | waiting_counts(session)
    counts = {repo: count for repo, count in due.items() if repos is None or repo in repos}
    with ThreadPoolExecutor(threads) as pool:
        for repo_id in sorted(counts, key=counts.__getitem__):
            try:
                while time.monotonic() < deadline:
                    blamed = _do_batch(installation, repo_id, pool, threads)
                    if blamed is None:
                        break
                    done += blamed
                    progress(done, max(done, sum(counts.values())))
                problems += _describe_failed_files(installation, repo_id)
            except BylinesError as error:
                problems.append(f"Authorship is not up to date. {error}")
                log.debug("blame failed repo=%d error=%s", repo_id, error)
            except Exception as error:
                problems.append(f"Authorship is not up to date. {describe_fault(error)}")
                log.info("blame failed repo=%d", repo_id, exc_info=error)
    return problems


def _queue_retries(installation: Installation, repos: Collection[int] | None, failed_by: int) -> None:
    """Has the files whose blame failed at or before the time `failed_by` wait for another try."""
    with installation.db.read() as session:
        due = repos_with_failed_files(session, failed_by)
    for repo_id in due:
        if repos is None or repo_id in repos:
            with installation.db.write() as session:
                retry_files(session, repo_id, failed_by=failed_by)


def _describe_failed_files(installation: Installation, repo_id: int) -> list[str]:
    with installation.db.read() as session:
        repo = get_repo(session, repo_id)
        groups = failed_files(session, repo_id)
    if not (repo and groups):
        return []
    count = sum(group.files for group in groups)
    log.info("blame incomplete repo=%s files=%d error=%s", repo.name, count, groups[0].example.detail)
    return [f"{repo.name}: git could not tell who wrote {counted(count, 'file')}. For the cause, run: bylines doctor"]


def _do_batch(installation: Installation, repo_id: int, pool: ThreadPoolExecutor, threads: int) -> int | None:
    """Scans some of a repository's commits if any are left, and then blames some files if none are.

    It returns how many files it blamed, or None if there was nothing to do. It raises if the repository cannot be read.
    """
    with installation.db.lock(f"blame {repo_id}"):
        with installation.db.read() as session:
            repo = get_repo(session, repo_id)
            tree = read_trees(session, [repo_id]).get(repo_id)
            files = waiting_files(session, repo_id, _FILES_PER_THREAD * threads)
        if repo is None or tree is None or repo.head != tree.head:
            return None
        if tree.scanned and not files:
            return None
        blaming = _prepare(installation, repo, tree, pool, threads)
        if isinstance(blaming, Failure):
            _record_stall(installation, repo_id, blaming)
            raise BylinesError(blaming.detail)
        with installation.db.read() as session:
            # Scanning may have found more files to blame, and a sync may have moved on meanwhile.
            latest = read_trees(session, [repo_id]).get(repo_id)
            is_ready = latest and latest.scanned and latest.head == tree.head
            files = waiting_files(session, repo_id, _FILES_PER_THREAD * threads) if is_ready else []
        outcomes = list(pool.map(partial(_blame_file, tree, blaming), files))
        with installation.db.write() as session:
            for file, outcome in zip(files, outcomes, strict=True):
                save_blame(session, file, outcome, int(time.time()))
            replace_failures(session, repo_id, Task.BLAME, {})
    return len(files)


def _prepare(
    installation: Installation, repo: Repo, tree: Tree, pool: ThreadPoolExecutor, threads: int
) -> _Blaming | Failure:
    """Opens the repository, and scans a batch of its commits if any are left."""
    settings = installation.settings
    git = open_tip(settings, repo, tree)
    if isinstance(git, Failure):
        return git
    try:
        if not tree.scanned:
            scan_batch(installation, repo, tree, git, pool, threads)
        unwritten = Unwritten(tree.exclusions(settings.exclude), squashes_at(git, tree.head))
        git = with_graph(git, graph_folder(settings, repo), tree.head, repo.progress)
    except BylinesError as error:
        return failure_from(error)
    return _Blaming(git, unwritten, Tracer(installation.db, repo, git, tree.ignored))


def _record_stall(installation: Installation, repo_id: int, failure: Failure) -> None:
    """Stores that the repository cannot be blamed at all.

    Its files go on waiting, so this happens at every turn. It writes only when the failure is a new one.
    """
    with installation.db.read() as session:
        known = [Failure(each.cause, each.detail) for each in read_failures(session, [repo_id], Task.BLAME)]
    if known != [failure]:
        log.info("blame stalled repo=%d error=%s", repo_id, failure.detail)
        with installation.db.write() as session:
            if get_repo(session, repo_id):
                replace_failures(session, repo_id, Task.BLAME, {"": failure})


def _blame_file(tree: Tree, blaming: _Blaming, file: TreeFile) -> Origins | Skip | Failure:
    """Returns the commit of each line, or why the file has none. An error becomes a failure of this file alone."""
    git, unwritten, tracer = blaming
    try:
        [(text, has_more)] = read_objects(git, [file.blob], MAX_FILE)
        if skip := skip_for(file.path, text, unwritten.exclusions):
            return skip
        if has_more:
            return Skip.TOO_LARGE
        origins = blame(git, file, tree.head, tree.ignored, partial(tracer.trace, text))
        return unwritten.hide(file.path, text, origins)
    except Exception as error:
        return failure_from(error)

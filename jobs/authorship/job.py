"""Blaming the files that wait for it. Each batch is saved, so the work can be abandoned at any point."""

import logging
import time
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from jobs.authorship.blame import blame
from jobs.authorship.unwritten import Unwritten, unwritten_at
from jobs.git.objects import read_small_text
from jobs.git.run import Git, GitError
from jobs.installation import Installation
from jobs.sync.repo import open_repo
from profiles.authorship.lines import Origins
from profiles.errors import BylinesError, describe_fault
from storage.authorship.files import read_trees, save_blame, waiting_counts, waiting_files
from storage.authorship.tables import Tree, TreeFile
from storage.history.repos import get_repo

log = logging.getLogger(__name__)

_BATCH = 16


def update_authorship(
    installation: Installation,
    repos: Collection[int] | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
    *,
    seconds: float = float("inf"),
    threads: int = 1,
) -> list[str]:
    """The repositories with least to do go first. Gives a line for each that could not be read."""
    deadline, done, problems = time.monotonic() + seconds, 0, []
    with installation.db.read() as session:
        counts = {repo: count for repo, count in waiting_counts(session).items() if repos is None or repo in repos}
    with ThreadPoolExecutor(threads) as pool:
        for repo_id in sorted(counts, key=counts.__getitem__):
            try:
                while time.monotonic() < deadline and (blamed := _blame_batch(installation, repo_id, pool)):
                    progress(done := done + blamed, max(done, sum(counts.values())))
            except BylinesError as error:
                problems.append(f"Authorship is not up to date. {error}")
                log.debug("blame failed repo=%d error=%s", repo_id, error)
            except Exception as error:
                problems.append(f"Authorship is not up to date. {describe_fault(error)}")
                log.info("blame failed repo=%d", repo_id, exc_info=error)
    return problems


def _blame_batch(installation: Installation, repo_id: int, pool: ThreadPoolExecutor) -> int:
    with installation.db.lock(f"blame {repo_id}"):
        with installation.db.read() as session:
            repo, tree = get_repo(session, repo_id), read_trees(session, [repo_id]).get(repo_id)
            files = waiting_files(session, repo_id, _BATCH)
        if not (repo and tree and files):
            return 0
        git = open_repo(installation.settings, repo)
        git.run("cat-file", "-e", tree.head)  # With the repository gone, every file would seem to be unreadable.
        unwritten = unwritten_at(git, tree.head, tuple(installation.settings.exclude))
        results = list(pool.map(partial(_origins, git, tree, unwritten), files))
        with installation.db.write() as session:
            for file, origins in zip(files, results, strict=True):
                save_blame(session, file, origins)
    return len(files)


def _origins(git: Git, tree: Tree, unwritten: Unwritten, file: TreeFile) -> Origins:
    """Empty for a binary or huge file, one that nobody wrote, or one whose history the clone lacks."""
    try:
        text = read_small_text(git, file.blob)
        if text is None or unwritten.is_whole_file(file.path, text):
            return []
        return unwritten.hide(file.path, text, blame(git, file, tree.head, tree.ignored))
    except GitError:
        return []

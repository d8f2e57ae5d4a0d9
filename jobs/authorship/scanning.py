"""Reading what each commit removed, which tracing needs before any file is blamed."""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import chain

from jobs.authorship.tracing import COPY_SECONDS
from jobs.git.blobs import Blob, read_blobs
from jobs.git.diffs import read_diffs
from jobs.git.objects import MAX_FILE
from jobs.git.run import Git
from jobs.installation import Installation
from profiles.authorship.removals import NotedRemoval, note_removals
from profiles.authorship.wording import marks_to_seek
from profiles.history.exclusions import Exclusions
from storage.authorship.files import blame_again, lately_grown_files
from storage.authorship.removals import Unscanned, finish_scan, last_scanned, save_scan, unscanned_commits
from storage.authorship.tables import Tree
from storage.history.repos import get_repo
from storage.history.tables import Repo

_COMMITS_PER_THREAD = 1_000
_FEWEST_REMOVED = 3

_Noted = dict[int, list[NotedRemoval]]
"""The removals of each commit, by its id."""


def scan_batch(installation: Installation, repo: Repo, tree: Tree, git: Git, pool: Executor, threads: int) -> None:
    """Stores the removals of the next commits. After the last one, it notes that the tree is scanned."""
    size = _COMMITS_PER_THREAD * threads
    with installation.db.read() as session:
        after = last_scanned(session, repo)
        commits = unscanned_commits(session, repo, after, size)
    worth_reading = [commit for commit in commits if _is_worth_reading(commit)]
    shares = [worth_reading[start::threads] for start in range(threads)]
    noted: _Noted = {}
    for share in pool.map(partial(_scan, git, installation.settings.exclude), shares):
        noted |= share
    copies = _find_copies(installation, tree, git, commits[0], noted) if noted else []
    with installation.db.write() as session:
        if get_repo(session, repo.id):
            save_scan(session, repo, after, commits, noted)
            blame_again(session, tree.repo_id, copies)
            if len(commits) < size:
                finish_scan(session, tree)


def _is_worth_reading(commit: Unscanned) -> bool:
    return commit.removed >= _FEWEST_REMOVED or commit.says_formatting or commit.is_flagged


def _scan(git: Git, excluded: Sequence[str], commits: list[Unscanned]) -> _Noted:
    """Reads the diffs of those commits, and notes what each removed from files that are not excluded."""
    exclusions = Exclusions(tuple(excluded))
    by_sha = {commit.sha: commit for commit in commits}
    noted = {}
    for sha, diff in read_diffs(git, list(by_sha)):
        written = [file for file in diff.files if not exclusions.rule_for(file.old_path or file.path)]
        commit = by_sha[sha]
        if removals := note_removals(diff._replace(files=written), says_formatting=commit.says_formatting):
            noted[commit.id] = removals
    return noted


def _find_copies(installation: Installation, tree: Tree, git: Git, first: Unscanned, noted: _Noted) -> list[int]:
    """Returns the files that were blamed with a recent copy of text which has now been removed from another file."""
    with installation.db.read() as session:
        files = lately_grown_files(session, tree.repo_id, first.landed_at - COPY_SECONDS)
    removed_from: dict[int, str] = {}
    for removal in chain.from_iterable(noted.values()):
        removed_from.update(dict.fromkeys(removal.marks, removal.path))
    if not (files and removed_from):
        return []
    sources = {}
    for sha, blob in read_blobs(git, tree.head, {file.blob for file in files}, MAX_FILE):
        if isinstance(blob, Blob):
            sources[sha] = {removed_from[mark] for mark in marks_to_seek(blob.start) if mark in removed_from}
    return [file.id for file in files if sources.get(file.blob, set()) - {file.path}]

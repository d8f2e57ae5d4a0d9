"""Looking for a name or a message in the written code at each tip, under a time limit.

Every file is read whatever is sought, and nothing limits the hits. A file is parsed only for a name in its code. So
what a search fails to reach does not depend on what a literal holds.
"""

import math
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from jobs.authorship.blame import blame
from jobs.authorship.opening import open_tip
from jobs.authorship.search_parser import ParserProcess
from jobs.authorship.unwritten import skip_for
from jobs.git.blobs import Blob, read_blobs
from jobs.git.failures import failure_from
from jobs.git.objects import MAX_FILE, TooLarge, read_file
from jobs.git.run import Git, GitError, GitTimeout
from jobs.settings import Settings
from profiles.authorship.grammars import Parse, ParserFailed
from profiles.authorship.lines import Origins
from profiles.authorship.literals import LONGEST_LINE
from profiles.authorship.targets import Found, Target
from profiles.authorship.unread import Cause, Failure, Skip
from profiles.errors import BylinesError
from profiles.history.exclusions import Exclusions
from profiles.text import decode
from storage.authorship.files import SearchedFile
from storage.authorship.tables import Tree, TreeFile
from storage.history.tables import Repo

SECONDS = 5
_THREADS = 4
_FILES_PER_GIT = 1_000
_LARGEST_FILE = 8 << 20

ListFiles = Callable[[Repo], Sequence[SearchedFile]]


class Missed(NamedTuple):
    """What a search did not reach in one repository."""

    failure: Failure
    """The first failure that the search met there."""
    files: int
    """How many files it did not search."""
    of: int
    """How many files there were to search."""


@dataclass
class Findings:
    found: list[Found] = field(default_factory=list)
    missed: dict[int, Missed] = field(default_factory=dict)
    """What was not searched, by repository."""


@dataclass
class _Batch:
    """Some files of one repository, and how searching them went."""

    repo: Repo
    tree: Tree
    files: Sequence[SearchedFile]
    found: list[Found] = field(default_factory=list)
    searched: int = 0
    failure: Failure | None = None


def search_code(
    settings: Settings, tips: Iterable[tuple[Repo, Tree]], list_files: ListFiles, target: Target
) -> Findings:
    """Searches the files that `list_files` gives for each repository.

    `list_files` is called on the caller's thread, for one repository at a time as its turn comes.
    """
    deadline = time.monotonic() + SECONDS
    findings = Findings()
    totals: dict[int, int] = {}
    running: deque[Future[_Batch]] = deque()

    def collect() -> None:
        """Waits for the oldest batch, and adds its outcome to the findings."""
        batch = running.popleft().result()
        findings.found += batch.found
        if batch.failure:
            before = findings.missed.get(batch.repo.id, Missed(batch.failure, 0, totals[batch.repo.id]))
            findings.missed[batch.repo.id] = before._replace(files=before.files + len(batch.files) - batch.searched)

    with closing(ParserProcess(deadline)) as parser, ThreadPoolExecutor(_THREADS) as pool:
        for repo, tree in tips:
            if time.monotonic() > deadline:
                findings.missed[repo.id] = Missed(failure_from(_out_of_time()), 0, 0)
                continue
            files = list_files(repo)
            totals[repo.id] = len(files)
            for at in range(0, len(files), _FILES_PER_GIT):
                batch = _Batch(repo, tree, files[at : at + _FILES_PER_GIT])
                running.append(pool.submit(_search_batch, settings, batch, target, parser.parse, deadline))
                if len(running) > 2 * _THREADS:
                    collect()
        while running:
            collect()
    return findings


def origins_at(settings: Settings, repo: Repo, tree: Tree, file: TreeFile, extent: range) -> Origins | Skip | Failure:
    """Returns the commits of some lines, which are counted from 0. A file that waits for blame is blamed now."""
    git = _open_until(settings, repo, tree, time.monotonic() + SECONDS)
    if isinstance(git, Failure):
        return git
    try:
        read_file(git, file.blob)  # It refuses a file that is too large to blame.
        return blame(git, file, tree.head, tree.ignored)[extent.start : extent.stop]
    except TooLarge:
        return Skip.TOO_LARGE
    except BylinesError as error:
        return _failure_in_search(error)


def _out_of_time() -> GitTimeout:
    return GitTimeout(f"a search may take only {SECONDS} seconds")


def _failure_in_search(error: BylinesError) -> Failure:
    """Returns the error as a failure. git's own message about time names a setting that has no effect here."""
    return failure_from(_out_of_time() if isinstance(error, GitTimeout) else error)


def _open_until(settings: Settings, repo: Repo, tree: Tree, deadline: float) -> Git | Failure:
    """Opens the repository with a timeout for git that ends at the deadline."""
    seconds = deadline - time.monotonic()
    if seconds <= 0:
        return failure_from(_out_of_time())
    return open_tip(settings.model_copy(update={"git_timeout": math.ceil(seconds)}), repo, tree)


def _search_batch(settings: Settings, batch: _Batch, target: Target, parse: Parse, deadline: float) -> _Batch:
    git = _open_until(settings, batch.repo, batch.tree, deadline)
    if isinstance(git, Failure):
        return replace(batch, failure=git)
    exclusions = batch.tree.exclusions(settings.exclude)
    paths = defaultdict(list)
    for file in batch.files:
        paths[file.blob].append(file.path)
    try:
        with closing(read_blobs(git, batch.tree.head, paths, _LARGEST_FILE)) as blobs:
            for sha, blob in blobs:
                if time.monotonic() > deadline:
                    raise _out_of_time()
                for path in paths[sha]:
                    failure = _search_file(batch, path, blob, target, exclusions, parse)
                    if failure is None:
                        batch.searched += 1
                    elif batch.failure is None:
                        batch.failure = failure._replace(detail=f"{path}: {failure.detail}")
    except BylinesError as error:
        if batch.failure is None:
            batch.failure = _failure_in_search(error)
    return batch


def _search_file(
    batch: _Batch, path: str, blob: Blob | GitError, target: Target, exclusions: Exclusions, parse: Parse
) -> Failure | None:
    """Adds the file's hits to the batch. It returns a failure unless all of the file was searched."""
    if isinstance(blob, GitError):
        return failure_from(blob)
    text = blob.start
    if blob.has_more:
        text = text.rpartition(b"\n")[0]  # The last line may be cut in the middle of a word.
        is_bundle = text.count(b"\n") < len(blob.start) / LONGEST_LINE
        if is_bundle or skip_for(path, text[:MAX_FILE], exclusions):
            return None
    try:
        found = target.find(batch.repo.id, path, decode(text).removeprefix("\ufeff"), parse)
    except ParserFailed as error:
        return None if skip_for(path, text[:MAX_FILE], exclusions) else error.failure
    # Blame leaves out what nobody wrote, but this file may not have had its turn.
    if found and not skip_for(path, text[:MAX_FILE], exclusions):
        batch.found += found
    return Failure(Cause.TOO_LARGE, f"it is over {_LARGEST_FILE >> 20} MB") if blob.has_more else None

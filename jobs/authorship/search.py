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
    """The first that it met."""
    files: int
    of: int


@dataclass
class Findings:
    found: list[Found] = field(default_factory=list)
    missed: dict[int, Missed] = field(default_factory=dict)
    """By repository."""


@dataclass
class _Part:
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
    """Searches the files that `list_files` gives for each repository. It is called on this thread, as they come due."""
    deadline = time.monotonic() + SECONDS
    findings, totals = Findings(), dict[int, int]()
    running: deque[Future[_Part]] = deque()

    def collect() -> None:
        part = running.popleft().result()
        findings.found += part.found
        if part.failure:
            before = findings.missed.get(part.repo.id, Missed(part.failure, 0, totals[part.repo.id]))
            findings.missed[part.repo.id] = before._replace(files=before.files + len(part.files) - part.searched)

    with closing(ParserProcess(deadline)) as parser, ThreadPoolExecutor(_THREADS) as pool:
        for repo, tree in tips:
            if time.monotonic() > deadline:
                findings.missed[repo.id] = Missed(failure_from(_out_of_time()), 0, 0)
                continue
            files = list_files(repo)
            totals[repo.id] = len(files)
            for at in range(0, len(files), _FILES_PER_GIT):
                part = _Part(repo, tree, files[at : at + _FILES_PER_GIT])
                running.append(pool.submit(_search_part, settings, part, target, parser.parse, deadline))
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
    """git's own message about time names a setting that has no effect on a search."""
    return failure_from(_out_of_time() if isinstance(error, GitTimeout) else error)


def _open_until(settings: Settings, repo: Repo, tree: Tree, deadline: float) -> Git | Failure:
    seconds = deadline - time.monotonic()
    if seconds <= 0:
        return failure_from(_out_of_time())
    return open_tip(settings.model_copy(update={"git_timeout": math.ceil(seconds)}), repo, tree)


def _search_part(settings: Settings, part: _Part, target: Target, parse: Parse, deadline: float) -> _Part:
    git = _open_until(settings, part.repo, part.tree, deadline)
    if isinstance(git, Failure):
        return replace(part, failure=git)
    exclusions = part.tree.exclusions(settings.exclude)
    paths = defaultdict(list)
    for file in part.files:
        paths[file.blob].append(file.path)
    try:
        with closing(read_blobs(git, part.tree.head, paths, _LARGEST_FILE)) as blobs:
            for sha, blob in blobs:
                if time.monotonic() > deadline:
                    raise _out_of_time()
                for path in paths[sha]:
                    if failure := _search_file(part, path, blob, target, exclusions, parse):
                        part.failure = part.failure or failure._replace(detail=f"{path}: {failure.detail}")
                    else:
                        part.searched += 1
    except BylinesError as error:
        part.failure = part.failure or _failure_in_search(error)
    return part


def _search_file(
    part: _Part, path: str, blob: Blob | GitError, target: Target, exclusions: Exclusions, parse: Parse
) -> Failure | None:
    """Adds the file's hits to the part. It returns a failure unless all of the file was searched."""
    if isinstance(blob, GitError):
        return failure_from(blob)
    text = blob.start
    if blob.has_more:
        text = text.rpartition(b"\n")[0]  # The last line may be cut in the middle of a word.
        is_bundle = text.count(b"\n") < len(blob.start) / LONGEST_LINE
        if is_bundle or skip_for(path, text[:MAX_FILE], exclusions):
            return None
    try:
        found = target.find(part.repo.id, path, decode(text).removeprefix("\ufeff"), parse)
    except ParserFailed as error:
        return None if skip_for(path, text[:MAX_FILE], exclusions) else error.failure
    # Blame leaves out what nobody wrote, but this file may not have had its turn.
    if found and not skip_for(path, text[:MAX_FILE], exclusions):
        part.found += found
    return Failure(Cause.TOO_LARGE, f"it is over {_LARGEST_FILE >> 20} MB") if blob.has_more else None

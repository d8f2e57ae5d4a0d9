"""Looking for text in the code at each tip, under a time limit."""

import re
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace

from jobs.authorship.blame import blame
from jobs.git.objects import read_file
from jobs.git.run import Git, GitError
from jobs.settings import Settings
from jobs.sync.repo import open_repo
from profiles.authorship.lines import Origins
from profiles.authorship.symbols import Hit
from profiles.errors import BylinesError
from profiles.text import decode
from storage.authorship.tables import Tree, TreeFile
from storage.history.tables import Repo

SECONDS = 5
_THREADS = 4
_MOST_OUTPUT = 4 << 20
_LONGEST_LINE = 400
_HIT = re.compile(rb"^\w+:([^\0]{1,1024}+)\0(\d+)\0(.*)$", re.MULTILINE)


def search_code(
    settings: Settings, repos: Sequence[Repo], trees: Mapping[int, Tree], texts: Sequence[str], *, is_name: bool
) -> tuple[list[Hit], list[Repo]]:
    """The lines that hold any of the texts, and the repositories that could not be searched in time."""
    deadline = time.monotonic() + SECONDS
    options = ["-w" if is_name else "-i", *(word for text in texts for word in ("-e", text.replace("\0", "")))]

    def search(repo: Repo) -> list[Hit] | None:
        if repo.id not in trees or time.monotonic() > deadline:
            return None
        try:
            git = _hurried(settings, repo, deadline)
            git.run("cat-file", "-e", trees[repo.id].head)
            return _grep(git, repo, [*options, trees[repo.id].head, "--", *repo.folders])
        except BylinesError:
            return None

    with ThreadPoolExecutor(_THREADS) as pool:
        results = list(pool.map(search, repos))
    missed = [repo for repo, hits in zip(repos, results, strict=True) if hits is None]
    return [hit for hits in results for hit in hits or ()], missed


def origins_of(
    settings: Settings, repo: Repo, tree: Tree, file: TreeFile, which: Callable[[Sequence[str]], range]
) -> Origins | None:
    """Of the lines that `which` chooses from the file's. None if git cannot tell in time."""
    try:
        git = _hurried(settings, repo, time.monotonic() + SECONDS)
        chosen = which(read_file(git, file.blob).split("\n"))
        return blame(git, file, tree.head, tree.ignored)[chosen.start : chosen.stop]
    except (BylinesError, IndexError):
        return None


def _hurried(settings: Settings, repo: Repo, deadline: float) -> Git:
    return replace(open_repo(settings, repo), timeout=max(round(deadline - time.monotonic()), 1))


def _grep(git: Git, repo: Repo, options: list[str]) -> list[Hit]:
    output = b""
    # git fails where nothing matches, and where the clone lacks some file.
    with suppress(GitError), closing(git.stream("grep", "-nzIF", "--no-color", "--no-column", *options)) as blocks:
        for block in blocks:
            if len(output := output + block) > _MOST_OUTPUT:
                break
    found = _HIT.findall(output)
    return [Hit(repo.id, decode(path), int(n), decode(text)) for path, n, text in found if len(text) < _LONGEST_LINE]

"""A scratch repository that borrows another's objects and adds a commit graph, which makes blame three times quicker.

The graph has a filter of the paths that each commit changed. The lender is only read.
"""

import logging
import os
import shutil
from dataclasses import replace
from pathlib import Path

from jobs.git.run import Git, GitError, init_bare

log = logging.getLogger(__name__)

_MOST_COMMITS_OUTSIDE = 200
"""git reads this many commits without a graph in no time."""


def with_graph(git: Git, folder: Path, head: str, commits: int) -> Git:
    """Returns a repository in that folder with the same objects, or `git` itself where a graph is of no use.

    `commits` is the length of the history, which tells when the graph is due to be written again.
    """
    if commits <= _MOST_COMMITS_OUTSIDE:
        return git
    answers = git.run("rev-parse", "--is-shallow-repository", "--path-format=absolute", "--git-path", "objects")
    is_shallow, _, objects = answers.partition(b"\n")
    if is_shallow == b"true":  # git uses no graph there.
        return git
    scratch = replace(git, git_dir=folder.absolute())
    try:
        _borrow(scratch, objects, head)
        _update_graph(scratch, head, commits)
    except OSError as error:
        log.debug("no commit graph folder=%s error=%s", folder, error)
        return git
    return scratch if (folder / "objects/info/commit-graph").exists() else git


def _borrow(scratch: Git, objects: bytes, head: str) -> None:
    alternates = scratch.git_dir / "objects/info/alternates"
    if alternates.exists() and alternates.read_bytes() == objects:
        return
    shutil.rmtree(scratch.git_dir, ignore_errors=True)
    init_bare(scratch.git_dir, "sha1" if len(head) == 40 else "sha256")
    alternates.write_bytes(objects)


def _update_graph(scratch: Git, head: str, commits: int) -> None:
    """Writes the graph if it is far behind. A clone that lacks some trees gets none, and is blamed without."""
    note = scratch.git_dir / "commits-in-graph"
    noted = note.read_text() if note.exists() else ""
    if noted.isdecimal() and abs(commits - int(noted)) <= _MOST_COMMITS_OUTSIDE:
        return
    # The caller is the only writer, so a lock is that of a git which was killed.
    (scratch.git_dir / "objects/info/commit-graph.lock").unlink(missing_ok=True)
    try:
        scratch.run("commit-graph", "write", "--stdin-commits", "--changed-paths", input=os.fsencode(f"{head}\n"))
    except GitError as error:
        log.info("no commit graph folder=%s error=%s", scratch.git_dir, error)
    note.write_text(str(commits))

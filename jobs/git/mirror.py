"""Keeping a local copy of a remote's branch. The copy is only a cache, and is rebuilt when lost or damaged."""

import re
import shutil
from collections.abc import Mapping
from pathlib import Path

from jobs.git.branch import Tip, choose_branch, shallow_commits
from jobs.git.run import Git, GitError, init_bare
from profiles.errors import BylinesError

_TRACKED = "refs/heads/main"
_SHA256_LENGTH = 64


def update_mirror(git: Git, url: str, wanted: str | None, credentials: Mapping[str, str]) -> Tip | None:
    """Fetch the wanted or default branch, and the tags. The caller holds the repository's lock."""
    if not git.attempt("rev-parse", "--git-dir"):
        _start_afresh(git.git_dir, "sha1")
    try:
        listing = git.call_remote("ls-remote", "--symref", "--", url, "HEAD", "refs/heads/*", credentials=credentials)
        branches = {name: sha for sha, name in re.findall(r"^(\w+)\trefs/heads/(.+)$", listing, re.MULTILINE)}
        default = re.search(r"^ref: refs/heads/(.+)\tHEAD$", listing, re.MULTILINE)
        branch = choose_branch(branches, wanted, default[1] if default else None)
        if branch is None:
            return None
        try:
            _fetch(git, url, branch, credentials)
        except GitError:
            # The remote has just answered, so the fault is probably in the copy.
            _start_afresh(git.git_dir, "sha256" if len(branches[branch]) == _SHA256_LENGTH else "sha1")
            _fetch(git, url, branch, credentials)
    except GitError as error:
        raise BylinesError(f"Cannot fetch {url}: {error}. Check the URL, the network and git's credentials.") from None
    return Tip(branch, git.text("rev-parse", "--verify", _TRACKED))


def _fetch(git: Git, url: str, branch: str, credentials: Mapping[str, str]) -> None:
    depth = "--unshallow" if shallow_commits(git) else "--update-shallow"
    git.call_remote(
        *("-c", "gc.autoDetach=false", "-c", "fetch.fsckObjects=false"),
        *("fetch", "--quiet", "--prune", "--no-recurse-submodules", "--no-write-fetch-head", depth, "--", url),
        *(f"+refs/heads/{branch}:{_TRACKED}", "+refs/tags/*:refs/tags/*"),
        credentials=credentials,
    )


def _start_afresh(folder: Path, object_format: str) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    init_bare(folder, object_format)

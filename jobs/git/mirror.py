"""Keeping a local copy of a remote's branch. The copy is only a cache, and is rebuilt when lost or damaged."""

import hashlib
import re
import shutil
from collections.abc import Mapping
from pathlib import Path

from jobs.git.branch import Tip, choose_branch, shallow_commits
from jobs.git.run import Git, GitError, init_bare
from profiles.errors import BylinesError

_TRACKED = "refs/heads/main"
_SHA256_LENGTH = 64
_SEAL = "bylines-seal"
"""The state of the objects after the last fetch. While it holds, the copy need not be checked."""


def update_mirror(git: Git, url: str, wanted: str | None, credentials: Mapping[str, str]) -> Tip | None:
    """Fetch the wanted or default branch, and the tags. The caller holds the repository's lock."""
    if not _is_sound(git):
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
    (git.git_dir / _SEAL).write_bytes(_state(git))
    return Tip(branch, git.text("rev-parse", "--verify", _TRACKED))


def doubt_mirror(git: Git) -> None:
    """Have the next update check every object, for damage that left the files' sizes and times as they were."""
    (git.git_dir / _SEAL).unlink(missing_ok=True)


def _is_sound(git: Git) -> bool:
    """A fetch trusts the objects that it already has, so it would never replace a lost one."""
    seal = git.git_dir / _SEAL
    try:
        git.run("rev-parse", "--git-dir")
        if not (seal.exists() and seal.read_bytes() == _state(git)):
            git.run("fsck", "--no-dangling", "--no-progress")
    except GitError:
        return False
    return True


def _state(git: Git) -> bytes:
    files = sorted(path for path in (git.git_dir / "objects").glob("*/*") if path.is_file())
    return hashlib.sha256(repr([(f.name, f.stat().st_size, f.stat().st_mtime_ns) for f in files]).encode()).digest()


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

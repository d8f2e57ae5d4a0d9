"""Keeping a local copy of a remote's branch. The copy is only a cache, and is rebuilt when lost or damaged."""

import hashlib
import re
import shutil
import sys
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from jobs.git.branch import Tip, choose_branch, shallow_commits
from jobs.git.memory import FETCHING_LIMITS
from jobs.git.run import Git, GitError, config_options, init_bare
from jobs.git.silence import Waiting
from profiles.errors import BylinesError

_TRACKED = "refs/heads/main"
_SHA256_LENGTH = 64
_SEAL = "bylines-seal"
"""The state of the objects after the last fetch. While it holds, the copy need not be checked."""
_ODD_HISTORY = re.compile(r"error in (commit|tag|tree|blob) |warning|notice")
"""What fsck says of objects that were written badly. A new copy would have them too."""
# Only Linux lets us see bytes arrive. Elsewhere git must report them, which it does only when it keeps the pack.
_REPORT_PROGRESS = () if sys.platform == "linux" else ("-c", "fetch.unpackLimit=1")
# Each TLS library that git may be built with has its own words.
_UNTRUSTED = re.compile(r"SSL certificate|certificate verif|certificate subject name|server verification failed", re.I)


class FetchRefused(BylinesError):
    """A fetch failed in a way that other credentials might mend, unlike silence or a full disk."""


def update_mirror(
    git: Git, url: str, wanted: str | None, credentials: Mapping[str, str], waiting: Waiting
) -> Tip | None:
    """Fetches the wanted or default branch, and the tags. The caller holds the repository's lock."""
    call = partial(git.call_remote, credentials=credentials, waiting=waiting)
    if _is_damaged(git):
        _start_afresh(git.git_dir, "sha1")
    try:
        listing = call("ls-remote", "--symref", "--", url, "HEAD", "refs/heads/*")
        branches = {name: sha for sha, name in re.findall(r"^(\w+)\trefs/heads/(.+)$", listing, re.MULTILINE)}
        default = re.search(r"^ref: refs/heads/(.+)\tHEAD$", listing, re.MULTILINE)
        branch = choose_branch(branches, wanted, default[1] if default else None)
        if branch is None:
            return None
        object_format = "sha256" if len(branches[branch]) == _SHA256_LENGTH else "sha1"
        try:
            _fetch(git, url, branch, call)
        except GitError:
            doubt_mirror(git)
            if not _is_damaged(git) and git.text("rev-parse", "--show-object-format") == object_format:
                raise
            _start_afresh(git.git_dir, object_format)
            _fetch(git, url, branch, call)
    except GitError as error:
        check_certificate(error, url)
        if error.dropped:
            cure = "Check the network and the server, then try again"
            raise BylinesError(f"Cannot fetch {url}: the connection was dropped ({error}). {cure}.") from None
        raise FetchRefused(f"Cannot fetch {url}: {error}. Check the URL, the network and git's credentials.") from None
    (git.git_dir / _SEAL).write_bytes(_state(git))
    return Tip(branch, git.text("rev-parse", "--verify", _TRACKED))


def check_certificate(error: GitError, url: str) -> None:
    """Raises the cause and the cure if git failed because it does not trust the server's certificate."""
    if _UNTRUSTED.search(error.output):
        raise BylinesError(
            f"git does not trust the certificate of {url}: {error}. If your company or its proxy issued it,"
            " set git's http.sslCAInfo to a PEM file that includes the issuer's certificate."
        ) from None


def doubt_mirror(git: Git) -> None:
    """Makes the next update check every object, for damage that left the files' sizes and times as they were."""
    (git.git_dir / _SEAL).unlink(missing_ok=True)


def _is_damaged(git: Git) -> bool:
    """Says whether the copy must be made again. A fetch trusts the objects that it has, and replaces no lost one."""
    seal = git.git_dir / _SEAL
    _tidy(git.git_dir)
    try:
        git.run("config", "--local", "core.bare")
    except GitError:
        return True
    if not (seal.exists() and seal.read_bytes() == _state(git)):
        try:
            git.run("fsck", "--no-dangling", "--no-progress")
        except GitError as error:
            if not error.output or not all(map(_ODD_HISTORY.match, error.output.splitlines())):
                return True
        seal.write_bytes(_state(git))
    return False


def _tidy(folder: Path) -> None:
    """Removes the locks and half-written files of a git that was cut off."""
    for pattern in ("*.lock", "refs/**/*.lock", "objects/*.lock", "objects/*/tmp_*", "objects/pack/*.keep"):
        for file in folder.glob(pattern):
            if file.is_file():
                file.unlink()


def _state(git: Git) -> bytes:
    """Returns a hash of the name, the size and the time of every file of objects."""
    files = sorted(path for path in (git.git_dir / "objects").glob("*/*") if path.is_file())
    described = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    return hashlib.sha256(repr(described).encode()).digest()


def _fetch(git: Git, url: str, branch: str, call: Callable[..., str]) -> None:
    depth = "--unshallow" if shallow_commits(git) else "--update-shallow"
    limits = FETCHING_LIMITS if git.little_memory else ()
    try:
        call(
            *("-c", "gc.autoDetach=false", "-c", "maintenance.autoDetach=false", "-c", "fetch.fsckObjects=false"),
            *_REPORT_PROGRESS,
            *config_options(limits),
            *("fetch", "--progress", "--prune", "--no-recurse-submodules", "--no-write-fetch-head", depth, "--", url),
            *(f"+refs/heads/{branch}:{_TRACKED}", "+refs/tags/*:refs/tags/*"),
        )
    except Exception:
        _tidy(git.git_dir)  # At once, because on a full disk the failure could not even be recorded.
        raise


def _start_afresh(folder: Path, object_format: str) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    init_bare(folder, object_format)

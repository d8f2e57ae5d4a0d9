"""Opening a repository, finding the branch to read, and reading what stands at its tip."""

import hashlib
import os
import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

from jobs.git.run import Git, GitError
from profiles.errors import BylinesError, ServerError
from profiles.text import decode, one_line

_CANNOT_OPEN = "The repository’s folder cannot be opened. Whoever runs Bylines can see why with: bylines doctor"
_USUAL_BRANCHES = ("main", "master", "trunk", "develop")
_CONTACT = re.compile(r"(.*?) ?<([^<>]*)>")


@dataclass(frozen=True, slots=True)
class Tip:
    branch: str
    sha: str


@dataclass(slots=True)
class _Refs:
    """The newest commit of each branch, by the branch's name."""

    local: dict[str, str] = field(default_factory=dict)
    remote: dict[str, str] = field(default_factory=dict)
    checked_out: str | None = None
    origin_default: str | None = None


def open_folder(folder: Path, timeout: int) -> Git:
    """Opens the repository in exactly this folder, and never one around it."""
    try:
        if not folder.is_dir():
            raise ServerError(f"{folder} is not a folder. Check the path.", _CANNOT_OPEN)
        dot_git = folder / ".git"
        if dot_git.is_file():  # A worktree or a submodule.
            dot_git = folder / decode(dot_git.read_bytes()).removeprefix("gitdir:").strip()
        git = Git(dot_git if dot_git.exists() else folder, timeout)
        git.run("rev-parse", "--git-dir")
    except OSError as error:
        raise ServerError(f"{folder} cannot be read ({error.strerror}). Check its permissions.", _CANNOT_OPEN) from None
    except GitError:
        cure = "Give a repository's top folder, or its URL"
        if top := next((above for above in folder.resolve().parents if (above / ".git").exists()), None):
            cure = f"It is inside the clone {top}, so add that"
        raise ServerError(f"{folder} is not a git repository. {cure}.", _CANNOT_OPEN) from None
    return git


def choose_branch(branches: Collection[str], wanted: str | None, default: str | None) -> str | None:
    """Returns the wanted branch, or else the default or a usual one. An empty repository has none."""
    if wanted:
        if wanted not in branches:
            guess = "".join(f", such as {name}" for name in get_close_matches(wanted, list(branches), n=1))
            raise BylinesError(f"There is no branch {wanted}. Add the repository again with another --branch{guess}.")
        return wanted
    for name in (default, *_USUAL_BRANCHES):
        if name in branches:
            return name
    if len(branches) > 1:
        raise BylinesError("The repository has no default branch. Add it again with --branch.")
    return next(iter(branches), None)


def find_tip(git: Git, wanted: str | None) -> Tip | None:
    """Returns the branch to read in a folder, with its newest commit. An empty repository has none."""
    refs = _read_refs(git)
    branches = refs.remote | refs.local
    if not branches and not wanted:
        detached = git.attempt("rev-parse", "--quiet", "--verify", "HEAD^{commit}")
        return Tip("HEAD", detached) if detached else None
    default = refs.checked_out
    if git.git_dir.name == ".git" or (git.git_dir / "commondir").exists():
        # What somebody has checked out is often a topic branch.
        usual = (name for name in ("main", "master", "trunk") if name in branches)
        default = refs.origin_default or next(usual, refs.checked_out)
    chosen = choose_branch(branches, wanted, default)
    if chosen is None:
        return None
    # Somebody who works on another branch fetches this one without moving their own copy of it.
    own = branches[chosen]
    fetched = refs.remote.get(chosen)
    if fetched and chosen != refs.checked_out and git.attempt("merge-base", own, fetched) == own:
        return Tip(chosen, fetched)
    return Tip(chosen, own)


def _read_refs(git: Git) -> _Refs:
    refs = _Refs()
    fields = "--format=%(objectname) %(refname) %(symref) %(HEAD)"
    for line in git.text("for-each-ref", fields, "refs/heads", "refs/remotes/origin").splitlines():
        sha, ref, *rest = filter(None, line.split(" "))  # Any other kind of space may be part of a name.
        if ref == "refs/remotes/origin/HEAD":
            refs.origin_default = rest[0].removeprefix("refs/remotes/origin/") if rest else None
        elif ref.startswith("refs/heads/"):
            name = ref.removeprefix("refs/heads/")
            refs.local[name] = sha
            if "*" in rest:
                refs.checked_out = name
        else:
            refs.remote[ref.removeprefix("refs/remotes/origin/")] = sha
    return refs


def origin_url(git: Git) -> str:
    return git.attempt("config", "--get", "remote.origin.url")


def apply_mailmap(git: Git, blob: str, contacts: Sequence[tuple[str, str]]) -> dict[tuple[str, str], tuple[str, str]]:
    """Returns what the `.mailmap` in the blob makes of each name and address that it changes."""
    asked = [contact for contact in contacts if not re.search("[<>]", "".join(contact))]
    if not (blob and asked):
        return {}
    request = "".join(f"{name} <{email}>\n" for name, email in asked).encode()
    answer = git.run("-c", f"mailmap.blob={blob}", "check-mailmap", "--stdin", input=request)
    mapped = {}
    for contact, line in zip(asked, answer.split(b"\n"), strict=False):
        if parts := _CONTACT.fullmatch(decode(line)):
            mapped[contact] = (one_line(parts[1], 200), one_line(parts[2], 320))
    return {contact: result for contact, result in mapped.items() if result != contact}


def shallow_commits(git: Git) -> frozenset[str]:
    """Returns the commits at which a shallow clone's history is cut off."""
    file = _common_dir(git) / "shallow"
    return frozenset(file.read_text().split()) if file.exists() else frozenset()


def objects_fingerprint(git: Git) -> str:
    """Returns a hash that changes whenever an object is added, so that a missing one is looked for only then."""
    own = _common_dir(git) / "objects"
    alternates = own / "info" / "alternates"
    borrowed = os.fsdecode(alternates.read_bytes()).split("\n") if alternates.exists() else []
    times = []
    for store in {"", *borrowed}:
        for folder in (own / store).glob("*"):
            with suppress(FileNotFoundError):  # git may be tidying up.
                times.append((str(folder), folder.stat().st_mtime_ns))
    return hashlib.sha256(repr(sorted(times)).encode()).hexdigest()[:16]


def _common_dir(git: Git) -> Path:
    """Returns the folder that a worktree shares with its repository, or else the repository's own."""
    pointer = git.git_dir / "commondir"
    return git.git_dir / pointer.read_text().strip() if pointer.exists() else git.git_dir

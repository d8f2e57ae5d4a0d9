"""Who runs this command, and in which clone, as their own git sees it."""

import subprocess
from pathlib import Path
from typing import NamedTuple


class GitUser(NamedTuple):
    """The name and address that git would put on a commit here. Either is empty where it is not set."""

    name: str
    email: str


def git_user() -> GitUser:
    """Reads `user.name` and `user.email` for the current folder, so that a clone's own settings count."""
    return GitUser(_ask_git("config", "--get", "user.name"), _ask_git("config", "--get", "user.email"))


def current_clone() -> Path | None:
    """Returns the top folder of the clone that the current folder is in."""
    top = _ask_git("rev-parse", "--show-toplevel")
    return Path(top) if top else None


def is_committed(file: Path) -> bool:
    """Says whether the current clone tracks the file, so that it came from whoever wrote the repository."""
    return bool(_ask_git("-c", "core.fsmonitor=false", "ls-files", "--", str(file)))


def could_be_committed(file: Path) -> bool:
    """Says whether the file is in the current clone, untracked and not ignored, so that `git add .` would take it."""
    return bool(_ask_git("-c", "core.fsmonitor=false", "ls-files", "--others", "--exclude-standard", "--", str(file)))


def _ask_git(*args: str) -> str:
    """Returns what git prints, which is nothing where it refuses or is not installed."""
    try:
        done = subprocess.run(
            ["git", *args], stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
        )
    except FileNotFoundError:
        return ""
    return done.stdout.strip()

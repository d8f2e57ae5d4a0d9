"""A throw-away installation for benchmarks, filled by the real sync."""

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from jobs.installation import Installation
from jobs.settings import Settings
from jobs.startup import open_installation
from jobs.sync.repo import sync_repo
from jobs.sync.tracking import add_repo
from storage.history.repos import get_repo
from storage.history.tables import Repo

_PLAIN_GIT = ("env", "GIT_CONFIG_GLOBAL=/dev/null", "GIT_CONFIG_NOSYSTEM=1", "GIT_NO_LAZY_FETCH=1", "git")


@contextmanager
def scratch_installation() -> Iterator[Installation]:
    """Opens an empty installation with the default settings, whatever the environment and `.env` say."""
    with tempfile.TemporaryDirectory(prefix="bylines-") as home:
        installation = open_installation(Settings.model_construct(home=Path(home)))
        try:
            yield installation
        finally:
            installation.db.close()


def add_and_sync(installation: Installation, folder: Path) -> Repo:
    repo, _ = add_repo(installation, str(folder.resolve()))
    if error := sync_repo(installation, repo.id).error:
        raise SystemExit(error)
    with installation.db.read() as session:
        return get_repo(session, repo.id) or repo


def git_command(folder: Path, *args: str) -> list[str]:
    """Returns a command of git's as anybody would run it, which shares no code with the reader."""
    git_dir = folder / ".git" if (folder / ".git").exists() else folder
    return [*_PLAIN_GIT, "-C", str(git_dir), "--git-dir=.", *args]


def ask_git(folder: Path, *args: str) -> str:
    return subprocess.run(git_command(folder, *args), check=True, capture_output=True).stdout.decode(errors="replace")

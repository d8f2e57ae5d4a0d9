"""Starting workers before the database is open. Loading its code takes a second or two, on one core alone."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from jobs.git.branch import open_folder
from jobs.git.rules import load_rules
from jobs.runtime.workers import Workers
from jobs.settings import Settings
from profiles.errors import BylinesError

WORTH_PROCESSES = 600
"""In commits."""


def workers_for(settings: Settings, sources: Iterable[str]) -> Workers:
    """They are under way if a source is a folder with a long history. Nothing is known of a remote's yet."""
    workers = Workers(settings.processes)
    if settings.processes > 1 and any(_is_long(Path(source).absolute(), settings.git_timeout) for source in sources):
        workers.warm(load_rules, settings.team_skills())
    return workers


def _is_long(folder: Path, timeout: int) -> bool:
    with suppress(BylinesError):  # Adding it will say what is wrong.
        git = open_folder(folder, timeout)
        return bool(git.text("rev-list", "-1", f"--skip={WORTH_PROCESSES}", "--no-merges", "HEAD", "--"))
    return False

"""Checks of what is on this machine, and of the database."""

import re
import shutil
import tempfile

from jobs.git.run import version
from jobs.settings import Settings
from profiles.errors import BylinesError
from profiles.prose import counted
from profiles.skills.vocabulary import load_vocabulary
from storage.db.database import Database
from storage.db.health import check_health

_OLDEST_GIT = (2, 32)
_LEAST_FREE_MB = 100


def check_git() -> str:
    found = version()
    major_and_minor = tuple(int(number) for number in re.findall(r"\d+", found)[:2])
    if major_and_minor < _OLDEST_GIT:
        raise BylinesError(f"git {found} is too old. Install git {'.'.join(map(str, _OLDEST_GIT))} or newer.")
    return f"version {found}"


def check_home(settings: Settings) -> str:
    home = settings.home
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=home).close()
    except OSError as error:
        raise BylinesError(f"Cannot write to {home} ({error.strerror}). Check BYLINES_HOME.") from None
    free = shutil.disk_usage(home).free // 10**6
    if free < _LEAST_FREE_MB:
        raise BylinesError(f"{home} has only {free} MB free. Make room, or move BYLINES_HOME to another disk.")
    return f"{home}, with {free / 1000:,.1f} GB free"


def describe_capacity(settings: Settings) -> str:
    return f"{settings.memory_mb:,} MiB, and {counted(settings.processes, 'process', 'processes')} to read history with"


def check_skills(settings: Settings) -> str:
    load_vocabulary(settings.team_skills())
    return f"{settings.skills_file} is valid"


def check_database(db: Database) -> str:
    check_health(db)
    return f"{db.label} is up to date and can be written"

"""Every check in order. One that fails skips only those that depend on it."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from bot.doctor import forges, machine, model, sources, workspace
from bot.doctor.finding import Finding, Verdict, attempt
from jobs.git.user import could_be_committed
from jobs.installation import Installation
from jobs.settings import Settings, unknown_settings, why_env_file_is_ignored
from jobs.startup import open_installation
from profiles.errors import BylinesError


def check_up(settings: Settings) -> Iterator[Finding]:
    """Yields the finding of each check as soon as it is made."""
    problems = list(unknown_settings())
    for problem in problems:
        yield Finding(Verdict.FAIL, "settings", problem)
    if not problems:
        yield Finding(Verdict.OK, "settings", f"valid, with months cut in {settings.timezone}")
    yield _env_file_finding()
    yield attempt("git", machine.check_git)
    yield attempt("home", lambda: machine.check_home(settings))
    yield Finding(Verdict.OK, "memory", machine.describe_capacity(settings))
    if settings.skills_file:
        yield attempt("skills file", lambda: machine.check_skills(settings))
    try:
        installation = open_installation(settings)
    except BylinesError as error:
        yield Finding(Verdict.FAIL, "database", str(error))
        yield Finding(Verdict.SKIP, "stored data", "Repositories, channels and screens need the database.")
        yield from workspace.check_slack(settings, None)
        return
    with closing(installation.db):
        yield from _check_installation(installation)


def _env_file_finding() -> Finding:
    """Says which `.env` was read, and warns if a commit could take it along with its secrets."""
    file = Path(".env").absolute()
    if not file.is_file() or why_env_file_is_ignored():
        return Finding(Verdict.OK, ".env", f"none is read in {file.parent}")
    if could_be_committed(file):
        return Finding(Verdict.NOTE, ".env", f"{file} could be committed. Add it to .gitignore, or move it.")
    return Finding(Verdict.OK, ".env", str(file))


def _check_installation(installation: Installation) -> Iterator[Finding]:
    """Yields the findings of the checks that need the database."""
    yield attempt("database", lambda: machine.check_database(installation.db))
    yield from sources.check_repos(installation)
    yield from forges.check_links(installation)
    yield from forges.check_forges(installation)
    yield from model.check_language_model(installation)
    yield from workspace.check_deliveries(installation)
    yield from workspace.check_slack(installation.settings, installation)

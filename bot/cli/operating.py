"""`bylines worker`, `doctor`, `backup`, `restore` and `move`."""

import logging
import signal
import threading
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.terminal import load_installation, read_settings, say
from profiles.errors import BylinesError

commands = typer.Typer()

_TICK_SECONDS = 60
_POSTGRES_SCHEMES = ("postgres://", "postgresql://", "postgresql+")
_NO_WORKER = "On SQLite, bylines serve does every sync itself. Workers need a PostgreSQL URL in BYLINES_DATABASE_URL."


@commands.command()
def worker(
    idle: Annotated[
        bool, typer.Option("--idle-on-sqlite", help="On SQLite, wait and do not fail, as a Procfile needs.")
    ] = False,
) -> None:
    """Take syncs from the shared queue on PostgreSQL. Run as many as you like."""
    from bot.cli.logs import start_logging
    from jobs.runtime.queue import open_queue
    from jobs.sync.leftovers import finish_leftovers

    installation = load_installation()
    stop = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())
    if installation.db.sqlite:
        if not idle:
            raise BylinesError(_NO_WORKER)
        say(f"This worker is idle. {_NO_WORKER}")
        stop.wait()
        return
    start_logging(installation.settings)
    with open_queue(installation) as queue:
        while not stop.is_set():
            with suppress(BylinesError):  # The queue logs an outage, and the next tick makes up for this one.
                queue.request_due()
                finish_leftovers(installation)
            stop.wait(_TICK_SECONDS)


@commands.command()
def doctor() -> None:
    """Check the whole set-up, and say how to cure each failure. Nothing is posted to Slack."""
    from bot.doctor.checkup import check_up
    from bot.doctor.finding import Verdict
    from bot.render.literal import one_line
    from jobs.secrets import redact
    from jobs.settings import load_settings, why_env_file_is_ignored
    from profiles.prose import counted

    settings = load_settings()
    if ignored := why_env_file_is_ignored():
        say(ignored)
    failures = 0
    logging.disable()  # Libraries would repeat each finding, with the request that led to it.
    for finding in check_up(settings):
        failures += finding.verdict is Verdict.FAIL
        print(f"{finding.verdict:4}  {one_line(redact(f'{finding.subject}: {finding.text}', settings))}", flush=True)
    if failures:
        raise BylinesError(f"{counted(failures, 'check')} failed.")
    say("No check failed.")


@commands.command()
def backup(file: Annotated[Path, typer.Argument(help="A file that does not exist yet.")]) -> None:
    """Copy the SQLite database to a new file, safely while the bot runs."""
    from storage.db.backup import back_up
    from storage.db.database import Database

    db = Database(read_settings().database)
    back_up(db, file.absolute())
    say(f"Backed up {db.label} to {file}, and verified the copy.")


@commands.command()
def restore(
    file: Annotated[str, typer.Argument(help="A backup, or the URL of a database that pg_restore has filled.")],
) -> None:
    """Put a backup in place, keeping later opt-outs, restrictions, holds and posted digests. Stop the bot first."""
    from jobs.restore import restore_file, restore_postgres

    settings = read_settings()
    if file.startswith(_POSTGRES_SCHEMES):
        notes = restore_postgres(settings, file)
    else:
        notes = restore_file(settings, Path(file).expanduser().absolute())
    for note in notes:
        say(note)


@commands.command()
def move(postgres_url: Annotated[str, typer.Argument(help="An empty PostgreSQL database.")]) -> None:
    """Copy the installation from SQLite to PostgreSQL. Stop the bot first. The SQLite file is kept."""
    from storage.db.database import Database
    from storage.db.schema import open_database
    from storage.db.transfer import transfer

    if not postgres_url.startswith(_POSTGRES_SCHEMES):
        raise BylinesError("That is no PostgreSQL URL. Give one like postgresql://user@host/name.")
    url = read_settings().database
    source, target = Database(url), Database(postgres_url)
    if not source.sqlite:
        raise BylinesError("This installation is on PostgreSQL already. To move from SQLite, unset the database URL.")
    if not source.file.is_file():
        raise BylinesError(f"There is no database at {source.file}. Check BYLINES_HOME.")
    rows = transfer(open_database(url), target)
    say(f"Copied {rows:,} rows to {target.label}. Set BYLINES_DATABASE_URL to its URL, and start the bot.")

"""The `bylines` command. Commands import what they need when they run, so that `--help` is instant."""

import atexit
import gc
import os
import sys
from contextlib import suppress

import typer

from bot.cli import asking, data, demo, digests, operating, people, repos, serving, teams, tools
from bot.cli.terminal import say
from jobs.runtime.workers import collect_rarely
from profiles.errors import BylinesError, describe_os_error

app = typer.Typer(
    help="Profiles of your contributors, from your git history, in Slack and here.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for group in (demo, serving, asking, tools, repos, people, teams, digests, data, operating):
    app.add_typer(group.commands)


def main() -> None:
    if sys.platform == "win32":
        sys.exit("Bylines needs Linux or macOS. On Windows, run it in WSL 2 or a Linux container.")
    collect_rarely()
    # Looking for cycles among all that was imported takes a tenth of a second, which is wasted at the exit.
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        try:
            app(prog_name="bylines")
        finally:
            sys.stdout.flush()  # At the exit it would be too late to say what went wrong.
    except BylinesError as error:
        _fail(str(error))
    except BrokenPipeError:
        _drop_output()  # The reader, such as `head`, has all it wants.
    except OSError as error:
        _drop_output()
        _fail(describe_os_error(error))


def _fail(message: str) -> None:
    with suppress(OSError):  # Standard error may be on the same full disk.
        say(message)
    sys.exit(1)


def _drop_output() -> None:
    """Python would complain again when it flushes at the exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

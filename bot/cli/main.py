"""The `bylines` command. Commands import what they need when they run, so that `--help` is instant."""

import atexit
import gc
import os
import sys

import typer

from bot.cli import asking, data, demo, digests, operating, people, repos, serving, teams
from jobs.runtime.workers import collect_rarely
from profiles.errors import BylinesError

app = typer.Typer(
    help="Profiles of your contributors, from your git history, in Slack and here.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for group in (demo, serving, asking, repos, people, teams, digests, data, operating):
    app.add_typer(group.commands)


def main() -> None:
    collect_rarely()
    # Looking for cycles among all that was imported takes a tenth of a second, which is wasted at the exit.
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        app(prog_name="bylines")
    except BylinesError as error:
        from bot.cli.terminal import say

        say(str(error))
        sys.exit(1)
    except BrokenPipeError:
        # The reader, such as `head`, has all it wants. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

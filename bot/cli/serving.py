"""`bylines serve` and `bylines manifest`."""

import json
import os
import re
import signal
import threading
from typing import Annotated

import typer

from bot.cli.terminal import load_installation, read_settings, say

commands = typer.Typer()
_LAST_SECONDS = 9
"""How long `serve` may take to stop, since Docker kills a process after ten seconds.

What is cut off then is a transaction, or a digest that the next start completes.
"""


@commands.command()
def serve() -> None:
    """Run the Slack bot, with its syncs and digests."""
    stop = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())
    threading.Thread(target=_exit_late, args=(stop,), daemon=True).start()

    from bot.cli.logs import start_logging
    from bot.slack.runtime.service import running

    installation = load_installation()
    start_logging(installation.settings)
    with running(installation):
        # A signal that another thread receives does not wake this one, which alone runs the handler.
        while not stop.wait(0.2):
            pass


@commands.command()
def manifest(
    url: Annotated[
        str | None, typer.Option(help="The address at which Slack reaches the bot, to use HTTP and not Socket Mode.")
    ] = None,
    slackbot: Annotated[bool, typer.Option(help="Whether an app that uses HTTP offers the tools to Slackbot.")] = True,
) -> None:
    """Print the manifest from which Slack creates the app."""
    from bot.slack import manifest as app

    if url is not None and not re.fullmatch(r"https://[^\s/?#@]+(?:/[^\s?#]*)?", url):
        raise typer.BadParameter("Slack needs an address such as https://bylines.example.com.", param_hint="--url")
    settings = read_settings()
    print(json.dumps(app.manifest(settings, url, slackbot=slackbot), indent=2))
    if url is None and settings.public_url is None and app.uses_http(settings):
        say(f"Replace {app.PLACEHOLDER_URL} with your server's address, or give it with --url.")


def _exit_late(stop: threading.Event) -> None:
    """Keeps a thread that is waiting for Slack, git or a lock from holding up the exit."""
    stop.wait()
    threading.Event().wait(_LAST_SECONDS)
    os._exit(0)

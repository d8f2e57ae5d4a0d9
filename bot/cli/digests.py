"""`bylines digest ...`."""

import re
import time
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.terminal import load_installation, print_table, progress_bar, say

if TYPE_CHECKING:
    from jobs.installation import Installation
    from storage.digests.tables import Delivery

commands = typer.Typer()
digest_commands = typer.Typer(help="Post digests, and see which channels get them.", no_args_is_help=True)
commands.add_typer(digest_commands, name="digest")
_NO_CHANNEL = "No channel is subscribed. In Slack, run {command} subscribe in one."


@digest_commands.command()
def send(
    month: Annotated[str | None, typer.Option(metavar="YYYY-MM", help="Post this month, not what is due.")] = None,
) -> None:
    """Post what is due to each subscribed channel that has not had it."""
    from bot.assistant import Assistant
    from bot.slack.client import web_client
    from bot.slack.digests.job import slack_sender
    from jobs.digests.outlet import Clock
    from jobs.digests.rounds import send_now
    from jobs.sync.attempt import attempt_sync
    from profiles.periods import month_period

    if month is not None and not re.fullmatch(r"(19[7-9]|2[0-9][0-9])[0-9]-(0[1-9]|1[0-2])", month):
        raise typer.BadParameter("give a month such as 2025-04.", param_hint="--month")
    installation = load_installation()

    def sync(repo_id: int) -> None:
        with progress_bar("Syncing") as progress:
            if error := attempt_sync(installation, repo_id, progress).error:
                say(f"A sync failed, which the digest will say: {error}")

    sender = slack_sender(installation, web_client(installation.settings), Assistant(installation), Clock())
    owed = send_now(sender, sync, month_period(month) if month else None)
    if not _report(installation, owed, "has had that month" if month else "nothing is due"):
        raise typer.Exit(1)


@digest_commands.command("list")
def list_() -> None:
    """Show each subscribed channel, with its last and next digest and any trouble."""
    from bot.subscription_words import coverage_words, last_words, next_words, schedule_words, trouble_words
    from bot.tools.directory_cache import DirectoryCache
    from bot.tools.viewer import operator_viewer
    from storage.digests.subscriptions import list_subscriptions

    installation, now = load_installation(), time.time()
    zone = installation.settings.zone
    with installation.db.read() as session:
        known = DirectoryCache().get(session, operator_viewer().repos(session))
        rows = [
            (
                each.channel,
                each.label,
                coverage_words(session, each, known),
                schedule_words(each.schedule, zone),
                last_words(session, each, zone),
                next_words(each, zone, now),
                " ".join(trouble_words(session, each)),
            )
            for each in list_subscriptions(session)
        ]
    if rows:
        print_table(("ID", "CHANNEL", "COVERS", "SCHEDULE", "LAST", "NEXT", "NOTE"), rows)
    else:
        say(_NO_CHANNEL.format(command=installation.settings.command))


@digest_commands.command()
def resolve(
    channel: Annotated[str, typer.Argument(help="The channel's id.")],
    posted: Annotated[bool, typer.Option("--posted/--missing", help="Whether the message is in the channel.")],
) -> None:
    """Settle a digest that is on hold, by saying whether its message arrived."""
    from jobs.digests.rounds import resolve_held

    held = resolve_held(load_installation(), channel, posted, time.time())
    fate = "will not be posted again" if posted else "will be posted by serve, or by: bylines digest send"
    say(f"That message about the work {held.period.label} {fate}")


def _report(installation: "Installation", owed: dict[str, list["Delivery"]], idle: str) -> bool:
    """Prints a line for each channel, and returns whether all that were owed a digest have it."""
    from bot.render.literal import one_line
    from bot.subscription_words import trouble_words
    from profiles.prose import listed, plain
    from storage.digests.deliveries import unfinished_deliveries
    from storage.digests.subscriptions import list_subscriptions

    complete = True
    with installation.db.read() as session:
        subscriptions = list_subscriptions(session)
        for each in subscriptions:
            left = {delivery.id for delivery in unfinished_deliveries(session, each.channel)}
            deliveries = owed.get(each.channel, [])
            done = [delivery.period.label for delivery in deliveries if delivery.id not in left]
            outcome = []
            if done:
                outcome.append(f"posted the work {plain(listed(done))}.")
            if len(done) < len(deliveries):
                complete = False
                outcome += ["FAILED.", *trouble_words(session, each)]
            if not outcome:
                outcome.append(f"paused. {each.paused}" if each.paused else idle)
            print(one_line(f"{each.label}: {' '.join(outcome)}"))
    if not subscriptions:
        say(_NO_CHANNEL.format(command=installation.settings.command))
    return complete

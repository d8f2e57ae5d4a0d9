"""Putting the digest's words, Slack and the delivery rules together."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from slack_sdk import WebClient

from bot.answers.common.wording import first_of
from bot.assistant import Assistant
from bot.render.reply import Note, Reply
from bot.slack.digests.posting import SlackOutlet, pack, with_commands
from bot.slack.members import Members
from bot.tools.viewer import Viewer
from jobs.digests.outlet import Clock, Edition
from jobs.digests.rounds import send_due
from jobs.digests.sender import Sender
from jobs.installation import Installation
from jobs.runtime.scheduler import Job
from profiles.periods import day_name, day_of
from profiles.prose import prose

_TICK_SECONDS = 3
_STALE_NAMES = 5


def digest_job(
    installation: Installation, client: WebClient, assistant: Assistant, request_sync: Callable[[int], None]
) -> Job:
    """Returns the scheduler's job that posts the digests that are due."""
    sender = slack_sender(installation, client, assistant, Clock())
    return Job("digests", _TICK_SECONDS, partial(send_due, sender, request_sync))


def slack_sender(installation: Installation, client: WebClient, assistant: Assistant, clock: Clock) -> Sender:
    """Returns a `Sender` that has the assistant write each digest, and posts it to Slack."""

    def write(edition: Edition) -> tuple[str, ...]:
        return tuple(map(pack, _replies(assistant, edition, clock.now())))

    return Sender(
        installation,
        SlackOutlet(client, installation.settings.command, Members(installation, client)),
        write,
        clock,
    )


def _replies(assistant: Assistant, edition: Edition, now: float) -> list[Reply]:
    """Returns the digest's message, followed by the replies in its thread."""
    settings = assistant.installation.settings
    if not any(repo.synced_at for repo in edition.repos):
        reason = "none of its repositories has been synced" if edition.repos else "it covers no repository that I track"
        text = f"I have no digest for this channel of the work {edition.period.label}, because {reason}."
        return [with_commands(f"{text} See `{settings.command} status`.")]
    readers = Viewer(private=False, channels=frozenset({edition.channel}))
    digest = assistant.digest(
        edition.scope.but(period=edition.period), readers, day_of(int(now), settings.zone), edition.news
    )
    if not edition.stale:
        return [digest.message, *digest.thread]
    stale = []
    for repo in edition.stale:
        if repo.synced_at:
            stale.append(f"{repo.name} (last synced {day_name(day_of(repo.synced_at, settings.zone))})")
        else:
            stale.append(f"{repo.name} (never synced)")
    note = Note(prose("I couldn’t sync ", first_of(stale, _STALE_NAMES), ", so some work may be missing."))
    return [replace(digest.message, parts=(*digest.message.parts, note)), *digest.thread]

"""What `status` says about digests."""

import time
from dataclasses import replace

from bot.answers.common.wording import facts
from bot.questions.directory import Directory
from bot.render.reply import Bullets, Button, Controls, Note, Paragraph, Part
from bot.slack.digests.form_view import OPEN_FORM
from bot.slack.digests.posting import with_channels, with_commands
from bot.subscription_words import coverage_words, last_words, next_words, schedule_words, trouble_words
from jobs.installation import Installation
from profiles.prose import code, prose
from storage.db.session import Session
from storage.digests.subscriptions import get_subscription, list_subscriptions
from storage.digests.tables import Subscription

_MOST_LISTED = 15


def channel_status(installation: Installation, channel: str | None, admin: bool, known: Directory) -> tuple[Part, ...]:
    """The channel's own digest. An admin also sees the other channels', those in trouble first."""
    zone, now, parts = installation.settings.zone, time.time(), list[Part]()
    with installation.db.read() as session:
        if channel and (own := get_subscription(session, channel)):
            last, upcoming = last_words(session, own, zone), next_words(own, zone, now)
            covered = described(session, installation, own, known)
            parts.append(facts(("Digest", covered), ("Last", last), ("Next", upcoming)))
            parts += [Paragraph(with_commands(text).lead) for text in trouble_words(session, own)]
            parts.append(Controls((Button("Change the digest", "", OPEN_FORM),)))
        elif channel:
            command = code(f"{installation.settings.command} subscribe")
            parts.append(Note(prose(f"{who_gets(channel)} no digest. To start one, run ", command, ".")))
            parts.append(Controls((Button("Set up a digest", "", OPEN_FORM),)))
        others = [
            (each, trouble_words(session, each))
            for each in list_subscriptions(session)
            if admin and each.channel != channel
        ]
        others.sort(key=lambda other: not other[1])
        lines = [
            prose(
                tuple(replace(span, bold=True) for span in with_channels(each.label)),
                f": last {last_words(session, each, zone)}; next {next_words(each, zone, now)}. ",
                *(with_commands(text).lead for text in trouble[:1]),
            )
            for each, trouble in others[:_MOST_LISTED]
        ]
    if len(others) > len(lines):
        lines.append(prose(f"and {len(others) - len(lines):,} more: see ", code("bylines digest list")))
    return (*parts, Bullets(tuple(lines), "Digests in other channels")) if lines else tuple(parts)


def described(session: Session, installation: Installation, subscription: Subscription, known: Directory) -> str:
    """Returns what the digest covers and when it comes."""
    when = schedule_words(subscription.schedule, installation.settings.zone)
    return f"{coverage_words(session, subscription, known)}, {when}"


def who_gets(channel: str) -> str:
    """Returns the start of a sentence about the conversation's digest."""
    return "You get" if channel.startswith("D") else "This channel gets"

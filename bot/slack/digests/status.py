"""What `status` says about digests."""

import time
from dataclasses import replace
from datetime import tzinfo

from bot.answers.common.wording import facts
from bot.questions.directory import Directory
from bot.render.reply import Bullets, Button, Controls, Note, Paragraph, Part
from bot.slack.digests.form_view import OPEN_FORM
from bot.slack.digests.posting import with_channels, with_commands
from bot.subscription_words import coverage_words, last_words, next_words, schedule_words, trouble_words
from jobs.installation import Installation
from profiles.prose import Prose, code, prose
from storage.db.session import Session
from storage.digests.subscriptions import get_subscription, list_subscriptions
from storage.digests.tables import Subscription

_MOST_LISTED = 15


def channel_status(installation: Installation, channel: str | None, admin: bool, known: Directory) -> tuple[Part, ...]:
    """Describes the channel's own digest. An admin also gets a list of the other channels' digests."""
    now = time.time()
    parts: list[Part] = []
    with installation.db.read() as session:
        if channel:
            parts += _own_digest(session, installation, channel, known, now)
        if admin:
            lines = _other_digests(session, channel, installation.settings.zone, now)
            if lines:
                parts.append(Bullets(tuple(lines), "Digests in other channels"))
    return tuple(parts)


def _own_digest(session: Session, installation: Installation, channel: str, known: Directory, now: float) -> list[Part]:
    """Describes the channel's digest, or says that it has none, above the button to the form."""
    subscription = get_subscription(session, channel)
    if subscription is None:
        command = code(f"{installation.settings.command} subscribe")
        return [
            Note(prose(f"{who_gets(channel)} no digest. To start one, run ", command, ".")),
            Controls((Button("Set up a digest", "", OPEN_FORM),)),
        ]
    zone = installation.settings.zone
    summary = facts(
        ("Digest", described(session, installation, subscription, known)),
        ("Last", last_words(session, subscription, zone)),
        ("Next", next_words(subscription, zone, now)),
    )
    troubles = [Paragraph(with_commands(text).lead) for text in trouble_words(session, subscription)]
    return [summary, *troubles, Controls((Button("Change the digest", "", OPEN_FORM),))]


def _other_digests(session: Session, channel: str | None, zone: tzinfo, now: float) -> list[Prose]:
    """Returns a line for each digest in another channel. Those in trouble come first."""
    others = [each for each in list_subscriptions(session) if each.channel != channel]
    troubles = {each.channel: trouble_words(session, each) for each in others}
    others.sort(key=lambda each: not troubles[each.channel])
    lines = []
    for each in others[:_MOST_LISTED]:
        label = tuple(replace(span, bold=True) for span in with_channels(each.label))
        line = prose(label, f": last {last_words(session, each, zone)}; next {next_words(each, zone, now)}. ")
        if troubles[each.channel]:
            line = prose(line, with_commands(troubles[each.channel][0]).lead)
        lines.append(line)
    if len(others) > _MOST_LISTED:
        lines.append(prose(f"and {len(others) - _MOST_LISTED:,} more: see ", code("bylines digest list")))
    return lines


def described(session: Session, installation: Installation, subscription: Subscription, known: Directory) -> str:
    """Returns what the digest covers and when it comes."""
    when = schedule_words(subscription.schedule, installation.settings.zone)
    return f"{coverage_words(session, subscription, known)}, {when}"


def who_gets(channel: str) -> str:
    """Returns the start of a sentence about the conversation's digest."""
    return "You get" if channel.startswith("D") else "This channel gets"

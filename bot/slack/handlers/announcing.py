"""Sending the direct messages that changes call for: about held repositories to admins, and about merges to members."""

import logging
import time
from collections.abc import Sequence
from dataclasses import replace

from bot.render.reply import Note, Reply
from bot.slack.context import Bot, RequestContext, open_context
from bot.slack.delivery import Undelivered, by_post, send
from bot.slack.handlers.confirming import proposal
from bot.slack.handlers.holding import release_of
from bot.slack.handlers.merges import merged_sides
from bot.slack.members import SlackUnsure
from bot.slack.origin import Origin
from profiles.errors import BylinesError, ServerError
from profiles.prose import prose
from storage.history.repos import list_repos
from storage.people.decisions import read_decisions
from storage.slack.announcements import (
    ALL_ADMINS,
    Event,
    announce,
    put_back,
    take_announcements,
    waiting_announcements,
)
from storage.slack.tables import Announcement

_RETRY_SECONDS = 300
_NEVER_ARRIVES = ("channel_not_found", "cannot_dm_bot", "user_", "is_archived", "invalid_blocks", "msg_")
_log = logging.getLogger(__name__)


def send_announcements(bot: Bot) -> None:
    """Sends what is waiting. An admin gets one message for all the repositories that have been held since the last."""
    waiting = _waiting(bot)
    if for_admins := [each for each in waiting if each.user_id == ALL_ADMINS]:
        _address_to_admins(bot, for_admins)
        waiting = _waiting(bot)
    for message in _group_into_messages(waiting):
        _send(bot, message[0].user_id, message)


def _group_into_messages(waiting: Sequence[Announcement]) -> list[list[Announcement]]:
    """Returns the announcements of each message. A user's holds share one, and every other event has its own."""
    messages: list[list[Announcement]] = []
    holds_by_user: dict[str, list[Announcement]] = {}
    for each in waiting:
        if each.user_id == ALL_ADMINS:
            continue
        if each.event != Event.HELD:
            messages.append([each])
        elif each.user_id in holds_by_user:
            holds_by_user[each.user_id].append(each)
        else:
            holds_by_user[each.user_id] = [each]
            messages.append(holds_by_user[each.user_id])
    return messages


def _waiting(bot: Bot) -> list[Announcement]:
    with bot.installation.db.read() as session:
        return waiting_announcements(session, int(time.time()))


def _address_to_admins(bot: Bot, announcements: Sequence[Announcement]) -> None:
    """Replaces each announcement for all admins with one for each admin. If none is known, it is tried later."""
    admins = bot.members.admins()
    with bot.installation.db.write() as session:
        taken = take_announcements(session, announcements)
        if not admins:
            put_back(session, taken, int(time.time()) + _RETRY_SECONDS)
        for each in taken:
            announce(session, Event(each.event), each.subject_id, admins)


def _send(bot: Bot, user: str, announcements: Sequence[Announcement]) -> None:
    """Sends one message. Its announcements are taken out of the database first, so that no other process sends it."""
    with bot.installation.db.write() as session:
        taken = take_announcements(session, announcements)
    if taken and not _try_to_send(bot, user, taken):
        with bot.installation.db.write() as session:
            put_back(session, taken, int(time.time()) + _RETRY_SECONDS)


def _try_to_send(bot: Bot, user: str, announcements: Sequence[Announcement]) -> bool:
    """Sends one message. It returns False if that should be tried again, and True if it arrived or never will."""
    try:
        ctx = open_context(bot, Origin(user), bot.members.admit(user))
        if announcements[0].event == Event.HELD:
            reply = _about_holds(ctx, {each.subject_id for each in announcements})
        else:
            reply = _about_merge(ctx, announcements[0])
        if reply:
            send(by_post(bot.client, user), reply)
    except Undelivered as failure:
        _log.warning("announcement undelivered user=%s error=%s", user, failure.code)
        return failure.code.startswith(_NEVER_ARRIVES)
    except (SlackUnsure, ServerError):
        return False
    except BylinesError:  # They have left, or are no longer an admin.
        return True
    return True


def _about_holds(admin: RequestContext, repo_ids: set[int]) -> Reply | None:
    """Returns the offer to open those of the repositories that are still held, or None if none is."""
    with admin.installation.db.read() as session:
        held = [repo for repo in list_repos(session) if repo.held and repo.id in repo_ids]
    if not held:
        return None
    offered = proposal(admin, release_of(admin, held))
    why = "I hold a repository that is private, or that has commits of a restricted or held one."
    return replace(offered, footer=prose(why, " My Home tab lists all that are held."))


def _about_merge(ctx: RequestContext, announcement: Announcement) -> Reply | None:
    """Returns the message that tells a member of a merge, or that one was undone."""
    with ctx.installation.db.read() as session:
        decisions = read_decisions(session, with_undone_merges=True)
    merge = next((each for each in decisions if each.id == announcement.subject_id), None)
    if merge is None:
        return None
    sides = merged_sides(ctx, merge)
    if announcement.event == Event.MERGED:
        lead = prose("An admin has merged you with another contributor. The commits under ", sides)
        return Reply(
            prose(lead, " now count as one person’s."), (Note(prose("If that is wrong, ask them to undo it.")),)
        )
    lead = prose("An admin has undone a merge or a claim of yours. The commits under ", sides)
    advice = "If you have opted out, my Home tab shows which commits that still covers."
    return Reply(prose(lead, " no longer count as one person’s."), (Note(prose(advice)),))

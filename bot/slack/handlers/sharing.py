"""Posting an answer to a channel. It is answered anew for everybody there, never copied."""

import hashlib
from dataclasses import replace

from bot.answers.request import Asker
from bot.questions.encoding import decode
from bot.questions.question import Question
from bot.render.reply import Controls, Reply
from bot.slack.client import SLACK_FAULTS, UNREACHABLE, error_code, patiently
from bot.slack.context import Outcome, RequestContext, notice
from bot.slack.delivery import Undelivered, by_post, by_response_url, send
from profiles.errors import BylinesError
from profiles.prose import joined, prose

SHARE = "share"
_PATIENCE = 5
_BOT_IS_OUTSIDE = ("not_in_channel", "channel_not_found")
_PERHAPS_POSTED = (UNREACHABLE, "fatal_error", "internal_error")


def share(ctx: RequestContext, value: str) -> Outcome | None:
    origin, conversations = ctx.origin, ctx.bot.conversations
    if not (channel := origin.room):
        raise BylinesError("There is no channel to share to here. Ask me in one, then press Share.")
    if not ctx.member.admin:
        _refuse_outsiders(ctx, channel)
    reply = _for_channel(ctx, channel, decode(value))
    key = f"share:{channel}:{origin.user}:{origin.pressed}:{hashlib.sha256(value.encode()).hexdigest()[:16]}"
    if not conversations.first_time(key):
        return notice("You have shared that already.")
    try:
        _post(ctx, channel, reply)
    except Undelivered as failure:
        conversations.allow_again(key)
        if failure.code in _PERHAPS_POSTED:
            raise BylinesError("Slack didn’t confirm the post. If it isn’t here, press Share again.") from None
        raise BylinesError(f"Slack didn’t let me post here ({failure.code}). Invite me, then share again.") from None
    return None


def _refuse_outsiders(ctx: RequestContext, channel: str) -> None:
    try:
        info = patiently(lambda: ctx.bot.client.conversations_info(channel=channel), _PATIENCE)["channel"]
    except SLACK_FAULTS as fault:
        cure = "Invite me to it" if error_code(fault) in _BOT_IS_OUTSIDE else "Wait a minute"
        raise BylinesError(f"I can’t tell whether outsiders read this channel. {cure}, then share again.") from None
    if info.get("is_ext_shared") or info.get("is_pending_ext_shared"):
        raise BylinesError("Another organisation reads this channel, so only an admin can share to it.")


def _for_channel(ctx: RequestContext, channel: str, question: Question) -> Reply:
    readers = Asker(ctx.asker.person, {channel}.intersection(ctx.asker.channels or ()), private=False)
    answer = ctx.bot.assistant.answer(question, readers, ctx.today)
    if not answer.shareable:
        raise BylinesError("That isn’t open to everybody in this channel, so I can’t share it here.")
    parts = tuple(part for part in answer.reply.parts if not isinstance(part, Controls))
    footer = joined(filter(None, (prose(f"Shared by {ctx.member.name}"), answer.reply.footer)), " · ")
    return replace(answer.reply, parts=parts, footer=footer)


def _post(ctx: RequestContext, channel: str, reply: Reply) -> None:
    origin = ctx.origin
    try:
        send(by_post(ctx.bot.client, channel, origin.thread), reply)
    except Undelivered as failure:
        if failure.code not in _BOT_IS_OUTSIDE or not origin.response_url:
            raise
        send(by_response_url(origin.response_url, response_type="in_channel", replace_original=False), reply)

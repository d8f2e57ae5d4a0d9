"""Posting an answer to a channel. It is answered anew for everybody there, and nothing is posted unseen."""

import hashlib
import re
from contextlib import suppress
from dataclasses import replace

from bot.answers.common.controls import has_next_page
from bot.assistant import Answer
from bot.questions.encoding import decode, encode
from bot.questions.question import Question
from bot.render.reply import Button, Controls, Note, Paragraph, Reply
from bot.slack.client import NOT_A_CHANNEL, SLACK_FAULTS, UNREACHABLE, error_code
from bot.slack.context import Outcome, RequestContext, notice
from bot.slack.delivery import Undelivered, by_post, by_response_url, send
from bot.slack.handlers.confirming import CANCEL
from bot.slack.origin import Payload
from bot.tools.viewer import Viewer
from profiles.errors import OUT_OF_DATE, BylinesError
from profiles.prose import bold, code, joined, prose

SHARE = "share"
_BOT_IS_OUTSIDE = ("not_in_channel", "channel_not_found")
_PERHAPS_POSTED = (UNREACHABLE, "fatal_error", "internal_error")
_SHARE_ID = re.compile(rf"{SHARE}:(answer|preview):(\w+)")
"""A Share button's id says whether it stood under an answer or a preview, and has the fingerprint of that."""
_NO_CHANNEL = "There is no channel to share to here. Ask me in one, then press Share."


def share_button(answer: Answer) -> Button:
    """Returns the button that shares the answer."""
    return Button("Share", encode(answer.question), f"{SHARE}:answer:{_fingerprint(answer.reply)}")


def share(ctx: RequestContext, action: Payload) -> Outcome | None:
    """Posts the answer to the channel, or previews it if it differs from what was seen or outsiders would read it."""
    value = action.get("value") or ""
    button_id = _SHARE_ID.match(action["action_id"])
    if not button_id:
        raise BylinesError(OUT_OF_DATE)
    stood_under, seen_fingerprint = button_id.groups()
    previewed = stood_under == "preview"
    warning = check_channel(ctx)
    answer = _for_channel(ctx, _channel(ctx), decode(value))
    reply = _as_posted(ctx, answer)
    fingerprint = _fingerprint(answer.reply)
    if fingerprint != seen_fingerprint or (warning and not previewed):
        why = warning or "The answer for this channel may differ from the one that you saw."
        return preview(why, reply, Button("Share", value, f"{SHARE}:preview:{fingerprint}", primary=True))
    return post_once(ctx, reply, value, previewed=previewed)


def post_once(ctx: RequestContext, reply: Reply, value: str, *, previewed: bool) -> Outcome | None:
    """Posts the reply, unless this press of the button with that value has done so already."""
    origin = ctx.origin
    conversations = ctx.bot.conversations
    channel = _channel(ctx)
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
    if previewed and origin.response_url:
        with suppress(Undelivered):
            by_response_url(origin.response_url, delete_original=True)({})
    return None


def _channel(ctx: RequestContext) -> str:
    if not ctx.origin.room:
        raise BylinesError(_NO_CHANNEL)
    return ctx.origin.room


def check_channel(ctx: RequestContext) -> str | None:
    """Returns the warning for an admin, if outsiders may read the channel. Anybody else is then refused."""
    try:
        outsiders = ctx.bot.members.outsiders_in(ctx.bot.members.channel_info(_channel(ctx)))
    except SLACK_FAULTS as fault:
        if error_code(fault) == NOT_A_CHANNEL:
            raise BylinesError(_NO_CHANNEL) from None
        doubt = "I can’t tell whether outsiders read this channel."
        if ctx.member.admin:
            return doubt
        cure = "Invite me to it" if error_code(fault) in _BOT_IS_OUTSIDE else "Wait a minute"
        raise BylinesError(f"{doubt} {cure}, then share again.") from None
    if not outsiders.present:
        return None
    if not ctx.member.admin:
        raise BylinesError(f"{outsiders.words} read this channel, so only an admin can share to it.")
    return f"{outsiders.words} read this channel."


def _for_channel(ctx: RequestContext, channel: str, question: Question) -> Answer:
    """Answers the question with only what everybody in the channel may see."""
    readers = Viewer(person=ctx.viewer.person, channels=ctx.viewer.channels & {channel}, private=False)
    answer = ctx.bot.assistant.answer(question, readers, ctx.today)
    if not answer.shareable:
        raise BylinesError("That isn’t open to everybody in this channel, so I can’t share it here.")
    return answer


def _fingerprint(reply: Reply) -> str:
    """Returns a hash of what the reply says. It leaves out the footer, which changes with every sync."""
    content = (reply.lead, list(reply.without_controls().parts))
    return hashlib.sha256(repr(content).encode()).hexdigest()[:16]


def _as_posted(ctx: RequestContext, answer: Answer) -> Reply:
    """Returns the answer as the channel gets it. It has no buttons there, so a note says if there are more pages."""
    reply = answer.reply
    page = answer.question.page
    parts = list(reply.without_controls().parts)
    if page or has_next_page(reply, answer.question):
        which = f"page {page + 1}" if page else "the first page"
        command = code(ctx.installation.settings.command)
        parts.append(Note(prose(f"This is {which} of a longer answer. For more, ask me with ", command, ".")))
    footer = prose(f"Shared by {ctx.member.name}")
    if reply.footer:
        footer = joined([footer, reply.footer], " · ")
    return replace(reply, parts=tuple(parts), footer=footer)


def preview(why: str, reply: Reply, post: Button) -> Outcome:
    """Shows the reply to the member alone, above the button that posts it."""
    buttons = Controls((post, Button("Cancel", "", CANCEL)))
    parts = (Paragraph(reply.lead), *reply.parts, Note(reply.footer), buttons)
    return notice(bold("Not shared yet."), f" {why}".rstrip(), " This is what I would post:", parts=parts)


def _post(ctx: RequestContext, channel: str, reply: Reply) -> None:
    """Posts the reply to the channel. Where the bot is no member, it posts through the request's response URL."""
    origin = ctx.origin
    try:
        send(by_post(ctx.bot.client, channel, origin.thread), reply)
    except Undelivered as failure:
        if failure.code not in _BOT_IS_OUTSIDE or not origin.response_url:
            raise
        thread = {"thread_ts": origin.thread} if origin.thread else {}
        send(by_response_url(origin.response_url, response_type="in_channel", replace_original=False, **thread), reply)

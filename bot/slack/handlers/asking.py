"""A question, typed or carried by a button, for the person who asked it."""

import json
import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate

from bot.answers.kinds import KINDS
from bot.assistant import Answer
from bot.questions.encoding import decode, encode
from bot.questions.question import Intent, Question
from bot.render.literal import ELLIPSIS
from bot.render.markdown import to_markdown
from bot.render.reply import Button, Controls, Reply, Verbatim
from bot.slack.context import Manner, Outcome, RequestContext
from bot.slack.delivery import own_conversation
from bot.slack.handlers import administration, claims, own_data, subscribing, teams
from bot.slack.handlers.sharing import SHARE
from profiles.errors import BylinesError
from profiles.prose import code, prose

MARKDOWN = "markdown"
_LONGEST_DOCUMENT = 36_000
"""As it is sent. That is within the five messages that a response_url takes."""


def _subscription(ctx: RequestContext, question: Question) -> Outcome:
    if not ctx.origin.channel:
        raise BylinesError("Say that in the channel that the digest is for.")
    change = subscribing.subscribe if question.intent == Intent.SUBSCRIBE else subscribing.unsubscribe
    where, member = ctx.origin.channel, ctx.member
    if where.startswith("D") and not ctx.origin.direct:
        # A command may be typed in a conversation between two people, where the bot cannot post.
        where = own_conversation(ctx.bot.client, member.id)
    return Outcome(
        change(
            ctx.installation,
            ctx.bot.client,
            ctx.question_context(),
            question,
            channel=where,
            user=member.id,
            admin=member.admin,
        )
    )


_COMMANDS: dict[str, Callable[[RequestContext, Question], Outcome]] = {
    Intent.SUBSCRIBE: _subscription,
    Intent.UNSUBSCRIBE: _subscription,
    Intent.TEAM: teams.change,
    Intent.ADD: administration.add,
    Intent.REMOVE: administration.offer_removal,
    Intent.RESTRICT: administration.restrict,
    Intent.UNRESTRICT: administration.unrestrict,
    Intent.MERGE: administration.merge,
    Intent.RENAME: lambda ctx, question: own_data.rename(ctx, question.argument),
    Intent.CLAIM: lambda ctx, question: claims.claim(ctx, question.argument),
    Intent.OPT_OUT: lambda ctx, _: own_data.opt_out(ctx),
    Intent.OPT_IN: lambda ctx, _: own_data.opt_in(ctx),
}


def answer_text(ctx: RequestContext, text: str) -> Outcome:
    bot = ctx.bot
    text = re.sub(rf"<@{bot.members.workspace['user_id']}(?:\|[^<>]*)?>[:,]?", " ", text).strip()
    earlier = (bot.conversations.previous(ctx.member.id, place) for place in ctx.origin.places)
    context = ctx.question_context(next(filter(None, earlier), None))
    question = bot.assistant.understand(text, context)
    if question.pending and question.pending.intent in administration.INTENTS:
        question = administration.reread(ctx, text, context, question)
    return answer_question(ctx, question)


def answer_button(ctx: RequestContext, value: str) -> Outcome:
    return answer_question(ctx, decode(value))


def answer_question(ctx: RequestContext, question: Question) -> Outcome:
    if command := _COMMANDS.get(question.intent):
        return command(ctx, question)
    answer = ctx.bot.assistant.answer(question, ctx.asker, ctx.today)
    # A word of thanks or a call for help does not end the conversation.
    if ctx.origin.places and answer.question.intent not in (Intent.NONE, Intent.HELP):
        ctx.bot.conversations.remember(ctx.member.id, ctx.origin.places[0], answer.question)
    reply = _with_buttons(answer.reply, _ways_out(ctx, answer))
    if question.intent == Intent.STATUS:
        digests = subscribing.channel_status(ctx.installation, ctx.origin.channel, ctx.member.admin)
        reply = replace(reply, parts=(*reply.parts, *digests))
    return Outcome(reply, Manner.SCREEN)


def answer_markdown(ctx: RequestContext, value: str) -> Outcome:
    answer = ctx.bot.assistant.answer(decode(value), ctx.asker, ctx.today, whole=True)
    if answer.question.intent == Intent.CLARIFY:
        return Outcome(answer.reply)
    lines, footer = to_markdown(answer.reply).split("\n"), prose()
    fitting = bisect_right(list(accumulate(len(json.dumps(line)) for line in lines)), _LONGEST_DOCUMENT)
    if fitting < len(lines):
        lines = [*lines[:fitting], ELLIPSIS]
        in_terminal = code("bylines ask --format markdown")
        footer = prose("That is as much as fits in Slack. Choose a shorter period, or run ", in_terminal, ".")
    reply = Reply(prose("Here it is as Markdown, ready to copy."), (Verbatim("\n".join(lines)),), footer)
    return Outcome(reply, Manner.DOCUMENT)


def _ways_out(ctx: RequestContext, answer: Answer) -> list[Button]:
    question, buttons = answer.question, []
    if question.intent in KINDS and KINDS[question.intent].document:
        buttons.append(Button("Markdown", encode(replace(question, page=0)), MARKDOWN))
    if answer.shareable and ctx.origin.room:
        buttons.append(Button("Share", encode(question), SHARE))
    return buttons


def _with_buttons(reply: Reply, buttons: list[Button]) -> Reply:
    """At the end of its last row of controls, or in a row of their own."""
    parts, last = reply.parts, reply.parts[-1] if reply.parts else None
    if isinstance(last, Controls):
        return replace(reply, parts=(*parts[:-1], Controls((*last.items, *buttons))))
    return replace(reply, parts=(*parts, Controls(tuple(buttons))))

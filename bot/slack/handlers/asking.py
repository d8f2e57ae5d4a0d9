"""A question, typed or carried by a button, for the person who asked it."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.assistant import Answer
from bot.questions.encoding import decode
from bot.questions.instant import without_command
from bot.questions.question import Intent, Problem, Question
from bot.questions.wishes import START_DIGEST
from bot.render.reply import Button, Controls, Menu, Note, Reply
from bot.slack.context import Manner, Outcome, RequestContext
from bot.slack.digests.status import channel_status
from bot.slack.handlers import (
    administration,
    claims,
    digest_form,
    exporting,
    merges,
    model_answers,
    own_data,
    restricting,
    subscribing,
    teams,
)
from bot.slack.handlers.confirming import offer
from bot.slack.handlers.sharing import share_button
from bot.slack.handlers.usage import show_usage
from jobs.people import MAX_NAME
from profiles.prose import prose

_MODEL_HINT = (
    "A language model could answer questions like this one. Whoever runs Bylines can turn that on with "
    "BYLINES_LLM_ANSWERS. I tell each admin this only once."
)


def _offer_rename(ctx: RequestContext, question: Question) -> Outcome:
    """Handles `call me NAME`."""
    if len(question.argument) > MAX_NAME:
        return show_usage(Intent.RENAME)
    return offer(ctx, own_data.Rename(name=question.argument))


_COMMANDS: dict[str, Callable[[RequestContext, Question], Outcome]] = {
    Intent.SUBSCRIBE: digest_form.subscribe_or_open,
    START_DIGEST: digest_form.open_for_wish,
    Intent.UNSUBSCRIBE: subscribing.unsubscribe,
    Intent.TEAM: teams.change,
    Intent.ADD: administration.add,
    Intent.REMOVE: administration.offer_removal,
    Intent.RESTRICT: restricting.offer_restricting,
    Intent.UNRESTRICT: restricting.offer_unrestricting,
    Intent.MERGE: merges.offer_merge,
    Intent.MERGES: lambda ctx, _: merges.list_merges(ctx),
    Intent.RENAME: _offer_rename,
    Intent.CLAIM: lambda ctx, question: claims.claim(ctx, question.argument),
    Intent.OPT_OUT: lambda ctx, _: own_data.opt_out(ctx),
    Intent.OPT_IN: lambda ctx, _: offer(ctx, own_data.OptIn()),
}
"""The handler of each intent that only Slack has. Any other goes to the assistant."""


def answer_text(ctx: RequestContext, text: str) -> Outcome:
    """Answers a slash command, a direct message or a mention, with the language model where it is meant for that."""
    bot = ctx.bot
    mention_of_bot = rf"<@{bot.members.workspace['user_id']}(?:\|[^<>]*)?>[:,]?"
    text = re.sub(mention_of_bot, " ", text).strip()
    context = ctx.question_context(_previous_question(ctx))
    question = bot.assistant.understand(text, context)
    is_admins_command = question.pending and question.pending.intent in administration.ADMIN_COMMANDS
    if is_admins_command and ctx.member.admin:
        question = administration.read_with_all_repos(ctx, text, context, question)
    may_ask_model = ctx.installation.settings.llm_answers and ctx.origin.places
    if may_ask_model and bot.assistant.is_for_the_model(text, question, context, model_answers.conversation(ctx)):
        built_in = partial(answer_question, ctx, without_command(question))
        return model_answers.ask_the_model(ctx, text, question, context, built_in)
    if is_admins_command and question.pending:
        ctx.require_admin(administration.ADMIN_COMMANDS[question.pending.intent])
    return answer_question(ctx, question)


def _previous_question(ctx: RequestContext) -> Question | None:
    """Returns the member's last question in this thread, or else in this channel."""
    for place in ctx.origin.places:
        if previous := ctx.bot.conversations.previous(ctx.member.id, place):
            return previous
    return None


def answer_button(ctx: RequestContext, value: str) -> Outcome:
    """Answers the question that is encoded in a button's value."""
    return answer_question(ctx, decode(value))


def answer_question(ctx: RequestContext, question: Question) -> Outcome:
    """Runs a command, or answers a question and remembers it for a follow-up."""
    if question.problem is Problem.MALFORMED:
        if question.intent in administration.ADMIN_COMMANDS:
            ctx.require_admin(administration.ADMIN_COMMANDS[question.intent])
        return show_usage(question.intent)
    if command := _COMMANDS.get(question.intent):
        _forget_clarification(ctx)
        return command(ctx, question)
    answer = ctx.bot.assistant.answer(question, ctx.viewer, ctx.today)
    # A word of thanks or a call for help does not end the conversation.
    if ctx.origin.places and answer.question.intent not in (Intent.NONE, Intent.HELP):
        ctx.bot.conversations.remember(ctx.member.id, ctx.origin.places[0], answer.question)
    reply = _with_buttons(answer.reply, _export_and_share_buttons(ctx, answer))
    if question.intent == Intent.STATUS:
        known = ctx.question_context().directory
        digests = channel_status(ctx.installation, ctx.origin.channel, ctx.member.admin, known)
        reply = replace(reply, parts=(*reply.parts, *digests))
    if _should_hear_of_models(ctx, answer.question):
        reply = replace(reply, parts=(*reply.parts, Note(prose(_MODEL_HINT))))
    return Outcome(reply, Manner.SCREEN)


def _should_hear_of_models(ctx: RequestContext, question: Question) -> bool:
    """Says whether an admin has just asked, for the first time, what only a language model could have answered."""
    if question.problem is not Problem.UNSURE or not ctx.member.admin or ctx.installation.settings.llm_answers:
        return False
    return ctx.bot.conversations.first_time_ever(f"model_hint:{ctx.member.id}")


def _forget_clarification(ctx: RequestContext) -> None:
    """Forgets any question that the bot has asked back.

    Otherwise the next name that is typed would be taken for its answer, and would run its command again.
    """
    conversations = ctx.bot.conversations
    for place in ctx.origin.places:
        previous = conversations.previous(ctx.member.id, place)
        if previous and previous.intent == Intent.CLARIFY:
            conversations.remember(ctx.member.id, place, Question(Intent.NONE))


def _export_and_share_buttons(ctx: RequestContext, answer: Answer) -> list[Button | Menu]:
    """Returns the controls that export and share the answer, where it can be."""
    # What is exported or shared is read apart from the conversation.
    answer = replace(answer, question=replace(answer.question.unanswered(), continued=(), preferred=()))
    buttons = exporting.export_controls(answer.question)
    if answer.shareable and ctx.origin.room:
        buttons.append(share_button(answer))
    return buttons


def _with_buttons(reply: Reply, buttons: list[Button | Menu]) -> Reply:
    """Returns the reply with the buttons added to the row of controls at its end, or in a new row."""
    last = reply.parts[-1] if reply.parts else None
    if isinstance(last, Controls):
        return replace(reply, parts=(*reply.parts[:-1], Controls((*last.items, *buttons))))
    return replace(reply, parts=(*reply.parts, Controls(tuple(buttons))))

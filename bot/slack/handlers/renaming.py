"""A typed "call me" asks first, since it may have been a figure of speech."""

from dataclasses import replace

from bot.questions.question import Intent, Question
from bot.render.reply import Button
from bot.slack.context import Manner, Outcome, RequestContext
from bot.slack.handlers import own_data
from bot.slack.handlers.confirming import ask_first
from bot.slack.handlers.usage import show_form
from jobs.people import MAX_NAME
from profiles.prose import bold

CALL_ME = "call_me"


def offer(_ctx: RequestContext, question: Question) -> Outcome:
    if len(name := question.argument) > MAX_NAME:
        return show_form(Intent.RENAME)
    yes = Button("Change my name", name, CALL_ME, primary=True)
    return ask_first(yes, "Change your name to ", bold(name), " in every answer and digest?")


def confirm(ctx: RequestContext, name: str) -> Outcome:
    return replace(own_data.rename(ctx, name), manner=Manner.VERDICT)

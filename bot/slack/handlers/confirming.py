"""Asking before a change that widens access or renames."""

from bot.render.reply import Button, Controls
from bot.slack.context import Outcome, RequestContext, notice, verdict
from profiles.prose import Phrase

CANCEL = "cancel"


def ask_first(yes: Button, *question: Phrase) -> Outcome:
    return notice(*question, parts=(Controls((yes, Button("Cancel", "", CANCEL))),))


def cancel(_ctx: RequestContext, _value: str) -> Outcome:
    return verdict("Cancelled. Nothing has changed.")

"""How each command is written, for a member whose command was not understood in full."""

from dataclasses import replace

from bot.questions.question import Intent
from bot.render.reply import Button, Controls
from bot.slack.context import Outcome
from bot.slack.digests.posting import with_commands
from bot.slack.handlers.own_data import OPT_OUT
from jobs.people import MAX_NAME

_USAGE: dict[str, str] = {
    Intent.SUBSCRIBE: "Say `subscribe`, alone or as in `subscribe api for Ann weekly on Friday at 14:30`.",
    Intent.UNSUBSCRIBE: "Say `unsubscribe` to stop the digest here, or `unsubscribe REPO` to take one repository out.",
    Intent.TEAM: "Say `team add NAME @ann @ben` or `team remove NAME @ann`. `team remove NAME` deletes the team. "
    "Put NAME in quotes if it has several words or is also a person’s.",
    Intent.ADD: "Say `add owner/repo`, `add ORG/*` or `add URL`, one at a time.",
    Intent.REMOVE: "Say `remove REPO`, one repository at a time.",
    Intent.RESTRICT: "Say `restrict REPO #channel`, with one repository and one channel from Slack’s list.",
    Intent.UNRESTRICT: "Say `unrestrict REPO` to open one repository to the whole workspace.",
    Intent.MERGE: "Say `merge PERSON and PERSON`.",
    Intent.RENAME: f"To change your own name, say `call me NAME`, in plain words of 1 to {MAX_NAME} characters.",
    Intent.CLAIM: "Say `claim ADDRESS`, with the address on your commits.",
    Intent.OPT_OUT: "To be named in no answer or digest, opt out. To stop the digest here, say `unsubscribe`.",
    Intent.OPT_IN: "Say `opt in` to be named in answers and digests again, or `subscribe` to get a digest here.",
}


def show_usage(intent: str) -> Outcome:
    """Says that nothing has changed, and how the command is written."""
    reply = with_commands(f"I’m not sure what you meant, so nothing has changed. {_USAGE[intent]}")
    if intent == Intent.OPT_OUT:
        reply = replace(reply, parts=(Controls((Button("Opt out", "", OPT_OUT, primary=True),)),))
    return Outcome(reply)

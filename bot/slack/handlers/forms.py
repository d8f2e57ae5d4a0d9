"""The modals behind Home's settings. Each has one field, and does what typing the command would."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.render.blockkit import plain_text
from bot.slack.client import SLACK_FAULTS, error_code
from bot.slack.context import Outcome, RequestContext
from bot.slack.handlers import claims, own_data
from bot.slack.origin import Payload
from jobs.people import MAX_NAME
from profiles.errors import BylinesError

RENAME, CLAIM = "rename", "claim"
_FIELD = "typed"


@dataclass(frozen=True, slots=True)
class _Form:
    title: str
    label: str
    hint: str
    submit: str
    longest: int
    carry_out: Callable[[RequestContext, str], Outcome]


FORMS = {
    RENAME: _Form(
        "Change my name",
        "Your name in answers and digests",
        "Nobody is shown your earlier names. Git itself is not changed.",
        "Save",
        MAX_NAME,
        own_data.rename,
    ),
    CLAIM: _Form(
        "Claim an address",
        "The e-mail address or name on your commits",
        "“git config user.email” prints it. An admin approves the claim, and I message you.",
        "Ask an admin",
        claims.LONGEST,
        claims.claim,
    ),
}


def open_form(name: str, ctx: RequestContext, _value: str) -> None:
    form = FORMS[name]
    field = {
        "type": "input",
        "block_id": _FIELD,
        "label": plain_text(form.label),
        "hint": plain_text(form.hint),
        "element": {"type": "plain_text_input", "action_id": _FIELD, "max_length": form.longest},
    }
    open_modal(ctx, name, form.title, form.submit, [field])


def open_modal(ctx: RequestContext, name: str, title: str, submit: str, blocks: Sequence[Payload]) -> None:
    texts = {"title": plain_text(title), "submit": plain_text(submit), "close": plain_text("Cancel")}
    # A submission does not say where the form was opened, which is where its reply belongs.
    view = {
        "type": "modal",
        "callback_id": name,
        "blocks": blocks,
        "private_metadata": ctx.origin.channel or "",
        **texts,
    }
    try:
        ctx.bot.client.views_open(trigger_id=ctx.origin.trigger, view=view)
    except SLACK_FAULTS as fault:
        raise BylinesError(f"Slack didn’t open the form ({error_code(fault)}). Press the button again.") from None


def submit_form(ctx: RequestContext, view: Payload) -> Outcome:
    return FORMS[view["callback_id"]].carry_out(ctx, view["state"]["values"][_FIELD][_FIELD].get("value") or "")

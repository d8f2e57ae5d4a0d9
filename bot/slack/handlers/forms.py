"""The modals behind Home's settings. Each has one field, and does what typing the command would."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from slack_sdk import WebClient

from bot.render.blockkit import plain_text
from bot.slack.client import SLACK_FAULTS, error_code
from bot.slack.context import Outcome, RequestContext
from bot.slack.handlers import claims, own_data
from bot.slack.origin import Origin, Payload, marked_with_origin
from jobs.people import MAX_NAME
from profiles.errors import BylinesError

RENAME = "rename"
CLAIM = "claim"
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
        own_data.rename_from_form,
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


def one_field_modal(name: str) -> Payload:
    """Returns the view of the form with that name in `FORMS`."""
    form = FORMS[name]
    field = {
        "type": "input",
        "block_id": _FIELD,
        "label": plain_text(form.label),
        "hint": plain_text(form.hint),
        "element": {"type": "plain_text_input", "action_id": _FIELD, "max_length": form.longest},
    }
    return modal(name, form.title, form.submit, [field])


def modal(name: str, title: str, submit: str, blocks: Sequence[Payload]) -> Payload:
    """Returns a form's view. `name` chooses the listener for its submission, and `submit` labels that button."""
    texts = {"title": plain_text(title), "submit": plain_text(submit), "close": plain_text("Cancel")}
    return {"type": "modal", "callback_id": name, "blocks": blocks, **texts}


def open_modal(client: WebClient, origin: Origin, view: Payload) -> Payload:
    """Opens the modal, and returns it as Slack has it, with its id."""
    try:
        opened = client.views_open(trigger_id=origin.trigger, view=marked_with_origin(view, origin))
    except SLACK_FAULTS as fault:
        raise BylinesError(f"Slack didn’t open the form ({error_code(fault)}). Press the button again.") from None
    return dict(opened.get("view") or {})


def submit_form(ctx: RequestContext, view: Payload) -> Outcome:
    """Passes what was typed in one of the `FORMS` to its handler."""
    form = FORMS[view["callback_id"]]
    typed = view["state"]["values"][_FIELD][_FIELD].get("value") or ""
    return form.carry_out(ctx, typed)

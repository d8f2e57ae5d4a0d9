"""The one way in which Slack merges, restricts, opens, removes or overwrites anything.

A command only builds a `ConfirmedChange` and offers it. The offer states the change's effect, and has a button that
holds the change and a hash of what was stated. Only that button carries it out, and only while the effect is the same.
"""

import hashlib
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar

from pydantic import BaseModel, ConfigDict, ValidationError

from bot.render.blockkit import can_press
from bot.render.reply import Button, Controls, Part, Reply
from bot.slack.context import Manner, Outcome, RequestContext, verdict
from profiles.errors import OUT_OF_DATE, BylinesError
from profiles.prose import Prose, prose

CANCEL = "cancel"


@dataclass(frozen=True, slots=True)
class Effect:
    """What a change would do, in the words that are shown before it is confirmed."""

    question: Prose
    label: str
    """The text of the button that confirms it."""
    details: tuple[Part, ...] = ()
    state: object = None
    """Whatever else the effect rests on. If its `repr` changes before the press, the member is asked again."""
    refusal: Button | None = None
    """The button that turns the change down, where Cancel would not do."""


class ConfirmedChange(BaseModel, ABC):
    """The arguments of one change. `CHANGES` in `bot.slack.app` lists the subclasses."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    action: ClassVar[str]
    """The name of the change in the ids of its buttons."""

    @abstractmethod
    def describe(self, ctx: RequestContext) -> Effect | Reply:
        """Says what the change would do now, or gives the reply for when there is nothing to do.

        It raises if the member may not make the change. It runs again at the press, and must change nothing.
        """

    @abstractmethod
    def carry_out(self, ctx: RequestContext) -> Reply:
        """Makes the change, which `describe` has just allowed, and says what has happened."""


def offer(ctx: RequestContext, change: ConfirmedChange) -> Outcome:
    """States the change's effect, with the buttons that confirm and cancel it."""
    return Outcome(proposal(ctx, change))


def proposal(ctx: RequestContext, change: ConfirmedChange) -> Reply:
    """Returns what `offer` shows, for use inside a larger reply."""
    effect = change.describe(ctx)
    if isinstance(effect, Reply):
        return effect
    buttons = (confirm_button(ctx, change, effect), effect.refusal or Button("Cancel", "", CANCEL))
    return Reply(effect.question, (*effect.details, Controls(buttons)))


def confirm_button(ctx: RequestContext, change: ConfirmedChange, effect: Effect) -> Button:
    """Returns the button that carries the change out. It must stand beside the effect's words."""
    value = f"{_hash_of(ctx, effect)} {change.model_dump_json(exclude_defaults=True)}"
    button = Button(effect.label, value, confirm_action(type(change)), primary=True)
    if not can_press(button):
        raise BylinesError("That is too much for one step, so nothing has changed. Do it in smaller parts.")
    return button


def offer_button(label: str, change: ConfirmedChange) -> Button:
    """Returns a button that only leads to the change's offer."""
    return Button(label, change.model_dump_json(exclude_defaults=True), offer_action(type(change)))


def confirm_action(change_type: type[ConfirmedChange]) -> str:
    """Returns the action id of the button that carries out such a change."""
    return f"confirm_{change_type.action}"


def offer_action(change_type: type[ConfirmedChange]) -> str:
    """Returns the action id of the button that leads to the offer of such a change."""
    return f"offer_{change_type.action}"


def press_offer(change_type: type[ConfirmedChange], ctx: RequestContext, value: str) -> Outcome:
    """Handles a button that `offer_button` made."""
    return offer(ctx, _parse_change(change_type, value))


def press_confirm(change_type: type[ConfirmedChange], ctx: RequestContext, value: str) -> Outcome:
    """Handles a button that `confirm_button` made. If the effect has changed since, the member is asked again."""
    stated_hash, _, arguments = value.partition(" ")
    change = _parse_change(change_type, arguments)
    effect = change.describe(ctx)
    if isinstance(effect, Reply):
        return Outcome(effect, Manner.VERDICT)
    if stated_hash != _hash_of(ctx, effect):
        again = proposal(ctx, change)
        lead = prose("This has changed since I asked, so I have done nothing yet. ", again.lead)
        return Outcome(replace(again, lead=lead), Manner.VERDICT)
    return Outcome(change.carry_out(ctx), Manner.VERDICT)


def cancel(_ctx: RequestContext, _value: str) -> Outcome:
    return verdict("Cancelled. Nothing has changed.")


def _parse_change(change_type: type[ConfirmedChange], arguments: str) -> ConfirmedChange:
    try:
        return change_type.model_validate_json(arguments)
    except ValidationError:
        raise BylinesError(OUT_OF_DATE) from None


def _hash_of(ctx: RequestContext, effect: Effect) -> str:
    """Returns a hash of the effect and the member, so that a button confirms one effect for one member."""
    return hashlib.sha256(repr((ctx.member.id, effect)).encode()).hexdigest()[:16]

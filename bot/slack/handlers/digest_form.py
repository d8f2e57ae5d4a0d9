"""The form that starts or changes a digest.

It keeps no state. Its metadata only says where the reply goes, and each preview, submission and confirmation checks
the channel, the member's rights and every field again.
"""

import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar

from pydantic import BaseModel, ValidationError

from bot.answers.common.scope_words import kinds_words
from bot.answers.common.wording import facts
from bot.questions.question import Question
from bot.questions.subscription import read_subscription
from bot.questions.wish_words import Wish, read_wish
from bot.render.blockkit import can_press
from bot.render.reply import Button, Controls, Note, Paragraph, Part, Reply, Section
from bot.slack.client import SLACK_FAULTS, error_code
from bot.slack.context import Manner, Outcome, RequestContext
from bot.slack.delivery import own_conversation
from bot.slack.digests.draft import Draft, Field, draft_for_wish, draft_of, split_entries
from bot.slack.digests.draft_reading import read_coverage, read_schedule
from bot.slack.digests.form_view import DAYS, LABELS, OPEN_FORM, form_blocks, read_values
from bot.slack.digests.posting import with_channels
from bot.slack.digests.status import described
from bot.slack.handlers.confirming import offer
from bot.slack.handlers.forms import modal, open_modal
from bot.slack.handlers.subscribing import Plan, Subscribe, start, subscribe
from bot.slack.origin import Payload
from bot.tools.viewer import Viewer
from jobs.digests.subscriptions import scope_of
from jobs.runtime.time_limit import run_within
from profiles.digests.coverage import Coverage
from profiles.digests.schedule import Schedule, last_whole_period
from profiles.errors import OUT_OF_DATE, BylinesError, ServerError, words_for_members
from profiles.prose import Prose, bold, plain, prose
from profiles.scope import EVERYTHING
from profiles.work.units import Kind
from storage.digests.subscriptions import get_subscription, private_subscription

_NEW_CONVERSATION = "D"
"""Stands for the bot's conversation with a member, whose id Slack tells only when something is posted there."""
_MOVING = "Saving starts a digest in that channel. The one here goes on until you say “unsubscribe” here."
_MOST_REMARKS = 3
_log = logging.getLogger(__name__)


class SubscribeByForm(Subscribe):
    """Saves the form. An empty channel means the member's private digest."""

    action: ClassVar[str] = "subscribe_by_form"

    changes: Draft = {}  # noqa: RUF012
    """The fields that differ from the subscription as it is, which keeps the button's value short."""

    def where(self, plan: Plan) -> Prose:
        return prose("in ", with_channels(plan.new.label)) if self.channel else prose("that you get")

    def destination(self, ctx: RequestContext) -> str:
        return _conversation(ctx, self.channel)

    def wanted(
        self, ctx: RequestContext, channel: str, scope: Coverage, schedule: Schedule
    ) -> tuple[Coverage, Schedule]:
        context = ctx.question_context()
        with ctx.installation.db.read() as session:
            draft = draft_of(session, scope, schedule, context.directory) | self.changes
        coverage = read_coverage(ctx.installation.db, draft, scope, channel, context)
        return coverage, read_schedule(draft, schedule)

    def carry_out(self, ctx: RequestContext) -> Reply:
        plan = self.plan(ctx)
        if isinstance(plan, Reply):
            return plan
        return _save(ctx, plan)


class _Prefill(BaseModel):
    """What the form is filled in with when it opens. A button holds it as JSON."""

    channel: str = ""
    changes: Draft = {}
    remarks: tuple[str, ...] = ()


def open_for_wish(ctx: RequestContext, question: Question) -> Outcome:
    """Opens the form with what was understood of free words, or offers the button that does."""
    wish = read_wish(question.argument, ctx.question_context())
    if wish.request.scope == EVERYTHING:
        wish.request.scope = question.scope
    lead = prose("Here is what I understood. Check it in the form, which shows a preview.")
    return _open_or_offer(ctx, _prefill_for(ctx, wish), lead)


def subscribe_or_open(ctx: RequestContext, question: Question) -> Outcome:
    """Carries out `subscribe` if all of its words are understood, and otherwise leads to the form."""
    context = ctx.question_context()
    try:
        read_subscription(question.argument, context)
    except ServerError:
        raise
    except BylinesError as error:
        wish = read_wish(question.argument, context)
        wish.is_private = False
        if not wish.remarks:
            wish.remarks = [str(error)]
        return _open_or_offer(ctx, _prefill_for(ctx, wish), prose("I didn’t understand all of that."))
    return subscribe(ctx, question)


def open_by_button(ctx: RequestContext, value: str) -> Outcome:
    """Opens the form. With no value, it is for the conversation that the button is in."""
    try:
        prefill = _Prefill.model_validate_json(value) if value else _Prefill(channel=ctx.origin.room or "")
    except ValidationError:
        raise BylinesError(OUT_OF_DATE) from None
    _open(ctx, prefill)
    return Outcome(Reply(()), Manner.FORM)


def update_preview(ctx: RequestContext, view: Payload) -> None:
    """Shows in the open form what its fields would give now."""
    channel, draft = read_values(view)
    _redraw(ctx, view, channel, draft, ())


def submit(ctx: RequestContext, view: Payload) -> Outcome:
    """Saves a new digest, and asks first if that would replace one or show it to outsiders."""
    channel, draft = read_values(view)
    change = SubscribeByForm(channel=channel, changes=_changes(ctx, channel, draft))
    plan = change.plan(ctx)
    if isinstance(plan, Reply):
        # The form has closed by now, so a button brings it back as it was filled in.
        again = _Prefill(channel=channel, changes=change.changes, remarks=(plain(plan.lead),))
        return Outcome(replace(plan, parts=(*plan.parts, Controls((_button("Correct it", again),)))))
    if plan.needs_confirming:
        return offer(ctx, change)
    return Outcome(_save(ctx, plan))


def sample_form(ctx: RequestContext) -> Payload:
    """Returns a filled-in form with its preview, for `doctor` to have checked."""
    draft = _stored_draft(ctx, "") | {Field.KINDS: "feature, fix", Field.ZONE: "UTC"}
    return _view(ctx, "", draft, (), _preview(ctx, "", draft))


def _conversation(ctx: RequestContext, channel: str) -> str:
    """Returns the id of the conversation that gets the digest. It raises unless the member is in it."""
    if not channel:
        with ctx.installation.db.read() as session:
            own = private_subscription(session, ctx.member.id)
        return own.channel if own else _NEW_CONVERSATION
    members = None if channel.startswith("D") else ctx.bot.members.channel_members(channel)
    if ctx.member.id not in (members or ()):
        raise BylinesError("You and I must both be in the channel. Join it, and invite me with “/invite @Bylines”.")
    return channel


def _stored(ctx: RequestContext, channel: str) -> tuple[Coverage, Schedule]:
    """Returns what the channel's digest is today, or the defaults if it has none."""
    conversation = _conversation(ctx, channel)
    with ctx.installation.db.read() as session:
        old = get_subscription(session, conversation)
    return (old.scope, old.schedule) if old else (Coverage(), Schedule())


def _stored_draft(ctx: RequestContext, channel: str) -> Draft:
    """Returns the form's fields for the channel's digest as it is today."""
    coverage, schedule = _stored(ctx, channel)
    known = ctx.question_context().directory
    with ctx.installation.db.read() as session:
        return draft_of(session, coverage, schedule, known)


def _changes(ctx: RequestContext, channel: str, draft: Draft) -> Draft:
    """Returns the fields that differ from the channel's digest as it is today."""
    stored = _stored_draft(ctx, channel)
    return {field: text for field, text in draft.items() if text != stored[field]}


def _prefill_for(ctx: RequestContext, wish: Wish) -> _Prefill:
    """Applies the wish to the digest that it is about."""
    here = ctx.origin.room or ""
    if wish.channel:
        channel = wish.channel
    elif wish.is_private:
        channel = ""
    else:
        channel = here
    # A wish to move the digest starts from the one that this channel has.
    source = here if wish.is_change and wish.channel else channel
    remarks = wish.remarks[:_MOST_REMARKS]
    if source != channel:
        remarks.append(_MOVING)
    coverage, schedule = _stored(ctx, source)
    known = ctx.question_context().directory
    with ctx.installation.db.read() as session:
        draft = draft_for_wish(session, coverage, schedule, wish, known)
    return _Prefill(channel=channel, changes=_changes(ctx, channel, draft), remarks=tuple(remarks))


def _open_or_offer(ctx: RequestContext, prefill: _Prefill, lead: Prose) -> Outcome:
    """Opens the form, or else lists its fields above a button that opens it.

    Opening takes a trigger. A message has none, and that of a command lasts three seconds.
    """
    if ctx.origin.trigger:
        try:
            _open(ctx, prefill)
        except BylinesError as error:
            _log.info("form not opened user=%s error=%s", ctx.member.id, error)
        else:
            return Outcome(Reply(lead), Manner.FORM)
    draft = _stored_draft(ctx, prefill.channel) | prefill.changes
    draft[Field.DAY] = DAYS[draft[Field.DAY]]
    draft[Field.KINDS] = kinds_words([Kind(kind) for kind in split_entries(draft[Field.KINDS])])
    parts: tuple[Part, ...] = (
        *(Paragraph(prose(remark)) for remark in prefill.remarks),
        facts(*((LABELS[field], draft[field]) for field in Field)),
        Controls((_button("Open the form", prefill),)),
        Note(prose("Nothing has changed yet.")),
    )
    return Outcome(Reply(lead, parts))


def _button(label: str, prefill: _Prefill) -> Button:
    """Returns the button that opens the form. It leaves out the longest fields until its value fits."""
    changes = dict(prefill.changes)
    remarks = tuple(remark[:300] for remark in prefill.remarks)
    while True:
        value = _Prefill(channel=prefill.channel, changes=changes, remarks=remarks).model_dump_json()
        button = Button(label, value, OPEN_FORM, primary=True)
        if can_press(button) or not changes:
            return button
        longest = max(changes, key=lambda field: len(changes[field]))
        del changes[longest]
        remarks = (*remarks, f"“{LABELS[longest]}” was too long to keep, so fill it in again.")


def _open(ctx: RequestContext, prefill: _Prefill) -> None:
    """Opens the form at once, and adds the preview afterwards, which may take longer than the trigger lasts."""
    draft = _stored_draft(ctx, prefill.channel) | prefill.changes
    view = open_modal(ctx.bot.client, ctx.origin, _view(ctx, prefill.channel, draft, prefill.remarks, None))
    _redraw(ctx, view, prefill.channel, draft, prefill.remarks)


def _redraw(ctx: RequestContext, view: Payload, channel: str, draft: Draft, remarks: Sequence[str]) -> None:
    """Puts the preview into the open form. Slack keeps what has been typed in it meanwhile."""
    try:
        preview = _preview(ctx, channel, draft)
    except BylinesError as error:
        preview = Reply(prose(bold("No preview: "), words_for_members(error)))
    new = _view(ctx, channel, draft, remarks, preview) | {"private_metadata": view.get("private_metadata", "")}
    try:
        ctx.bot.client.views_update(view_id=view["id"], view=new)
    except SLACK_FAULTS as fault:
        # The member may have closed the form already.
        _log.info("form not updated user=%s error=%s", ctx.member.id, error_code(fault))


def _view(ctx: RequestContext, channel: str, draft: Draft, remarks: Sequence[str], preview: Reply | None) -> Payload:
    blocks = form_blocks(channel, draft, ctx.installation.settings.zone, remarks, preview)
    return modal(OPEN_FORM, "Regular digest", "Save", blocks)


def _preview(ctx: RequestContext, channel: str, draft: Draft) -> Reply:
    """Says what the fields cover, and shows the last whole period as the channel would have got it."""
    plan = SubscribeByForm(channel=channel, changes=_changes(ctx, channel, draft)).plan(ctx)
    if isinstance(plan, Reply):
        return Reply(prose(bold("This can’t be saved. "), plan.lead))
    new = plan.new
    known = ctx.question_context().directory
    replacing = ""
    with ctx.installation.db.read() as session:
        lead = prose(f"A digest of {described(session, ctx.installation, new, known)}.")
        scope = scope_of(session, new.scope, new.channel).but(period=last_whole_period(new.schedule, ctx.today))
        if plan.old and plan.overwrites:
            replacing = f"It replaces the digest of {described(session, ctx.installation, plan.old, known)}."
    readers = Viewer(channels=frozenset({new.channel}), private=False)
    with ctx.installation.turns.answering():
        read = partial(ctx.bot.assistant.digest, scope, readers, ctx.today)
        digest = run_within(ctx.installation.settings.answer_timeout, read).message
    return Reply(lead, (Note(prose(replacing)), Section("Preview", (Paragraph(digest.lead), *digest.parts))))


def _save(ctx: RequestContext, plan: Plan) -> Reply:
    """Stores the subscription. For a first private digest, it learns the conversation's id first."""
    if plan.new.channel == _NEW_CONVERSATION:
        plan.new.channel = own_conversation(ctx.bot.client, ctx.member.id)
    return start(ctx, plan)

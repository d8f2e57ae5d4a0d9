"""A question that goes to the language model, and the buttons under its answer."""

import logging
import time
from collections.abc import Callable
from dataclasses import replace

from pydantic import ValidationError

from bot.answers.common.controls import ask
from bot.answers.kinds import KINDS
from bot.model.screen import failure_words, in_place_of_the_model, provenance, show_text, show_turn
from bot.model.turns import KEPT_SECONDS, Turn
from bot.questions.context import Context
from bot.questions.question import Intent, Question
from bot.render.blocks import split_reply
from bot.render.markdown import to_markdown
from bot.render.paging import paged
from bot.render.reply import Button, Controls, Note, Reply, Verbatim
from bot.slack.context import Manner, Outcome, RequestContext
from bot.slack.handlers import sharing
from jobs.installation import Installation
from jobs.llm.failures import ModelFailure
from profiles.errors import OUT_OF_DATE, BylinesError
from profiles.prose import counted, prose
from storage.slack.model_turns import count_question, forget_turns, has_turns_before, read_turn, read_turns, save_turn

PAGE = "model_page"
MARKDOWN = "model_markdown"
PREVIEW = "model_preview"
POST = "model_post"
_WORKING = Reply(prose("Looking that up…"))
_MARKDOWN_PAGE = 8_000
_ROOM_FOR_THE_REST = 1_500
"""The characters that a page leaves for its buttons and its small print, or for a preview's lead."""
_GONE = "I no longer have that answer: I keep one for an hour, and only while nobody opts out. Please ask again."
_log = logging.getLogger(__name__)


def conversation(ctx: RequestContext) -> list[Turn]:
    """Returns the member's earlier turns in this conversation."""
    with ctx.installation.db.read() as session:
        stored = read_turns(session, ctx.member.id, ctx.origin.places)
    turns = [_parsed(text) for text in stored]
    return [turn for turn in turns if turn]


def ask_the_model(
    ctx: RequestContext, text: str, question: Question, context: Context, built_in: Callable[[], Outcome]
) -> Outcome:
    """Says at once that it is working, and leaves the answer for later.

    `built_in` gives the answer that needs no model, for when the model fails or declines.
    """
    asked_at = time.monotonic()

    def fall_back(why: str) -> Outcome:
        outcome = built_in()
        return replace(outcome, reply=in_place_of_the_model(outcome.reply, why))

    def answer() -> Outcome:
        most = ctx.installation.settings.llm_daily_questions
        place = ctx.origin.places[0]
        with ctx.installation.db.write() as session:
            is_allowed = count_question(session, ctx.member.id, ctx.today.isoformat(), most)
        if not is_allowed:
            return fall_back(f"You have had today’s {counted(most, 'answer')} from the language model")
        # The question before this one may have been answered while this one waited.
        previous = ctx.bot.conversations.previous(ctx.member.id, place) or context.previous
        try:
            turn = ctx.bot.assistant.model.answer(
                text, ctx.viewer, replace(context, previous=previous), conversation(ctx), asked_at
            )
        except ModelFailure as failure:
            _log.warning("model failed user=%s error=%s", ctx.member.id, failure)
            return fall_back(failure_words(failure.fault))
        if turn is None:
            return built_in()
        if turn.leaves_out and question.intent in KINDS:
            turn = turn.model_copy(update={"screens": [*turn.screens, ask("With restricted ones", question)]})
        with ctx.installation.db.write() as session:
            save_turn(session, turn.key, ctx.member.id, place, turn.at, turn.model_dump_json())
        ctx.bot.conversations.remember(ctx.member.id, place, Question(Intent.MODEL))
        return _page(ctx, turn, 0)

    return Outcome(_WORKING, later=answer)


def turn_page(ctx: RequestContext, value: str) -> Outcome:
    """Shows another page of a stored answer."""
    turn, number = _pressed(ctx, value)
    return _page(ctx, turn, number)


def as_markdown(ctx: RequestContext, value: str) -> Outcome:
    """Shows a page of a stored answer as Markdown to copy."""
    turn, number = _pressed(ctx, value)
    pages = paged(to_markdown(show_text(turn)), _MARKDOWN_PAGE)
    number = min(number, len(pages) - 1)
    more = (Button("Next page", f"{turn.key} {number + 1}", MARKDOWN),) if number + 1 < len(pages) else ()
    place = f": page {number + 1} of {len(pages)}" if len(pages) > 1 else ""
    lead = prose(f"Here it is as Markdown, ready to copy{place}.")
    return Outcome(Reply(lead, (Verbatim(pages[number]), Controls(more))), Manner.DOCUMENT)


def preview(ctx: RequestContext, value: str) -> Outcome:
    """Shows what would be posted. A model would write something else each time, so the stored text is shared."""
    warning = sharing.check_channel(ctx) or ""
    share = Button("Share", f"{value} {bool(warning)}", POST, primary=True)
    return sharing.preview(warning, _as_posted(ctx, value), share)


def post(ctx: RequestContext, value: str) -> Outcome | None:
    """Posts the previewed answer. If the channel needs a warning that the preview lacked, it is previewed again."""
    pressed, _, was_warned = value.rpartition(" ")
    if sharing.check_channel(ctx) and was_warned != "True":
        return preview(ctx, pressed)
    return sharing.post_once(ctx, _as_posted(ctx, pressed), pressed, previewed=True)


def forget_old_turns(installation: Installation) -> None:
    """Deletes the stored answers that have expired. It looks first, so that it seldom needs the write lock."""
    before = int(time.time()) - KEPT_SECONDS
    with installation.db.read() as session:
        if not has_turns_before(session, before):
            return
    with installation.db.write() as session:
        forget_turns(session, before)


def _parsed(text: str | None) -> Turn | None:
    """Returns the stored turn, or None if there is none that can be read."""
    try:
        return Turn.model_validate_json(text) if text else None
    except ValidationError:
        return None  # Another release may have written it.


def _pressed(ctx: RequestContext, value: str) -> tuple[Turn, int]:
    """Returns the member's own turn that a button names, and the page."""
    key, _, number = value.partition(" ")
    if not (number.isascii() and number.isdecimal() and len(number) < 3):
        raise BylinesError(OUT_OF_DATE)
    with ctx.installation.db.read() as session:
        turn = _parsed(read_turn(session, ctx.member.id, key))
    if turn is None or not ctx.bot.assistant.model.is_current(turn, ctx.viewer, ctx.today):
        raise BylinesError(_GONE)
    return turn, int(number)


def _pages(turn: Turn) -> list[Reply]:
    return split_reply(show_text(turn), reserve=_ROOM_FOR_THE_REST)


def _page(ctx: RequestContext, turn: Turn, number: int) -> Outcome:
    """Shows one page of the answer, with its buttons. A number past the end means the last page."""
    pages = _pages(turn)
    number = min(number, len(pages) - 1)
    buttons = [Button("Back", f"{turn.key} {number - 1}", PAGE)] if number else []
    if number + 1 < len(pages):
        buttons.append(Button("Read on", f"{turn.key} {number + 1}", PAGE, primary=True))
    buttons += turn.screens
    if len(turn.lines) > 1:
        buttons.append(Button("Markdown", f"{turn.key} 0", MARKDOWN))
    if ctx.origin.room:
        buttons.append(Button("Share", f"{turn.key} {number}", PREVIEW))
    page = pages[number]
    parts = (*page.parts, Note(show_turn(turn).footer), Controls(tuple(buttons)))
    return Outcome(Reply(page.lead, parts), Manner.SCREEN)


def _as_posted(ctx: RequestContext, value: str) -> Reply:
    """Returns the page that the button names, with a footer that says who shared it and how it was written."""
    turn, number = _pressed(ctx, value)
    pages = _pages(turn)
    number = min(number, len(pages) - 1)
    part = f" · Part {number + 1} of {len(pages)}" if len(pages) > 1 else ""
    return replace(pages[number], footer=prose(f"Shared by {ctx.member.name}{part} · {provenance(turn)}"))

"""An answer as a whole document: a file where the app may send one, and otherwise pages of Markdown."""

import json
import logging
import re
from dataclasses import replace

from anyascii import anyascii

from bot.answers.kinds import KINDS
from bot.assistant import Answer
from bot.questions.encoding import decode, encode
from bot.questions.question import Intent, Question
from bot.render.html.page import to_html
from bot.render.markdown import to_markdown
from bot.render.paging import paged
from bot.render.reply import Button, Controls, Menu, Reply, Verbatim
from bot.slack.context import Manner, Outcome, RequestContext, notice
from bot.slack.delivery import Undelivered, send_file
from profiles.errors import OUT_OF_DATE, BylinesError
from profiles.prose import Prose, code, prose

MARKDOWN = "markdown"
EXPORT = "export"
TURN_PAGE = "turn_page"
_PAGE_SIZE = 8_600
"""The most characters in a page as it is sent, with the values of its buttons."""
_SMALLEST_PAGE = 1_000
_LONGEST_NAME = 60
_NO_SCOPE = prose(
    "To get it as one file, in Markdown or HTML, ask an admin to reinstall me from my manifest. That adds ",
    code("files:write"),
    ".",
)
_FORBIDDEN = prose("This workspace doesn’t allow me to send such a file. A Slack admin can change that.")
_UPLOADS_FORBIDDEN = ("file_uploads_disabled", "file_uploads_except_images_disabled", "file_type_not_allowed")
_log = logging.getLogger(__name__)


def export_controls(question: Question) -> list[Button | Menu]:
    """Returns the button or the menu that exports the question's answer, if that has a document."""
    if question.intent not in KINDS or not KINDS[question.intent].document:
        return []
    value = encode(replace(question, page=0))
    if question.intent != Intent.PROFILE:
        return [Button("Markdown", value, MARKDOWN)]
    return [Menu("Export", (Button("Markdown", f"md {value}", EXPORT), Button("HTML page", f"html {value}", EXPORT)))]


def export(ctx: RequestContext, value: str) -> Outcome | None:
    """Handles a choice in the Export menu. Its options share an action, so each value starts with the format."""
    suffix, _, question = value.partition(" ")
    if suffix not in ("md", "html"):
        raise BylinesError(OUT_OF_DATE)
    return send_document(ctx, question, suffix)


def send_document(ctx: RequestContext, value: str, suffix: str = "md") -> Outcome | None:
    """Sends the whole answer as a file, or as a message if it is Markdown that fits in one.

    Where no file can be sent, it shows the first page instead. It returns None if the file appears right below the
    button.
    """
    answer = _whole_answer(ctx, decode(value))
    if answer.question.intent == Intent.CLARIFY:
        return Outcome(answer.reply)
    pages = _pages(answer)
    if suffix == "md" and len(pages) == 1:
        return Outcome(_page(answer, pages, 0), Manner.DOCUMENT)
    name = f"{_file_name(answer)}.{suffix}"
    content = "".join(pages) if suffix == "md" else to_html(answer.reply)
    try:
        send_file(ctx.bot.client, ctx.origin, name, content.encode())
    except Undelivered as failure:
        _log.warning("file undelivered user=%s error=%s", ctx.origin.user, failure.code)
        return Outcome(_page(answer, pages, 0, _why_no_file(failure.code)), Manner.DOCUMENT)
    if ctx.origin.direct:
        return None
    advice = " Download it, and open it in a browser." if suffix == "html" else ""
    return notice("I sent you ", code(name), f" in a direct message.{advice}")


def turn_page(ctx: RequestContext, value: str) -> Outcome:
    """Shows the page of the document that the button's question names.

    The question is answered anew, so the document may have fewer pages by now.
    """
    question = decode(value)
    answer = _whole_answer(ctx, question)
    if answer.question.intent == Intent.CLARIFY:
        return Outcome(answer.reply)
    pages = _pages(answer)
    return Outcome(_page(answer, pages, min(question.page, len(pages) - 1)), Manner.SCREEN)


def _why_no_file(error: str) -> Prose:
    if error == "missing_scope":
        return _NO_SCOPE
    if error in _UPLOADS_FORBIDDEN:
        return _FORBIDDEN
    return prose(f"Slack didn’t take the file ({error}). You can try again later.")


def _whole_answer(ctx: RequestContext, question: Question) -> Answer:
    return ctx.bot.assistant.answer(replace(question, page=0), ctx.viewer, ctx.today, whole=True)


def _pages(answer: Answer) -> list[str]:
    """Returns the answer as pages of Markdown, each of which leaves room for two buttons."""
    buttons = 2 * len(json.dumps(encode(answer.question)))
    return paged(to_markdown(answer.reply), max(_PAGE_SIZE - buttons, _SMALLEST_PAGE))


def _page(answer: Answer, pages: list[str], number: int, footer: Prose = ()) -> Reply:
    place = f": page {number + 1} of {len(pages)}" if len(pages) > 1 else ""
    buttons = []
    if number > 0:
        buttons.append(Button("Previous page", encode(replace(answer.question, page=number - 1)), TURN_PAGE))
    if number + 1 < len(pages):
        buttons.append(Button("Next page", encode(replace(answer.question, page=number + 1)), TURN_PAGE))
    lead = prose(f"Here it is as Markdown, ready to copy{place}.")
    return Reply(lead, (Verbatim(pages[number]), Controls(tuple(buttons))), footer)


def _file_name(answer: Answer) -> str:
    """Returns a name for the answer's file. It has only letters, digits and hyphens, as names can hold any text."""
    period = answer.question.scope.period
    who = anyascii(" ".join(answer.teams or answer.people))[:_LONGEST_NAME]
    words = f"{who} {answer.question.intent}"
    if period:
        words += f" {period.start} to {period.end}"
    return "-".join(re.findall(r"[a-z0-9]+", words.lower()))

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

MARKDOWN, EXPORT, TURN_PAGE = "markdown", "export", "turn_page"
_PAGE, _SMALLEST_PAGE = 8_600, 1_000
"""As it is sent, with the values of its buttons."""
_LONGEST_NAME = 60
_NO_SCOPE = prose(
    "To get it as one file, in Markdown or HTML, ask an admin to reinstall me from my manifest. That adds ",
    code("files:write"),
    ".",
)
_FORBIDDEN = prose("This workspace doesn’t allow me to send such a file. A Slack admin can change that.")
_FORBIDDING = ("file_uploads_disabled", "file_uploads_except_images_disabled", "file_type_not_allowed")
_log = logging.getLogger(__name__)


def export_controls(question: Question) -> list[Button | Menu]:
    if question.intent not in KINDS or not KINDS[question.intent].document:
        return []
    value = encode(replace(question, page=0))
    if question.intent != Intent.PROFILE:
        return [Button("Markdown", value, MARKDOWN)]
    return [Menu("Export", (Button("Markdown", f"md {value}", EXPORT), Button("HTML page", f"html {value}", EXPORT)))]


def export(ctx: RequestContext, value: str) -> Outcome | None:
    """The options of a menu share an action, so each has its format before its question."""
    suffix, _, question = value.partition(" ")
    if suffix not in ("md", "html"):
        raise BylinesError(OUT_OF_DATE)
    return send_document(ctx, question, suffix)


def send_document(ctx: RequestContext, value: str, suffix: str = "md") -> Outcome | None:
    """Markdown that fits in one message stays there. None where the file appears right below the button."""
    answer = _whole(ctx, decode(value))
    if answer.question.intent == Intent.CLARIFY:
        return Outcome(answer.reply)
    pages = _pages(answer)
    if suffix == "md" and len(pages) == 1:
        return Outcome(_page(answer, pages, 0), Manner.DOCUMENT)
    name = f"{_file_name(answer)}.{suffix}"
    try:
        send_file(
            ctx.bot.client, ctx.origin, name, ("".join(pages) if suffix == "md" else to_html(answer.reply)).encode()
        )
    except Undelivered as failure:
        _log.warning("file undelivered user=%s error=%s", ctx.origin.user, failure.code)
        return Outcome(_page(answer, pages, 0, _why_no_file(failure.code)), Manner.DOCUMENT)
    advice = " Download it, and open it in a browser." if suffix == "html" else ""
    return None if ctx.origin.direct else notice("I sent you ", code(name), f" in a direct message.{advice}")


def turn_page(ctx: RequestContext, value: str) -> Outcome:
    """The question's page is the document's. It is answered anew, so it may have fewer pages by now."""
    question = decode(value)
    answer = _whole(ctx, question)
    if answer.question.intent == Intent.CLARIFY:
        return Outcome(answer.reply)
    pages = _pages(answer)
    return Outcome(_page(answer, pages, min(question.page, len(pages) - 1)), Manner.SCREEN)


def _why_no_file(error: str) -> Prose:
    if error == "missing_scope":
        return _NO_SCOPE
    if error in _FORBIDDING:
        return _FORBIDDEN
    return prose(f"Slack didn’t take the file ({error}). You can try again later.")


def _whole(ctx: RequestContext, question: Question) -> Answer:
    return ctx.bot.assistant.answer(replace(question, page=0), ctx.viewer, ctx.today, whole=True)


def _pages(answer: Answer) -> list[str]:
    buttons = 2 * len(json.dumps(encode(answer.question)))
    return paged(to_markdown(answer.reply), max(_PAGE - buttons, _SMALLEST_PAGE))


def _page(answer: Answer, pages: list[str], number: int, footer: Prose = ()) -> Reply:
    place = f": page {number + 1} of {len(pages)}" if len(pages) > 1 else ""
    turns = tuple(
        Button(label, encode(replace(answer.question, page=to)), TURN_PAGE)
        for label, to in (("Previous page", number - 1), ("Next page", number + 1))
        if 0 <= to < len(pages)
    )
    lead = prose(f"Here it is as Markdown, ready to copy{place}.")
    return Reply(lead, (Verbatim(pages[number]), Controls(turns)), footer)


def _file_name(answer: Answer) -> str:
    """Only letters, digits and hyphens, since a name is anybody's text."""
    period = answer.question.scope.period
    who = anyascii(" ".join(answer.teams or answer.people))[:_LONGEST_NAME]
    words = f"{who} {answer.question.intent} {f'{period.start} to {period.end}' if period else ''}"
    return "-".join(re.findall(r"[a-z0-9]+", words.lower()))

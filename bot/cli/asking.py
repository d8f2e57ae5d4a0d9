"""`bylines ask` and `bylines chat`."""

import json
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import As, Today, chosen_day
from bot.cli.terminal import load_installation, say, today_in, waiting_for
from profiles.errors import BylinesError
from profiles.prose import prose

if TYPE_CHECKING:
    from bot.assistant import Answer
    from bot.model.turns import Turn
    from bot.questions.context import Context
    from bot.questions.question import Question
    from bot.render.reply import Reply
    from jobs.installation import Installation

commands = typer.Typer()


class Format(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    HTML = "html"
    JSON = "json"
    BLOCKS = "blocks"


Shape = Annotated[Format, typer.Option("--format", help="markdown, html and json hold every section and page.")]


@commands.command()
def ask(
    text: Annotated[list[str], typer.Argument(help='For example: "who knows about caching"')],
    as_: As = "",
    today: Today = None,
    format_: Shape = Format.TEXT,
) -> None:
    """Answer one question, as a direct message would."""
    Conversation(load_installation(), as_, chosen_day(today), format_).say(" ".join(text))


@commands.command()
def chat(as_: As = "", today: Today = None, format_: Shape = Format.TEXT) -> None:
    """Answer questions and follow-ups, one per line."""
    from jobs.runtime.time_limit import OutOfTime

    conversation = Conversation(load_installation(), as_, chosen_day(today), format_)
    for line in _typed_lines() if sys.stdin.isatty() else sys.stdin:
        if line.strip():
            try:
                conversation.say(line.strip())
            except OutOfTime as refusal:
                conversation.refuse(refusal)


class Conversation:
    def __init__(self, installation: "Installation", email: str, today: date | None, shape: Format) -> None:
        from bot.assistant import Assistant

        self._assistant = Assistant(installation)
        self._viewer = self._assistant.toolbox.operator(email)
        self._today, self._shape = today or today_in(installation), shape
        self._previous: Question | None = None
        self._turns: list[Turn] = []

    def refuse(self, refusal: BylinesError) -> None:
        """Prints the refusal as an answer, so that a script still gets one for each question."""
        from bot.assistant import Answer
        from bot.questions.question import Intent, Question
        from bot.render.reply import Reply

        reply = Reply(prose(str(refusal)))
        _print(Answer(Question(Intent.NONE), reply), self._shape)
        sys.stdout.flush()

    def say(self, text: str) -> None:
        context = self._assistant.context(self._viewer, self._today, self._previous)
        try:
            question = self._assistant.understand(text, context)
        except BylinesError as refusal:
            self.refuse(refusal)
            return
        if self._assistant.is_for_the_model(text, question, context, self._turns):
            answer = self._from_the_model(text, question, context)
        else:
            answer = self._built_in(question)
        self._previous = answer.question
        _print(answer, self._shape)
        sys.stdout.flush()

    def _built_in(self, question: "Question") -> "Answer":
        whole = self._shape in (Format.MARKDOWN, Format.HTML, Format.JSON)
        with_report = self._shape is Format.JSON
        return self._assistant.answer(question, self._viewer, self._today, whole=whole, with_report=with_report)

    def _from_the_model(self, text: str, question: "Question", context: "Context") -> "Answer":
        from bot.assistant import Answer
        from bot.model.screen import failure_words, in_place_of_the_model, report_of, show_turn
        from bot.questions.instant import harmless
        from bot.questions.question import Intent, Question
        from jobs.llm.failures import ModelFailure

        try:
            with waiting_for("Looking that up"):
                turn = self._assistant.model.answer(text, self._viewer, context, self._turns, time.monotonic())
        except ModelFailure as failure:
            say(str(failure))
            answer = self._built_in(harmless(question))
            return replace(answer, reply=in_place_of_the_model(answer.reply, failure_words(failure.fault)))
        if turn is None:
            return self._built_in(harmless(question))
        self._turns.append(turn)
        return Answer(Question(Intent.MODEL), show_turn(turn), results=[report_of(turn)])


def _print(answer: "Answer", shape: Format) -> None:
    from bot.render.blocks import to_blocks
    from bot.render.markdown import to_markdown

    if shape is Format.TEXT:
        from rich.console import Console

        from bot.render.terminal import print_reply

        print_reply(_with_ways_on(answer), Console())
        print()
    elif shape is Format.MARKDOWN:
        print(to_markdown(answer.reply))
    elif shape is Format.HTML:
        from bot.render.html.page import to_html

        # The page says that it is UTF-8, whatever the terminal's encoding.
        sys.stdout.buffer.write(to_html(answer.reply).encode())
    elif shape is Format.BLOCKS:
        print(json.dumps(to_blocks(answer.reply)))
    else:
        print(json.dumps(_as_json(answer)))


def _as_json(answer: "Answer") -> dict[str, object]:
    from bot.answers.kinds import KINDS
    from bot.render.markdown import to_markdown
    from profiles.scope import sought

    question, scope = answer.question, answer.question.scope
    runs = scope.period.runs if scope.period else []
    days = [{"start": first.isoformat(), "end": last.isoformat()} for first, last in runs]
    return {
        "intent": question.intent,
        "people": answer.people,
        "teams": answer.teams,
        "repos": answer.repos,
        "paths": scope.paths,
        "topic": sought(scope) if question.intent in KINDS and KINDS[question.intent].searches else scope.topic,
        "kinds": scope.kinds,
        "period": {"start": days[0]["start"], "end": days[-1]["end"]} if days else None,
        "periods": days,
        "after_tag": scope.after_tag,
        "up_to_tag": scope.up_to_tag,
        "ignored": [words for words, _ in question.ignored],
        "text": to_markdown(answer.reply),
        "report": answer.report,
    }


def _with_ways_on(answer: "Answer") -> "Reply":
    """A terminal has no buttons, so it says how to reach what they would."""
    from bot.answers.common.controls import has_next_page
    from bot.questions.question import Intent
    from bot.render.reply import Button, Note

    reply, question = answer.reply, answer.question
    if has_next_page(reply, question):
        hint = "There is more. In bylines chat, say “more”."
    elif question.intent == Intent.PROFILE and any(isinstance(item, Button) for item in reply.controls):
        hint = "Ask for history, skills, network or quality, or add --format markdown or html for everything."
    else:
        return reply
    return replace(reply, parts=(*reply.parts, Note(prose(hint))))


def _typed_lines() -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401  Gives the prompt history and editing.
    print("Ask about a person, a repository or a topic. Try help. Ctrl-D ends.", file=sys.stderr)
    with suppress(EOFError):
        while (line := input("> ")).strip().lower() not in ("exit", "quit"):
            yield line

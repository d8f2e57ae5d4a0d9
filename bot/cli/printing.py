"""Printing an answer in each of the terminal's formats."""

import json
import sys
from dataclasses import replace

from bot.answers.common.controls import has_next_page
from bot.answers.kinds import KINDS
from bot.assistant import Answer
from bot.cli.options import Format
from bot.questions.question import Intent
from bot.render.blocks import to_blocks
from bot.render.markdown import to_markdown
from bot.render.reply import Button, Note, Reply
from bot.tools.code.caveats import NOT_YET, CodeResult
from bot.tools.code.depends import UnblamedResult
from bot.tools.result import Result
from profiles.prose import prose
from profiles.scope import sought


def print_answer(answer: Answer, shape: Format, *, in_chat: bool = False) -> None:
    """Prints the answer on standard output at once, so that a script that waits for it can go on."""
    if shape is Format.TEXT:
        from rich.console import Console

        from bot.render.terminal import print_reply

        print_reply(_with_hints(answer, in_chat), Console())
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
    sys.stdout.flush()


def _as_json(answer: Answer) -> dict[str, object]:
    """Returns the fields that docs/json.md describes."""
    question, scope = answer.question, answer.question.scope
    runs = scope.period.runs if scope.period else []
    days = [{"start": first.isoformat(), "end": last.isoformat()} for first, last in runs]
    is_search = question.intent in KINDS and KINDS[question.intent].searches
    return {
        "intent": question.intent,
        "people": answer.people,
        "teams": answer.teams,
        "repos": answer.repos,
        "paths": scope.paths,
        "topic": sought(scope) if is_search else scope.topic,
        "kinds": scope.kinds,
        "period": {"start": days[0]["start"], "end": days[-1]["end"]} if days else None,
        "periods": days,
        "after_tag": scope.after_tag,
        "up_to_tag": scope.up_to_tag,
        "ignored": [words for words, _ in question.ignored],
        "text": to_markdown(answer.reply),
        "report": answer.report,
    }


def _with_hints(answer: Answer, in_chat: bool) -> Reply:
    """Returns the reply with lines on how to get the rest of it, since a terminal has no buttons."""
    reply, question = answer.reply, answer.question
    hints = []
    if any(_waits_for_blame(result) for result in answer.results):
        hints.append("To finish working out who wrote each file, run: bylines sync")
    if has_next_page(reply, question):
        hints.append("There is more. Say “more”." if in_chat else "There is more. Add --format markdown for all of it.")
    elif question.intent == Intent.PROFILE and any(isinstance(item, Button) for item in reply.controls):
        whole = "" if in_chat else ", or add --format markdown or html for everything"
        hints.append(f"Ask for history, skills, network or quality{whole}.")
    return replace(reply, parts=(*reply.parts, *(Note(prose(hint)) for hint in hints)))


def _waits_for_blame(result: Result) -> bool:
    if isinstance(result, UnblamedResult):
        return not result.blame_failed
    return isinstance(result, CodeResult) and NOT_YET.sentences[0] in result.caveat.sentences

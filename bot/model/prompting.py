"""Turning a member's message into what the model is sent."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import replace

from bot.answers.kinds import KINDS
from bot.questions.context import Context
from bot.questions.question import Question
from bot.questions.sentence import unwrap
from bot.tools.names import unique_name
from bot.tools.reading import Reading
from jobs.secrets import redact
from profiles.llm.draft import DraftLine
from profiles.scope import Scope

_MENTION = re.compile(r"<(@|!subteam\^)(\w{1,30})(?:\|[^<>]{0,100})?>")
_STAND_INS = [
    f"{given} {family}"
    for given in ("Oriel", "Tamsyn", "Joss", "Marlow", "Isolde", "Corwin", "Perrin", "Wrenna")
    for family in ("Quillane", "Vexley", "Thornquist", "Halloway", "Brackwood", "Ashgrove", "Pellerin", "Stavely")
]
"""Fictional names."""


def prompt_for(text: str, context: Context, reading: Reading) -> tuple[str, dict[str, str]]:
    """Returns the prompt, and what was typed for each fictional name in it.

    A withheld name must not reach the model. Sending "someone" would tell the asker that the person had opted out, so
    a fictional name goes instead, and they get the answer that any stranger's name would get.
    """
    stand_ins: dict[str, str] = {}

    def stand_in(typed: str) -> str:
        name = _STAND_INS[zlib.crc32(typed.casefold().encode()) % len(_STAND_INS)]
        stand_ins[name] = typed
        return name

    question = _MENTION.sub(lambda mention: _name_behind(mention, context, reading), unwrap(text))
    question = reading.view.disclosure.with_stand_ins(redact(question, reading.settings), stand_in)
    if screen := _last_screen(context.continued, reading):
        return f"[{screen}]\n{question}", stand_ins
    return question, stand_ins


def with_typed_names(lines: Sequence[DraftLine], stand_ins: dict[str, str]) -> list[DraftLine]:
    """Puts back what the asker typed for each fictional name, whole or in part."""
    restored = list(lines)
    for name, typed in stand_ins.items():
        for form in (name, *name.split()):
            restored = [_with_text_replaced(line, form, typed) for line in restored]
    return restored


def _with_text_replaced(line: DraftLine, old: str, new: str) -> DraftLine:
    spans = tuple(replace(span, text=span.text.replace(old, new)) for span in line.text)
    return replace(line, text=spans)


def _name_behind(mention: re.Match[str], context: Context, reading: Reading) -> str:
    """Returns the words that the model gets in place of Slack's mention of a member or a user group."""
    directory = reading.directory
    if mention[1] != "@":
        teams = [team.name for team in directory.teams.values() if team.group_id == mention[2]]
        return f"the team {teams[0]}" if teams else "a group that is no known team"
    person = context.slack_person(mention[2])
    if person is None or person not in directory.people:
        return "a colleague who has no known commits"
    return unique_name(directory, person)


def _last_screen(previous: Question | None, reading: Reading) -> str:
    """Returns a sentence on the built-in answer just before, so that "she" and "that" have a meaning."""
    if previous is None or not _is_open(previous.scope, reading):
        return ""
    scope, directory = previous.scope, reading.directory
    about = [unique_name(directory, person) for person in previous.people]
    about += [f"the team {directory.teams[team].name}" for team in scope.teams]
    about += [directory.repos[repo].name for repo in previous.repos]
    typed = [*scope.paths, scope.topic or "", scope.after_tag or "", scope.up_to_tag or "", previous.argument]
    about += [words for words in typed if words and reading.view.disclosure.shows(words)]
    if scope.period:
        about.append(f"{scope.period.start} to {scope.period.end}")
    subject = f", about: {'; '.join(about)}" if about else ""
    return f"Just before this, the asker saw Bylines' own screen for {KINDS[previous.intent].gives}{subject}."


def _is_open(scope: Scope, reading: Reading) -> bool:
    """Says whether the model may be told of every person, team and repository in the scope."""
    directory = reading.directory
    return (
        all(person in directory.people for person in scope.people or ())
        and all(team in directory.teams for team in scope.teams)
        and all(repo in directory.repos for repo in scope.repos or ())
    )

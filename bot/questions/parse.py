"""Text in, a Question out."""

import re
from dataclasses import replace

from bot.questions.commands import read_command
from bot.questions.context import Context
from bot.questions.cues import pattern
from bot.questions.doubts import resolve, still_open
from bot.questions.followups import answer_to_clarification, continued
from bot.questions.intents import whole_intent
from bot.questions.meaning import interpret, refusal
from bot.questions.pasted import read_pasted
from bot.questions.people import mark_full_names, mark_other_names
from bot.questions.question import Intent, Problem, Question
from bot.questions.repos import mark_repos
from bot.questions.sentence import Mark, Role, read_sentence, unwrap, without_emphasis, without_pleasantries
from bot.questions.timings import mark_periods, mark_unknown_period

MAX_LENGTH = 1000
_WHO_IS = re.compile(r"(?:who is|who's|whos|whois|profile) (.+?) ?\??", re.IGNORECASE)
_NOT_NAMES = ("me", "i", "he", "she", "they", "this", "that", "it", "new", "best", "better", "active", "top", "worst")


def parse(text: str, context: Context) -> Question:
    return still_open(_read(unwrap(text[: MAX_LENGTH * 2])[:MAX_LENGTH], context), context.previous)


def _read(text: str, context: Context) -> Question:
    if question := _who_is(text, context) or read_pasted(text, context):
        return question
    text = without_emphasis(text)
    if question := read_command(text, context) or answer_to_clarification(text, context):
        return question

    sentence = read_sentence(without_pleasantries(text), context.directory)
    mark_full_names(sentence, context)
    outline = sentence.outline()
    if pattern("<more>").fullmatch(outline) and (previous := continued(context)):
        return replace(previous, page=previous.page + 1)
    widens = continued(context) and re.fullmatch("all (?:the )?repos(?:itories)?", outline)
    if not outline and re.search(r"(?i)🙏|👍|:(?:pray|\+1|thumbsup):|^ok(?:ay)?\W*$", text):
        return _thanks(context)
    names = len(sentence.tokens) > 2 and any(
        one.strange and context.directory.knows(one.typed) for one in sentence.tokens
    )
    if not (widens or names or sentence.spans(Role.PERSON)) and (found := whole_intent(outline)):
        is_repo = found is not Intent.STATUS and outline != "help" and context.directory.repos_named(outline)
        if not is_repo:
            return _thanks(context) if isinstance(found, Problem) else Question(found)

    mark_periods(sentence, context)
    mark_repos(sentence, context.directory)
    mark_unknown_period(sentence)
    mark_other_names(sentence, context.directory)
    return interpret(sentence, context)


def _thanks(context: Context) -> Question:
    """The conversation can go on from where it was."""
    asked_back = context.previous and context.previous.intent is Intent.CLARIFY
    return replace(refusal(Problem.THANKS), pending=None if asked_back else continued(context))


def _who_is(text: str, context: Context) -> Question | None:
    """Anyone can be asked about this way, whatever words or signs their name is made of."""
    if not (match := _WHO_IS.fullmatch(text)):
        return None
    name, directory = match[1], context.directory
    ids = directory.displayed_as(name) or directory.displayed_as(text.split(" ", 2)[-1])
    if name in _NOT_NAMES and (not ids or name == "me"):
        return None
    if " " not in name and name[0] not in "@<" and "'" not in name:
        ids = directory.named(name) or ids
    return resolve(Question(Intent.PROFILE), context, [Mark(Role.PERSON, 0, 0, name, ids)]) if ids else None

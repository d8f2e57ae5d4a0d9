"""Text in, a Question out."""

import re
from dataclasses import replace

from bot.questions.commands import read_command
from bot.questions.context import Context
from bot.questions.doubts import resolve
from bot.questions.followups import MORE, answer_to_clarification, continued
from bot.questions.intents import whole_intent, without_pleasantries
from bot.questions.meaning import interpret, refusal
from bot.questions.people import mark_full_names, mark_other_names
from bot.questions.question import Intent, Problem, Question
from bot.questions.repos import mark_repos
from bot.questions.sentence import Role, Span, read_sentence, unwrap, without_emphasis
from bot.questions.timings import mark_periods, mark_unknown_period

MAX_LENGTH = 1000
_WHO_IS = re.compile(r"(?:who is|who's|whos|whois|profile) (.+?) ?\??", re.IGNORECASE)
_NOT_NAMES = ("me", "i", "he", "she", "they", "this", "that", "it", "new", "best", "better", "active", "top", "worst")


def parse(text: str, context: Context) -> Question:
    text = unwrap(text[: MAX_LENGTH * 2])[:MAX_LENGTH]
    if question := _who_is(text, context):
        return question
    text = without_emphasis(text)
    if question := read_command(text, context) or answer_to_clarification(text, context):
        return question

    sentence = read_sentence(text, context.directory)
    mark_full_names(sentence, context)
    outline = without_pleasantries(sentence.outline())
    if MORE.fullmatch(outline) and (previous := continued(context)):
        return replace(previous, page=previous.page + 1)
    widens = continued(context) and re.fullmatch("all (?:the )?repos(?:itories)?", outline)
    if not outline and re.search("🙏|👍|:(?:pray|\\+1|thumbsup):", text):
        return refusal(Problem.THANKS)
    if not (widens or sentence.spans(Role.PERSON)) and (found := whole_intent(outline)):
        is_repo = found is not Intent.STATUS and outline != "help" and context.directory.repos_named(outline)
        if not is_repo:
            return refusal(found) if isinstance(found, Problem) else Question(found)

    mark_periods(sentence, context)
    mark_repos(sentence, context.directory)
    mark_unknown_period(sentence)
    mark_other_names(sentence, context.directory)
    return interpret(sentence, context)


def _who_is(text: str, context: Context) -> Question | None:
    """Anyone can be asked about this way, whatever words or signs their name is made of."""
    if not (match := _WHO_IS.fullmatch(text)):
        return None
    name, directory = match[1], context.directory
    ids = directory.displayed_as(name) or directory.displayed_as(text.split(" ", 2)[-1])
    if name in _NOT_NAMES and (not ids or name == "me"):
        return None
    if not ids and " " not in name and name[0] not in "@<" and "'" not in name:
        ids = directory.named(name)
    return resolve(Question(Intent.PROFILE), context, [Span(Role.PERSON, 0, 0, name, ids)]) if ids else None

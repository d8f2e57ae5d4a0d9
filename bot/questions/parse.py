"""Text in, a Question out."""

import re
from dataclasses import replace

from bot.questions.changes import read_change_question
from bot.questions.choosing import interpret
from bot.questions.code_names import read_who_wrote
from bot.questions.commands import read_command
from bot.questions.context import Context
from bot.questions.doubts import Name, resolve, still_open
from bot.questions.events import without_event_dates
from bot.questions.followups import answer_to_clarification
from bot.questions.lookups import look_up
from bot.questions.marks import Tagged, tag
from bot.questions.meaning import Interpretation, refusal
from bot.questions.open_pulls import read_open_pulls_question
from bot.questions.pasted import read_pasted
from bot.questions.question import Intent, Problem, Question
from bot.questions.sentence import Role, unwrap, without_emphasis
from bot.questions.tag_doubts import settle_tags
from bot.questions.wish_words import with_wish_read

MAX_LENGTH = 1000
_WHO_IS = re.compile(r"(?:who is|who's|whos|whois|profile) (.+?) ?\??", re.IGNORECASE)
_NOT_NAMES = ("me", "i", "he", "she", "they", "this", "that", "it", "new", "best", "better", "active", "top", "worst")
_SHORT_FORMS = {"profile": Role.PERSON, "history": Role.PERSON, "repo": Role.REPO, "digest": None}


def parse(text: str, context: Context) -> Question:
    question = _read(unwrap(text[: MAX_LENGTH * 2])[:MAX_LENGTH], context)
    question = with_wish_read(question, text[:MAX_LENGTH], context)
    return settle_tags(still_open(question, context.previous), context)


def is_short_form(text: str, context: Context) -> bool:
    """Says whether the text is a keyword with a name and a period, or asks who somebody is by their exact name."""
    if _who_is(text, context):
        return True
    tokens = look_up(text, context)
    return bool(tokens and tokens[0].word in _SHORT_FORMS and _short_form(tag(text, tokens, context), context))


def _read(text: str, context: Context) -> Question:
    if question := _who_is(text, context) or read_pasted(text, context):
        return question
    text = without_emphasis(text)
    if question := read_command(text, context) or answer_to_clarification(text, context):
        return question
    if question := read_open_pulls_question(text, context) or read_change_question(text, context):
        return question
    if tokens := look_up(text, context):
        tagged = tag(text, without_event_dates(tokens) or tokens, context)
        return _short_form(tagged, context) or read_who_wrote(tagged, context) or interpret(tagged, context)
    return (
        refusal(Problem.THANKS, context) if re.search(r"🙏|👍|:(?:pray|\+1|thumbsup):", text) else Question(Intent.HELP)
    )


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
    if not ids:
        return None
    return resolve(Question(Intent.PROFILE), context, [Name(Role.PERSON, name, ids)], by_activity=True)


def _short_form(tagged: Tagged, context: Context) -> Question | None:
    """A keyword, a name and a period, as in "history Ann April". Scripts rely on these, so no model decides."""
    keyword, *rest = tagged.tokens
    if keyword.word not in _SHORT_FORMS or ((role := _SHORT_FORMS[keyword.word]) and not rest):
        return None
    timed = len(rest) > bool(role) and Role.PERIOD in rest[-1].could_be
    name = rest[: len(rest) - timed]
    own = role is Role.PERSON and [token.word for token in name] == ["me"]
    known = role and len(name) == 1 and role in name[0].could_be
    unknown = role and all(token.strange and not token.could_be for token in name)
    if name and not (own or known or unknown):
        return None
    roles = [Role.ASKING, *[Role.ME if own else role or Role.ASKING] * len(name), *[Role.PERIOD] * timed]
    return Interpretation(keyword.word, replace(tagged, roles=roles), replace(context, previous=None)).question()

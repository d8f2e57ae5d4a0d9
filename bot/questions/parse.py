"""The entry point of the reader, which turns text into a `Question`. Rules are tried before the classifier."""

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
from bot.questions.sentence import Role, Token, unwrap, without_emphasis
from bot.questions.tag_doubts import settle_tags
from bot.questions.wish_words import with_wish_read

MAX_LENGTH = 1000
_WHO_IS = re.compile(r"(?:who is|who's|whos|whois|profile) (.+?) ?\??", re.IGNORECASE)
_NOT_NAMES = ("me", "i", "he", "she", "they", "this", "that", "it", "new", "best", "better", "active", "top", "worst")
_SHORT_FORMS = {"profile": Role.PERSON, "history": Role.PERSON, "repo": Role.REPO, "digest": None}
"""Each keyword, with the role of the name that must follow it."""
_THANKFUL_EMOJI = re.compile(r"🙏|👍|:(?:pray|\+1|thumbsup):")


def parse(text: str, context: Context) -> Question:
    """Returns the question that the text asks, or a question back if that is in doubt."""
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
    """Tries each way of reading in turn. The first two need the text with its asterisks and underscores."""
    for read in (_who_is, read_pasted):
        if question := read(text, context):
            return question
    text = without_emphasis(text)
    for read in (read_command, answer_to_clarification, read_open_pulls_question, read_change_question):
        if question := read(text, context):
            return question
    tokens = look_up(text, context)
    if not tokens:
        if _THANKFUL_EMOJI.search(text):
            return refusal(Problem.THANKS, context)
        return Question(Intent.HELP)
    tagged = tag(text, without_event_dates(tokens) or tokens, context)
    return _short_form(tagged, context) or read_who_wrote(tagged, context) or interpret(tagged, context)


def _who_is(text: str, context: Context) -> Question | None:
    """Reads "who is NAME". Anyone can be asked about this way, whatever words or signs their name is made of."""
    match = _WHO_IS.fullmatch(text)
    if not match:
        return None
    name = match[1]
    directory = context.directory
    name_with_punctuation = text.split(" ", 2)[-1]
    ids = directory.displayed_as(name) or directory.displayed_as(name_with_punctuation)
    if name in _NOT_NAMES and (not ids or name == "me"):
        return None
    if " " not in name and name[0] not in "@<" and "'" not in name:
        ids = directory.named(name) or ids
    if not ids:
        return None
    return resolve(Question(Intent.PROFILE), context, [Name(Role.PERSON, name, ids)], by_activity=True)


def _short_form(tagged: Tagged, context: Context) -> Question | None:
    """Reads a keyword, a name and a period, as in "history Ann April". Scripts rely on these, so no model decides."""
    keyword, *rest = tagged.tokens
    if keyword.word not in _SHORT_FORMS:
        return None
    expected = _SHORT_FORMS[keyword.word]
    fewest_name_words = 1 if expected else 0
    if len(rest) < fewest_name_words:
        return None
    has_period = len(rest) > fewest_name_words and Role.PERIOD in rest[-1].could_be
    name = rest[:-1] if has_period else rest
    roles = [Role.ASKING]
    if name:
        role = _role_of_name(name, expected)
        if role is None:
            return None
        roles += [role] * len(name)
    if has_period:
        roles.append(Role.PERIOD)
    return Interpretation(keyword.word, replace(tagged, roles=roles), replace(context, previous=None)).question()


def _role_of_name(name: list[Token], expected: Role | None) -> Role | None:
    """Returns the role of the words after a keyword, or None if they are not the sort of name that it takes."""
    if expected is None:
        return None
    if expected is Role.PERSON and [token.word for token in name] == ["me"]:
        return Role.ME
    is_known = len(name) == 1 and expected in name[0].could_be
    is_unknown = all(token.strange and not token.could_be for token in name)
    return expected if is_known or is_unknown else None

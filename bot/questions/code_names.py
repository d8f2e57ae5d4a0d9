"""Reads questions about who wrote a file or a definition. Any word can be such a name, so no model knows them all."""

from dataclasses import replace

from bot.questions.context import Context
from bot.questions.marks import Tagged
from bot.questions.meaning import Interpretation
from bot.questions.question import Question
from bot.questions.sentence import Role, Token
from bot.questions.vocabulary import CUES, FILLER
from profiles.text import word_set

_AUTHORS = "authors"
_VERBS = word_set("wrote authored owns maintains created")
_NOUNS = word_set("function method class struct trait macro hook component enum interface file folder directory")
_OTHER_NAMES = (Role.REPO, Role.TEAM, Role.PERIOD, Role.PERSON)


def read_who_wrote(tagged: Tagged, context: Context) -> Question | None:
    """Reads "who wrote NAME" and "who owns the NAME in PLACE", where the name is one word and nothing else's."""
    tokens = tagged.tokens
    if _AUTHORS not in context.kinds or len(tokens) < 3 or tokens[0].word != "who" or tokens[1].word not in _VERBS:
        return None
    roles = [Role.ASKING] * len(tokens)
    rest = [at for at in range(2, len(tokens)) if tokens[at].word != "the"]
    if len(rest) > 2 and tokens[rest[-2]].word == "in":
        place = _role_of_place(tokens[rest[-1]])
        if place is None:
            return None
        roles[rest[-1]] = place
        rest = rest[:-2]
    nouns = [at for at in rest if tokens[at].typed in _NOUNS]
    names = [at for at in rest if at not in nouns]
    if len(nouns) > 1 or len(names) != 1 or not _may_be_a_name(tokens[names[0]], context):
        return None
    roles[names[0]] = Role.TOPIC
    # A noun such as "function" would be taken for part of the topic, so it only goes into the question's argument.
    question = Interpretation(_AUTHORS, _without(replace(tagged, roles=roles), nouns), context).question()
    if question.intent == _AUTHORS:
        asking = " ".join(token.typed.lower() for at, token in enumerate(tokens) if roles[at] is Role.ASKING)
        question = replace(question, argument=context.kinds[_AUTHORS].argument(asking))
    if len(question.scope.paths) == 2:  # In "mod.rs in src/", the second path says where the first one is.
        name, folder = question.scope.paths
        return question.about(topic=name, paths=(folder,))
    return question


def _role_of_place(token: Token) -> Role | None:
    """Returns the role of the word after "in", if it is a repository or a path."""
    for role in (Role.REPO, Role.TOPIC):
        if role in token.could_be:
            return role
    return None


def _without(tagged: Tagged, positions: list[int]) -> Tagged:
    """Returns the question without the tokens at those positions."""
    kept = [at for at in range(len(tagged.tokens)) if at not in positions]
    return Tagged(
        tagged.text,
        tokens=[tagged.tokens[at] for at in kept],
        chances=[tagged.chances[at] for at in kept],
        roles=[tagged.roles[at] for at in kept],
    )


def _may_be_a_name(token: Token, context: Context) -> bool:
    """Says whether the word can name a file or a definition.

    A word that has a meaning in questions, such as "docs", is a name only if a file or a folder has it.
    """
    if token.sure or token.possessive or any(role in token.could_be for role in _OTHER_NAMES):
        return False
    if token.quoted:
        return True
    if token.word in FILLER:
        return False
    if not token.typed.islower() or not (token.word in CUES or Role.KIND in token.could_be):
        return True
    return any(context.history.has_path(path, ()) for path in (token.typed, f"{token.typed}.*"))

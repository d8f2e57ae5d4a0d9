"""Asks the classifier what kind of question some words are.

It learned from whole questions, so a follow-up is first completed with a subject.
"""

from dataclasses import replace

from bot.questions.context import Context
from bot.questions.features import outline_features
from bot.questions.marks import Tagged
from bot.questions.meaning import MORE, SAME
from bot.questions.question import Intent, Problem, Question
from bot.questions.sentence import Role, Token

_NEED_NO_SUBJECT = (SAME, MORE, Intent.HELP, Intent.STATUS, Intent.REPOS, Intent.TEAMS, Intent.DIGEST, *Problem)
_SUBJECTS = (Role.PERSON, Role.ME, Role.AWAY, Role.TEAM, Role.REPO, Role.TOPIC)
_ONE_PERSON = ("he", "she", "him", "her", "his")
_POINTERS = ("it", "that", "this", "those", "these", "them", "they", "there")
_LIKELY = 0.5


def label_chances(tagged: Tagged, context: Context) -> dict[str, float]:
    """Returns the probability of each label. What the conversation makes plain is spelt out first."""
    tokens, roles = _with_release_as_place(tagged)
    chances = _chances(tokens, roles, context)
    likeliest = max(chances, key=chances.__getitem__)
    if likeliest in _NEED_NO_SUBJECT and chances[likeliest] >= _LIKELY:
        return chances
    completed = _with_subject(tokens, roles, context)
    if completed is None:
        return chances
    chances_with_subject = _chances(*completed, context)
    previous = context.continued
    if previous and (previous.repos or previous.people or previous.shown_people):
        is_clearer = max(chances_with_subject.values()) > chances[likeliest]
    else:
        # The subject is only a stand-in, so it may confirm a reading and bring no other.
        is_clearer = chances_with_subject[likeliest] > max(chances[likeliest], _LIKELY)
    return chances_with_subject if is_clearer else chances


def _chances(tokens: list[Token], roles: list[Role], context: Context) -> dict[str, float]:
    models = context.models()
    [chances] = models.classifier.chances([outline_features(tokens, roles, models.familiar_words)])
    return chances


def _with_subject(tokens: list[Token], roles: list[Role], context: Context) -> tuple[list[Token], list[Role]] | None:
    """Returns the question with a person in the place of "he", or with a repository if it has no subject."""
    previous = context.continued or Question(Intent.NONE)
    if Role.PERSON in roles:
        return None
    tokens, roles = list(tokens), list(roles)
    pronoun = next((at for at, token in enumerate(tokens) if token.word in _ONE_PERSON), None)
    if pronoun is not None and (previous.people or previous.shown_people):
        tokens[pronoun] = replace(tokens[pronoun], possessive=tokens[pronoun].word == "his")
        roles[pronoun] = Role.PERSON
        return tokens, roles
    if any(token.word in _POINTERS for token in tokens):
        return None
    if not previous.scope.everybody or any(role in _SUBJECTS for role in roles):
        return None
    # The repository goes at the end, or before a closing period and its "in".
    end = len(tokens)
    if roles[-1] is Role.PERIOD:
        end -= 1
    if end > 1 and tokens[end - 1].word == "in":
        end -= 1
    tokens[end:end] = [Token(word, word, 0, 0, ordinary=True) for word in ("in", "repo")]
    roles[end:end] = [Role.ASKING, Role.REPO]
    return tokens, roles


def _with_release_as_place(tagged: Tagged) -> tuple[list[Token], list[Role]]:
    """Returns the question with a repository before its release, if it names none.

    A release is a place as well as a time: "contributors to v1.2" is shaped like "contributors to api in May".
    """
    tokens, roles = list(tagged.tokens), list(tagged.roles)
    for at, token in enumerate(tagged.tokens):
        if token.tags and token.tags.words.one_release and roles[at] is Role.PERIOD and Role.REPO not in roles:
            tokens.insert(at, replace(token, stop=False, possessive=False))
            roles.insert(at, Role.REPO)
            break
    return tokens, roles

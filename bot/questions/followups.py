"""A typed answer to a question that was asked back."""

import re
from dataclasses import replace

from bot.questions.context import Context
from bot.questions.dates import NUMBERS, ORDINALS, Calendar, read_timing
from bot.questions.doubts import FIELDS, Name, fill, ids_in, resolve
from bot.questions.people import list_people
from bot.questions.question import OPEN, Intent, Problem, Question
from bot.questions.sentence import Role
from bot.questions.tag_doubts import with_tag
from bot.questions.vocabulary import FILLER, is_ordinary
from profiles.history.versions import read_version

_PICK = re.compile(
    r"(?:(?:the|number|option|no\.?) |#)*(\w+?)(?:(?<=\d)(?:st|nd|rd|th))?(?: one| person| option)?(?: please| pls)?"
)
_CORRECTION = re.compile(
    r"^(?:(?:no|sorry|oh|yes|i meant?|it's|it is|try|the one (?:in|from|on)|in)[, ]+)+", re.IGNORECASE
)


def answer_to_clarification(text: str, context: Context) -> Question | None:
    """The interrupted question, if the text answers what was asked back."""
    asked = context.previous
    if not asked or asked.intent != Intent.CLARIFY:
        return None
    text = text.strip(" .!?")
    if picked := _picked(text.lower(), asked):
        return picked
    return _filled_in(_CORRECTION.sub("", text), asked, context)


def _filled_in(text: str, asked: Question, context: Context) -> Question | None:
    if asked.problem is Problem.UNKNOWN_PERIOD:
        timing = read_timing(text.lower(), Calendar(context.today))
        understood = asked.pending and timing and not timing.impossible
        return asked.pending.about(period=timing.period) if understood and asked.pending and timing else None
    if asked.problem in (Problem.UNKNOWN_TAG, Problem.AMBIGUOUS_TAG, Problem.TAG_IN_SEVERAL_REPOS):
        return _with_tag_settled(text.strip('`"'), asked, context)
    if asked.problem in (Problem.NO_RELEASE, Problem.TAGS_NOT_TRACED):
        return None
    if asked.problem is Problem.MISSING_TOPIC:
        words = text.lower().replace("'s", "").split()
        names = len(words) > 1 and any(context.directory.knows(word) and not is_ordinary(word) for word in words)
        names = names or bool({"i", "me", "my", "you"} & set(words))
        is_topic = 0 < len(words) <= 4 and words[0] not in (*FILLER, "status", "profile", "digest") and not names
        return asked.pending.about(topic=text.strip('`"')) if is_topic and asked.pending else None
    if asked.problem in (Problem.AMBIGUOUS_REPO, Problem.UNKNOWN_REPO, Problem.MISSING_REPO):
        return _completed(asked, Name(Role.REPO, text, context.directory.repos_named(text)), context)
    if asked.problem in (Problem.AMBIGUOUS_TEAM, Problem.UNKNOWN_TEAM, Problem.MISSING_TEAM):
        return _completed(asked, Name(Role.TEAM, text, context.directory.teams_named(text)), context)
    if asked.problem in (Problem.UNSURE, Problem.UNKNOWN_PATH) or text.lower() in ("help", "status", "repos", "digest"):
        return None
    exact = re.sub(r"^(?:just|only|exactly|plain) ", "", text, flags=re.IGNORECASE)
    if len(shown := context.directory.displayed_as(exact)) == 1 and asked.problem is Problem.AMBIGUOUS_PERSON:
        return _completed(asked, Name(Role.PERSON, exact, shown), context)
    people = list_people(text, context)
    if isinstance(people, list) and len(people) == 1 and people[0].ids:
        return _completed(asked, people[0], context)
    if asked.pending and asked.pending.intent == Intent.MERGE:  # A merge never rests on a guess.
        return None
    # Namesakes are told apart by what their labels say.
    labelled = [choice for choice in asked.choices if len(text) > 2 and text.lower() in choice.label.lower()]
    if len(labelled) == 1 and (text.lower() not in FILLER):
        return labelled[0].question
    return _completed(asked, Name(Role.PERSON, text, context.directory.mistyped(text)), context)


def _with_tag_settled(text: str, asked: Question, context: Context) -> Question | None:
    """The answer may be a choice, a part of one such as its package, a repository or another tag."""
    labelled = [choice for choice in asked.choices if text.lower() == choice.label.lower()]
    if labelled:
        return labelled[0].question
    if asked.pending and " " not in text and read_version(text):
        return with_tag(asked.pending, asked.argument, text)
    if asked.pending and (repos := context.directory.repos_named(text)):
        return asked.pending.about(repos=tuple(repos))
    labelled = [choice for choice in asked.choices if len(text) > 2 and text.lower() in choice.label.lower()]
    return labelled[0].question if len(labelled) == 1 else None


def _picked(text: str, asked: Question) -> Question | None:
    if len(asked.choices) == 1 and text in ("yes", "yep", "yeah", "y", "yes please", "that one", "correct"):
        return asked.choices[0].question
    if not (match := _PICK.fullmatch(text)):
        return None
    places = {**NUMBERS, **ORDINALS, "former": 1, "last": len(asked.choices), "latter": len(asked.choices)}
    place = int(match[1]) if re.fullmatch("[0-9]{1,2}", match[1]) else places.get(match[1], 0)
    return asked.choices[place - 1].question if 1 <= place <= len(asked.choices) else None


def _completed(asked: Question, answer: Name, context: Context) -> Question | None:
    def ids(question: Question) -> set[int]:
        while question.intent == Intent.CLARIFY and (question.pending or question.choices):
            question = question.pending or question.choices[0].question
        return {one for role, one in ids_in(question) if role is answer.role}

    shared = set.intersection(*(ids(choice.question) for choice in asked.choices)) if len(asked.choices) > 1 else set()
    chosen = [choice for choice in asked.choices if (ids(choice.question) - shared) & set(answer.ids)]
    if len(chosen) == 1:
        return chosen[0].question
    if not answer.ids or not (pending := asked.pending):
        return None
    if len(answer.ids) == 1:
        return fill(pending, answer.ids[0])
    negated = OPEN in (getattr(pending.scope.left_out, FIELDS[answer.role]) or ())
    return resolve(fill(pending, None), context, [replace(answer, negated=negated)])

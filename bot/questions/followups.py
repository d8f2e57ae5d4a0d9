"""Reads a typed answer to a question that was asked back."""

import re
from dataclasses import replace

from bot.questions.context import Context
from bot.questions.dates import read_timing
from bot.questions.doubts import FIELDS, Name, fill, ids_in, resolve
from bot.questions.named_periods import Calendar
from bot.questions.people import list_people
from bot.questions.question import OPEN, Intent, Problem, Question
from bot.questions.sentence import Role
from bot.questions.tag_doubts import with_tag
from bot.questions.time_words import NUMBERS, ORDINALS
from bot.questions.vocabulary import FILLER, is_ordinary
from profiles.history.versions import read_version

_PICK = re.compile(
    r"(?:(?:the|number|option|no\.?) |#)*(\w+?)(?:(?<=\d)(?:st|nd|rd|th))?(?: one| person| option)?(?: please| pls)?"
)
_CORRECTION = re.compile(
    r"^(?:(?:no|sorry|oh|yes|i meant?|it's|it is|try|the one (?:in|from|on)|in)[, ]+)+", re.IGNORECASE
)


def answer_to_clarification(text: str, context: Context) -> Question | None:
    """Returns the interrupted question if the text answers what was asked back, and otherwise None."""
    asked = context.previous
    if not asked or asked.intent != Intent.CLARIFY:
        return None
    text = text.strip(" .!?")
    if picked := _picked(text.lower(), asked):
        return picked
    return _filled_in(_CORRECTION.sub("", text), asked, context)


def _filled_in(text: str, asked: Question, context: Context) -> Question | None:
    """Reads the text as the sort of thing that was asked for, and puts that into the question that waits."""
    match asked.problem:
        case Problem.UNKNOWN_PERIOD:
            return _with_period(text, asked, context)
        case Problem.UNKNOWN_TAG | Problem.AMBIGUOUS_TAG | Problem.TAG_IN_SEVERAL_REPOS:
            return _with_tag_settled(text.strip('`"'), asked, context)
        case Problem.MISSING_TOPIC:
            return _with_topic(text, asked, context)
        case Problem.AMBIGUOUS_REPO | Problem.UNKNOWN_REPO | Problem.MISSING_REPO:
            return _with_name(asked, Name(Role.REPO, text, context.directory.repos_named(text)), context)
        case Problem.AMBIGUOUS_TEAM | Problem.UNKNOWN_TEAM | Problem.MISSING_TEAM:
            return _with_name(asked, Name(Role.TEAM, text, context.directory.teams_named(text)), context)
        case Problem.NO_RELEASE | Problem.TAGS_NOT_TRACED | Problem.UNSURE | Problem.UNKNOWN_PATH:
            return None
        case _:
            return _with_person(text, asked, context)


def _with_period(text: str, asked: Question, context: Context) -> Question | None:
    timing = read_timing(text.lower(), Calendar(context.today))
    if not asked.pending or not timing or timing.impossible:
        return None
    return asked.pending.about(period=timing.period)


def _with_topic(text: str, asked: Question, context: Context) -> Question | None:
    """Takes a few words for the topic, unless they look like a new question."""
    words = text.lower().replace("'s", "").split()
    if not asked.pending or not 0 < len(words) <= 4:
        return None
    if words[0] in FILLER or words[0] in ("status", "profile", "digest") or {"i", "me", "my", "you"} & set(words):
        return None
    if len(words) > 1 and any(context.directory.knows(word) and not is_ordinary(word) for word in words):
        return None
    return asked.pending.about(topic=text.strip('`"'))


def _with_person(text: str, asked: Question, context: Context) -> Question | None:
    """Reads an exact name, then a part of a choice's label, and last a name with a typo."""
    if text.lower() in ("help", "status", "repos", "digest"):
        return None
    exact = re.sub(r"^(?:just|only|exactly|plain) ", "", text, flags=re.IGNORECASE)
    displayed = context.directory.displayed_as(exact)
    if len(displayed) == 1 and asked.problem is Problem.AMBIGUOUS_PERSON:
        return _with_name(asked, Name(Role.PERSON, exact, displayed), context)
    people = list_people(text, context)
    if isinstance(people, list) and len(people) == 1 and people[0].ids:
        return _with_name(asked, people[0], context)
    if asked.pending and asked.pending.intent == Intent.MERGE:  # A merge never rests on a guess.
        return None
    # Namesakes are told apart by what their labels say.
    if text.lower() not in FILLER and (chosen := _by_part_of_label(text, asked)):
        return chosen
    return _with_name(asked, Name(Role.PERSON, text, context.directory.mistyped(text)), context)


def _by_part_of_label(text: str, asked: Question) -> Question | None:
    """Returns the only choice whose label has the text in it."""
    choices = [choice for choice in asked.choices if text.lower() in choice.label.lower()]
    return choices[0].question if len(choices) == 1 and len(text) > 2 else None


def _with_tag_settled(text: str, asked: Question, context: Context) -> Question | None:
    """Reads a choice's label, another tag, a repository, or a part of a label such as its package."""
    for choice in asked.choices:
        if text.lower() == choice.label.lower():
            return choice.question
    if asked.pending and " " not in text and read_version(text):
        return with_tag(asked.pending, asked.argument, text)
    if asked.pending and (repos := context.directory.repos_named(text)):
        return asked.pending.about(repos=tuple(repos))
    return _by_part_of_label(text, asked)


def _picked(text: str, asked: Question) -> Question | None:
    """Returns the choice that the text picks by its place, as "2" and "the last one" do, or "yes" if it is the only."""
    if len(asked.choices) == 1 and text in ("yes", "yep", "yeah", "y", "yes please", "that one", "correct"):
        return asked.choices[0].question
    match = _PICK.fullmatch(text)
    if not match:
        return None
    places = {**NUMBERS, **ORDINALS, "former": 1, "last": len(asked.choices), "latter": len(asked.choices)}
    place = int(match[1]) if re.fullmatch("[0-9]{1,2}", match[1]) else places.get(match[1], 0)
    return asked.choices[place - 1].question if 1 <= place <= len(asked.choices) else None


def _with_name(asked: Question, answer: Name, context: Context) -> Question | None:
    """Returns the only choice that the name fits, or else the waiting question with the name in its open place."""
    ids_by_choice = [_ids_of_role(choice.question, answer.role) for choice in asked.choices]
    # An id that every choice has comes from the rest of the question, and picks none of them.
    in_every_choice = set.intersection(*ids_by_choice) if len(ids_by_choice) > 1 else set()
    telling_ids = set(answer.ids) - in_every_choice
    chosen = [choice for choice, ids in zip(asked.choices, ids_by_choice, strict=True) if ids & telling_ids]
    if len(chosen) == 1:
        return chosen[0].question
    pending = asked.pending
    if not answer.ids or not pending:
        return None
    if len(answer.ids) == 1:
        return fill(pending, answer.ids[0])
    negated = OPEN in (getattr(pending.scope.left_out, FIELDS[answer.role]) or ())
    return resolve(fill(pending, None), context, [replace(answer, negated=negated)])


def _ids_of_role(question: Question, role: Role) -> set[int]:
    """Returns the question's ids of that role. For a question back, they are those of the question behind it."""
    while question.intent == Intent.CLARIFY and (question.pending or question.choices):
        question = question.pending or question.choices[0].question
    return {one for its_role, one in ids_in(question) if its_role is role}

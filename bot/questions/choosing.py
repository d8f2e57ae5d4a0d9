"""Choosing among the readings of a question. Where none is sure, or a telling word has no place, it asks back."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from bot.questions.classifying import label_chances
from bot.questions.context import Context
from bot.questions.doubts import LABEL_LENGTH, clarify
from bot.questions.features import asking_clauses
from bot.questions.fitting import cannot_answer
from bot.questions.leftovers import LOGIC
from bot.questions.marks import Tagged
from bot.questions.meaning import SAME, Interpretation
from bot.questions.mentions import MAX_TOPIC
from bot.questions.question import Choice, Intent, Problem, Question, Why
from bot.questions.sentence import Role
from bot.questions.vocabulary import CUES, FILLER
from profiles.search.words import MOST_SOUGHT

SURE = 0.8
"""Below this probability, the best readings are offered instead of an answer."""
SURE_OF_PLAIN_WORDS = 0.7
"""This is enough where every word is one of asking or in the kind's examples, so that none can have misled."""
SURE_OF_REFUSAL = 0.6
_WORTH_READING = 0.02
_WORTH_OFFERING = 0.08
_MOST_READ = 6
_MOST_OFFERED = 3
_UNKNOWN_NAMES = (Problem.UNKNOWN_PERSON, Problem.UNKNOWN_REPO, Problem.UNKNOWN_TEAM)
_CHECKS_ITS_OWN_WORDS = ("start_digest",)


@dataclass(slots=True)
class _Candidate:
    """The likeliest question of one family of kinds, with the probability of the whole family."""

    question: Question
    chance: float


def interpret(tagged: Tagged, context: Context) -> Question:
    """Returns the question that the words ask, or a question back."""
    candidates = _candidates(tagged, context)
    best = candidates[0].question
    is_sure = candidates[0].chance >= _chance_needed(best, tagged, context) and not cannot_answer(best, tagged, context)
    if readings := _readings_still_open(tagged, context):
        candidates = [_Candidate(reading, _WORTH_OFFERING) for reading in readings]
        is_sure = False
    unplaced = _unplaced_words(best, tagged)
    if (is_sure and not unplaced) or best.problem is Problem.UNKNOWN_ASKER:
        return best
    likely = [each.question for each in candidates if each.chance >= _WORTH_OFFERING]
    offers = [each for each in likely if _can_be_offered(each, context)]
    words = _telling_words(tagged, context)
    if not offers and best.problem and not words:
        return best
    pending = offers[0] if offers and not offers[0].problem else context.continued
    choices = tuple(Choice(_label(each, context), each) for each in offers[:_MOST_OFFERED])
    asked_back = clarify(Problem.UNSURE, words, pending)
    return replace(asked_back, choices=choices, ignored=unplaced)


def _readings_still_open(tagged: Tagged, context: Context) -> list[Question]:
    """Returns the readings that were just offered with the new scope, if the words only change that.

    After "Which of these is it?", "and Ann?" chooses none of them.
    """
    previous = context.previous
    if previous is None or previous.problem is not Problem.UNSURE or len(previous.choices) < 2:
        return []
    chances = label_chances(tagged, context)
    if max(chances, key=chances.__getitem__) != SAME:
        return []
    return [
        Interpretation(SAME, tagged, replace(context, previous=each.question)).question() for each in previous.choices
    ]


def _chance_needed(question: Question, tagged: Tagged, context: Context) -> float:
    """Returns the probability from which the question is answered without asking back."""
    if question.intent == Intent.NONE:
        return SURE_OF_REFUSAL
    if question.intent == Intent.HELP and any(token.word in ("he", "she", "him", "her") for token in tagged.tokens):
        return 1.0  # The help is about nobody.
    asking = [token.word for token, role in zip(tagged.tokens, tagged.roles, strict=True) if role is Role.ASKING]
    kind = context.kinds.get(question.intent)
    own_words = " ".join(kind.examples).split() if kind else []
    is_plain = all(word in FILLER or word in CUES or word in own_words for word in asking)
    return SURE_OF_PLAIN_WORDS if is_plain else SURE


def _candidates(tagged: Tagged, context: Context) -> list[_Candidate]:
    """Returns the readings, the likeliest first. Labels that lead to the same family of answers add up."""
    chances = label_chances(tagged, context)
    families: dict[str, list[_Candidate]] = defaultdict(list)
    for label in sorted(chances, key=chances.__getitem__, reverse=True)[:_MOST_READ]:
        is_settled = any(sum(each.chance for each in family) >= SURE for family in families.values())
        if is_settled or (families and chances[label] < _WORTH_READING):
            break
        question = Interpretation(label, tagged, context).question()
        families[_family(question, context)].append(_Candidate(question, chances[label]))
    summed = [_Candidate(family[0].question, sum(each.chance for each in family)) for family in families.values()]
    return sorted(summed, key=lambda each: -each.chance)


def _family(question: Question, context: Context) -> str:
    """Returns the name under which this reading's probability is added to that of nearly equal ones."""
    if question.intent == Intent.NONE:
        return str(Problem.UNKNOWABLE if question.problem is Problem.OFF_TOPIC else question.problem)
    kind = context.kinds.get((question.pending or question).intent)
    if kind is None:
        return str(question.problem)
    return kind.family or kind.name


def _unplaced_words(question: Question, tagged: Tagged) -> tuple[tuple[str, Why], ...]:
    """Returns the words without which the answer would be about something else.

    Those in the story around the question do not count. The answer only says that it left them out.
    """
    if question.problem or question.intent in _CHECKS_ITS_OWN_WORDS or question.page:
        return ()
    tokens = tagged.tokens
    asked = [tagged.text[tokens[clause[0]].start : tokens[clause[-1]].end] for clause in asking_clauses(tokens)]
    unplaced = []
    for words, why in question.ignored:
        is_telling = why is Why.UNCLEAR or LOGIC.fullmatch(words.lower())
        is_asked = any(words in clause or clause in words for clause in asked)
        if why is Why.NO_COMMITS or (is_telling and is_asked):
            unplaced.append((words, why))
    return tuple(unplaced)


def _can_be_offered(question: Question, context: Context) -> bool:
    if question.intent == Intent.CLARIFY:
        return bool(question.choices and question.pending) and question.problem not in _UNKNOWN_NAMES
    return question.intent in context.kinds and question.intent != Intent.HELP


def _label(question: Question, context: Context) -> str:
    """Returns the text of a reading's button: what it gives, and about what."""
    question = question.pending or question
    directory, scope = context.directory, question.scope
    subject = [directory.people[one].name for one in question.people if one in directory.people]
    subject += [directory.teams[one].name for one in scope.teams if one in directory.teams]
    subject += scope.paths
    if scope.topic:
        subject.append(scope.topic)
    subject += [directory.repos[one].name.rpartition("/")[2] for one in question.repos if one in directory.repos]
    gives = context.kinds[question.intent].gives
    label = gives[0].upper() + gives[1:]
    if subject:
        label += f": {', '.join(subject)}"
    return label if len(label) <= LABEL_LENGTH else label[: LABEL_LENGTH - 1] + "…"


def _telling_words(tagged: Tagged, context: Context) -> str:
    """Returns the words that may be in a commit's message, as against those of asking, names and dates."""
    neutral_words = context.models().neutral_words
    words = []
    for token, role in zip(tagged.tokens, tagged.roles, strict=True):
        if token.sure or (role is not Role.TOPIC and role in token.could_be):
            continue
        is_asking = token.word in FILLER or token.word in CUES or token.word in neutral_words
        if role is Role.TOPIC or not is_asking:
            words += re.findall(r"\S+", token.typed)
    return " ".join(words[: MOST_SOUGHT // 2])[:MAX_TOPIC]

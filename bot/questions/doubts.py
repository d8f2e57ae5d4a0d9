"""Turning names that are unknown or ambiguous into a question back, with a choice for each reading."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.questions.context import Context
from bot.questions.question import OPEN, Choice, Intent, Problem, Question
from bot.questions.sentence import Mark, Role

MAX_CHOICES = (20, 8, 3)
"""For the first doubt in a question, the second and the third. More than that would multiply without bound."""
_LABEL_LENGTH = 75


@dataclass(frozen=True, slots=True)
class _Doubt:
    stand_in: int
    span: Mark


def resolve(
    question: Question,
    context: Context,
    people: Sequence[Mark] = (),
    repos: Sequence[Mark] = (),
    excluded: Sequence[Mark] = (),
) -> Question:
    """The question about these people and repositories, or a clarification if any of them is in doubt."""
    doubts: list[_Doubt] = []

    def ids(spans: Sequence[Mark]) -> tuple[int, ...]:
        found = []
        for span in spans:
            if len(span.ids) == 1:
                found += span.ids
            elif len(doubts) < len(MAX_CHOICES):
                doubts.append(_Doubt(OPEN - len(doubts), span))
                found.append(doubts[-1].stand_in)
        return tuple(found)

    named = {one for span in repos if len(span.ids) == 1 for one in span.ids}
    question = replace(
        question,
        people=_distinct(question.people + ids([_narrowed(span, named, context) for span in people])),
        repos=_distinct(question.repos + ids(repos)),
        excluded=_distinct(question.excluded + ids([_narrowed(span, named, context) for span in excluded])),
    )
    return _ask(question, [(doubt, _options(doubt.span, context)) for doubt in doubts], 0)


def fill(question: Question, found: int, stand_in: int = OPEN) -> Question:
    def filled(ids: tuple[int, ...]) -> tuple[int, ...]:
        return _distinct(tuple(found if one == stand_in else one for one in ids))

    return replace(
        question, people=filled(question.people), repos=filled(question.repos), excluded=filled(question.excluded)
    )


def still_open(question: Question, asked: Question | None) -> Question:
    """A follow-up that inherited an unanswered doubt asks the same again, with choices that take in the follow-up."""
    if not asked or not asked.pending:
        return question
    if question.intent is Intent.EXPERTS and not (question.topic or question.repos):
        return clarify(Problem.MISSING_TOPIC, pending=question)
    if OPEN not in _ids(question):
        return question
    known = set(_ids(asked.pending))
    choices = (
        Choice(choice.label, fill(question, one))
        for choice in asked.choices
        for one in set(_ids(choice.question)) - known
    )
    return replace(asked, pending=question, choices=tuple(choices))


def _ids(question: Question) -> tuple[int, ...]:
    return question.people + question.repos + question.excluded


def clarify(problem: Problem, argument: str = "", pending: Question | None = None) -> Question:
    return Question(Intent.CLARIFY, problem=problem, argument=argument, pending=pending)


def _distinct(ids: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(ids))


def _narrowed(span: Mark, repos: set[int], context: Context) -> Mark:
    if len(span.ids) < 2:
        return span
    return replace(span, ids=[one for one in span.ids if repos & set(context.directory.people[one].repos)] or span.ids)


def _options(span: Mark, context: Context) -> list[tuple[int, str]]:
    directory = context.directory
    if span.role is Role.REPO:
        return [(one, directory.repos[one].name) for one in span.ids or directory.nearest_repos(span.typed)]
    ids = span.ids or ([] if span.typed.startswith("<@") else directory.nearest_people(span.typed))
    people = [directory.people[one] for one in ids[: MAX_CHOICES[0]]]
    return [(person.id, f"{person.name} ({person.hint})" if person.hint else person.name) for person in people]


def _ask(question: Question, doubts: list[tuple[_Doubt, list[tuple[int, str]]]], depth: int) -> Question:
    if not doubts:
        return question
    (doubt, options), rest = doubts[0], doubts[1:]
    if doubt.span.role is Role.REPO:
        problem = Problem.AMBIGUOUS_REPO if doubt.span.ids else Problem.UNKNOWN_REPO
    else:
        problem = Problem.AMBIGUOUS_PERSON if doubt.span.ids else Problem.UNKNOWN_PERSON
    choices = tuple(
        Choice(label[:_LABEL_LENGTH], _ask(fill(question, one, doubt.stand_in), rest, depth + 1))
        for one, label in options[: MAX_CHOICES[depth]]
    )
    pending = None if rest else fill(question, OPEN, doubt.stand_in)
    return replace(clarify(problem, doubt.span.typed, pending), choices=choices)

"""Turning names that are unknown or ambiguous into a question back, with a choice for each reading."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.questions.context import Context
from bot.questions.question import OPEN, Choice, Intent, Problem, Question
from bot.questions.sentence import Role
from profiles.scope import Scope

MAX_CHOICES = (20, 8, 3)
"""For the first doubt in a question, the second and the third. More than that would multiply without bound."""
_LABEL_LENGTH = 75
FIELDS = {Role.PERSON: "people", Role.TEAM: "teams", Role.REPO: "repos"}
PROBLEMS = {
    Role.PERSON: (Problem.UNKNOWN_PERSON, Problem.AMBIGUOUS_PERSON),
    Role.TEAM: (Problem.UNKNOWN_TEAM, Problem.AMBIGUOUS_TEAM),
    Role.REPO: (Problem.UNKNOWN_REPO, Problem.AMBIGUOUS_REPO),
}
OWN_TEAM = "my team"


@dataclass(frozen=True, slots=True)
class Name:
    """Words that name a person, a team or a repository."""

    role: Role
    typed: str
    ids: Sequence[int]
    """Everything that it could be: none if it is unknown, several if it is ambiguous."""
    negated: bool = False


def resolve(question: Question, context: Context, names: Sequence[Name], *, by_activity: bool = False) -> Question:
    """The question with these names added to its scope, or a clarification if any of them is in doubt.

    With `by_activity`, of several namesakes it takes the one who is closest to the asker, or else the only one who has
    work in the scope. A command never asks for that.
    """
    for name in names:
        if len(name.ids) == 1:
            question = _with(question, name, name.ids[0])
    doubts: list[tuple[int, Name]] = []
    for name in names:
        if by_activity and name.role is Role.PERSON and len(name.ids) > 1:
            name = replace(name, ids=_closest(name.ids, question, context))
            if len(name.ids) == 1:
                question = _with(question, name, name.ids[0])
                if not context.continued or name.ids[0] not in context.continued.people:
                    question = replace(question, preferred=(*question.preferred, name.ids[0]))
                continue
            active = context.history.active(name.ids, question.scope)
            if len(active) == 1:
                question = replace(_with(question, name, active[0]), assumed=(*question.assumed, active[0]))
                continue
            name = replace(name, ids=active or name.ids)
        if len(name.ids) != 1:
            doubts.append((OPEN - len(doubts), name))
    if len(doubts) > len(MAX_CHOICES):
        return clarify(PROBLEMS[doubts[0][1].role][bool(doubts[0][1].ids)], doubts[0][1].typed)
    for stand_in, name in doubts:
        question = _with(question, name, stand_in)
    return _ask(question, [(stand_in, name, _options(name, context)) for stand_in, name in doubts], 0)


def fill(question: Question, found: int | None, stand_in: int = OPEN) -> Question:
    """With None, the stand-in is only taken out."""

    def filled(scope: Scope) -> Scope:
        for field in FIELDS.values():
            if stand_in in (ids := getattr(scope, field) or ()):
                ids = tuple(dict.fromkeys(found if one == stand_in else one for one in ids if found or one != stand_in))
                scope = scope.but(**{field: ids})
        return scope.but(without=scope.without and filled(scope.without))

    return replace(question, scope=filled(question.scope))


def still_open(question: Question, asked: Question | None) -> Question:
    """A follow-up that inherited an unanswered doubt asks the same again, with choices that take in the follow-up."""
    if not asked or not asked.pending or all(one != OPEN for _, one in ids_in(question)):
        return question
    known = ids_in(asked.pending)
    choices = (
        Choice(each.label, fill(question, one)) for each in asked.choices for _, one in ids_in(each.question) - known
    )
    return replace(asked, pending=question, choices=tuple(choices))


def ids_in(question: Question) -> set[tuple[Role, int]]:
    scopes = (question.scope, question.scope.left_out)
    return {(role, one) for role, field in FIELDS.items() for scope in scopes for one in getattr(scope, field) or ()}


def clarify(problem: Problem, argument: str = "", pending: Question | None = None) -> Question:
    return Question(Intent.CLARIFY, problem=problem, argument=argument, pending=pending)


def _closest(people: Sequence[int], question: Question, context: Context) -> Sequence[int]:
    """Narrows namesakes to those of the conversation, or else to the nearest of the asker's circles that has any.

    Somebody who never worked in the repositories that the question names gives way to one who did.
    """
    present = context.history.active(people, Scope(repos=question.repos)) if question.repos else people
    talked_of = context.continued.people if context.continued else ()
    for circle in (talked_of, *context.history.circles(people)):
        if close := [one for one in present or people if one in circle]:
            return close
    return people


def _with(question: Question, name: Name, one: int) -> Question:
    field, scope = FIELDS[name.role], question.scope
    if not name.negated:
        return question.about(**{field: tuple(dict.fromkeys((*(getattr(scope, field) or ()), one)))})
    left_out = tuple(dict.fromkeys((*(getattr(scope.left_out, field) or ()), one)))
    if one in (named := getattr(scope, field) or ()) and len(named) > 1:
        return question.about(**{field: tuple(other for other in named if other != one)})
    return replace(question, scope=scope.leaving_out(**{field: left_out}))


def _options(name: Name, context: Context) -> list[tuple[int, str]]:
    directory = context.directory
    if name.role is Role.REPO:
        return [(one, directory.repos[one].name) for one in name.ids or directory.nearest_repos(name.typed)]
    if name.role is Role.TEAM:
        return [(one, directory.teams[one].name) for one in name.ids or directory.teams]
    ids = name.ids or ([] if name.typed.startswith("<@") else directory.nearest_people(name.typed))
    people = [directory.people[one] for one in ids[: MAX_CHOICES[0]]]
    return [(person.id, f"{person.name} ({person.hint})" if person.hint else person.name) for person in people]


def _ask(question: Question, doubts: list[tuple[int, Name, list[tuple[int, str]]]], depth: int) -> Question:
    if not doubts:
        return question
    (stand_in, name, options), rest = doubts[0], doubts[1:]
    problem = Problem.MISSING_TEAM if name.typed == OWN_TEAM and not name.ids else PROBLEMS[name.role][bool(name.ids)]
    choices = tuple(
        Choice(label[:_LABEL_LENGTH], _ask(fill(question, one, stand_in), rest, depth + 1))
        for one, label in options[: MAX_CHOICES[depth]]
    )
    pending = None if rest else fill(question, OPEN, stand_in)
    return replace(clarify(problem, name.typed, pending), choices=choices)

"""Turning names that are unknown or ambiguous into a question back, with a choice for each reading."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.questions.context import Context
from bot.questions.question import OPEN, Choice, Intent, Problem, Question
from bot.questions.sentence import Role
from profiles.scope import Scope

MAX_CHOICES = (20, 8, 3)
"""For the first doubt in a question, the second and the third. More than that would multiply without bound."""
LABEL_LENGTH = 75
"""Slack's limit for the text of a button."""
FIELDS = {Role.PERSON: "people", Role.TEAM: "teams", Role.REPO: "repos"}
"""The field of a scope that holds the ids of each role."""
PROBLEMS = {
    Role.PERSON: (Problem.UNKNOWN_PERSON, Problem.AMBIGUOUS_PERSON),
    Role.TEAM: (Problem.UNKNOWN_TEAM, Problem.AMBIGUOUS_TEAM),
    Role.REPO: (Problem.UNKNOWN_REPO, Problem.AMBIGUOUS_REPO),
}
"""For each role, the problem of a name that nothing has, and that of one that several have."""
OWN_TEAM = "my team"


@dataclass(frozen=True, slots=True)
class Name:
    """Words that name a person, a team or a repository."""

    role: Role
    typed: str
    ids: Sequence[int]
    """Everything that it could be: none if it is unknown, several if it is ambiguous."""
    negated: bool = False
    """Whether it is to be left out."""

    @property
    def is_unknown_asker(self) -> bool:
        """Whether it is the "me" of somebody whom git does not know."""
        return self.typed == "me" and not self.ids


class _Doubt(NamedTuple):
    """A name that has to be asked about."""

    name: Name
    stand_in: int
    """The id that keeps its place in the scope until it is answered."""
    options: list[tuple[int, str]]
    """The id and the label of each thing that it may mean."""


def resolve(question: Question, context: Context, names: Sequence[Name], *, by_activity: bool = False) -> Question:
    """Returns the question with these names added to its scope, or a question back if any of them is in doubt.

    With `by_activity`, of several namesakes it takes the one who is closest to the asker, or else the only one who has
    work in the scope. A command never asks for that.
    """
    for name in names:
        if len(name.ids) == 1:
            question = _with_id(question, name, name.ids[0])
    in_doubt = []
    for name in names:
        if by_activity and name.role is Role.PERSON and len(name.ids) > 1:
            question, name = _choose_namesake(question, name, context)
        if len(name.ids) != 1:
            in_doubt.append(name)
    if len(in_doubt) > len(MAX_CHOICES):
        return clarify(_problem_with(in_doubt[0]), in_doubt[0].typed)
    doubts = [_Doubt(name, OPEN - at, _options(name, context)) for at, name in enumerate(in_doubt)]
    for doubt in doubts:
        question = _with_id(question, doubt.name, doubt.stand_in)
    return _ask(question, doubts, depth=0)


def fill(question: Question, found: int | None, stand_in: int = OPEN) -> Question:
    """Returns the question with the id that was found in the stand-in's place. With None, that is only taken out."""
    return replace(question, scope=_filled(question.scope, found, stand_in))


def still_open(question: Question, asked: Question | None) -> Question:
    """Asks back again if a follow-up has inherited an unanswered doubt. The choices then take in the follow-up."""
    if not asked or not asked.pending or all(one != OPEN for _, one in ids_in(question)):
        return question
    known = ids_in(asked.pending)
    choices = []
    for choice in asked.choices:
        for _, chosen in ids_in(choice.question) - known:
            choices.append(Choice(choice.label, fill(question, chosen)))
    return replace(asked, pending=question, choices=tuple(choices))


def ids_in(question: Question) -> set[tuple[Role, int]]:
    """Returns every person, team and repository that the question asks about or leaves out."""
    found: set[tuple[Role, int]] = set()
    for scope in (question.scope, question.scope.left_out):
        for role, field in FIELDS.items():
            found.update((role, one) for one in _ids(scope, field))
    return found


def clarify(problem: Problem, argument: str = "", pending: Question | None = None) -> Question:
    """Returns a question back. `argument` has the words in doubt, and `pending` is the question that waits."""
    return Question(Intent.CLARIFY, problem=problem, argument=argument, pending=pending)


def ask_for_one_person(question: Question, context: Context) -> Question:
    """Returns the question back for a kind that cannot be about so many people, with a choice for each of them."""
    people = context.directory.people
    known = [one for one in question.people if one in people]
    choices = tuple(Choice(people[one].name, question.about(people=(one,), teams=())) for one in known)
    asked_back = clarify(Problem.ONE_AT_A_TIME, pending=question.about(people=(OPEN,), teams=()))
    return replace(asked_back, choices=choices)


def _choose_namesake(question: Question, name: Name, context: Context) -> tuple[Question, Name]:
    """Narrows the name's candidates. If one is left, the question gets them, with a note of why they were chosen."""
    closest = _closest(name.ids, question, context)
    if len(closest) == 1:
        [person] = closest
        question = _with_id(question, name, person)
        if not context.continued or person not in context.continued.people:
            question = replace(question, preferred=(*question.preferred, person))
        return question, replace(name, ids=closest)
    active = context.history.active(closest, question.scope)
    if len(active) == 1:
        [person] = active
        question = replace(_with_id(question, name, person), assumed=(*question.assumed, person))
    return question, replace(name, ids=active or closest)


def _closest(people: Sequence[int], question: Question, context: Context) -> Sequence[int]:
    """Narrows namesakes to those of the conversation, or else to the nearest of the asker's circles that has any.

    Somebody who never worked in the repositories that the question names gives way to one who did.
    """
    candidates = people
    if question.repos:
        candidates = context.history.active(people, Scope(repos=question.repos)) or people
    talked_of = context.continued.people if context.continued else ()
    for circle in (talked_of, *context.history.circles(people)):
        if close := [one for one in candidates if one in circle]:
            return close
    return people


def _ids(scope: Scope, field: str) -> tuple[int, ...]:
    return getattr(scope, field) or ()


def _each_once(ids: Iterable[int]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(ids))


def _filled(scope: Scope, found: int | None, stand_in: int) -> Scope:
    for field in FIELDS.values():
        ids = _ids(scope, field)
        if stand_in not in ids:
            continue
        if found:
            ids = _each_once(found if one == stand_in else one for one in ids)
        else:
            ids = _each_once(one for one in ids if one != stand_in)
        scope = scope.but(**{field: ids})
    without = _filled(scope.without, found, stand_in) if scope.without else None
    return scope.but(without=without)


def _with_id(question: Question, name: Name, one: int) -> Question:
    """Returns the question with the id among those that it asks about, or among those that it leaves out."""
    field = FIELDS[name.role]
    named = _ids(question.scope, field)
    if not name.negated:
        return question.about(**{field: _each_once((*named, one))})
    if one in named and len(named) > 1:  # Leaving out one of several only shortens the list.
        return question.about(**{field: tuple(other for other in named if other != one)})
    left_out = _each_once((*_ids(question.scope.left_out, field), one))
    return replace(question, scope=question.scope.leaving_out(**{field: left_out}))


def _problem_with(name: Name) -> Problem:
    unknown, ambiguous = PROBLEMS[name.role]
    return ambiguous if name.ids else unknown


def _options(name: Name, context: Context) -> list[tuple[int, str]]:
    """Returns the id and the label of everything that the name could be. For an unknown one, they are suggestions."""
    directory = context.directory
    if name.role is Role.REPO:
        return [(one, directory.repos[one].name) for one in name.ids or directory.nearest_repos(name.typed)]
    if name.role is Role.TEAM:
        return [(one, directory.teams[one].name) for one in name.ids or directory.teams]
    ids = name.ids
    if not ids and not name.typed.startswith("<@"):
        ids = directory.nearest_people(name.typed)
    people = [directory.people[one] for one in ids[: MAX_CHOICES[0]]]
    return [(person.id, f"{person.name} ({person.hint})" if person.hint else person.name) for person in people]


def _ask(question: Question, doubts: list[_Doubt], depth: int) -> Question:
    """Asks about the first doubt. Each choice leads to the question about the next, and at last to the answer."""
    if not doubts:
        return question
    doubt, *later_doubts = doubts
    choices = []
    for one, label in doubt.options[: MAX_CHOICES[depth]]:
        chosen = fill(question, one, doubt.stand_in)
        choices.append(Choice(label[:LABEL_LENGTH], _ask(chosen, later_doubts, depth + 1)))
    has_no_team = doubt.name.typed == OWN_TEAM and not doubt.name.ids
    problem = Problem.MISSING_TEAM if has_no_team else _problem_with(doubt.name)
    pending = None if later_doubts else fill(question, OPEN, doubt.stand_in)
    return replace(clarify(problem, doubt.name.typed, pending), choices=tuple(choices))

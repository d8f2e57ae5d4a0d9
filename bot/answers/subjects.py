"""Whom and what an answer was about, so that "he", "they" and "that" in the next question have a meaning."""

from collections.abc import Sequence
from dataclasses import replace

from bot.questions.directory import Directory
from bot.questions.question import Question
from bot.tools.changes.explaining import Explanation, NamedChange
from bot.tools.code.whom import WhomResult
from bot.tools.community.community import QuietResult, ReturnedResult, StayedResult
from bot.tools.community.contributors import ContributorsResult, NewcomersResult
from bot.tools.result import Result
from bot.tools.work.milestones import MilestonesResult
from profiles.scope import sought

_MOST_PEOPLE = 40
_HASH_LENGTH = 12


def with_subject(question: Question, result: Result, directory: Directory) -> Question:
    """Returns the question with the people and the change that its answer led with."""
    if isinstance(result, WhomResult):
        return replace(question, shown_people=tuple(each.person.id for each in result.people[:1]))
    if isinstance(result, NamedChange | Explanation) and result.change:
        change = result.change
        question = _with_change(question, change.repo, change.sha, directory)
        return _with_people(question, [change.author], directory)
    if isinstance(result, MilestonesResult):
        first = result.changes[0]
        if not sought(question.scope):  # After "who last touched X", "it" is still X.
            question = _with_change(question, first.repo, first.sha, directory)
        return _with_people(question, [first.author or ""], directory)
    if isinstance(result, NewcomersResult):
        return _with_people(question, result.newcomers, directory)
    if isinstance(result, ContributorsResult):
        return _with_people(question, result.contributors, directory)
    if isinstance(result, QuietResult | ReturnedResult | StayedResult):
        return _with_people(question, [each.name for each in result.people], directory)
    return question


def _with_change(question: Question, repo_name: str, sha: str, directory: Directory) -> Question:
    repos = directory.repos_named(repo_name)
    return replace(question, shown_change=(repos[0], sha[:_HASH_LENGTH])) if repos else question


def _with_people(question: Question, names: Sequence[str], directory: Directory) -> Question:
    """Notes those people as the ones who were shown.

    If they are too many, or any cannot be told from a namesake, it notes nobody, and the next question has to name whom
    it means.
    """
    found = [_people_called(name, directory) for name in names[: _MOST_PEOPLE + 1]]
    if len(found) > _MOST_PEOPLE or any(len(ids) != 1 for ids in found):
        return question
    return replace(question, shown_people=tuple(ids[0] for ids in found))


def _people_called(name: str, directory: Directory) -> list[int]:
    """Returns those who go by a name from a result, which may end in the number that tells namesakes apart."""
    if people := directory.displayed_as(name):
        return people
    plain, _, number = name.rpartition(" #")
    return [one for one in directory.displayed_as(plain) if str(one) == number]

"""What the parser needs to know of a kind of question. `bot.answers.kinds` declares them."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import Enum, auto

from profiles.periods import Period
from profiles.scope import Aspect, Scope


class Who(Enum):
    """How many people a question is about."""

    NOBODY = auto()
    """The question names no person and no team."""
    ONE = auto()
    SEVERAL = auto()
    """Several people, or a team."""

    @staticmethod
    def of(scope: Scope) -> "Who":
        if scope.everybody:
            return Who.NOBODY
        if len(scope.people or ()) == 1 and not scope.teams:
            return Who.ONE
        return Who.SEVERAL


@dataclass(frozen=True, kw_only=True)
class QuestionKind:
    name: str
    gives: str
    """What the answer gives, in a few words for the help and for a button."""
    examples: tuple[str, ...]
    """Questions for the classifier to learn, marked as in `training/questions/README.md`. The help shows the first."""
    is_learned: bool = True
    """Whether the classifier knows it. Otherwise a rule reads it, before the classifier is asked."""
    honours: frozenset[Aspect] = frozenset(Aspect)
    """The parts of a scope that narrow its answer. If another part is asked for, the answer says that it is unused."""
    searches: bool = False
    """Whether the topic is what it asks about, as against a filter on the work."""
    needs_person: bool = False
    most_people: int | None = None
    instead: Mapping[Who, str] = field(default_factory=dict)
    """The kind that answers in its place when the question names nobody, one person or several."""
    usual_period: Callable[[date], Period] | None = None
    """Gives the period for a question that names none, from today's date."""
    argument: Callable[[str], str] = lambda words: ""
    """Finds the question's `argument` in the words that are no part of its scope."""
    family: str = ""
    """Kinds of one family answer nearly the same question, so doubt between them is not worth asking back."""


def unmarked(example: str) -> str:
    """Returns an example as a person would type it, without the marks of its roles."""
    return re.sub(r"\[\w+:|\]", "", example)

"""What a kind of question declares. `bot.answers.kinds` has them all."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from bot.answers.request import Report, Request, Response
from bot.questions.kind import QuestionKind
from profiles.calendar_units import rolling
from profiles.periods import Period
from profiles.scope import Aspect, Scope

ANY_SCOPE = frozenset(Aspect)
NO_SCOPE = frozenset[Aspect]()
PLACE_AND_TIME = frozenset({Aspect.REPOS, Aspect.PERIOD})


@dataclass(frozen=True, kw_only=True)
class AnswerKind(QuestionKind):
    respond: Callable[[Request], Response]
    person_report: Callable[[Request], Report] | None = None
    """The JSON report where the question is about one person, in the place of the response's own."""
    reported_as: str | Callable[[Scope], str] = ""
    """Its `intent` in JSON, where scripts know it by another name."""
    in_help: bool = True
    document: bool = False
    """Whether people take it elsewhere, so that it is also offered whole, as Markdown."""


def last_year(today: date) -> Period:
    return rolling(12, "month", today)

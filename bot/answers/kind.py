"""What a kind of question declares. `bot.answers.kinds` has them all."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Any, Generic, TypeVar

from bot.answers.frame import Frame
from bot.questions.kind import QuestionKind
from bot.render.reply import Reply
from bot.tools.reading import Reading
from bot.tools.result import Result
from profiles.calendar_units import rolling
from profiles.periods import Period
from profiles.scope import Aspect

ANY_SCOPE = frozenset(Aspect)
NO_SCOPE = frozenset[Aspect]()
PLACE_AND_TIME = frozenset({Aspect.REPOS, Aspect.PERIOD})


Facts = TypeVar("Facts", bound=Result)


@dataclass(frozen=True)
class Answering(Generic[Facts]):
    """The two steps of an answer: the facts are read, and then, with the database closed, they are shown."""

    read: Callable[[Reading], Facts]
    show: Callable[[Facts, Frame], Reply]


@dataclass(frozen=True, kw_only=True)
class AnswerKind(QuestionKind):
    """A kind of question, with how it is answered and where it is offered."""

    respond: Answering[Any]
    reports_profile: bool = False
    """Whether its JSON about one person has the fields of that person's profile too."""
    shareable: bool = True
    """Whether the same question makes sense posted to a channel."""
    in_help: bool = True
    """Whether the help shows its first example."""
    document: bool = False
    """Whether people take it elsewhere, so that it is also offered whole, as Markdown."""


def last_year(today: date) -> Period:
    return rolling(12, "month", today)

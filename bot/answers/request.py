"""What every kind of answer is given, and what it gives back."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from bot.answers.common.scope_words import without_words
from bot.answers.frame import Frame, frame_of
from bot.questions.directory import Directory
from bot.questions.question import Question
from bot.render.reply import Reply
from bot.tools.reading import Reading
from bot.tools.viewer import Viewer
from jobs.settings import Settings
from profiles.scope import Scope
from storage.people.people import Person
from storage.reports.view import View

Report = dict[str, object]
Read = TypeVar("Read")


@dataclass(frozen=True, slots=True)
class Request:
    question: Question
    viewer: Viewer
    settings: Settings
    directory: Directory
    view: View
    """The scope that was asked about."""
    visible: View
    """Every repository that the asker may see, over all time."""
    whole: bool
    """A document with everything in it, instead of one screen with buttons to the rest."""
    _read: dict[object, Any] = field(default_factory=dict, init=False, compare=False)

    def once(self, read: Callable[["Request"], Read]) -> Read:
        if read not in self._read:
            self._read[read] = read(self)
        return cast(Read, self._read[read])

    @property
    def scope(self) -> Scope:
        return self.question.scope

    @property
    def leaving_out(self) -> str:
        return without_words(self.scope, self.directory)

    @property
    def people(self) -> list[Person]:
        known = self.view.read_people(self.question.people)
        return [known[person] for person in self.question.people]

    def may_see_quality(self, person: Person) -> bool:
        return self.viewer.may_see_quality(person.id, self.settings.quality)

    @property
    def reading(self) -> Reading:
        question = self.question
        known = (self.viewer, self.settings, self.directory, self.visible, self.view)
        return Reading(*known, question.scope, self.whole, question.page, question.argument, question.before)

    @property
    def frame(self) -> Frame:
        return frame_of(self.question, self.reading)


@dataclass(frozen=True, slots=True)
class Response:
    reply: Reply
    report: Callable[[], Report | None] = lambda: None
    """The figures for JSON. They can cost more than the reply, so they are worked out only on demand."""
    shareable: bool = True
    """Whether the same question makes sense posted to a channel."""

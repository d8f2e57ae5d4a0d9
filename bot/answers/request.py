"""What every kind of answer is given, and what it gives back."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from bot.answers.scope_words import without_words
from bot.questions.directory import Directory
from bot.questions.question import Question
from bot.render.reply import Reply
from jobs.settings import Settings
from profiles.scope import Scope
from storage.history.tables import Repo
from storage.people.people import Person
from storage.reports.view import View

Report = dict[str, object]
Read = TypeVar("Read")


@dataclass(frozen=True, slots=True)
class Asker:
    """Who is asking, and who will read the answer."""

    person: int | None = None
    channels: Collection[str] | None = None
    """The channels whose restricted repositories the readers may see. None, for the operator, is all of them."""
    private: bool = True
    """Whether only the asker reads it."""
    admin: bool = False
    user: str = ""
    """Their Slack id, if they have one."""

    def may_see(self, repo: Repo) -> bool:
        return repo.open_to(self.channels)


@dataclass(frozen=True, slots=True)
class Request:
    question: Question
    asker: Asker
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
        """Covers AI usage too."""
        allowed = {"private": True, "self": person.id == self.asker.person, "off": False}
        return self.asker.private and allowed[self.settings.quality]


@dataclass(frozen=True, slots=True)
class Response:
    reply: Reply
    report: Callable[[], Report | None] = lambda: None
    """The figures for JSON. They can cost more than the reply, so they are worked out only on demand."""
    shareable: bool = True
    """Whether the same question makes sense posted to a channel."""

"""One look at the database: a viewer, a scope, and the snapshot that they are read from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar, cast

from bot.questions.directory import Directory
from bot.tools.result import PageOf, page_of
from bot.tools.viewer import Viewer
from jobs.settings import Settings
from profiles.periods import Period
from profiles.scope import EVERYTHING, Scope, around_sought
from profiles.skills.vocabulary import Vocabulary, load_vocabulary
from storage.people.people import Person
from storage.reports.scoping import scoped
from storage.reports.view import View

Value = TypeVar("Value")


@dataclass(frozen=True, slots=True)
class Reading:
    """Everything that a function needs in order to read a result. It is valid only while its snapshot is open."""

    viewer: Viewer
    settings: Settings
    directory: Directory
    """The people, teams and repositories that the viewer may know of."""
    visible: View
    """Every repository that the viewer may see, over all time."""
    view: View
    """The part of `visible` that the scope covers."""
    scope: Scope = EVERYTHING
    whole: bool = False
    """Whether everything is wanted, as for a document or for JSON, and not only what fits on one screen."""
    page: int = 0
    argument: str = ""
    """What the kind of question takes besides a scope, such as how many highlights."""
    before: Period | None = None
    """The earlier period of a comparison."""
    _already_read: dict[object, Any] = field(default_factory=dict, init=False, compare=False)

    def about(self, scope: Scope, *, searching: bool = False) -> "Reading":
        """Returns the reading of another scope.

        With `searching`, the scope's topic or its one path is what is searched for, and so does not narrow the view.
        """
        view = scoped(self.visible, around_sought(scope) if searching else scope, self.vocabulary)
        return replace(self, scope=scope, view=view)

    def once(self, read: Callable[["Reading"], Value]) -> Value:
        """Calls the function on this reading the first time, and gives the same value after that."""
        if read not in self._already_read:
            self._already_read[read] = read(self)
        return cast(Value, self._already_read[read])

    def page_of(self, items: Sequence[Value], size: int) -> PageOf[Value]:
        """Returns the page that was asked for. A whole document is one page."""
        return page_of(items, self.page, None if self.whole else size)

    def vocabulary(self) -> Vocabulary:
        return load_vocabulary(self.settings.team_skills())

    @property
    def people(self) -> list[Person]:
        """Returns those whom the scope names, in its order."""
        named = self.scope.people or ()
        known = self.view.disclosure.accounts(named)
        return [known[person] for person in named]

    def may_see_quality(self, person: int) -> bool:
        """Says whether the viewer may see the person's quality signals and AI usage."""
        return self.viewer.may_see_quality(person, self.settings.quality)

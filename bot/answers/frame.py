"""What a screen knows besides its result: the question, and how to put the question's scope into words."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date, tzinfo

from bot.answers.common.scope_words import without_words
from bot.questions.directory import Directory
from bot.questions.question import Question
from bot.tools.reading import Reading
from bot.tools.viewer import Viewer
from jobs.settings import Settings
from profiles.periods import Period
from profiles.scope import Scope
from storage.history.tables import Repo


@dataclass(frozen=True, slots=True)
class Frame:
    """All that a screen may use besides its result. It holds no session, so a screen cannot run a query."""

    question: Question
    viewer: Viewer
    settings: Settings
    directory: Directory
    repos: Mapping[int, Repo]
    """The repositories in the scope, by id."""
    period: Period | None
    """The period that the result is about. None is all time, and a `TagPeriod` is a range of tags."""
    zone: tzinfo
    today: date
    whole: bool
    """Whether it is a document with everything in it, instead of one screen with buttons to the rest."""

    @property
    def scope(self) -> Scope:
        return self.question.scope

    @property
    def leaving_out(self) -> str:
        """Returns words such as ", leaving out fixes", or nothing."""
        return without_words(self.scope, self.directory)

    def during(self, period: Period | None) -> "Frame":
        """Returns the frame for a result that is about another period than the question named."""
        return replace(self, period=period)

    def may_see_quality(self, person: int) -> bool:
        return self.viewer.may_see_quality(person, self.settings.quality)


def frame_of(question: Question, reading: Reading) -> Frame:
    """Returns the frame in which a result of that reading is shown."""
    view = reading.view
    return Frame(
        question,
        reading.viewer,
        reading.settings,
        reading.directory,
        view.repos,
        view.period,
        view.zone,
        view.today,
        reading.whole,
    )

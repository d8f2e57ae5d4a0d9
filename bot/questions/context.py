"""Everything besides the text that decides what a question means."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, tzinfo

from bot.questions.directory import Directory
from bot.questions.kind import QuestionKind
from bot.questions.model import Models, shipped_models
from bot.questions.question import Question
from profiles.history.releases import RepoTags
from profiles.scope import Scope


class History:
    """What the parser may ask of the repositories that the asker sees. This one takes every word on trust."""

    zone: tzinfo = UTC

    def has_path(self, path: str, repos: Sequence[int]) -> bool:
        """In those repositories, or in any if none is given."""
        return True

    def mentions(self, topic: str) -> bool:
        return True

    def is_subject(self, words: str) -> bool:
        """Whether commits mention them so often that they are hardly somebody's name."""
        return False

    def is_vast(self, scope: Scope) -> bool:
        """Whether all time would be too much to add up at once."""
        return False

    def active(self, people: Sequence[int], scope: Scope) -> list[int]:
        """Those of them who have work in the scope."""
        return list(people)

    def tags(self, repos: Sequence[int]) -> Mapping[int, RepoTags]:
        """Returns the tags of those repositories, or of all if none is given. Only a single one's have their reach."""
        return {}

    def own_teams(self) -> list[int]:
        """Those that the asker made or is in."""
        return []

    def circles(self, people: Sequence[int]) -> list[set[int]]:
        """Returns those of them in the asker's teams, those in the workspace, and one in the asker's repositories."""
        return []


@dataclass(frozen=True, slots=True)
class Context:
    kinds: Mapping[str, QuestionKind]
    directory: Directory
    today: date
    asker: int | None = None
    previous: Question | None = None
    slack_person: Callable[[str], int | None] = lambda user_id: None
    """The person behind a Slack user id."""
    history: History = field(default_factory=History)
    models: Callable[[], Models] = shipped_models

    @property
    def continued(self) -> Question | None:
        """The previous question, if it was one that can be followed up."""
        previous = self.previous
        # Thanks, or a question back that got no answer, only interrupted the question before.
        if previous and previous.problem:
            previous = previous.pending
        return previous if previous and previous.intent in self.kinds and self.kinds[previous.intent].honours else None

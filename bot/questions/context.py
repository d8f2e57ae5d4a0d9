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
    """What the parser may ask of the repositories that the asker sees.

    This base class has no data, and takes every word on trust. `bot.history_lookups` has the one that queries.
    """

    zone: tzinfo = UTC

    def has_path(self, path: str, repos: Sequence[int]) -> bool:
        """Says whether one of those repositories has the path. With none given, any repository counts."""
        return True

    def mentions(self, topic: str) -> bool:
        """Says whether any commit is about the topic."""
        return True

    def is_subject(self, words: str) -> bool:
        """Says whether commits mention the words so often that they are hardly somebody's name."""
        return False

    def is_vast(self, scope: Scope) -> bool:
        """Says whether the scope's work over all time would be too much to add up at once."""
        return False

    def active(self, people: Sequence[int], scope: Scope) -> list[int]:
        """Returns those of the people who have work in the scope."""
        return list(people)

    def tags(self, repos: Sequence[int]) -> Mapping[int, RepoTags]:
        """Returns the tags of those repositories, or of all if none is given.

        The commits that each tag reaches are filled in only when there is a single repository.
        """
        return {}

    def own_teams(self) -> list[int]:
        """Returns the teams that the asker made or is in."""
        return []

    def circles(self, people: Sequence[int]) -> list[set[int]]:
        """Returns groups of those people by how close they are to the asker, the closest first.

        The groups are the asker's teammates, the workspace's members, and the one person who shares a repository with
        the asker, if there is just one.
        """
        return []


@dataclass(frozen=True, slots=True)
class Context:
    kinds: Mapping[str, QuestionKind]
    directory: Directory
    today: date
    asker: int | None = None
    previous: Question | None = None
    slack_person: Callable[[str], int | None] = lambda user_id: None
    """Finds the person behind a Slack user id."""
    history: History = field(default_factory=History)
    models: Callable[[], Models] = shipped_models

    @property
    def continued(self) -> Question | None:
        """The previous question, if it was one that can be followed up."""
        previous = self.previous
        # Thanks, or a question back that got no answer, only interrupted the question before.
        if previous and previous.problem:
            previous = previous.pending
        if previous is None or previous.intent not in self.kinds:
            return None
        has_a_scope = bool(self.kinds[previous.intent].honours)
        return previous if has_a_scope else None

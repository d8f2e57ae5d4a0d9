"""Everything besides the text that decides what a question means."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from bot.questions.directory import Directory
from bot.questions.question import Question


@dataclass(frozen=True, slots=True)
class Context:
    directory: Directory
    today: date
    asker: int | None = None
    previous: Question | None = None
    slack_person: Callable[[str], int | None] = lambda user_id: None
    """The person behind a Slack user id."""
    tag_day: Callable[[str, tuple[int, ...]], date | None] = lambda tag, repos: None
    """The day of a release tag in the repositories asked about, or in any if none is."""

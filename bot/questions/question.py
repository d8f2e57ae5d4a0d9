"""What somebody asked, with names and dates resolved."""

from dataclasses import dataclass, replace
from enum import StrEnum

from profiles.history.tag_ranges import TagWords
from profiles.periods import Period
from profiles.scope import EVERYTHING, Aspect, Scope


class Intent(StrEnum):
    """The kinds of question that code refers to by name. `bot.answers.kinds` declares these and others."""

    PROFILE = "profile"
    HISTORY = "history"
    SKILLS = "skills"
    NETWORK = "network"
    QUALITY = "quality"
    EXPERTS = "experts"
    DEPENDS = "depends"
    COUNTED = "counted"
    REPO = "repo"
    REPOS = "repos"
    CONTRIBUTORS = "contributors"
    NEWCOMERS = "newcomers"
    DIGEST = "digest"
    COMPARISON = "comparison"
    PROJECTS = "projects"
    RELEASES = "releases"
    RELEASE_NOTES = "release_notes"
    CHANGE = "change"
    REASON = "reason"
    OPEN_PULLS = "open_pulls"
    REVIEW_REQUESTS = "review_requests"
    TEAMS = "teams"
    STATUS = "status"
    HELP = "help"
    CLARIFY = "clarify"
    NONE = "none"
    MODEL = "model"
    """A language model wrote the answer."""
    # These change something. Their words are in `Question.argument`, as typed.
    SUBSCRIBE = "subscribe"
    UNSUBSCRIBE = "unsubscribe"
    ADD = "add"
    REMOVE = "remove"
    RESTRICT = "restrict"
    UNRESTRICT = "unrestrict"
    MERGE = "merge"
    MERGES = "merges"
    RENAME = "rename"
    CLAIM = "claim"
    OPT_OUT = "opt_out"
    OPT_IN = "opt_in"
    TEAM = "team"


class Problem(StrEnum):
    """Why a question has the intent `clarify` or `none`, or why a command is not to be carried out."""

    AMBIGUOUS_PERSON = "ambiguous_person"
    AMBIGUOUS_REPO = "ambiguous_repo"
    UNKNOWN_PERSON = "unknown_person"
    UNKNOWN_REPO = "unknown_repo"
    AMBIGUOUS_TEAM = "ambiguous_team"
    UNKNOWN_TEAM = "unknown_team"
    MISSING_TEAM = "missing_team"
    UNKNOWN_PATH = "unknown_path"
    UNKNOWN_TAG = "unknown_tag"
    AMBIGUOUS_TAG = "ambiguous_tag"
    TAG_IN_SEVERAL_REPOS = "tag_in_several_repos"
    NO_RELEASE = "no_release"
    TAGS_NOT_TRACED = "tags_not_traced"
    ONE_AT_A_TIME = "one_at_a_time"
    TOO_LONG = "too_long"
    UNSURE = "unsure"
    UNKNOWABLE = "unknowable"
    UNKNOWN_ASKER = "unknown_asker"
    UNKNOWN_PERIOD = "unknown_period"
    MISSING_PERSON = "missing_person"
    MISSING_REPO = "missing_repo"
    MISSING_TOPIC = "missing_topic"
    RANKING = "ranking"
    OFF_TOPIC = "off_topic"
    THANKS = "thanks"
    MALFORMED = "malformed"


@dataclass(frozen=True, slots=True)
class Choice:
    """One reading of an unclear question."""

    label: str
    question: "Question"


class Why(StrEnum):
    """Why some words were not used."""

    UNCLEAR = "unclear"
    NO_DATE = "no_date"
    NO_COMMITS = "no_commits"
    """They are a topic that no commit mentions."""
    NOT_HERE = "not_here"
    """They were understood, but this kind of answer cannot be narrowed by them."""


@dataclass(frozen=True, slots=True)
class Question:
    """A question that has been read: its kind, its scope, and what the answer must say about the reading."""

    intent: str
    scope: Scope = EVERYTHING
    before: Period | None = None
    """The earlier period of a comparison."""
    page: int = 0
    ignored: tuple[tuple[str, Why], ...] = ()
    """The asker's words that the answer does not use, and must say so."""
    assumed: tuple[int, ...] = ()
    """The people who were chosen among namesakes, because only they were active."""
    argument: str = ""
    """A command's words, what its kind takes besides a scope, or the words that a `problem` is about."""
    problem: Problem | None = None
    choices: tuple[Choice, ...] = ()
    pending: "Question | None" = None
    """The question that a `clarify` interrupted, with `OPEN` in the place that a typed answer will fill.

    After thanks or a refusal, it is the question that a follow-up would continue.
    """
    tag_words: tuple[TagWords, ...] = ()
    """The ranges of tags as they were typed, until they are looked up. "The last release" stays, for follow-ups."""
    preferred: tuple[int, ...] = ()
    """The people who were chosen among namesakes, because they work closest to the asker."""
    continued: tuple[Aspect, ...] = ()
    """The parts of the scope that came from the conversation unasked, which the answer must say."""
    shown_people: tuple[int, ...] = ()
    """The people whom the answer led with or listed. They are the next question's "he" or "they"."""
    shown_change: tuple[int, str] | None = None
    """The repository and hash of the change that the answer showed. It is the next question's "that"."""

    @property
    def people(self) -> tuple[int, ...]:
        """The people whom the question names."""
        return self.scope.people or ()

    @property
    def repos(self) -> tuple[int, ...]:
        return self.scope.repos or ()

    @property
    def period(self) -> Period | None:
        return self.scope.period

    def about(self, **parts: object) -> "Question":
        """Returns the question with those parts of its scope changed."""
        return replace(self, scope=self.scope.but(**parts))

    def unanswered(self) -> "Question":
        """Returns the question without the people and the change that its answer showed."""
        return replace(self, shown_people=(), shown_change=None)


ORIGIN = "origin"
"""The argument of a `reason` that asks when something was added."""
UNFINISHED = "unfinished"
"""The argument of an `open_pulls` that asks what somebody was in the middle of."""
OPEN = -1
"""Stands for the id of a person, team or repository that is not known yet."""

"""What somebody asked, with names and dates resolved."""

from dataclasses import dataclass
from enum import StrEnum

from profiles.periods import Period
from profiles.work.units import Kind


class Intent(StrEnum):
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
    STATUS = "status"
    HELP = "help"
    CLARIFY = "clarify"
    NONE = "none"
    # These change something. Their words are in `Question.argument`, as typed.
    SUBSCRIBE = "subscribe"
    UNSUBSCRIBE = "unsubscribe"
    ADD = "add"
    REMOVE = "remove"
    RESTRICT = "restrict"
    UNRESTRICT = "unrestrict"
    MERGE = "merge"
    RENAME = "rename"
    CLAIM = "claim"
    OPT_OUT = "opt_out"
    OPT_IN = "opt_in"


class Problem(StrEnum):
    """Why a question has the intent `clarify` or `none`."""

    AMBIGUOUS_PERSON = "ambiguous_person"
    AMBIGUOUS_REPO = "ambiguous_repo"
    UNKNOWN_PERSON = "unknown_person"
    UNKNOWN_REPO = "unknown_repo"
    UNKNOWN_ASKER = "unknown_asker"
    UNKNOWN_PERIOD = "unknown_period"
    MISSING_PERSON = "missing_person"
    MISSING_REPO = "missing_repo"
    MISSING_TOPIC = "missing_topic"
    RANKING = "ranking"
    OFF_TOPIC = "off_topic"
    THANKS = "thanks"


@dataclass(frozen=True, slots=True)
class Choice:
    """One reading of an unclear question."""

    label: str
    question: "Question"


@dataclass(frozen=True, slots=True)
class Question:
    intent: Intent
    people: tuple[int, ...] = ()
    repos: tuple[int, ...] = ()
    topic: str | None = None
    period: Period | None = None
    """None is all time."""
    excluded: tuple[int, ...] = ()
    """People whom the asker left out."""
    kind: Kind | None = None
    """Only this kind of work, as in "bugs that Ann fixed"."""
    page: int = 0
    argument: str = ""
    """A command's words, or the words that a `problem` is about."""
    problem: Problem | None = None
    choices: tuple[Choice, ...] = ()
    pending: "Question | None" = None
    """What a `clarify` interrupted, with `OPEN` where the answer goes, so that a typed answer can complete it.

    After thanks, the question that a follow-up would continue.
    """


OPEN = -1
"""Stands for the id of a person or repository that is not known yet."""

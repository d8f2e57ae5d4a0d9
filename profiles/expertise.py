"""Weighing commits as evidence that somebody knows a topic."""

import math
from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from profiles.periods import DAY
from profiles.work.units import Kind

QUIET_DAYS = 180
_HALF_LIFE = 180 * DAY
_FOCUSED_FILES = 60
_SMALL_LINES = 5
_SLIGHT_KINDS = {Kind.STYLE.value: 0.1, Kind.REVERT.value: 0.3, Kind.TEST.value: 0.6}
_LASTING = 0.15
"""The share of its worth that work keeps for years after the rest has faded."""
_LASTING_IF_BUILT = 0.6
"""The same for a feature that is about the very topic."""
_DIMINISHING = 0.3
"""A person's nth best commit is divided by n to this power."""
_NEW_FILE = 1.5
_AWAY_DAYS = 150
_NOT_IN_SLACK = 0.5
_WEIGHT_OF_LINES = 0.25


class Hand(Enum):
    """How somebody had a hand in a commit, and what that is worth."""

    AUTHOR = 1.0
    COAUTHOR = 0.5
    REVIEWER = 0.3


class Match(NamedTuple):
    """A commit that is about a topic."""

    id: int
    identity: int
    at: int
    kind: str
    files: int
    lines: int
    area: str
    repo: int
    is_routine: bool = False
    """Whether it is a sweep, an update of a dependency, tidying, or the switching off of a test."""
    creates: bool = False
    """Whether it began a file of code."""
    fit: float = 1.0
    """How well it fits the topic, from 0 to 1."""

    def fitting(self, fit: float) -> "Match":
        """Returns the same match with that fit."""
        return Match(*self[:-1], fit)


class Credit(NamedTuple):
    """Somebody's hand in a commit, and when they had it."""

    match: Match
    hand: Hand
    at: int


def recency(age: int) -> float:
    """Returns the share of its worth that work still has after that many seconds."""
    return float(0.5 ** (max(age, 0) / _HALF_LIFE))


def worth(credit: Credit, now: int) -> float:
    """Returns how much a credit shows. Routine shows nothing, a wide or a tiny change little, and a new file most."""
    match = credit.match
    age = now - credit.at
    if match.is_routine:
        return 0
    focus = 1 / (1 + (match.files / _FOCUSED_FILES) ** 2)
    substance = (match.lines + 0.5) / (match.lines + _SMALL_LINES) * _SLIGHT_KINDS.get(match.kind, 1)
    if match.creates:
        substance *= _NEW_FILE
    lasting = _LASTING_IF_BUILT if match.fit == 1 and match.kind == Kind.FEATURE else _LASTING
    return match.fit * credit.hand.value * focus * substance * (recency(age) + lasting * recency(age // 8))


def knowledge(credits: Sequence[Credit], now: int) -> float:
    """Adds up a person's credits. Each adds less, so that many loose matches do not bury work on the very thing."""
    values = sorted((worth(credit, now) for credit in credits), reverse=True)
    return float(sum(value / place**_DIMINISHING for place, value in enumerate(values, 1)))


def is_quiet(idle: int) -> bool:
    """Says whether somebody who has done nothing for that many seconds counts as quiet."""
    return idle > QUIET_DAYS * DAY


def standing(known: float, lines: float) -> float:
    """Combines a person's shares of the work on a topic and of its lines today. Lines do not fade with age."""
    return known + _WEIGHT_OF_LINES * lines


def together(standings: Sequence[float]) -> float:
    """Combines standings in several topics. Much of one does not make up for next to nothing of another."""
    return float(math.prod(standings) ** (1 / len(standings)))


def reach(idle: int, *, in_slack: bool) -> float:
    """Returns how likely somebody is to answer after that many seconds without a commit. A few weeks hardly count."""
    presence = 1 / math.sqrt(1 + (idle / (_AWAY_DAYS * DAY)) ** 2)
    return presence * (1 if in_slack else _NOT_IN_SLACK)

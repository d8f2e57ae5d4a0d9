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
_LASTING, _LASTING_IF_BUILT = 0.15, 0.6
"""The share of its worth that work keeps for years after the rest has faded. Building the very thing keeps more."""
_PILING = 0.3
_NEW_FILE = 1.5
_AWAY_DAYS = 150
_NOT_IN_SLACK = 0.5
_LINES = 0.25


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
        return Match(*self[:-1], fit)


class Credit(NamedTuple):
    match: Match
    hand: Hand
    at: int


def recency(age: int) -> float:
    """What work is still worth after that many seconds."""
    return float(0.5 ** (max(age, 0) / _HALF_LIFE))


def worth(credit: Credit, now: int) -> float:
    """Routine counts for nothing, a wide or a tiny change for little, and writing a new file for most."""
    match, age = credit.match, now - credit.at
    if match.is_routine:
        return 0
    focus = 1 / (1 + (match.files / _FOCUSED_FILES) ** 2)
    substance = (match.lines + 0.5) / (match.lines + _SMALL_LINES) * _SLIGHT_KINDS.get(match.kind, 1)
    substance *= _NEW_FILE if match.creates else 1
    lasting = _LASTING_IF_BUILT if match.fit == 1 and match.kind == Kind.FEATURE else _LASTING
    return match.fit * credit.hand.value * focus * substance * (recency(age) + lasting * recency(age // 8))


def knowledge(credits: Sequence[Credit], now: int) -> float:
    """Each further commit adds less, so that a heap of loose matches does not bury work on the very thing."""
    values = sorted((worth(credit, now) for credit in credits), reverse=True)
    return float(sum(value / place**_PILING for place, value in enumerate(values, 1)))


def is_quiet(idle: int) -> bool:
    return idle > QUIET_DAYS * DAY


def standing(known: float, lines: float) -> float:
    """From their shares of the work on a topic and of its lines today. Lines do not fade: they are there or not."""
    return known + _LINES * lines


def together(standings: Sequence[float]) -> float:
    """In several topics. Much of one does not make up for next to nothing of another."""
    return float(math.prod(standings) ** (1 / len(standings)))


def reach(idle: int, *, in_slack: bool) -> float:
    """How likely they are to answer, after that many seconds without a commit or review. A few weeks hardly count."""
    presence = 1 / math.sqrt(1 + (idle / (_AWAY_DAYS * DAY)) ** 2)
    return presence * (1 if in_slack else _NOT_IN_SLACK)

"""Weighing commits as evidence that somebody knows a topic."""

from profiles.periods import DAY

_HALF_LIFE = 180 * DAY


def recency(age: int) -> float:
    """What work is still worth after that many seconds."""
    return float(0.5 ** (max(age, 0) / _HALF_LIFE))

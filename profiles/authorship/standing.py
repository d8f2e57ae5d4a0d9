"""How well somebody stands for a piece of code today."""

from profiles.periods import DAY

_AWAY_HALF_LIFE = 365 * DAY
_UNTOUCHED_HALF_LIFE = 4 * 365 * DAY


def standing(lines: float, commits: float, idle: int, untouched: int) -> float:
    """From their shares of its lines and of its commits. It fades with the seconds since their last commit anywhere,
    and more slowly with those since their last one there."""
    return float((0.6 * lines + 0.4 * commits) * 0.5 ** (idle / _AWAY_HALF_LIFE + untouched / _UNTOUCHED_HALF_LIFE))

"""Scoring how well placed somebody is to speak for a piece of code today."""

from profiles.periods import DAY

_AWAY_HALF_LIFE = 365 * DAY
_UNTOUCHED_HALF_LIFE = 4 * 365 * DAY


def standing(lines: float, commits: float, idle: int, untouched: int) -> float:
    """Returns a score from somebody's share of the code's lines and their share of its commits.

    The score fades with `idle`, the seconds since their last commit anywhere. It fades more slowly with `untouched`,
    the seconds since their last commit to this code.
    """
    share = 0.6 * lines + 0.4 * commits
    half_lives = idle / _AWAY_HALF_LIFE + untouched / _UNTOUCHED_HALF_LIFE
    return float(share * 0.5**half_lives)

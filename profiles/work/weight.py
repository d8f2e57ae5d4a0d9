"""How much a piece of work deserves a mention beside others. It is never shown, and never added up for a person."""

import math
from collections.abc import Sequence

from profiles.history.reasons import gives_cause
from profiles.narrative.words import is_telling, substance
from profiles.work.units import Change, Kind

_WORTH = {
    Kind.FEATURE: 1.0,
    Kind.PERFORMANCE: 0.9,
    Kind.FIX: 0.75,
    Kind.REFACTOR: 0.45,
    Kind.DOCS: 0.35,
    Kind.TEST: 0.3,
    Kind.BUILD: 0.25,
    Kind.CI: 0.25,
    Kind.CHORE: 0.2,
    Kind.REVERT: 0.15,
    Kind.STYLE: 0.1,
}
_CLARITY = (0.03, 0.5, 0.8, 1.0)
"""By the number of words in the title that say something."""
_NUMBER_CLARITY = 0.2
"""Of "Fix issue 815", which is specific but tells a reader nothing."""
_NEW_FILES = (1.0, 1.3, 1.45, 1.6)
"""By the number of code files that it created."""
_LINES_THAT_COUNT = 1_500
"""Beyond this, more lines mostly mean moved files or data."""
_LEAST_FOR_NEW_FILES = 40
_EXPLAINED = 1.1
"""Once for a reason that gives a cause, and once more for a long message."""
_LONG_BODY = 400
_SIZE_OF_A_NOTICE = math.log2(100)
_IN_CHANGELOG = 1.4
_BREAKING = 1.3
_SECURITY = 1.8


def weight_of(changes: Sequence[Change], kind: Kind, title: str, why: str) -> float:
    """Weighs a piece by its kind, its size, what is new in it, and how much its author and the project made of it."""
    # A migration is a new file for every change of a table, and no new thing.
    new_files = sum("migrations" not in path.split("/") for change in changes for path in change.created)
    telling_words = substance(title)
    is_only_a_number = telling_words == 1 and not is_telling(title)
    title_clarity = _NUMBER_CLARITY if is_only_a_number else clarity(telling_words)
    if new_files and telling_words:
        title_clarity = max(title_clarity, _CLARITY[2])
    notice = _notice(changes)
    worth = _WORTH[kind]
    size = _size(changes, new_files)
    # What users must be told of matters, however small it is, and whatever kind of work it was taken for.
    if notice > 1 and kind is not Kind.REVERT:
        worth = max(worth, _WORTH[Kind.FIX])
        size = max(size, _SIZE_OF_A_NOTICE)
    return round(worth * title_clarity * size * notice * _explanation(changes, why), 3)


def clarity(telling_words: int) -> float:
    """Returns how much a title tells, from the number of its words that say something."""
    return _CLARITY[min(telling_words, len(_CLARITY) - 1)]


def _size(changes: Sequence[Change], new_files: int) -> float:
    """Returns the logarithm of the lines. Tests, data and prose count for a tenth, and new files add to it."""
    other = sum(change.other_lines for change in changes)
    code = sum(change.lines for change in changes) - other
    size = math.log2(2 + min(code + min(other, _LINES_THAT_COUNT) / 10, _LINES_THAT_COUNT))
    if code > _LEAST_FOR_NEW_FILES:
        size *= _NEW_FILES[min(new_files, len(_NEW_FILES) - 1)]
    return size


def _notice(changes: Sequence[Change]) -> float:
    """Returns more than 1 for a security fix, a breaking change, or one that is in the project's changelog."""
    notice = 1.0
    if any(change.in_changelog for change in changes):
        notice *= _IN_CHANGELOG
    if any(change.security for change in changes):
        notice *= _SECURITY
    elif any(change.breaking for change in changes):
        notice *= _BREAKING
    return notice


def _explanation(changes: Sequence[Change], why: str) -> float:
    """Returns more than 1 where the author explained the work.

    A long body with no sentence of the author's own is a template or a list of commits, and counts for nothing.
    """
    is_long = bool(why) and any(change.body_length > _LONG_BODY for change in changes)
    return _EXPLAINED ** (gives_cause(why) + is_long)

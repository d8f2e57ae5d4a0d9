"""The commits whose messages tell of a topic, though their subjects and paths may not."""

from collections.abc import Sequence

from profiles.errors import BylinesError
from storage.reports.text_search import with_text
from storage.reports.view import View

IN_A_MESSAGE = 0.6
"""What a word counts for in a body or a description, beside one in a subject."""
_MOST = 1_000
_LARGEST_SHARE = 0.1
_ALWAYS_FEW = 20


def mentioning(view: View, words: str) -> Sequence[int]:
    """Returns the commits whose whole messages have all the words. Words that very many have say nothing."""
    try:
        matches = with_text(view, words).matches
    except BylinesError:  # They are only grammar.
        return ()
    commits = sum(repo.progress for repo in view.repos.values())
    return matches if len(matches) <= min(_MOST, max(_LARGEST_SHARE * commits, _ALWAYS_FEW)) else ()

"""The commits whose messages tell of a topic, though their subjects and paths may not."""

from collections.abc import Sequence

from sqlalchemy import select

from profiles.errors import BylinesError
from profiles.search.words import index_words
from storage.db.expressions import among
from storage.messages.tables import MessageRow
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


def in_that_order(view: View, phrase: str, commits: Sequence[int]) -> Sequence[int]:
    """Returns those of the commits whose messages have the words one after another."""
    if not commits or " " not in phrase:
        return commits
    has_phrase = MessageRow.words.contains(f" {index_words(phrase)} ", autoescape=True)
    return view.session.column(select(MessageRow.commit_id).where(among(MessageRow.commit_id, commits), has_phrase))

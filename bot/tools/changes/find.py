"""The tool that lists commits."""

from typing import Literal

from pydantic import Field

from bot.tools.changes.change import ListedChange, list_changes
from bot.tools.changes.selecting import ChangeFilters, selected_commits, what_is_counted
from bot.tools.cursors import Cursor, as_many_as_fit, next_cursor, offset_of
from bot.tools.reading import Reading
from bot.tools.result import Result
from storage.reports.choosing import view_of
from storage.reports.counts import first_commits
from storage.reports.messages import read_changes
from storage.reports.ranking import MOST_JUDGED, by_relevance, rank
from storage.reports.text_search import TextSearch, with_text

_PER_PAGE = 20
_MOST_NEAR_MISSES = 8
_LEAST_WORDS_OF_A_QUESTION = 3
MESSAGES_MISSING = (
    "Some whole messages have not been read yet. Until the next sync, only their subjects and paths are searched."
)


class FindChangesArguments(ChangeFilters):
    order: Literal["relevance", "newest", "oldest", "largest"] = "relevance"
    """Without `text`, relevance means newest first."""
    limit: int | None = Field(default=None, ge=1, le=100)
    """How many to give. By default, 20 or as many as a model can easily read."""
    cursor: Cursor = ""


class FoundChanges(Result):
    total: int
    """How many commits fit the whole scope, on all pages."""
    changes: list[ListedChange]
    next_cursor: str | None
    counted: str
    notes: list[str]


def find_changes(reading: Reading, arguments: FindChangesArguments) -> FoundChanges:
    """Finds commits by who made them, where, when and what their messages say, and gives their exact total.

    Use it for what somebody did, what changed in a place or a release, and when or why something was done. A commit
    must have every word of `text`, in any inflection, so give few words. Only an excerpt of each message is given:
    get_change has all of it.
    """
    chosen = selected_commits(reading, arguments)
    view = chosen.view
    search = with_text(view, arguments.text) if arguments.text.strip() else None
    offset = offset_of(arguments.cursor)
    limit = arguments.limit or _PER_PAGE
    notes = [MESSAGES_MISSING] if search and search.messages_missing else []
    if arguments.order != "relevance":
        ids, total = first_commits(chosen, arguments.order, offset + limit)
    elif search:
        latest, total = first_commits(chosen, "newest", max(offset + limit, MOST_JUDGED))
        ids = by_relevance(view, search, latest)
    else:
        ids, total = first_commits(chosen, "newest", offset + limit)
    ids = ids[offset : offset + limit]
    if search and total == 0 and len(search.words) > 1:
        ids = _near_misses(reading, arguments, search)[:limit]
        advice = "These have some of them, the best first, and may be about something else." if ids else "Try fewer."
        notes.append(f"No commit has all of these words. {advice}")
    changes = list_changes(reading, read_changes(view, ids, search))
    if arguments.limit is None:
        changes = as_many_as_fit(changes)
    return FoundChanges(
        total=total,
        changes=changes,
        next_cursor=next_cursor(arguments.cursor, len(changes), total),
        counted=what_is_counted(view, arguments),
        notes=notes,
    )


def _near_misses(reading: Reading, arguments: FindChangesArguments, search: TextSearch) -> list[int]:
    """Returns the commits that have some of the words, the best first.

    A whole question seldom has only words of the message that answers it, but one word of two is no lead.
    """
    if len(search.words) < _LEAST_WORDS_OF_A_QUESTION:
        return []
    view = view_of(selected_commits(reading, arguments.model_copy(update={"text": ""})))
    return rank(view, search, _MOST_NEAR_MISSES, some_words=True, bots=True)

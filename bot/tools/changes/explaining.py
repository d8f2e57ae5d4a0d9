"""The facts for a question about one change, whether it names the change or asks why something was done."""

from bot.tools.changes.change import ListedChange, list_changes
from bot.tools.changes.get import WholeChange, read_whole_change, rival_changes
from bot.tools.reading import Reading
from bot.tools.result import Result
from storage.reports.change_refs import find_commits
from storage.reports.messages import read_changes
from storage.reports.ranking import rank, words_lacking
from storage.reports.text_search import with_text

_MOST_CHOICES = 5
_MOST_MATCHES = 4


class NamedChange(Result):
    change: WholeChange | None
    """It is null if no change fits, or if several do."""
    choices: list[ListedChange]
    """Where several fit, the first of them."""


class Explanation(Result):
    change: WholeChange | None
    """The commit that fits best, if it has most of the words."""
    missing_words: list[str]
    """The words of the question that it lacks."""
    others: list[ListedChange]
    """The commits that fit next best."""
    messages_missing: bool
    """Whether some commits were searched only by their subjects and paths, until the next sync."""


def read_named_change(reading: Reading) -> NamedChange:
    """Reads the change whose hash, number or link is the reading's argument."""
    records = read_changes(reading.view, find_commits(reading.view, reading.argument))
    if rivals := rival_changes(records, reading.argument):
        return NamedChange(change=None, choices=list_changes(reading, rivals[:_MOST_CHOICES]))
    return NamedChange(change=read_whole_change(reading, records) if records else None, choices=[])


def read_explanation(reading: Reading) -> Explanation:
    """Reads the commits whose messages best fit the words of the topic."""
    view = reading.view
    search = with_text(view, reading.scope.topic or "")
    records = read_changes(view, rank(view, search, _MOST_MATCHES, some_words=True), search)
    best, lacking = None, []
    if records:
        lacking = words_lacking(view, records[0].id, search)
        if 2 * len(lacking) < len(search.words):
            best = read_whole_change(reading, records[:1])
    return Explanation(
        change=best,
        missing_words=lacking if best else [],
        others=list_changes(reading, records[1:] if best else records),
        messages_missing=search.messages_missing,
    )

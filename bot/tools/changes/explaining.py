"""The facts for a question about one change, whether it names the change or asks why something was done."""

from collections.abc import Sequence

from bot.questions.question import ORIGIN
from bot.tools.changes.change import ListedChange, list_changes
from bot.tools.changes.get import WholeChange, read_whole_change, rival_changes
from bot.tools.reading import Reading
from bot.tools.result import ForScreens, Result
from profiles.search.ranking import has_word
from profiles.search.words import MOST_SOUGHT, index_words, sought_words
from storage.reports.change_refs import find_commits
from storage.reports.messages import ChangeRecord, read_changes
from storage.reports.ranking import rank, rank_with_scores, words_lacking
from storage.reports.text_search import TextSearch, with_text

_MOST_CHOICES = 5
MOST_OFFERED = 6
_MOST_COMPARED = 100
_MOST_NEAR = 3
_CLEAR_LEAD = 1.15
"""A commit is the answer only if its score is so many times the next one's."""
_ADDING = index_words("add added introduce implement land create initial first")
"""The stems of the words that say that something is new."""


class NamedChange(Result):
    change: WholeChange | None
    """It is null if no change fits, or if several do."""
    choices: list[ListedChange]
    """Where several fit, the first of them."""


class Explanation(Result):
    change: WholeChange | None
    """The commit that fits best, if it has most of the words and no other fits nearly as well."""
    missing_words: list[str]
    """The words of the question that it lacks."""
    others: list[ListedChange]
    """The commits that fit next best."""
    others_fit: ForScreens[bool]
    """Whether the best commit has most of the words, even if it does not stand out."""
    messages_missing: bool
    """Whether some commits were searched only by their subjects and paths, until the next sync."""


class NearChanges(Result):
    changes: list[ListedChange]
    """The commits that best match the words of a question that was not understood."""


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
    asks_for_origin = reading.argument == ORIGIN
    scores = rank_with_scores(view, search, _MOST_COMPARED if asks_for_origin else MOST_OFFERED, some_words=True)
    records = read_changes(view, list(scores), search)
    origins = _origins(records, search) if asks_for_origin else []
    records = [*origins, *(record for record in records if record not in origins)]
    lacking = words_lacking(view, records[0].id, search) if records and not origins else []
    fits = bool(records) and 2 * len(lacking) < len(search.words)
    if origins:
        stands_out = len(origins) == 1
    else:
        stands_out = len(records) < 2 or scores[records[0].id] >= _CLEAR_LEAD * scores[records[1].id]
    best = read_whole_change(reading, records[:1]) if fits and stands_out else None
    return Explanation(
        change=best,
        missing_words=lacking if best else [],
        others=list_changes(reading, records[1 if best else 0 : MOST_OFFERED]),
        others_fit=fits,
        messages_missing=search.messages_missing,
    )


def read_near_changes(reading: Reading) -> NearChanges:
    """Reads the commits that have most of the words in the reading's argument."""
    view = reading.view
    if not view.repos or not 0 < len(sought_words(reading.argument)) <= MOST_SOUGHT:
        return NearChanges(changes=[])
    search = with_text(view, reading.argument)
    ranked = rank(view, search, _MOST_NEAR, some_words=True)
    near = [key for key in ranked if 2 * len(words_lacking(view, key, search)) < len(search.words)]
    return NearChanges(changes=list_changes(reading, read_changes(view, near, search)))


def _origins(records: Sequence[ChangeRecord], search: TextSearch) -> list[ChangeRecord]:
    """Returns each repository's first commit whose subject names the thing, the best repository first.

    Where some of a repository's subjects also say that they add it, only those count.
    """
    thing = [word for word in search.words if not has_word(_ADDING, word)]
    titled: dict[int, list[ChangeRecord]] = {}
    for record in records:
        if thing and all(has_word(index_words(record.subject), word) for word in thing):
            titled.setdefault(record.repo_id, []).append(record)
    origins = []
    for own in titled.values():
        adding = [each for each in own if set(_ADDING.split()) & set(index_words(each.subject).split())]
        origins.append(min(adding or own, key=lambda each: each.authored_at))
    return origins

"""The facts for a question about one change, whether it names the change or asks why something was done."""

from collections.abc import Sequence

from bot.questions.question import ORIGIN
from bot.tools.changes.change import ListedChange, list_changes
from bot.tools.changes.get import WholeChange, read_whole_change, rival_changes
from bot.tools.reading import Reading
from bot.tools.result import ForScreens, Result
from profiles.search.ranking import has_word
from profiles.search.words import MOST_SOUGHT, index_words, sought_words
from profiles.work.routine import is_about_routine, is_routine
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
_WEIGHT_OF_ROUTINE = 0.7
"""A routine commit's score is multiplied by this."""
_FAR_BEHIND = 0.4
"""Beside an answer, a commit with less than this share of its score is not worth a line."""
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
    """Reads the commits whose messages best fit the words of the topic, and the best in full if it stands out."""
    view = reading.view
    topic = reading.scope.topic or ""
    search = with_text(view, topic)
    asks_for_origin = reading.argument == ORIGIN
    most = _MOST_COMPARED if asks_for_origin else 2 * MOST_OFFERED
    scores = rank_with_scores(view, search, most, some_words=True)
    records = read_changes(view, list(scores), search)
    if not is_about_routine(topic):
        # An update of a dependency often quotes all of that project's titles, and explains none of them.
        scores = {each.id: scores[each.id] * _weight_of(each) for each in records}
        records = sorted(records, key=lambda each: -scores[each.id])

    origins = _origins(records, search) if asks_for_origin else []
    lacking = []
    if origins:
        records = [*origins, *(record for record in records if record not in origins)]
        stands_out = len(origins) == 1
    else:
        if records:
            lacking = words_lacking(view, records[0].id, search)
        stands_out = len(records) < 2 or scores[records[0].id] >= _CLEAR_LEAD * scores[records[1].id]
    has_most_words = bool(records) and 2 * len(lacking) < len(search.words)

    best = None
    others = records[:MOST_OFFERED]
    if has_most_words and stands_out:
        best = read_whole_change(reading, records[:1])
        if not origins:
            least = _FAR_BEHIND * scores[records[0].id]
            records = [each for each in records if scores[each.id] >= least]
        others = records[1:MOST_OFFERED]
    return Explanation(
        change=best,
        missing_words=lacking if best else [],
        others=list_changes(reading, others),
        others_fit=has_most_words,
        messages_missing=search.messages_missing,
    )


def _weight_of(record: ChangeRecord) -> float:
    return _WEIGHT_OF_ROUTINE if is_routine(record.subject) else 1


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

"""Selecting commits by the words of their whole messages, their pull requests' descriptions and their paths."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Select, and_, func, select

from profiles.errors import BylinesError
from profiles.messages.tickets import typed_key
from profiles.periods import Period, month_period
from profiles.search.topics import Forms
from profiles.search.words import MOST_SOUGHT, SoughtWord, sought_words
from storage.db.expressions import Condition, among, unindexed
from storage.history.tables import CommitRow
from storage.messages.index import has_unread_messages, ids_with_words, message_has_words
from storage.messages.screening import telltale_commits
from storage.reports.totals import commits_at_most
from storage.reports.view import View
from storage.search.index import Selection
from storage.work.tables import EVERYBODY, RollupRow

MOST_MATCHES = 20_000
"""More matches than this cannot be counted or sorted at once, unless the view has as few commits."""
LONGEST_TEXT = 1_000


@dataclass(frozen=True, slots=True)
class TextSearch:
    words: tuple[SoughtWord, ...]
    """The words of the text that are looked for."""
    selection: Selection
    """The commits that have all of them. It is exact, however many they are."""
    is_vast: bool
    """Whether they are more than MOST_MATCHES in the view's repositories. `latest_part` then bounds the work."""
    messages_missing: bool
    """Whether some commits are found only by their subject and paths, until their repository's next sync."""
    withheld: Sequence[int]
    """The commits that must not be found, because their words have not been screened yet."""


def with_text(view: View, text: str) -> TextSearch:
    """Looks a text up in the view's repositories. It raises a BylinesError if the text has nothing to look for."""
    words = _words_of(text)
    every_word = [word.forms for word in words]
    sought = {each for forms in every_word for form in forms for each in form}
    withheld = telltale_commits(view.session, view.repos, view.disclosure.redactor, words=sought, terms=())
    ids = ids_with_words(view.session, view.repos, every_word, without=withheld)
    return TextSearch(
        words=tuple(words),
        selection=Selection(ids, lambda: _test(view, ids, every_word, withheld)),
        is_vast=count_up_to(view, ids, MOST_MATCHES + 1) > MOST_MATCHES,
        messages_missing=has_unread_messages(view.session, view.repos),
        withheld=withheld,
    )


def latest_part(view: View) -> View:
    """Returns the view for only its latest whole months, which hold about MOST_MATCHES commits of its people.

    A view that has no more than that is returned as it is. Otherwise the new period says where the cut is.
    """
    whose = among(RollupRow.person_id, [EVERYBODY] if view.people is None else view.people)
    latest_first = (
        select(RollupRow.month, RollupRow.commits)
        .where(whose, view.has_part(RollupRow.part_id), RollupRow.month.between(*view.months))
        .order_by(RollupRow.month.desc())
    )
    oldest, commits = None, 0
    with view.session.run(latest_first) as months:
        for month, count in months:
            if commits >= MOST_MATCHES and oldest not in (None, month):
                return _since(view, str(oldest))
            oldest = month
            commits += count
    return view


def count_up_to(view: View, ids: Select[int], limit: int) -> int:
    """Counts what the query selects, and stops at the limit."""
    return view.session.value(select(func.count()).select_from(ids.limit(limit).subquery())) or 0


def has_these_words(choices: Sequence[Sequence[Forms]], withheld: Sequence[int]) -> Condition:
    """Holds for a commit that fits one of the choices. It reads the words of each commit that it is asked about."""
    kept = [~among(CommitRow.id, withheld)] if withheld else []
    return and_(message_has_words(*choices), *kept)


def _words_of(text: str) -> list[SoughtWord]:
    if len(text) > LONGEST_TEXT:
        raise BylinesError(f"That text is too long to search for. Give at most {LONGEST_TEXT:,} characters.")
    words = sought_words(typed_key(text) or text)
    if not words:
        raise BylinesError("That text has no word to search for. Give words that a commit message would have.")
    if len(words) > MOST_SOUGHT:
        raise BylinesError(f"That text has {len(words)} words to search for. Give at most {MOST_SOUGHT}.")
    return words


def _test(view: View, ids: Select[int], every_word: Sequence[Forms], withheld: Sequence[int]) -> Condition:
    """Reading a commit's words takes about twenty times as long as taking one match from the index."""
    if commits_at_most(view) <= 2 * MOST_MATCHES:
        return has_these_words([every_word], withheld)
    return unindexed(CommitRow.id).in_(ids.correlate(None))


def _since(view: View, month: str) -> View:
    start = month_period(month).start
    if view.period is None:
        return view.during(Period(start, max(start, view.today), f"since {start}"))
    runs = [(max(first, start), last) for first, last in view.period.runs if last >= start]
    start, end = runs[0][0], runs[-1][1]
    gaps = tuple(gap for gap in view.period.gaps if gap[0] > start)
    return view.during(Period(start, end, f"from {start} to {end}", gaps))

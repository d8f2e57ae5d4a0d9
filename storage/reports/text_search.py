"""Selecting commits by the words of their whole messages, their pull requests' descriptions and their paths."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import and_, select

from profiles.errors import BylinesError
from profiles.messages.tickets import typed_key
from profiles.periods import Period, month_period
from profiles.search.topics import Forms, terms_in
from profiles.search.words import MOST_SOUGHT, SoughtWord, sought_words
from storage.db.expressions import Condition, among
from storage.history.tables import CommitRow
from storage.messages.index import has_unread_messages, ids_with_words, message_has_words
from storage.messages.screening import telltale_commits
from storage.reports.totals import commits_at_most
from storage.reports.view import View
from storage.search.index import Selection, of_ids
from storage.work.tables import EVERYBODY, RollupRow

MOST_MATCHES = 10_000
"""More matches than this are slow to count or to sort, in a view of more than _FEW_COMMITS."""
LATEST_COMMITS = 10_000
_FEW_COMMITS = 60_000
LONGEST_TEXT = 1_000


@dataclass(frozen=True, slots=True)
class TextSearch:
    """A text that was looked up, and the commits that have it."""

    words: tuple[SoughtWord, ...]
    """The words of the text that are looked for."""
    selection: Selection
    """The commits that have all of them. It is exact, however many they are."""
    messages_missing: bool
    """Whether some commits are found only by their subject and paths, until their repository's next sync."""
    matches: Sequence[int]
    """The ids in the selection, up to just past MOST_MATCHES."""
    withheld: Sequence[int]
    """The commits that must not be found, because their words have not been screened yet."""


def with_text(view: View, text: str) -> TextSearch:
    """Looks a text up in the view's repositories. It raises a BylinesError if the text has nothing to look for."""
    words = _words_of(text)
    every_word = [word.forms for word in words]
    sought = terms_in(every_word)
    withheld = telltale_commits(view.session, view.repos, view.disclosure.redactor, words=sought, terms=())
    ids = ids_with_words(view.session, view.repos, every_word, without=withheld)
    matches = view.session.column(ids.limit(MOST_MATCHES + 1))
    if len(matches) > MOST_MATCHES:
        selection = Selection(ids, lambda: has_these_words([every_word], withheld), len(matches))
    else:
        selection = of_ids(view.session, matches)
    return TextSearch(
        words=tuple(words),
        selection=selection,
        messages_missing=has_unread_messages(view.session, view.repos),
        matches=matches,
        withheld=withheld,
    )


def is_small(view: View) -> bool:
    """Says whether the view has so few commits that the words of each can be read."""
    if commits_at_most(view) <= _FEW_COMMITS:
        return True
    if view.needs_scan or not view.filters:
        return False
    filtered = select(CommitRow.id).where(view.has_part(CommitRow.part_id), *view.filters)
    return view.session.value(filtered.offset(MOST_MATCHES).limit(1)) is None


def latest_part(view: View) -> View:
    """Returns the view for only its latest whole months, which hold about LATEST_COMMITS of its people.

    A view that has no more than that is returned as it is. Otherwise the new period says where the cut is.
    """
    whose = among(RollupRow.person_id, [EVERYBODY] if view.people is None else view.people)
    latest_first = (
        select(RollupRow.month, RollupRow.commits)
        .where(whose, view.has_part(RollupRow.part_id), RollupRow.month.between(*view.months))
        .order_by(RollupRow.month.desc())
    )
    oldest = None
    commits = 0
    with view.session.run(latest_first) as months:
        for month, count in months:
            if commits >= LATEST_COMMITS and oldest not in (None, month):
                return _since(view, str(oldest))
            oldest = month
            commits += count
    return view


def has_these_words(choices: Sequence[Sequence[Forms]], withheld: Sequence[int]) -> Condition:
    """Holds for a commit that fits one of the choices. It reads the words of each commit that it is asked about."""
    kept = [~among(CommitRow.id, withheld)] if withheld else []
    return and_(message_has_words(*choices), *kept)


def _words_of(text: str) -> list[SoughtWord]:
    """Returns the words to look for. It raises a BylinesError if there are none, or too many."""
    if len(text) > LONGEST_TEXT:
        raise BylinesError(f"That text is too long to search for. Give at most {LONGEST_TEXT:,} characters.")
    words = sought_words(typed_key(text) or text)
    if not words:
        raise BylinesError("That text has no word to search for. Give words that a commit message would have.")
    if len(words) > MOST_SOUGHT:
        raise BylinesError(f"That text has {len(words)} words to search for. Give at most {MOST_SOUGHT}.")
    return words


def _since(view: View, month: str) -> View:
    """Returns the view from the start of that month on. The gaps in its period stay."""
    start = month_period(month).start
    if view.period is None:
        return view.during(Period(start, max(start, view.today), f"since {start}"))
    runs = [(max(first, start), last) for first, last in view.period.runs if last >= start]
    start = runs[0][0]
    end = runs[-1][1]
    gaps = tuple(gap for gap in view.period.gaps if gap[0] > start)
    return view.during(Period(start, end, f"from {start} to {end}", gaps))

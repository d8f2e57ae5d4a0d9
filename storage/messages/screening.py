"""Keeping withheld names out of the indexes, so that no search finds a commit through one and none has to check.

Commits are indexed as they were written, and screened soon after. So are all commits when a name is newly withheld.
Until then, a search leaves out the commits that would give a name away.
"""

from collections.abc import Collection, Iterable, Sequence

from sqlalchemy import select

from profiles.people.redaction import Redactor, WithheldForm
from storage.db.expressions import among
from storage.db.markers import read_marker, set_marker
from storage.db.session import Session
from storage.history.tables import POSITION_BITS
from storage.messages.index import REDACTED, ids_with_words
from storage.messages.reindexing import outdated_words
from storage.messages.tables import UnscreenedRow

_SCREENED = "screened_names"
_SPELLINGS_PER_QUERY = 200
_MOST_CHECKED = 200
"""Past this many unscreened commits that may have a name, a search leaves the others out unread."""


def screened_forms(session: Session) -> set[str]:
    """Returns the keys of the forms that every commit has been screened for, apart from the `unscreened_runs`."""
    return set((read_marker(session, _SCREENED) or "").split())


def set_screened_forms(session: Session, keys: Iterable[str]) -> None:
    set_marker(session, _SCREENED, " ".join(sorted(keys)))


def unscreened_runs(session: Session) -> dict[int, range]:
    """Returns each run of commit ids, by the id of its mark."""
    marks = session.rows(select(UnscreenedRow.id, UnscreenedRow.start, UnscreenedRow.stop))
    return {mark: range(start, stop) for mark, start, stop in marks}


def clear_unscreened(session: Session, marks: Iterable[int]) -> None:
    """Deletes the marks by their ids, so that one that was made meanwhile stays."""
    session.delete_where(UnscreenedRow, among(UnscreenedRow.id, marks))


def redacted_commits(session: Session, repos: Collection[int]) -> list[int]:
    """Returns the commits from whose words a name has been taken out."""
    return session.column(ids_with_words(session, repos, [((REDACTED,),)]))


def unscreened_suspects(
    session: Session, repos: Collection[int], forms: Sequence[WithheldForm], runs: Collection[range]
) -> set[int]:
    """Returns the commits that have the words of one of the forms, and have not been screened for it."""
    screened = screened_forms(session)
    suspects = _suspects(session, repos, [form for form in forms if form.key not in screened])
    for repo in {run.start >> POSITION_BITS for run in runs}.intersection(repos):
        own_runs = [run for run in runs if run.start >> POSITION_BITS == repo]
        found = _suspects(session, [repo], [form for form in forms if form.key in screened])
        suspects.update(key for key in found if any(key in run for run in own_runs))
    return suspects


def telltale_commits(
    session: Session, repos: Collection[int], redactor: Redactor, *, words: Collection[str], terms: Collection[str]
) -> list[int]:
    """Returns the commits that the indexes still have under one of those words or terms only for a withheld name."""
    forms = redactor.forms_behind({*words, *(term[1:] for term in terms)})
    if not forms:
        return []
    suspects = sorted(unscreened_suspects(session, repos, forms, unscreened_runs(session).values()))
    checked = suspects[:_MOST_CHECKED]
    telltale = suspects[_MOST_CHECKED:]
    if checked:
        for key, (stored, right) in outdated_words(session, checked, redactor).items():
            if _loses(stored.words, right.words, words) or _loses(stored.terms, right.terms, terms):
                telltale.append(key)
    return telltale


def _loses(stored: str, right: str, sought: Collection[str]) -> bool:
    """Says whether any of the sought words is among the stored ones and not among the right ones."""
    return not set(stored.split()).difference(right.split()).isdisjoint(sought)


def _suspects(session: Session, repos: Collection[int], forms: Sequence[WithheldForm]) -> set[int]:
    spellings = sorted({spelling for form in forms for spelling in form.spellings})
    suspects: set[int] = set()
    for at in range(0, len(spellings), _SPELLINGS_PER_QUERY):
        some = tuple(spellings[at : at + _SPELLINGS_PER_QUERY])
        suspects.update(session.column(ids_with_words(session, repos, [some])))
    return suspects

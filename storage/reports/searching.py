"""Selecting commits by their words, as far as those words may be shown."""

from collections.abc import Collection, Sequence

from sqlalchemy import select

from profiles.search.terms import SUBJECT, stems
from profiles.search.topics import Forms
from storage.history.tables import CommitRow
from storage.reports.view import View
from storage.search.index import Selection, with_terms


def with_words(view: View, *choices: Sequence[Forms]) -> Selection:
    """The commits that fit all the forms of any one choice."""
    sought = {term for choice in choices for forms in choice for form in forms for term in form}
    return with_terms(view.session, view.repos, *choices, without=withheld_commits(view, sought))


def withheld_commits(view: View, sought: Collection[str]) -> list[int]:
    """Those that have one of the terms only inside a name that is redacted. Finding them would give it away."""
    if not (forms := tuple(sorted(form for form in view.redact.terms if any(term in sought for term in form)))):
        return []
    suspects = with_terms(view.session, view.repos, [forms]).ids.correlate(None)
    rows = view.session.rows(select(CommitRow.id, CommitRow.subject).where(CommitRow.id.in_(suspects)))
    return [
        key
        for key, subject in rows
        if any(SUBJECT + stem in sought for stem in set(stems(subject)).difference(stems(view.redact(subject))))
    ]

"""Searching an installation's messages as a tool does."""

from contextlib import contextmanager

from sqlalchemy import select

from storage.history.tables import CommitRow
from storage.reports.messages import read_changes
from storage.reports.ranking import rank
from storage.reports.scoping import narrow
from storage.reports.text_search import with_text
from storage.reports.view import open_view
from tests.support.installations import TODAY, viewer_with


@contextmanager
def viewing(bylines, channels=None):
    with bylines.installation.db.read() as session:
        repos = viewer_with(channels=channels).repos(session)
        yield open_view(session, repos, bylines.installation.settings.zone, TODAY)


def changes_in(view):
    """The view's changes, in the order in which they landed."""
    return read_changes(view, view.session.column(select(CommitRow.id).where(view.commits).order_by(CommitRow.id)))


def subjects_in(view):
    return [change.subject for change in changes_in(view)]


def ranked(view, text, limit=20, **options):
    return [change.subject for change in read_changes(view, rank(view, with_text(view, text), limit, **options))]


def found(bylines, text):
    """The subjects that have all of the words. The index, the test of each commit and the ranking must agree."""
    with viewing(bylines) as view:
        selection = with_text(view, text).selection
        subjects = subjects_in(narrow(view, selection))
        tested = view.session.column(select(CommitRow.id).where(view.commits, selection.test()).order_by(CommitRow.id))
        assert [change.subject for change in read_changes(view, tested)] == subjects
        assert sorted(ranked(view, text, 1_000, bots=True)) == sorted(subjects)
        return subjects

"""Somebody's commits by day."""

from collections import Counter
from datetime import date

from sqlalchemy import select

from profiles.periods import day_of
from storage.history.tables import CommitRow
from storage.reports.view import View
from storage.reports.work import authored_by


def commits_by_day(view: View, person: int) -> dict[date, int]:
    """Counts the commits that they authored, oldest day first. Days are found here, as SQLite knows no time zones."""
    times = view.session.column(select(CommitRow.authored_at).where(authored_by(view, person), view.commits))
    return Counter(day_of(at, view.zone) for at in sorted(times))

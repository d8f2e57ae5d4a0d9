"""Reading the commits that a search selects, with bounded work however common its topic is."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from sqlalchemy import func, select, true

from profiles.expertise import Match
from profiles.periods import month_at, month_period
from profiles.search.names import Text
from profiles.work.routine import is_routine
from storage.db.expressions import Condition, among, during
from storage.history.tables import CommitRow
from storage.reports.view import View
from storage.search.index import Selection
from storage.work.tables import EVERYBODY, RollupRow

MAX_MATCHES = 3_000
MAX_LOOKUPS = 8_000
"""Beyond this many, it is quicker to test the latest commits than to follow the index."""
_LATEST_COMMITS = 10_000
_TOO_FEW = 50
_MATCHES = (
    select(CommitRow.id, CommitRow.identity_id, CommitRow.authored_at, CommitRow.kind, CommitRow.files)
    .add_columns(CommitRow.added + CommitRow.deleted, CommitRow.area, CommitRow.repo_id)
    .add_columns(CommitRow.details.contains('"created":'), CommitRow.subject, CommitRow.terms)
    .order_by(CommitRow.authored_at.desc(), CommitRow.id.desc())
    .limit(MAX_MATCHES + 1)
)


@dataclass(frozen=True, slots=True)
class Matches:
    """The commits that were read for a search, the latest first."""

    found: list[Match] = field(default_factory=list)
    terms: list[str] = field(default_factory=list)
    """The search terms of each commit in `found`."""
    cut: bool = False
    """Whether there may be more."""
    subjects: list[str] = field(default_factory=list)

    def texts(self) -> list[Text]:
        """Returns what each commit in `found` is found by."""
        each = zip(self.found, self.subjects, self.terms, strict=True)
        return [Text(match.repo, subject, frozenset(terms.split())) for match, subject, terms in each]


def bounds_to_today(view: View) -> tuple[int, int]:
    """Returns the view's bounds, without any time after today."""
    return view.bounds[0], min(view.bounds[1], view.now)


def count_selected(view: View, selection: Selection) -> int:
    """Counts the selected commits over all time, and no further than just past MAX_LOOKUPS."""
    return view.session.value(select(func.count()).select_from(selection.ids.limit(MAX_LOOKUPS + 1).subquery())) or 0


def read_selected(view: View, selection: Selection, *, at_least: int = 0) -> Matches:
    """Returns the selected commits that are in the view, or only the latest where they are very many.

    A caller who knows that there are `at_least` so many may spare the index a lookup.
    """
    lookup = selection.ids.limit(MAX_LOOKUPS + 1)
    ids = []
    if at_least <= MAX_LOOKUPS:
        ids = view.session.column(lookup)
        if len(ids) <= MAX_LOOKUPS:
            return read_matches(view, ids)
    latest = read_latest(view, selection)
    if not latest.cut or len(latest.found) >= _TOO_FEW:
        return latest
    # The topic was common once, but not lately.
    found = set(ids or view.session.column(lookup))
    found.update(match.id for match in latest.found)
    return replace(read_matches(view, found), cut=True)


def read_matches(view: View, ids: Collection[int]) -> Matches:
    """Returns those of the commits that are in the view."""
    return _read(view, view.bounds[0], among(CommitRow.id, ids))


def read_latest(view: View, selection: Selection | None = None) -> Matches:
    """Returns the view's latest commits, or those of them that are selected. It looks only at the latest months."""
    commits_to_read = _LATEST_COMMITS if selection else MAX_MATCHES
    start = view.bounds[0] if view.filters else _recent_start(view, commits_to_read)
    is_selected = selection.test() if selection else true()
    return _read(view, start, among(CommitRow.repo_id, view.repos), is_selected)


def _read(view: View, start: int, *which: Condition) -> Matches:
    """Reads the latest commits that meet the conditions, and were written between `start` and the end of today."""
    written = during(CommitRow.authored_at, (start, bounds_to_today(view)[1]))
    rows = view.session.rows(_MATCHES.where(*which, view.commits, written))
    matches = Matches(cut=start > view.bounds[0] or len(rows) > MAX_MATCHES)
    for key, identity, at, kind, files, lines, area, repo, creates, subject, terms in rows[:MAX_MATCHES]:
        routine = is_routine(subject, files, lines)
        matches.found.append(Match(key, identity, at, kind, files, lines, area, repo, routine, bool(creates)))
        matches.subjects.append(subject)
        matches.terms.append(terms)
    return matches


def _recent_start(view: View, commits: int) -> int:
    """Returns the start of the latest months that have that many commits, or else the start of the period."""
    start, end = bounds_to_today(view)
    latest_first = (
        select(RollupRow.month, RollupRow.commits)
        .where(RollupRow.person_id == EVERYBODY, view.has_part(RollupRow.part_id))
        .where(RollupRow.month.between(month_at(start, view.zone), month_at(end - 1, view.zone)))
        .order_by(RollupRow.month.desc())
        .limit(commits)
    )
    with view.session.run(latest_first) as months:
        for month, count in months:
            commits -= count
            if commits <= 0:
                return max(month_period(month).bounds(view.zone)[0], start)
    return start

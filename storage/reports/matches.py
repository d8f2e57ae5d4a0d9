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
    found: list[Match] = field(default_factory=list)
    terms: list[str] = field(default_factory=list)
    """Those of each commit in `found`."""
    cut: bool = False
    """Whether there may be more."""
    subjects: list[str] = field(default_factory=list)

    def texts(self) -> list[Text]:
        each = zip(self.found, self.subjects, self.terms, strict=True)
        return [Text(match.repo, subject, frozenset(terms.split())) for match, subject, terms in each]


def bounds_to_today(view: View) -> tuple[int, int]:
    return view.bounds[0], min(view.bounds[1], view.now)


def count_selected(view: View, selection: Selection) -> int:
    """Over all time, and no further than just past MAX_LOOKUPS."""
    return view.session.value(select(func.count()).select_from(selection.ids.limit(MAX_LOOKUPS + 1).subquery())) or 0


def read_selected(view: View, selection: Selection, *, at_least: int = 0) -> Matches:
    """The latest first. The index is spared where it is known to hold `at_least` too many."""
    lookup = selection.ids.limit(MAX_LOOKUPS + 1)
    ids = view.session.column(lookup) if at_least <= MAX_LOOKUPS else None
    if ids is not None and len(ids) <= MAX_LOOKUPS:
        return read_matches(view, ids)
    latest = read_latest(view, selection)
    if latest.cut and len(latest.found) < _TOO_FEW:  # Common once, but not lately.
        found = {*(ids or view.session.column(lookup)), *(match.id for match in latest.found)}
        return replace(read_matches(view, found), cut=True)
    return latest


def read_matches(view: View, ids: Collection[int]) -> Matches:
    return _read(view, view.bounds[0], among(CommitRow.id, ids))


def read_latest(view: View, selection: Selection | None = None) -> Matches:
    """Looks only at the latest months."""
    start = view.bounds[0] if view.picks else _recent_start(view, _LATEST_COMMITS if selection else MAX_MATCHES)
    return _read(view, start, among(CommitRow.repo_id, view.repos), selection.test() if selection else true())


def _read(view: View, start: int, *which: Condition) -> Matches:
    written = during(CommitRow.authored_at, (start, bounds_to_today(view)[1]))
    rows = view.session.rows(_MATCHES.where(*which, view.commits, written))
    found = [
        Match(key, identity, at, kind, files, lines, area, repo, is_routine(subject, files, lines), bool(creates))
        for key, identity, at, kind, files, lines, area, repo, creates, subject, _ in rows[:MAX_MATCHES]
    ]
    subjects, terms = ([row[column] for row in rows[:MAX_MATCHES]] for column in (-2, -1))
    return Matches(found, terms, start > view.bounds[0] or len(rows) > MAX_MATCHES, subjects)


def _recent_start(view: View, commits: int) -> int:
    """The start of the latest months that hold that many commits, or of the period."""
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

"""Work items and single commits, with their links."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import Select, case, select, union

from profiles.narrative.titles import clean_title
from profiles.narrative.words import is_telling
from profiles.periods import month_at
from profiles.sources import commit_url, pull_url
from profiles.work.tally import Bond
from profiles.work.units import Kind, WorkItem
from storage.db.expressions import Condition, among, during, unindexed
from storage.db.session import AnyRow
from storage.forge.tables import PULL_OF_COMMIT, PULL_OF_LINK, PullCommitRow, PullRow
from storage.history.tables import CommitRow, TieRow
from storage.people.people import identities_of
from storage.people.tables import PersonRow
from storage.reports.view import View
from storage.work.tables import WorkItemRow

_PULL_TITLE = select(PullRow.title).join(PullCommitRow, PULL_OF_LINK).where(PULL_OF_COMMIT).correlate(CommitRow)
COMMITS = (
    select(CommitRow.id, CommitRow.repo_id, CommitRow.sha, CommitRow.subject, CommitRow.kind, CommitRow.authored_at)
    .add_columns(CommitRow.area, (CommitRow.added + CommitRow.deleted).label("lines"))
    .add_columns(_PULL_TITLE.scalar_subquery().label("pull_title"))
    .select_from(CommitRow)
)
"""The rows that `evidence_from` takes."""
LATEST_COMMITS = COMMITS.order_by(CommitRow.authored_at.desc(), CommitRow.sha)
_ITEMS = (
    select(WorkItemRow.part_id, WorkItemRow.title, WorkItemRow.kind, WorkItemRow.month, WorkItemRow.sha)
    .add_columns(WorkItemRow.pull_number, WorkItemRow.commits, WorkItemRow.lines, WorkItemRow.weight, WorkItemRow.area)
    .add_columns(case((PersonRow.bot | PersonRow.hidden, None), else_=PersonRow.name))
    .outerjoin(PersonRow, PersonRow.id == WorkItemRow.person_id)
)
_BY_WEIGHT = _ITEMS.order_by(WorkItemRow.weight.desc(), WorkItemRow.sha)
# Over a period the month index finds fewer rows than the one by weight would skip.
_SORTED_BY_WEIGHT = _ITEMS.order_by(unindexed(WorkItemRow.weight).desc(), WorkItemRow.sha)


@dataclass(frozen=True, slots=True)
class Evidence:
    """A commit that a claim rests on."""

    item: WorkItem
    at: int


def evidence_from(view: View, row: AnyRow) -> Evidence:
    repo, month = view.repos[row.repo_id], month_at(row.authored_at, view.zone)
    title = clean_title(row.pull_title or "")
    title = view.redact(title if is_telling(title) else clean_title(row.subject))
    url = commit_url(repo.url, row.sha)
    item = WorkItem(title, Kind(row.kind), repo.name, month, row.sha, url, 1, row.lines, 1, row.area)
    return Evidence(item, row.authored_at)


def authored_by(view: View, person: int) -> Condition:
    return among(CommitRow.identity_id, identities_of(view.session, person))


def landed_work(view: View, people: Collection[int]) -> Condition:
    """Holds for the work items that landed in the period; anybody's where no people are given."""
    landed = among(WorkItemRow.part_id, view.parts) & during(WorkItemRow.landed_at, view.bounds)
    return landed & among(unindexed(WorkItemRow.person_id), people) if people else landed


def heaviest_items(view: View, person: int | None, limit: int) -> list[WorkItem]:
    """One person's, or with None anybody's."""
    items = _BY_WEIGHT
    if view.period:
        items = _SORTED_BY_WEIGHT.where(WorkItemRow.month.between(*view.months), _written(view))
    if person is None:
        items = items.where(among(WorkItemRow.part_id, view.parts))
    else:
        items = items.where(WorkItemRow.person_id == person, view.has_part(WorkItemRow.part_id))
    return [_item(view, row) for row in view.session.rows(items.limit(limit))]


def items_by_month(view: View, person: int, months: Collection[str]) -> dict[str, list[WorkItem]]:
    own = _SORTED_BY_WEIGHT.where(WorkItemRow.person_id == person, view.has_part(WorkItemRow.part_id))
    items: dict[str, list[WorkItem]] = {month: [] for month in months}
    for row in view.session.rows(own.where(among(WorkItemRow.month, months), _written(view))):
        items[row.month].append(_item(view, row))
    return items


def landed_items(view: View, people: Collection[int]) -> list[WorkItem]:
    """Heaviest first."""
    return [_item(view, row) for row in view.session.rows(_BY_WEIGHT.where(landed_work(view, people)))]


def coauthored_items(view: View, person: int, limit: int) -> list[WorkItem]:
    """The latest commits of others that name the person as a co-author."""
    own = identities_of(view.session, person)
    others = LATEST_COMMITS.where(CommitRow.id.in_(_coauthored(own)), ~among(CommitRow.identity_id, own), view.commits)
    return [evidence_from(view, row).item for row in view.session.rows(others.limit(limit))]


def first_commit(view: View, person: int, *, by_landing: bool = False) -> Evidence | None:
    """The earliest that they authored or co-authored."""
    own = identities_of(view.session, person)
    authored = select(CommitRow.id).where(among(CommitRow.identity_id, own)).correlate(None)
    credited = COMMITS.where(view.has_part(CommitRow.part_id), CommitRow.id.in_(union(authored, _coauthored(own))))
    clock = CommitRow.landed_at if by_landing else CommitRow.authored_at
    rows = view.session.rows(credited.order_by(clock, CommitRow.id).limit(1))
    return evidence_from(view, rows[0]) if rows else None


def _coauthored(identities: Collection[int]) -> Select[int]:
    return select(TieRow.commit_id).where(among(TieRow.identity_id, identities), TieRow.bond == Bond.COAUTHOR.value)


def _written(view: View) -> Condition:
    return during(WorkItemRow.authored_at, view.bounds)


def _item(view: View, row: AnyRow) -> WorkItem:
    part, title, kind, month, sha, pull, commits, lines, weight, area, author = row
    repo = view.repo_of(part)
    url = pull_url(repo.url, pull) if pull else commit_url(repo.url, sha)
    return WorkItem(view.redact(title), Kind(kind), repo.name, month, sha, url, commits, lines, weight, area, author)

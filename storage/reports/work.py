"""Work items and single commits, with their links."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

from pydantic_core import from_json
from sqlalchemy import Select, and_, select, true, union

from profiles.narrative.titles import clean_title
from profiles.narrative.words import is_telling
from profiles.periods import month_at
from profiles.sources import commit_url, pull_url
from profiles.work.tally import Bond
from profiles.work.units import About, Kind, WorkItem
from storage.db.expressions import Condition, among, unindexed
from storage.db.session import AnyRow
from storage.forge.tables import PULL_OF_COMMIT, PULL_OF_LINK, PullCommitRow, PullRow
from storage.history.tables import ITEM, CommitRow, TieRow
from storage.people.disclosure import Disclosure
from storage.people.people import identities_of
from storage.people.tables import AUTHOR, IdentityRow
from storage.reports.view import View
from storage.work.tables import WorkItemRow

_MOST_PICKED = 5_000
"""Where a view picks more commits than this, its items are chosen from the latest."""
_KINDS = {kind.value: kind for kind in Kind}
_PULL_TITLE = select(PullRow.title).join(PullCommitRow, PULL_OF_LINK).where(PULL_OF_COMMIT).correlate(CommitRow)
COMMITS = (
    select(CommitRow.id, CommitRow.repo_id, CommitRow.sha, CommitRow.subject, CommitRow.kind, CommitRow.authored_at)
    .add_columns(CommitRow.area, _PULL_TITLE.scalar_subquery().label("pull_title"))
    .select_from(CommitRow)
)
"""The rows that `evidence_from` takes."""
LATEST_COMMITS = COMMITS.order_by(CommitRow.authored_at.desc(), CommitRow.sha)
_ITEMS = (
    select(WorkItemRow.part_id, WorkItemRow.title, WorkItemRow.kind, WorkItemRow.month, WorkItemRow.sha)
    .add_columns(WorkItemRow.pull_number, WorkItemRow.commits, WorkItemRow.weight, WorkItemRow.area)
    .add_columns(WorkItemRow.person_id, WorkItemRow.about)
)
_BY_WEIGHT = _ITEMS.order_by(WorkItemRow.weight.desc(), WorkItemRow.sha)
# Over a period the month index finds fewer rows than the one by weight would skip.
_WEIGHT = unindexed(WorkItemRow.weight)
_SORTED_BY_WEIGHT = _ITEMS.order_by(_WEIGHT.desc(), WorkItemRow.sha)


@dataclass(frozen=True, slots=True)
class Evidence:
    """A commit that a claim rests on."""

    item: WorkItem
    at: int


def evidence_from(view: View, row: AnyRow) -> Evidence:
    repo, month = view.repos[row.repo_id], month_at(row.authored_at, view.zone)
    title = clean_title(row.pull_title or "")
    title = view.disclosure.text(title if is_telling(title) else clean_title(row.subject))
    url = commit_url(repo.url, row.sha)
    item = WorkItem(title, Kind(row.kind), repo.name, month, row.sha, url, 1, 1, view.disclosure.text(row.area))
    return Evidence(item, row.authored_at)


def authored_by(view: View, person: int) -> Condition:
    return among(CommitRow.identity_id, identities_of(view.session, person))


def landed_commits(view: View) -> Condition:
    """Holds for the commits that landed in the period, whoever wrote them."""
    in_repos = among(CommitRow.repo_id, view.repos) & among(CommitRow.part_id, view.parts)
    return and_(in_repos, view.has_landed(CommitRow.id, CommitRow.landed_at), *view.picks)


def landed_work(view: View) -> Condition:
    """Holds for the view's work items that landed in the period, or came back in it, and were there at its end."""
    landed = view.has_landed(WorkItemRow.commit_id, WorkItemRow.landed_at)
    landed = landed | among(WorkItemRow.commit_id, view.reapplied) if view.reapplied else landed
    landed &= among(WorkItemRow.part_id, view.parts)
    if view.reverted:
        landed &= ~(among(WorkItemRow.commit_id, view.reverted) & (WorkItemRow.kind != Kind.REVERT.value))
    picked = _items_of(view, select(ITEM).where(landed_commits(view))) if view.picks else true()
    return and_(landed, picked, *view.of_people(unindexed(WorkItemRow.person_id)))


def heaviest_items(view: View, person: int | None, limit: int) -> list[WorkItem]:
    """One person's, or with None those of everybody in the view."""
    view = view if person is None else replace(view, people=frozenset({person}))
    if view.picks:
        latest = _picked(view).order_by(unindexed(CommitRow.authored_at).desc()).limit(_MOST_PICKED)
        items = _SORTED_BY_WEIGHT.where(_items_of(view, latest))
    else:
        items = _BY_WEIGHT if person and not view.period else _SORTED_BY_WEIGHT
        if view.period:
            items = items.where(WorkItemRow.month.between(*view.months), view.in_period(WorkItemRow.authored_at))
        in_parts = among(WorkItemRow.part_id, view.parts) if view.people is None else view.has_part(WorkItemRow.part_id)
        items = items.where(
            in_parts, *([WorkItemRow.person_id == person] if person else view.of_people(WorkItemRow.person_id))
        )
        if items.whereclause is not None and (view.period or not person):
            # Sorting the weights alone is far quicker than sorting whole items.
            weights = select(WorkItemRow.weight).where(items.whereclause).order_by(_WEIGHT.desc())
            items = items.where((view.session.value(weights.offset(limit - 1).limit(1)) or 0) <= _WEIGHT)
    return [*_read_items(view, items.limit(limit)), *split_off_items(view)][:limit]


def items_of_kind(view: View, person: int, kind: Kind, limit: int) -> list[WorkItem]:
    """The heaviest."""
    own = _BY_WEIGHT.where(
        WorkItemRow.person_id == person, view.has_part(WorkItemRow.part_id), WorkItemRow.kind == kind.value
    )
    picked = [_items_of(view, _picked(replace(view, people=frozenset({person}))))] if view.picks else []
    return _read_items(view, own.where(view.in_period(WorkItemRow.authored_at), *picked).limit(limit))


def items_by_month(view: View, person: int, months: Collection[str]) -> dict[str, list[WorkItem]]:
    own = _SORTED_BY_WEIGHT.where(WorkItemRow.person_id == person, view.has_part(WorkItemRow.part_id))
    picked = _picked(replace(view, people=frozenset({person}))) if view.picks else None
    which = view.in_period(WorkItemRow.authored_at) if picked is None else _items_of(view, picked)
    items: dict[str, list[WorkItem]] = {month: [] for month in months}
    for item in _read_items(view, own.where(among(WorkItemRow.month, months), which)):
        items[item.month].append(item)
    for item in split_off_items(replace(view, people=frozenset({person}))):
        if item.month in items:
            items[item.month].append(item)
    return items


def landed_items(view: View) -> list[WorkItem]:
    """Heaviest first."""
    return [*_read_items(view, _BY_WEIGHT.where(landed_work(view))), *split_off_items(view)]


def split_off_items(view: View) -> list[WorkItem]:
    """Returns an item for each commit of a range of tags that follows up work outside it."""
    if not view.tagged:
        return []
    commits = LATEST_COMMITS.add_columns(IdentityRow.person_id).join(IdentityRow, AUTHOR)
    rows = view.session.rows(commits.where(view.commits, view.split_off, *view.of_identities(CommitRow.identity_id)))
    people = view.disclosure.people({row.person_id for row in rows})
    names = {key: person.name for key, person in people.items()}
    return [replace(evidence_from(view, row).item, author=names.get(row.person_id)) for row in rows]


def coauthored_items(view: View, person: int, limit: int) -> list[WorkItem]:
    """The latest commits of others that name the person as a co-author."""
    own = identities_of(view.session, person)
    others = LATEST_COMMITS.where(CommitRow.id.in_(_coauthored(own)), ~among(CommitRow.identity_id, own), view.commits)
    return [evidence_from(view, row).item for row in view.session.rows(others.limit(limit))]


def first_commit(view: View, person: int, *, by_landing: bool = False) -> Evidence | None:
    """Returns the earliest that they authored or co-authored. `by_landing` takes it from what a digest announces."""
    own = identities_of(view.session, person)
    authored = select(CommitRow.id).where(among(CommitRow.identity_id, own)).correlate(None)
    credited = COMMITS.where(
        view.has_part(CommitRow.part_id), *view.picks, CommitRow.id.in_(union(authored, _coauthored(own)))
    )
    if by_landing:
        credited = credited.where(
            view.has_landed(CommitRow.id, CommitRow.landed_at), ~among(CommitRow.id, view.reverted)
        )
    clock = CommitRow.landed_at if by_landing else CommitRow.authored_at
    rows = view.session.rows(credited.order_by(clock, CommitRow.id).limit(1))
    return evidence_from(view, rows[0]) if rows else None


def commits_at_end(view: View, limit: int, *, latest: bool) -> list[Evidence]:
    """The view's first commits, or its latest, each with its author."""
    order = (CommitRow.authored_at.desc(), CommitRow.id.desc()) if latest else (CommitRow.authored_at, CommitRow.id)
    each_repo = (
        select(CommitRow.id, CommitRow.authored_at)
        .where(CommitRow.repo_id == repo, view.commits, *view.of_identities(CommitRow.identity_id))
        .order_by(*order)
        for repo in view.repos
    )
    ends = [(at, key) for query in each_repo for key, at in view.session.rows(query.limit(limit))]
    chosen = among(CommitRow.id, [key for _, key in sorted(ends, reverse=latest)[:limit]])
    rows = view.session.rows(
        COMMITS.add_columns(IdentityRow.person_id)
        .join(IdentityRow, IdentityRow.id == CommitRow.identity_id)
        .where(chosen)
        .order_by(*order)
    )
    authors = _author_names(view, {row.person_id for row in rows})
    found = []
    for row in rows:
        commit = evidence_from(view, row)
        found.append(Evidence(replace(commit.item, author=authors.get(row.person_id)), commit.at))
    return found


def _coauthored(identities: Collection[int]) -> Select[int]:
    return select(TieRow.commit_id).where(among(TieRow.identity_id, identities), TieRow.bond == Bond.COAUTHOR.value)


def _picked(view: View) -> Select[int]:
    """The work item of each commit in the view."""
    return select(ITEM).where(view.commits, *view.of_identities(CommitRow.identity_id))


def _items_of(view: View, commits: Select[int]) -> Condition:
    picked = WorkItemRow.commit_id.in_(commits) & view.in_range(unindexed(WorkItemRow.commit_id))
    return picked if view.kinds is None else picked & among(WorkItemRow.kind, sorted(view.kinds))


def _read_items(view: View, query: Select[*tuple[Any, ...]]) -> list[WorkItem]:
    rows = view.session.rows(query)
    authors = _author_names(view, {row.person_id for row in rows})
    items = [_item(view, row, authors) for row in rows]
    if view.disclosure.withholds_anything:
        return [_disclosed(view.disclosure, item) for item in items]
    return items


def _author_names(view: View, people: Collection[int]) -> dict[int, str]:
    """Returns the names of those who may be named, by id."""
    return {key: person.name for key, person in view.disclosure.people(people).items()}


def _item(view: View, row: AnyRow, authors: Mapping[int, str]) -> WorkItem:
    part, title, kind, month, sha, pull, commits, weight, area, person, stored = row
    repo = view.repo_of(part)
    url = pull_url(repo.url, pull) if pull else commit_url(repo.url, sha)
    about = About(*from_json(stored))
    told = (title, _KINDS[kind], repo.name, month, sha, url, commits, weight, area)
    paths, created = tuple(about.paths), tuple(about.created)
    return WorkItem(*told, authors.get(person), tuple(about.scopes), about.why, paths, created, about.declared_fix)


def _disclosed(disclosure: Disclosure, item: WorkItem) -> WorkItem:
    """Returns the item without withheld names. A prefix or a path with one is dropped, or it would name a project."""
    return replace(
        item,
        title=disclosure.text(item.title),
        why=disclosure.text(item.why),
        area=disclosure.text(item.area),
        scopes=tuple(filter(disclosure.shows, item.scopes)),
        paths=tuple(filter(disclosure.shows, item.paths)),
        created=tuple(filter(disclosure.shows, item.created)),
    )

"""Work items and single commits, with their links."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic_core import from_json
from sqlalchemy import Select, and_, select, union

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

_MOST_FILTERED = 5_000
"""Where a view's filters leave more commits than this, its items are chosen from the latest."""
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
    """Returns a row of `COMMITS` as it may be shown. It has its pull request's title, where that says something."""
    repo = view.repos[row.repo_id]
    title = clean_title(row.pull_title or "")
    if not is_telling(title):
        title = clean_title(row.subject)
    item = WorkItem(
        title=view.disclosure.text(title),
        kind=Kind(row.kind),
        repo=repo.name,
        month=month_at(row.authored_at, view.zone),
        sha=row.sha,
        url=commit_url(repo, row.sha),
        commits=1,
        weight=1,
        area=view.disclosure.text(row.area),
    )
    return Evidence(item, row.authored_at)


def evidence_with_authors(view: View, rows: Sequence[AnyRow]) -> list[Evidence]:
    """Returns rows of `COMMITS` that also have a `person_id`, each with its author's name if that may be shown."""
    authors = _author_names(view, {row.person_id for row in rows})
    found = []
    for row in rows:
        commit = evidence_from(view, row)
        found.append(Evidence(replace(commit.item, author=authors.get(row.person_id)), commit.at))
    return found


def authored_by(view: View, person: int) -> Condition:
    """Holds for the commits that the person wrote, under any of their identities."""
    return among(CommitRow.identity_id, identities_of(view.session, person))


def landed_commits(view: View) -> Condition:
    """Holds for the commits that landed in the period, whoever wrote them."""
    in_repos = among(CommitRow.repo_id, view.repos) & among(CommitRow.part_id, view.parts)
    return and_(in_repos, view.has_landed(CommitRow.id, CommitRow.landed_at), *view.filters)


def landed_work(view: View) -> Condition:
    """Holds for the view's work items that landed in the period, or came back in it, and were there at its end."""
    landed = view.has_landed(WorkItemRow.commit_id, WorkItemRow.landed_at)
    if view.reapplied:
        landed |= among(WorkItemRow.commit_id, view.reapplied)
    landed &= among(WorkItemRow.part_id, view.parts)
    if view.reverted:
        landed &= ~(among(WorkItemRow.commit_id, view.reverted) & (WorkItemRow.kind != Kind.REVERT.value))
    if view.filters:
        landed &= _items_of(view, select(ITEM).where(landed_commits(view)))
    return and_(landed, *view.of_people(unindexed(WorkItemRow.person_id)))


def heaviest_items(view: View, person: int | None, limit: int) -> list[WorkItem]:
    """Returns the heaviest work items of one person, or with None those of everybody in the view."""
    if person is not None:
        view = _of_person(view, person)
    if view.filters:
        latest = _item_ids(view).order_by(unindexed(CommitRow.authored_at).desc()).limit(_MOST_FILTERED)
        items = _SORTED_BY_WEIGHT.where(_items_of(view, latest))
    elif person and not view.period:
        items = _BY_WEIGHT.where(WorkItemRow.person_id == person, view.has_part(WorkItemRow.part_id))
    else:
        in_view = _items_in_view(view, person)
        # Sorting the weights alone is far quicker than sorting whole items.
        weights = select(WorkItemRow.weight).where(*in_view).order_by(_WEIGHT.desc())
        lightest = view.session.value(weights.offset(limit - 1).limit(1)) or 0
        items = _SORTED_BY_WEIGHT.where(*in_view, lightest <= _WEIGHT)
    return [*_read_items(view, items.limit(limit)), *split_off_items(view)][:limit]


def items_of_kind(view: View, person: int, kind: Kind, limit: int) -> list[WorkItem]:
    """Returns the person's heaviest work items of one kind."""
    items = _BY_WEIGHT.where(WorkItemRow.person_id == person, view.has_part(WorkItemRow.part_id))
    items = items.where(WorkItemRow.kind == kind.value, view.in_period(WorkItemRow.authored_at))
    if view.filters:
        items = items.where(_items_of(view, _item_ids(_of_person(view, person))))
    return _read_items(view, items.limit(limit))


def items_by_month(view: View, person: int, months: Collection[str]) -> dict[str, list[WorkItem]]:
    """Returns the person's work items in each of those months, heaviest first."""
    theirs = _of_person(view, person)
    own = _SORTED_BY_WEIGHT.where(WorkItemRow.person_id == person, view.has_part(WorkItemRow.part_id))
    in_view = _items_of(view, _item_ids(theirs)) if view.filters else view.in_period(WorkItemRow.authored_at)
    items: dict[str, list[WorkItem]] = {month: [] for month in months}
    for item in _read_items(view, own.where(among(WorkItemRow.month, months), in_view)):
        items[item.month].append(item)
    for item in split_off_items(theirs):
        if item.month in items:
            items[item.month].append(item)
    return items


def landed_items(view: View) -> list[WorkItem]:
    """Returns the work items that `landed_work` holds for, heaviest first."""
    return [*_read_items(view, _BY_WEIGHT.where(landed_work(view))), *split_off_items(view)]


def split_off_items(view: View) -> list[WorkItem]:
    """Returns an item for each commit of a range of tags that follows up work outside it."""
    if not view.tagged:
        return []
    commits = LATEST_COMMITS.add_columns(IdentityRow.person_id).join(IdentityRow, AUTHOR)
    rows = view.session.rows(commits.where(view.commits, view.split_off, *view.of_identities(CommitRow.identity_id)))
    return [commit.item for commit in evidence_with_authors(view, rows)]


def coauthored_items(view: View, person: int, limit: int) -> list[WorkItem]:
    """Returns the latest commits of others that name the person as a co-author."""
    own = identities_of(view.session, person)
    others = LATEST_COMMITS.where(CommitRow.id.in_(_coauthored(own)), ~among(CommitRow.identity_id, own), view.commits)
    return [evidence_from(view, row).item for row in view.session.rows(others.limit(limit))]


def first_commit(view: View, person: int, *, by_landing: bool = False) -> Evidence | None:
    """Returns the earliest commit that the person wrote or co-authored, whatever the period.

    With `by_landing` it is the first to land among those that the period's digest announces.
    """
    own = identities_of(view.session, person)
    authored = select(CommitRow.id).where(among(CommitRow.identity_id, own)).correlate(None)
    credited = COMMITS.where(
        view.has_part(CommitRow.part_id), *view.filters, CommitRow.id.in_(union(authored, _coauthored(own)))
    )
    if by_landing:
        credited = credited.where(
            view.has_landed(CommitRow.id, CommitRow.landed_at), ~among(CommitRow.id, view.reverted)
        )
    clock = CommitRow.landed_at if by_landing else CommitRow.authored_at
    rows = view.session.rows(credited.order_by(clock, CommitRow.id).limit(1))
    return evidence_from(view, rows[0]) if rows else None


def commits_at_end(view: View, limit: int, *, latest: bool) -> list[Evidence]:
    """Returns the view's first commits, or its latest, each with its author."""
    order = (CommitRow.authored_at.desc(), CommitRow.id.desc()) if latest else (CommitRow.authored_at, CommitRow.id)
    in_view = select(CommitRow.authored_at, CommitRow.id).where(view.commits)
    in_view = in_view.where(*view.of_identities(CommitRow.identity_id)).order_by(*order).limit(limit)
    # The index by time begins with the repository, so each is asked by itself.
    candidates: list[tuple[int, int]] = []
    for repo in view.repos:
        candidates += [(at, commit) for at, commit in view.session.rows(in_view.where(CommitRow.repo_id == repo))]
    chosen = [commit for _, commit in sorted(candidates, reverse=latest)[:limit]]
    commits = COMMITS.add_columns(IdentityRow.person_id).join(IdentityRow, AUTHOR)
    return evidence_with_authors(view, view.session.rows(commits.where(among(CommitRow.id, chosen)).order_by(*order)))


def _of_person(view: View, person: int) -> View:
    return replace(view, people=frozenset({person}))


def _items_in_view(view: View, person: int | None) -> list[Condition]:
    """Returns the conditions for the work items of a view that has no filters."""
    conditions = []
    if view.period:
        conditions += [WorkItemRow.month.between(*view.months), view.in_period(WorkItemRow.authored_at)]
    if view.people is None:
        conditions.append(among(WorkItemRow.part_id, view.parts))
    else:
        conditions.append(view.has_part(WorkItemRow.part_id))
    if person:
        return [*conditions, WorkItemRow.person_id == person]
    return [*conditions, *view.of_people(WorkItemRow.person_id)]


def _coauthored(identities: Collection[int]) -> Select[int]:
    return select(TieRow.commit_id).where(among(TieRow.identity_id, identities), TieRow.bond == Bond.COAUTHOR.value)


def _item_ids(view: View) -> Select[int]:
    """Selects the work item of each commit in the view."""
    return select(ITEM).where(view.commits, *view.of_identities(CommitRow.identity_id))


def _items_of(view: View, item_ids: Select[int]) -> Condition:
    """Holds for those of the work items that are of the view's kinds, and in its range of tags."""
    fits = WorkItemRow.commit_id.in_(item_ids) & view.in_range(unindexed(WorkItemRow.commit_id))
    if view.kinds is not None:
        fits &= among(WorkItemRow.kind, sorted(view.kinds))
    return fits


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
    about = About(*from_json(stored))
    return WorkItem(
        title=title,
        kind=_KINDS[kind],
        repo=repo.name,
        month=month,
        sha=sha,
        url=pull_url(repo, pull) if pull else commit_url(repo, sha),
        commits=commits,
        weight=weight,
        area=area,
        author=authors.get(person),
        scopes=tuple(about.scopes),
        why=about.why,
        paths=tuple(about.paths),
        created=tuple(about.created),
        declared_fix=about.declared_fix,
    )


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

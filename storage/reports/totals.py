"""Totals for any view: stored roll-ups for the whole months that they can serve, and commits for the rest."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence, Set
from dataclasses import replace
from typing import Any, TypeVar

from sqlalchemy import BigInteger, ColumnElement, Select, case, cast, func, literal, or_, select

from profiles.periods import DAY, month_at
from profiles.work.tally import Bond, Entry, Facet, Tally, Tie, count_work, everybody
from profiles.work.units import Kind
from storage.db.expressions import Condition, among, during, unindexed
from storage.db.session import AnyRow, Session
from storage.history.tables import ITEM, ITEM_KIND, CommitRow, PartRow, TieRow
from storage.people.disclosure import Disclosure
from storage.people.people import identities_of
from storage.people.tables import IdentityRow
from storage.reports.view import Cell, View
from storage.work.activity import read_entries, read_reviews, read_ties
from storage.work.rollups import TALLY, tally_from
from storage.work.tables import ALL_TIME, EVERYBODY, RollupRow, WorkItemRow

Key = TypeVar("Key")

_SUMS: tuple[ColumnElement[Any], ...] = (
    *map(func.sum, (RollupRow.commits, RollupRow.coauthored, RollupRow.reviews)),
    *map(func.sum, (RollupRow.features, RollupRow.fixes, RollupRow.upkeep)),
    *(cast(func.sum(lines), BigInteger) for lines in (RollupRow.added, RollupRow.deleted)),
    *(func.min(RollupRow.first_at), func.max(RollupRow.last_at), func.min(RollupRow.first_landed)),
)
"""The fields of a Tally, without its facets."""
_BY_PART = select(RollupRow.part_id, *TALLY)
_BY_MONTH = select(RollupRow.month, *_SUMS).group_by(RollupRow.month)
_BY_PERSON = select(RollupRow.person_id, *_SUMS).group_by(RollupRow.person_id)
_PARTS = select(RollupRow.part_id).distinct()
_PICKED = -1
"""The key in `View.counted` of each person's picked commits. It is nobody's id."""
_TIMES = (func.min(CommitRow.authored_at), func.max(CommitRow.authored_at), func.min(CommitRow.landed_at))


def by_repo(view: View, person: int = EVERYBODY) -> dict[int, Tally]:
    """Returns each repository's tally with its facets, whose areas may be shown. EVERYBODY is for a plain view."""
    rows = _rollups(view, _BY_PART.where(*_of_one(view, person)))
    stored = ((view.parts[part], tally_from(values)) for part, *values in rows)
    repos = _combine(stored, ((view.parts[cell.part], cell.tally) for cell in _counted(view, person)))
    if view.disclosure.withholds_anything:
        for tally in repos.values():
            _disclose_areas(view.disclosure, tally)
    return repos


def by_month(view: View, person: int = EVERYBODY) -> dict[str, Tally]:
    """The active months, oldest first, without facets. EVERYBODY is for a plain view."""
    rows = _rollups(view, _BY_MONTH.where(*_of_one(view, person)), monthly=True)
    ends = ((cell.month, replace(cell.tally, facets={})) for cell in _counted(view, person))
    months = _combine(((month, Tally(*sums)) for month, *sums in rows), ends)
    return {month: months[month] for month in sorted(months) if months[month].active}


def by_person(view: View) -> dict[int, Tally]:
    """Everyone in the view who was active, bots included, without facets."""
    if view.picks:
        return _combine((), ((cell.person, cell.tally) for cell in _picked(view)))
    rows = _rollups(view, _BY_PERSON.where(*_of_each(view)))
    ends = ((cell.person, replace(cell.tally, facets={})) for cell in _counted(view, None))
    people = _combine(((person, Tally(*sums)) for person, *sums in rows), ends)
    return {person: tally for person, tally in people.items() if tally.active}


def repos_with_commits(view: View) -> set[int]:
    """Returns the repositories that the view's commits are in, bots' included. The view must have some."""
    if len(view.repos) == 1:
        return set(view.repos)
    whose = _of_one(view, EVERYBODY) if view.is_plain else _of_each(view)
    parts = {part for (part,) in _rollups(view, _PARTS.where(*whose, RollupRow.commits > 0))}
    parts.update(cell.part for cell in _beyond_rollups(view) if cell.tally.commits)
    return {view.parts[part] for part in parts}


def repos_contributed_to(view: View, people: Set[int]) -> set[int]:
    """Returns the repositories in which those of the view's contributors wrote or co-authored its commits."""
    if not people:
        return set()
    if len(view.repos) == 1:
        return set(view.repos)
    theirs = (among(RollupRow.person_id, people), view.has_part(RollupRow.part_id))
    parts = {part for (part,) in _rollups(view, _PARTS.where(*theirs, RollupRow.first_at.is_not(None)))}
    for cell in _beyond_rollups(view):
        if cell.person in people and (cell.tally.commits or cell.tally.coauthored):
            parts.add(cell.part)
    return {view.parts[part] for part in parts}


def commits_at_most(view: View) -> int:
    """A quick bound: its people's commits in all the months that it touches, whatever it picks."""
    months = RollupRow.month.between(*view.months) if view.period else RollupRow.month == ALL_TIME
    whose = among(RollupRow.person_id, [EVERYBODY] if view.people is None else view.people)
    return (
        view.session.value(select(func.sum(RollupRow.commits)).where(whose, months, view.has_part(RollupRow.part_id)))
        or 0
    )


def commits_by_repo(session: Session) -> dict[int, int]:
    """Each repository on its own, over all time."""
    return session.mapping(
        select(PartRow.repo_id, func.sum(RollupRow.commits))
        .join(RollupRow, RollupRow.part_id == PartRow.id)
        .where(RollupRow.person_id == EVERYBODY, RollupRow.month == ALL_TIME)
        .group_by(PartRow.repo_id)
    )


def _of_one(view: View, person: int) -> tuple[Condition, Condition]:
    return RollupRow.person_id == person, view.has_part(RollupRow.part_id)


def _of_each(view: View) -> list[Condition]:
    """Returns the conditions for the roll-ups of each person in the view."""
    if view.people is None:
        whose = [among(RollupRow.part_id, view.parts), unindexed(RollupRow.person_id) > EVERYBODY]
    else:
        whose = [view.has_part(RollupRow.part_id)]
    return [*whose, *view.of_people(RollupRow.person_id)]


def _disclose_areas(disclosure: Disclosure, tally: Tally) -> None:
    """Takes withheld names out of the tally's areas, since a folder may be called after somebody."""
    if Facet.AREA not in tally.facets:
        return
    areas: Counter[str] = Counter()
    for area, commits in tally.facets[Facet.AREA].items():
        areas[disclosure.text(area)] += commits
    tally.facets[Facet.AREA] = dict(areas)


def _beyond_rollups(view: View) -> list[Cell]:
    """Returns the cells that `by_person` adds to the roll-ups. The view keeps them, so they are read only once."""
    return _picked(view) if view.picks else _counted(view, None)


def _rollups(view: View, query: Select[*tuple[Any, ...]], *, monthly: bool = False) -> list[AnyRow]:
    """Of the view's whole months. All time has rows of its own."""
    if not (view.period or view.picks):
        return list(
            view.session.rows(query.where(RollupRow.month > ALL_TIME if monthly else RollupRow.month == ALL_TIME))
        )
    runs = [RollupRow.month.between(first, last) for first, last in view.divided[0]]
    return list(view.session.rows(query.where(or_(*runs)))) if runs else []


def _combine(stored: Iterable[tuple[Key, Tally]], ends: Iterable[tuple[Key, Tally]]) -> dict[Key, Tally]:
    """Adds into the stored tallies, which are fresh, and never into those of the ends, which the view keeps."""
    sums: dict[Key, Tally] = {}
    for key, tally in stored:
        if sums.setdefault(key, tally) is not tally:
            sums[key].add(tally)
    for key, tally in ends:
        sums.setdefault(key, Tally()).add(tally)
    return sums


def _counted(view: View, person: int | None) -> list[Cell]:
    """What no roll-up serves: one person's, EVERYBODY's, or with None that of each person in the view."""
    if not (view.period or view.picks):
        return []
    if person not in view.counted:
        if person == EVERYBODY:
            each: dict[tuple[int, str], list[Tally]] = defaultdict(list)
            for cell in _counted(view, None):
                each[cell.part, cell.month].append(cell.tally)
            cells = [Cell(part, EVERYBODY, month, everybody(tallies)) for (part, month), tallies in each.items()]
        else:
            cells = [cell for span in view.divided[1] for cell in _count(view, person, span)]
        view.counted[person] = cells
    return view.counted[person]


def _count(view: View, person: int | None, span: tuple[int, int]) -> list[Cell]:
    session, people = view.session, view.people if person is None else {person}
    commits = [during(CommitRow.authored_at, span), *view.picks]
    if people is None:
        theirs = [*commits, among(CommitRow.repo_id, view.repos)]
        # Neighbours show only in one person's facets.
        ties = read_ties(session, *theirs, TieRow.bond != Bond.NEIGHBOUR.value)
    else:
        identities = identities_of(session, *people)
        theirs = [*commits, among(CommitRow.identity_id, identities)]
        ties = read_ties(session, *theirs) + read_ties(session, *commits, *_tied_to(view, people, identities, span))
    if not view.work_picks:  # A review is of a pull request, which has no one path, topic or kind.
        ties += read_reviews(session, view.repos, span, view.reviews_in_range)
    months: dict[str, tuple[list[Entry], list[tuple[int, int, str]], list[Tie]]] = defaultdict(lambda: ([], [], []))
    entries = read_entries(session, *theirs)
    for entry in entries:
        months[month_at(entry.authored_at, view.zone)][0].append(entry)
    for month, item in _items(view, entries):
        months[month][1].append(item)
    for tie in ties:
        months[month_at(tie.at, view.zone)][2].append(tie)
    return [
        Cell(part, who, month, tally)
        for month, facts in months.items()
        for (part, who), tally in count_work(*facts).items()
        if part in view.parts and (view.has_person(who) if person is None else who == person)
    ]


def _tied_to(view: View, people: Collection[int], identities: list[int], span: tuple[int, int]) -> list[Condition]:
    """In a month or two, the commits of their repositories are fewer than all the ties that they ever had."""
    if span[1] - span[0] > 62 * DAY:
        return [among(TieRow.identity_id, identities)]
    months = RollupRow.month.between(month_at(span[0], view.zone), month_at(span[1] - 1, view.zone))
    parts = view.session.column(select(RollupRow.part_id).where(among(RollupRow.person_id, people), months))
    repos = {view.parts[part] for part in parts if part in view.parts}
    return [among(CommitRow.repo_id, repos), among(unindexed(TieRow.identity_id), identities)]


def _items(view: View, entries: list[Entry]) -> list[tuple[str, tuple[int, int, str]]]:
    """Those of the commits, by month. Where a view picks commits, an item counts if any of its commits does."""
    ids = [entry.id for entry in entries]
    if not ids:
        return []
    leads = (
        WorkItemRow.commit_id.in_(select(ITEM).where(among(CommitRow.id, ids)))
        if view.picks
        else among(WorkItemRow.commit_id, ids)
    )
    items = select(WorkItemRow.month, WorkItemRow.part_id, WorkItemRow.person_id, WorkItemRow.kind).where(leads)
    rows = view.session.rows(items.where(view.in_range(unindexed(WorkItemRow.commit_id))))
    found = [(month, (part, person, kind)) for month, part, person, kind in rows]
    if view.tagged:
        kinds = view.session.mapping(
            select(CommitRow.id, CommitRow.kind).where(among(CommitRow.id, ids), view.split_off)
        )
        for entry in entries:
            if entry.id in kinds:
                found.append((month_at(entry.authored_at, view.zone), (entry.part, entry.person, kinds[entry.id])))
    return [(month, item) for month, item in found if view.kinds is None or item[2] in view.kinds]


def _picked(view: View) -> list[Cell]:
    if _PICKED not in view.counted:
        view.counted[_PICKED] = _count_picked(view)
    return view.counted[_PICKED]


def _count_picked(view: View) -> list[Cell]:
    """Counts by part and identity in the database, because a common topic picks too many commits to fetch."""
    kinds = view.kinds if view.kinds is not None else frozenset(Kind)
    groups = ({Kind.FEATURE}, {Kind.FIX}, set(Kind) - {Kind.FEATURE, Kind.FIX})
    item = case((view.split_off, CommitRow.id), else_=ITEM)
    item_kind = case((view.split_off, CommitRow.kind), else_=ITEM_KIND)
    items = (func.count(case((item_kind.in_(sorted(kinds & group)), item)).distinct()) for group in groups)
    lines = (cast(func.sum(column), BigInteger) for column in (CommitRow.added, CommitRow.deleted))
    authored: Sequence[AnyRow] = view.session.rows(
        select(CommitRow.part_id, CommitRow.identity_id, func.count(), literal(0), literal(0), *items, *lines, *_TIMES)
        .where(view.commits, *view.of_identities(CommitRow.identity_id))
        .group_by(unindexed(CommitRow.identity_id), CommitRow.identity_id, CommitRow.part_id)
    )
    coauthored = view.session.rows(
        select(CommitRow.part_id, TieRow.identity_id, func.count(), *_TIMES)
        .join_from(TieRow, CommitRow, CommitRow.id == TieRow.commit_id)
        .where(view.commits, TieRow.bond == Bond.COAUTHOR.value, *view.of_identities(TieRow.identity_id))
        .group_by(TieRow.identity_id, CommitRow.part_id)
    )
    tallies = [(part, identity, Tally(*sums)) for part, identity, *sums in authored]
    for part, identity, count, first, last, landed in coauthored:
        tallies.append((part, identity, Tally(coauthored=count, first_at=first, last_at=last, first_landed=landed)))
    identities = among(IdentityRow.id, {identity for _, identity, _ in tallies})
    owners = view.session.mapping(select(IdentityRow.id, IdentityRow.person_id).where(identities))
    return [Cell(part, person, ALL_TIME, tally) for part, identity, tally in tallies if (person := owners[identity])]

"""Counting work from its commits, where no roll-up serves: in a period's odd days, and in a view with filters."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from sqlalchemy import BigInteger, case, cast, func, literal, select

from profiles.periods import DAY, month_at
from profiles.work.tally import Bond, CountedItem, Entry, Tally, Tie, count_work, everybody
from profiles.work.units import Kind
from storage.db.expressions import Condition, among, during, unindexed
from storage.db.session import AnyRow
from storage.history.tables import ITEM, ITEM_KIND, CommitRow, TieRow
from storage.people.people import identities_of
from storage.people.tables import IdentityRow
from storage.reports.view import Cell, View
from storage.work.activity import read_entries, read_reviews, read_ties
from storage.work.tables import ALL_TIME, EVERYBODY, RollupRow, WorkItemRow

_FILTERED = -1
"""The key under which `View.cached_cells` keeps the result of `filtered_cells`. It is nobody's id."""
_TWO_MONTHS = 62 * DAY
_TIMES = (func.min(CommitRow.authored_at), func.max(CommitRow.authored_at), func.min(CommitRow.landed_at))
_FEATURES_FIXES_AND_UPKEEP = ({Kind.FEATURE}, {Kind.FIX}, set(Kind) - {Kind.FEATURE, Kind.FIX})


@dataclass(slots=True)
class _Month:
    """What `count_work` needs to count one month."""

    entries: list[Entry] = field(default_factory=list)
    items: list[CountedItem] = field(default_factory=list)
    ties: list[Tie] = field(default_factory=list)


def unrolled_cells(view: View, person: int | None) -> list[Cell]:
    """Counts the work that no roll-up serves: one person's, EVERYBODY's, or with None each person's in the view."""
    if not (view.period or view.filters):
        return []
    if person in view.cached_cells:
        return view.cached_cells[person]
    if person == EVERYBODY:
        cells = _of_everybody(unrolled_cells(view, None))
    else:
        cells = []
        for span in view.period_split.odd_days:
            cells += _count_span(view, person, span)
    view.cached_cells[person] = cells
    return cells


def filtered_cells(view: View) -> list[Cell]:
    """Counts each person's work in a view with filters, without months or facets.

    The database adds it up, because a common topic has too many commits to fetch.
    """
    if _FILTERED in view.cached_cells:
        return view.cached_cells[_FILTERED]
    tallies = _authored(view) + _coauthored(view)
    identities = among(IdentityRow.id, {identity for _, identity, _ in tallies})
    owners = view.session.mapping(select(IdentityRow.id, IdentityRow.person_id).where(identities))
    cells = []
    for part, identity, tally in tallies:
        if person := owners[identity]:
            cells.append(Cell(part, person, ALL_TIME, tally))
    view.cached_cells[_FILTERED] = cells
    return cells


def _of_everybody(cells: list[Cell]) -> list[Cell]:
    """Adds up people's cells into one for each part and month."""
    tallies: dict[tuple[int, str], list[Tally]] = defaultdict(list)
    for cell in cells:
        tallies[cell.part, cell.month].append(cell.tally)
    return [Cell(part, EVERYBODY, month, everybody(own)) for (part, month), own in tallies.items()]


def _count_span(view: View, person: int | None, span: tuple[int, int]) -> list[Cell]:
    """Counts the work of one person, or with None of each person in the view, in one run of time."""
    entries, ties = _read_span(view, view.people if person is None else {person}, span)
    months: dict[str, _Month] = defaultdict(_Month)
    for entry in entries:
        months[month_at(entry.authored_at, view.zone)].entries.append(entry)
    for month, item in _work_items(view, entries):
        months[month].items.append(item)
    for tie in ties:
        months[month_at(tie.at, view.zone)].ties.append(tie)

    cells = []
    for month, facts in months.items():
        for (part, owner), tally in count_work(facts.entries, facts.items, facts.ties).items():
            is_wanted = view.has_person(owner) if person is None else owner == person
            if is_wanted and part in view.parts:
                cells.append(Cell(part, owner, month, tally))
    return cells


def _read_span(view: View, people: Collection[int] | None, span: tuple[int, int]) -> tuple[list[Entry], list[Tie]]:
    """Reads the commits of those people, or with None of everybody, and the ties that concern them."""
    session = view.session
    in_span = [during(CommitRow.authored_at, span), *view.filters]
    if people is None:
        theirs = [*in_span, among(CommitRow.repo_id, view.repos)]
        # Neighbours show only in one person's facets.
        ties = read_ties(session, *theirs, TieRow.bond != Bond.NEIGHBOUR.value)
    else:
        identities = identities_of(session, *people)
        theirs = [*in_span, among(CommitRow.identity_id, identities)]
        ties = read_ties(session, *theirs)
        ties += read_ties(session, *in_span, *_tied_to(view, people, identities, span))
    if not view.work_filters:  # A review is of a pull request, which has no one path, topic or kind.
        ties += read_reviews(session, view.repos, span, view.reviews_in_range)
    return read_entries(session, *theirs), ties


def _tied_to(view: View, people: Collection[int], identities: list[int], span: tuple[int, int]) -> list[Condition]:
    """Returns the conditions for the ties of those people to anybody's commits.

    In a month or two, the commits of their repositories are fewer than all the ties that they ever had, so a short
    span starts from the repositories.
    """
    start, end = span
    if end - start > _TWO_MONTHS:
        return [among(TieRow.identity_id, identities)]
    months = RollupRow.month.between(month_at(start, view.zone), month_at(end - 1, view.zone))
    parts = view.session.column(select(RollupRow.part_id).where(among(RollupRow.person_id, people), months))
    repos = {view.parts[part] for part in parts if part in view.parts}
    return [among(CommitRow.repo_id, repos), among(unindexed(TieRow.identity_id), identities)]


def _work_items(view: View, entries: list[Entry]) -> list[tuple[str, CountedItem]]:
    """Returns the work items that the commits lead, each with its month.

    In a view with filters, an item counts if any of its commits does.
    """
    ids = [entry.id for entry in entries]
    if not ids:
        return []
    if view.filters:
        is_theirs: Condition = WorkItemRow.commit_id.in_(select(ITEM).where(among(CommitRow.id, ids)))
    else:
        is_theirs = among(WorkItemRow.commit_id, ids)
    items = select(WorkItemRow.month, WorkItemRow.part_id, WorkItemRow.person_id, WorkItemRow.kind)
    rows = view.session.rows(items.where(is_theirs, view.in_range(unindexed(WorkItemRow.commit_id))))
    found = [(month, CountedItem(part, person, kind)) for month, part, person, kind in rows]
    if view.tagged:
        split_off = select(CommitRow.id, CommitRow.kind).where(among(CommitRow.id, ids), view.split_off)
        kinds = view.session.mapping(split_off)
        for entry in entries:
            if entry.id in kinds:
                item = CountedItem(entry.part, entry.person, kinds[entry.id])
                found.append((month_at(entry.authored_at, view.zone), item))
    return [(month, item) for month, item in found if view.kinds is None or item.kind in view.kinds]


def _authored(view: View) -> list[tuple[int, int, Tally]]:
    """Returns the part, the identity and the tally of what each identity wrote in each part."""
    kinds = view.kinds if view.kinds is not None else frozenset(Kind)
    item = case((view.split_off, CommitRow.id), else_=ITEM)
    item_kind = case((view.split_off, CommitRow.kind), else_=ITEM_KIND)
    item_counts = []
    for group in _FEATURES_FIXES_AND_UPKEEP:
        item_of_group = case((item_kind.in_(sorted(kinds & group)), item))
        item_counts.append(func.count(item_of_group.distinct()))
    lines = [cast(func.sum(column), BigInteger) for column in (CommitRow.added, CommitRow.deleted)]
    # These are the fields of a Tally, in its order. The zeros are for co-authored commits and reviews.
    tally = (func.count(), literal(0), literal(0), *item_counts, *lines, *_TIMES)
    rows: Sequence[AnyRow] = view.session.rows(
        select(CommitRow.part_id, CommitRow.identity_id, *tally)
        .where(view.commits, *view.of_identities(CommitRow.identity_id))
        .group_by(unindexed(CommitRow.identity_id), CommitRow.identity_id, CommitRow.part_id)
    )
    return [(part, identity, Tally(*sums)) for part, identity, *sums in rows]


def _coauthored(view: View) -> list[tuple[int, int, Tally]]:
    """Returns the same as `_authored`, for what each identity co-authored."""
    rows = view.session.rows(
        select(CommitRow.part_id, TieRow.identity_id, func.count(), *_TIMES)
        .join_from(TieRow, CommitRow, CommitRow.id == TieRow.commit_id)
        .where(view.commits, TieRow.bond == Bond.COAUTHOR.value, *view.of_identities(TieRow.identity_id))
        .group_by(TieRow.identity_id, CommitRow.part_id)
    )
    return [
        (part, identity, Tally(coauthored=count, first_at=first, last_at=last, first_landed=landed))
        for part, identity, count, first, last, landed in rows
    ]

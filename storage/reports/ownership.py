"""Areas that rest on one person."""

from collections import Counter
from dataclasses import dataclass

from sqlalchemy import bindparam, func, select

from profiles.periods import DAY
from storage.history.tables import CommitRow, Repo
from storage.people.people import Person
from storage.people.tables import AUTHOR, PERSON, IdentityRow, PersonRow
from storage.reports.authors import is_deleted
from storage.reports.view import View
from storage.reports.work import COMMITS, Evidence, evidence_from

WINDOW_DAYS = 365
MIN_COMMITS = 5
MIN_SHARE = 0.75
_BY_IDENTITY = (
    select(CommitRow.area, CommitRow.identity_id, func.count().label("commits"))
    .where(CommitRow.repo_id == bindparam("repo"), CommitRow.area != "", CommitRow.area.not_like(".%"))
    .where(CommitRow.authored_at >= bindparam("start"), CommitRow.authored_at < bindparam("end"))
    .group_by(CommitRow.area, CommitRow.identity_id)
    .subquery()
)
_COMMITS = func.sum(_BY_IDENTITY.c.commits)
_SHARES = (
    select(_BY_IDENTITY.c.area, IdentityRow.person_id, _COMMITS.label("commits"))
    .add_columns(func.sum(_COMMITS).over(partition_by=_BY_IDENTITY.c.area).label("total"))
    .join_from(_BY_IDENTITY, IdentityRow, IdentityRow.id == _BY_IDENTITY.c.identity_id)
    .join(PersonRow, PERSON)
    .where(~PersonRow.bot)
    .group_by(_BY_IDENTITY.c.area, IdentityRow.person_id)
    .subquery()
)
_SOLE = select(_SHARES).where(_SHARES.c.commits >= MIN_COMMITS, _SHARES.c.commits >= MIN_SHARE * _SHARES.c.total)


@dataclass(frozen=True, slots=True)
class SoleArea:
    """An area in which one person made most of the commits."""

    repo: Repo
    area: str
    """The area as it may be shown."""
    person: Person
    commits: int
    of: int
    """Everybody's commits there, without those of bots."""
    stored_area: str
    """The area as it is in git, for queries only."""


def sole_areas(view: View) -> list[SoleArea]:
    """Returns the areas that still exist and rest on one person who may be named, busiest first."""
    found = []
    for repo in view.repos.values():
        start, end = _window(view, repo)
        rows = view.session.run(_SOLE, [{"repo": repo.id, "start": start, "end": end}]).all()
        found += [(repo, row) for row in rows if not is_deleted(view, repo.id, row.area)]
    named = view.disclosure.people({row.person_id for _, row in found})
    areas = []
    for repo, (area, person, commits, total) in found:
        if person in named:
            areas.append(SoleArea(repo, view.disclosure.text(area), named[person], int(commits), int(total), area))
    return sorted(areas, key=lambda each: (-each.commits, each.repo.name, each.area))


def area_people(view: View, sole: SoleArea) -> list[tuple[Person, int, Evidence]]:
    """Returns everybody who ever worked in the area and may be named, with their commits there and the latest."""
    counts: Counter[int] = Counter()
    latest = {}
    for row in view.session.rows(
        COMMITS.add_columns(IdentityRow.person_id)
        .join(IdentityRow, AUTHOR)
        .where(CommitRow.repo_id == sole.repo.id, CommitRow.area == sole.stored_area)
        .where(IdentityRow.person_id.is_not(None))
        .order_by(CommitRow.authored_at, CommitRow.id)
    ):
        counts[row.person_id] += 1
        latest[row.person_id] = row
    people = view.disclosure.people(counts.keys()).values()
    return [(person, counts[person.id], evidence_from(view, latest[person.id])) for person in people]


def _window(view: View, repo: Repo) -> tuple[int, int]:
    """Returns the time on which a repository is judged: the period, or else the year up to its latest commit."""
    if view.period:
        return view.bounds
    so_far = (CommitRow.repo_id == repo.id) & (CommitRow.authored_at < view.now)
    end = (view.session.value(select(func.max(CommitRow.authored_at)).where(so_far)) or 0) + 1
    return end - WINDOW_DAYS * DAY, end

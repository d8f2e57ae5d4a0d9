"""Who somebody works with."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from heapq import nlargest

from sqlalchemy import func, select

from profiles.work.tally import Bond, Facet
from storage.db.expressions import among, unindexed
from storage.history.tables import CommitRow, PathRow, TieRow
from storage.people.people import Person, identities_of, people_behind
from storage.people.tables import APPEARANCE, AUTHOR, PERSON, AppearanceRow, IdentityRow, PersonRow
from storage.reports.profile import Profile
from storage.reports.view import View
from storage.reports.work import COMMITS, Evidence, evidence_from
from storage.work.tables import ALL_TIME, RollupRow

_CLOSENESS = {Bond.COAUTHOR: 3, Bond.REVIEWER: 2, Bond.NEIGHBOUR: 1}
_MOST_CANDIDATES = 500
_MOST_SHARED = 5


@dataclass(frozen=True, slots=True)
class Collaborator:
    """Somebody whom a person works with, and how often the two were tied in each way."""

    person: Person
    bonds: Counter[Bond]
    closeness: int


@dataclass(frozen=True, slots=True)
class Circle:
    """How many other people share somebody's organisation, their repositories, and either of the two."""

    organisation: str | None
    same_organisation: int
    shared_repositories: int
    people: int


@dataclass(frozen=True, slots=True)
class SharedWork:
    latest: list[Evidence]
    file: str | None
    """The file that ties them most often. It is None where no file that may be shown does."""


def collaborators(view: View, profile: Profile, limit: int | None = None) -> list[Collaborator]:
    """Returns those with whom the person shared commits, reviews or files and who may be named, closest first."""
    facets = {bond: profile.total.facets.get(bond, {}) for bond in Bond}
    identities = {int(identity) for identity in set().union(*facets.values())}
    if limit and len(identities) > _MOST_CANDIDATES:
        candidates = among(IdentityRow.person_id, people_behind(view.session, _strongest(facets)))
    else:
        candidates = among(IdentityRow.id, identities)
    owners = view.session.mapping(
        select(IdentityRow.id, IdentityRow.person_id).where(candidates, IdentityRow.person_id != profile.person.id)
    )
    ties: dict[int, list[tuple[Bond, int]]] = defaultdict(list)
    for bond, counts in facets.items():
        for identity, count in counts.items():
            if owner := owners.get(int(identity)):
                ties[owner].append((bond, count))
    people = view.disclosure.people(ties)
    closeness = {key: sum(_CLOSENESS[bond] * count for bond, count in ties[key]) for key in people}
    closest = sorted(people.values(), key=lambda person: (-closeness[person.id], person.name))[:limit]
    return [Collaborator(person, _added_up(ties[person.id]), closeness[person.id]) for person in closest]


def _added_up(ties: list[tuple[Bond, int]]) -> Counter[Bond]:
    bonds: Counter[Bond] = Counter()
    for bond, count in ties:
        bonds[bond] += count
    return bonds


def _strongest(facets: Mapping[Bond, Mapping[str, int]]) -> list[int]:
    """Returns the identities near the top of each bond. Among thousands, the closest few people have one of them."""
    identities: list[int] = []
    for counts in facets.values():
        identities += map(int, nlargest(_MOST_CANDIDATES // 5, counts, key=counts.__getitem__))
    return identities


def circle(view: View, profile: Profile, visible: View) -> Circle:
    """Counts the people around somebody, whose organisation is that of their latest commit in the view with one."""
    session = view.session
    used = among(IdentityRow.id, map(int, profile.total.facets.get(Facet.IDENTITY, {})))
    last_used = select(func.max(CommitRow.authored_at)).where(AUTHOR, view.commits).scalar_subquery()
    organisations = select(IdentityRow.organisation).where(used, IdentityRow.organisation.is_not(None))
    organisation = session.value(organisations.order_by(last_used.desc(), IdentityRow.organisation).limit(1))
    others = select(PersonRow.id).where(~PersonRow.bot, PersonRow.id != profile.person.id).distinct()
    shared = session.column(
        others.join(RollupRow, RollupRow.person_id == PersonRow.id)
        .where(among(RollupRow.part_id, view.within(profile.repos).parts), RollupRow.month == ALL_TIME)
        .where(RollupRow.commits + RollupRow.coauthored + RollupRow.reviews > 0)
    )
    colleagues = session.column(
        others.join(IdentityRow, PERSON)
        .join(AppearanceRow, APPEARANCE)
        .where(IdentityRow.organisation == (organisation or ""), among(unindexed(AppearanceRow.repo_id), visible.repos))
    )
    return Circle(organisation, len(colleagues), len(shared), len({*shared, *colleagues}))


def shared_work(view: View, one: int, other: int) -> SharedWork:
    """Reads the latest commits that tie two people, and the file that does so most often."""
    own = identities_of(view.session, one)
    both = own + identities_of(view.session, other)
    ties_one_to_the_other = among(TieRow.identity_id, own) != among(CommitRow.identity_id, own)
    rows = view.session.rows(
        COMMITS.add_columns(PathRow.path)
        .join(TieRow, TieRow.commit_id == CommitRow.id)
        .outerjoin(PathRow, PathRow.id == TieRow.path_id)
        .where(among(TieRow.identity_id, both), among(unindexed(CommitRow.identity_id), both), view.commits)
        .where(ties_one_to_the_other)
        .order_by(CommitRow.authored_at.desc(), CommitRow.sha, TieRow.bond)
        .limit(200)
    )
    paths = Counter(row.path for row in rows if row.path)
    shown = (path for path, _ in paths.most_common() if view.disclosure.shows(path))
    commits = list({row.sha: row for row in rows}.values())
    return SharedWork([evidence_from(view, row) for row in commits[:_MOST_SHARED]], next(shown, None))

"""Who somebody works with."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from heapq import nlargest

from sqlalchemy import (
    func,
    select,
)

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


@dataclass(frozen=True, slots=True)
class Collaborator:
    person: Person
    bonds: Counter[Bond]
    closeness: int


@dataclass(frozen=True, slots=True)
class Circle:
    """Counts of other people."""

    organisation: str | None
    same_organisation: int
    shared_repositories: int
    people: int


def collaborators(view: View, profile: Profile, limit: int | None = None) -> list[Collaborator]:
    """Closest first."""
    facets = {bond: profile.total.facets.get(bond, {}) for bond in Bond}
    identities = {int(identity) for identity in set().union(*facets.values())}
    if limit and len(identities) > _MOST_CANDIDATES:
        closest = among(IdentityRow.person_id, people_behind(view.session, _strongest(facets)))
        identities = set(view.session.column(select(IdentityRow.id).where(closest)))
    owners = view.session.mapping(
        select(IdentityRow.id, PersonRow.id)
        .join(PersonRow, PERSON)
        .where(among(IdentityRow.id, identities), ~PersonRow.bot, ~PersonRow.hidden, PersonRow.id != profile.person.id)
    )
    ties = [
        (person, bond, count)
        for bond, counts in facets.items()
        for identity, count in counts.items()
        if (person := owners.get(int(identity)))
    ]
    closeness: dict[int, int] = defaultdict(int)
    for person, bond, count in ties:
        closeness[person] += _CLOSENESS[bond] * count
    # Everybody level with the last one is read, so that names settle the order and not ids.
    least = min(sorted(closeness.values(), reverse=True)[:limit], default=0)
    people = view.read_people([person for person, value in closeness.items() if value >= least])
    found = {key: Collaborator(person, Counter(), closeness[key]) for key, person in people.items()}
    for person, bond, count in ties:
        if person in found:
            found[person].bonds[bond] += count
    return sorted(found.values(), key=lambda each: (-each.closeness, each.person.name))[:limit]


def _strongest(facets: Mapping[Bond, Mapping[str, int]]) -> list[int]:
    """Among thousands, the closest few have at least one identity near the top of some bond."""
    return [
        int(key)
        for counts in facets.values()
        for key in nlargest(_MOST_CANDIDATES // 5, counts, key=counts.__getitem__)
    ]


def circle(view: View, profile: Profile, visible: View) -> Circle:
    """The organisation is that of the address on their latest commit in the period that has one."""
    session, me = view.session, profile.person.id
    used = among(IdentityRow.id, map(int, profile.total.facets.get(Facet.IDENTITY, {})))
    last_used = select(func.max(CommitRow.authored_at)).where(AUTHOR, view.commits).scalar_subquery()
    organisations = select(IdentityRow.organisation).where(used, IdentityRow.organisation.is_not(None))
    organisation = session.value(organisations.order_by(last_used.desc(), IdentityRow.organisation).limit(1))
    others = select(PersonRow.id).where(~PersonRow.bot, PersonRow.id != me).distinct()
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


def shared_work(view: View, one: int, other: int) -> list[tuple[Bond, str | None, Evidence]]:
    """The latest commits that tie two people, each with the file where that is the tie."""
    own = identities_of(view.session, one)
    both = own + identities_of(view.session, other)
    rows = view.session.rows(
        COMMITS.add_columns(TieRow.bond, PathRow.path)
        .join(TieRow, TieRow.commit_id == CommitRow.id)
        .outerjoin(PathRow, PathRow.id == TieRow.path_id)
        .where(among(TieRow.identity_id, both), among(unindexed(CommitRow.identity_id), both), view.commits)
        .where(among(TieRow.identity_id, own) != among(CommitRow.identity_id, own))
        .order_by(CommitRow.authored_at.desc(), CommitRow.sha, TieRow.bond)
        .limit(200)
    )
    return [(Bond(row.bond), row.path, evidence_from(view, row)) for row in rows]

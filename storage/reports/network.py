"""Who somebody works with."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from heapq import nlargest

from profiles.tally import Bond, Facet
from storage.people import Person, identities_of, read_people
from storage.reports.profile import Profile
from storage.reports.view import View
from storage.reports.work import COMMIT, IN_VIEW, Evidence, evidence_from

_CLOSENESS = {Bond.COAUTHOR: 3, Bond.REVIEWER: 2, Bond.NEIGHBOUR: 1}
_MOST_CANDIDATES = 500
_SAME_PEOPLE = "SELECT id FROM identities WHERE person_id IN (SELECT person_id FROM identities WHERE id IN :ids)"
_ACTIVE_HUMANS = """SELECT DISTINCT r.person_id FROM rollups r JOIN people p ON p.id = r.person_id
    WHERE r.part_id IN :parts AND r.month = '' AND r.commits + r.coauthored + r.reviews > 0 AND NOT p.bot"""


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
        identities = set(view.tx.column(_SAME_PEOPLE, ids=_strongest(facets)))
    owners = view.tx.mapping(
        """SELECT i.id, p.id FROM identities i JOIN people p ON p.id = i.person_id
        WHERE i.id IN :ids AND NOT p.bot AND NOT p.hidden AND p.id <> :me""",
        ids=identities,
        me=profile.person.id,
    )
    ties = [(person, bond, facets[bond].get(str(identity), 0)) for identity, person in owners.items() for bond in Bond]
    closeness: dict[int, int] = defaultdict(int)
    for person, bond, count in ties:
        closeness[person] += _CLOSENESS[bond] * count
    # Everybody level with the last one is read, so that names settle the order and not ids.
    least = min(sorted(closeness.values(), reverse=True)[:limit], default=0)
    people = read_people(view.tx, [person for person, value in closeness.items() if value >= least])
    found = {key: Collaborator(person, Counter(), closeness[key]) for key, person in people.items()}
    for person, bond, count in ties:
        if count and person in found:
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
    tx, me = view.tx, profile.person.id
    organisation = tx.value(
        f"""SELECT i.organisation FROM identities i WHERE i.id IN :used AND i.organisation IS NOT NULL ORDER BY (
            SELECT max(c.authored_at) FROM commits c WHERE c.identity_id = i.id AND {IN_VIEW}
        ) DESC, i.organisation LIMIT 1""",
        used=[int(identity) for identity in profile.total.facets.get(Facet.IDENTITY, {})],
        **view.limits,
    )
    shared = set(tx.column(_ACTIVE_HUMANS, parts=view.within(profile.repos).parts.keys())) - {me}
    colleagues = tx.column(
        """SELECT DISTINCT i.person_id FROM identities i JOIN people p ON p.id = i.person_id
        JOIN appearances a ON a.identity_id = i.id
        WHERE i.organisation = :organisation AND a.repo_id + 0 IN :repos AND NOT p.bot AND p.id <> :me""",
        organisation=organisation or "",
        repos=visible.repos.keys(),
        me=me,
    )
    return Circle(organisation, len(colleagues), len(shared), len(shared.union(colleagues)))


def shared_work(view: View, one: int, other: int) -> list[tuple[Bond, str | None, Evidence]]:
    """The latest commits that tie two people, each with the file where that is the tie."""
    rows = view.tx.rows(
        f"""SELECT t.bond, p.path, {COMMIT} FROM ties t JOIN commits c ON c.id = t.commit_id
        LEFT JOIN paths p ON p.id = t.path_id
        WHERE t.identity_id IN :both AND c.identity_id + 0 IN :both AND {IN_VIEW}
            AND (t.identity_id IN :one) <> (c.identity_id IN :one)
        ORDER BY c.authored_at DESC, c.sha, t.bond LIMIT 200""",
        one=(own := identities_of(view.tx, one)),
        both=own + identities_of(view.tx, other),
        **view.limits,
    )
    return [(Bond(row[0]), row[1], evidence_from(view, row[2:])) for row in rows]

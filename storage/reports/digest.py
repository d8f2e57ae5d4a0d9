"""What landed in a period. Unlike other reports, this goes by the date of landing, so that no work is missed."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from profiles.tally import Bond
from profiles.work import Kind
from storage.people import read_people
from storage.reports.contributors import Roll, roll_of
from storage.reports.view import View

_LANDED = "c.repo_id IN :repos AND c.landed_at >= :start AND c.landed_at < :end AND c.part_id IN :parts"


@dataclass(frozen=True, slots=True)
class Landed:
    commits: Counter[int]
    """By repository."""
    people: dict[int, set[int]]
    """Authors and co-authors by repository, without bots."""
    contributors: Roll
    features: int
    fixes: int


def read_landed(view: View, only: Collection[int]) -> Landed:
    """Anybody's work where `only` names no people."""
    commits: Counter[int] = Counter()
    people: dict[int, set[int]] = defaultdict(set)
    for repo, person, authored in view.tx.rows(
        f"""SELECT c.repo_id, i.person_id, count(*) FROM commits c JOIN identities i ON i.id = c.identity_id
            WHERE {_LANDED} GROUP BY 1, 2
        UNION ALL SELECT c.repo_id, i.person_id, 0 FROM commits c JOIN ties t ON t.commit_id = c.id
            JOIN identities i ON i.id = t.identity_id WHERE {_LANDED} AND t.bond = '{Bond.COAUTHOR}'""",
        **view.limits,
    ):
        if person and (not only or person in only):
            commits[repo] += authored
            people[repo].add(person)
    known = read_people(view.tx, set().union(*people.values()))
    kinds = view.tx.mapping(
        f"""SELECT kind, count(*) FROM work_items WHERE part_id IN :parts AND landed_at >= :start AND landed_at < :end
        {"AND person_id + 0 IN :only" if only else ""} GROUP BY kind""",
        only=only,
        **view.limits,
    )
    humans = {repo: {person for person in ids if not known[person].bot} for repo, ids in people.items()}
    return Landed(+commits, humans, roll_of(known.values()), kinds.get(Kind.FEATURE, 0), kinds.get(Kind.FIX, 0))


def read_reviewers(view: View, only: Collection[int]) -> Roll:
    reviewers = view.tx.column(
        """SELECT DISTINCT o.person_id FROM reviews r JOIN identities o ON o.id = r.identity_id
        JOIN pulls p ON p.repo_id = r.repo_id AND p.number = r.number LEFT JOIN identities i ON i.id = p.identity_id
        WHERE r.repo_id IN :repos AND r.at >= :start AND r.at < :end AND o.person_id <> coalesce(i.person_id, 0)""",
        **view.limits,
    )
    return roll_of(read_people(view.tx, [person for person in reviewers if not only or person in only]).values())

"""Areas that rest on one person."""

from collections import Counter
from dataclasses import dataclass

from profiles.periods import DAY
from storage.people import Person, read_people
from storage.reports.view import View
from storage.reports.work import COMMIT, Evidence, evidence_from
from storage.repos import Repo

WINDOW_DAYS = 365
MIN_COMMITS = 5
MIN_SHARE = 0.75


@dataclass(frozen=True, slots=True)
class SoleArea:
    repo: Repo
    area: str
    person: Person
    commits: int
    of: int


def sole_areas(view: View) -> list[SoleArea]:
    """Busiest first. With no period, each repository is judged on the year up to its latest commit."""
    found = []
    for repo in view.repos.values():
        start, end = _window(view, repo)
        rows = view.tx.rows(
            f"""SELECT area, person_id, commits, total FROM (
                SELECT c.area, i.person_id, count(*) AS commits, sum(count(*)) OVER (PARTITION BY c.area) AS total
                FROM commits c JOIN identities i ON i.id = c.identity_id JOIN people p ON p.id = i.person_id
                WHERE c.repo_id = :repo AND c.authored_at >= :start AND c.authored_at < :end
                    AND c.area <> '' AND c.area NOT LIKE '.%' AND NOT p.bot GROUP BY 1, 2
            ) AS shares WHERE commits >= {MIN_COMMITS} AND commits >= {MIN_SHARE} * total""",
            repo=repo.id,
            start=start,
            end=end,
        )
        found += [(repo, area, person, commits, int(total)) for area, person, commits, total in rows]
    known = read_people(view.tx, {person for _, _, person, _, _ in found})
    sole = [SoleArea(repo, area, known[who], n, of) for repo, area, who, n, of in found if known[who].listed]
    return sorted(sole, key=lambda each: (-each.commits, each.repo.name, each.area))


def area_people(view: View, sole: SoleArea) -> list[tuple[Person, int, Evidence]]:
    """Everybody who may be named for the area, over all time, with their commits there and the latest one."""
    counts: Counter[int] = Counter()
    latest = {}
    for row in view.tx.rows(
        f"""SELECT i.person_id, {COMMIT} FROM commits c JOIN identities i ON i.id = c.identity_id
        WHERE c.repo_id = :repo AND c.area = :area AND i.person_id IS NOT NULL ORDER BY c.authored_at, c.id""",
        repo=sole.repo.id,
        area=sole.area,
    ):
        counts[row[0]] += 1
        latest[row[0]] = row[1:]
    people = read_people(view.tx, counts.keys()).values()
    return [(person, counts[person.id], evidence_from(view, latest[person.id])) for person in people if person.listed]


def _window(view: View, repo: Repo) -> tuple[int, int]:
    if view.period:
        return view.bounds
    sql = "SELECT max(authored_at) FROM commits WHERE repo_id = :repo AND authored_at < :now"
    end = (view.tx.value(sql, repo=repo.id, now=view.now) or 0) + 1
    return end - WINDOW_DAYS * DAY, end

"""Areas that rest on one person."""

from collections import Counter, defaultdict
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
        areas: dict[str, Counter[int]] = defaultdict(Counter)
        for area, person, commits in view.tx.rows(
            """SELECT a.area, i.person_id, a.commits FROM (
                SELECT area, identity_id, count(*) AS commits FROM commits
                WHERE repo_id = :repo AND authored_at >= :start AND authored_at < :end
                    AND area <> '' AND area NOT LIKE '.%' GROUP BY 1, 2
            ) AS a JOIN identities i ON i.id = a.identity_id JOIN people p ON p.id = i.person_id WHERE NOT p.bot""",
            repo=repo.id,
            start=start,
            end=end,
        ):
            areas[area][person] += commits
        for area, people in areas.items():
            [(person, commits)] = people.most_common(1)
            if commits >= max(MIN_COMMITS, MIN_SHARE * people.total()):
                found.append((repo, area, person, commits, people.total()))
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

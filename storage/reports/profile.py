"""The figures of one person."""

from dataclasses import dataclass

from profiles.narrative.facts import PersonFacts
from profiles.tally import Facet, Tally, total
from profiles.terms import PATH, SUBJECT, skill_term, stems
from storage.people import Person, identities_of
from storage.reports.totals import by_month, by_repo
from storage.reports.view import View
from storage.reports.work import COMMIT, IN_VIEW, Evidence, coauthored_items, evidence_from, heaviest_items

_SUMMARY_ITEMS = 200
_OWN = f"c.identity_id IN :own AND {IN_VIEW}"
_TERMS = "' ' || c.terms || ' '"
_LATEST = "ORDER BY c.authored_at DESC, c.sha LIMIT :limit"


@dataclass(frozen=True, slots=True)
class Profile:
    person: Person
    total: Tally
    repos: dict[int, Tally]
    """Those that they were active in, busiest first."""
    months: dict[str, Tally]
    """Oldest first."""

    @property
    def active_months(self) -> int:
        return sum(1 for month in self.months.values() if month.commits)

    @property
    def languages(self) -> list[str]:
        return [name for name, _ in self.total.ranked(Facet.LANGUAGE)]

    @property
    def skills(self) -> list[str]:
        return [name for name, _ in self.total.ranked(Facet.SKILL_SCORE)]


def read_profile(view: View, person: Person) -> Profile:
    tallies = by_repo(view, person.id)
    busiest = sorted(tallies.items(), key=lambda r: (-r[1].commits, -r[1].coauthored, view.repos[r[0]].name))
    repos = {repo: tally for repo, tally in busiest if tally.active}
    return Profile(person, total(tallies.values()), repos, by_month(view, person.id))


def person_facts(view: View, profile: Profile) -> PersonFacts:
    """All that a summary may draw on."""
    person, figures = profile.person, profile.total
    items = (
        heaviest_items(view, person.id, _SUMMARY_ITEMS) if figures.commits else coauthored_items(view, person.id, 20)
    )
    return PersonFacts(
        name=person.name,
        period=view.period.label if view.period else "",
        commits=figures.commits,
        coauthored_commits=figures.coauthored,
        reviews=figures.reviews,
        features=figures.features,
        fixes=figures.fixes,
        repos=[(view.repos[repo].name, tally.commits) for repo, tally in profile.repos.items()],
        areas=figures.ranked(Facet.AREA)[:20],
        skills=profile.skills[:20],
        languages=profile.languages[:10],
        items=items,
    )


def skill_evidence(view: View, person: int, skill: str, limit: int) -> list[Evidence]:
    """The latest commits that show the skill."""
    sql = f"SELECT {COMMIT} FROM commits c WHERE {_OWN} AND {_TERMS} LIKE :skill {_LATEST}"
    own = identities_of(view.tx, person)
    rows = view.tx.rows(sql, own=own, skill=f"% {skill_term(skill)} %", limit=limit, **view.limits)
    return [evidence_from(view, row) for row in rows]


def commits_about(
    view: View, person: int, topic: str, skill: str | None, language: str | None, limit: int
) -> tuple[int, list[Evidence]]:
    """How many of their commits involve the language, else the skill, else the topic's words; and the latest."""
    if language:
        about, patterns = "c.details LIKE :p0", [f'%"languages":%"{language}":%']
    elif skill:
        about, patterns = f"{_TERMS} LIKE :p0", [f"% {skill_term(skill)} %"]
    else:
        words = list(dict.fromkeys(stems(topic)))[:8]
        patterns = [f"% {mark}{word} %" for word in words for mark in (SUBJECT, PATH)]
        either = (f"({_TERMS} LIKE :p{2 * n} OR {_TERMS} LIKE :p{2 * n + 1})" for n in range(len(words)))
        about = " AND ".join(either) or "1 = 0"
    values = {f"p{n}": pattern for n, pattern in enumerate(patterns)}
    sql = f"SELECT count(*) OVER (), {COMMIT} FROM commits c WHERE {_OWN} AND ({about}) {_LATEST}"
    rows = view.tx.rows(sql, own=identities_of(view.tx, person), limit=limit, **values, **view.limits)
    return rows[0][0] if rows else 0, [evidence_from(view, row[1:]) for row in rows]

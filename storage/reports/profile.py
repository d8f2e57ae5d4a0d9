"""The figures of one person."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from sqlalchemy import and_, false, func, select

from profiles.search.terms import PATH, SUBJECT, skill_term, stems
from profiles.skills.ranking import distinctive_skills
from profiles.work.tally import Facet, Tally, total
from storage.db.expressions import Condition, among
from storage.history.tables import CommitRow
from storage.people.people import Person
from storage.reports.paths import has_path, touching
from storage.reports.searching import withheld_commits
from storage.reports.totals import by_month, by_repo
from storage.reports.view import View
from storage.reports.work import LATEST_COMMITS, Evidence, authored_by, evidence_from
from storage.search.index import has_term

_MOST_WORDS = 8


@dataclass(frozen=True)
class Profile:
    """One person's work in a view, added up."""

    person: Person
    total: Tally
    repos: dict[int, Tally]
    """The repositories that they were active in, busiest first."""
    months: dict[str, Tally]
    """The months that they were active in, oldest first."""
    backdrop: dict[int, Tally]
    """Everybody's work in those repositories, over all time."""
    repo_names: list[str]

    @property
    def active_months(self) -> int:
        return sum(1 for month in self.months.values() if month.commits)

    @property
    def languages(self) -> list[str]:
        return [name for name, _ in self.total.ranked(Facet.LANGUAGE)]

    @cached_property
    def skills(self) -> list[str]:
        everybody = total(each.only(Facet.SKILL) for each in self.backdrop.values())
        return distinctive_skills(self.total, everybody, self.repo_names)


def read_profile(view: View, person: Person) -> Profile:
    """Adds up the person's work in the view: in all, by repository and by month."""
    tallies = by_repo(view, person.id)
    busiest = sorted(tallies, key=lambda key: (-tallies[key].commits, -tallies[key].coauthored, view.repos[key].name))
    repos = {repo: tallies[repo] for repo in busiest if tallies[repo].active}
    backdrop = by_repo(view.plain().during(None).within(repos))
    months = by_month(view, person.id)
    names = [view.repos[repo].name for repo in repos]
    return Profile(person, total(tallies.values()), repos, months, defaultdict(Tally, backdrop), names)


def count_copies(view: View, person: int) -> int:
    """Counts the person's commits in the view that its parts leave out, because another copy of each counts."""
    left_out = [part for part, repo, _ in view.all_parts if repo in view.repos and part not in view.parts]
    if not left_out:
        return 0
    in_scope = (authored_by(view, person), view.in_period(CommitRow.authored_at), *view.filters)
    return view.session.value(select(func.count()).where(among(CommitRow.part_id, left_out), *in_scope)) or 0


def skill_evidence(view: View, person: int, skill: str, limit: int) -> list[Evidence]:
    """Returns the person's latest commits that show the skill."""
    showing = LATEST_COMMITS.where(authored_by(view, person), view.commits, has_term(skill_term(skill)))
    rows = view.session.rows(showing.limit(limit))
    return [evidence_from(view, row) for row in rows]


def commits_about(
    view: View, person: int, topic: str, skill: str | None, language: str | None, limit: int
) -> tuple[int, list[Evidence]]:
    """Counts their commits that involve the language, else the skill, else the topic, and returns the latest too."""
    if language:
        about: Condition = CommitRow.details.like(f'%"languages":%"{language}":%')
    elif skill:
        about = has_term(skill_term(skill))
    elif _is_path(view, topic):
        about = touching(view, topic).test()
    else:
        about = _has_every_word(view, topic)
    commits = LATEST_COMMITS.add_columns(func.count().over().label("total"))
    rows = view.session.rows(commits.where(authored_by(view, person), view.commits, about).limit(limit))
    count = rows[0].total if rows else 0
    return count, [evidence_from(view, row) for row in rows]


def _has_every_word(view: View, topic: str) -> Condition:
    """Holds for a commit that has each of the topic's first words in its subject or its paths."""
    words = list(dict.fromkeys(stems(topic)))[:_MOST_WORDS]
    if not words:
        return false()
    has_each = [has_term(SUBJECT + word) | has_term(PATH + word) for word in words]
    withheld = withheld_commits(view, [SUBJECT + word for word in words])
    return and_(*has_each, ~among(CommitRow.id, withheld))


def _is_path(view: View, topic: str) -> bool:
    return " " not in topic and ("/" in topic or "." in topic) and has_path(view, topic)

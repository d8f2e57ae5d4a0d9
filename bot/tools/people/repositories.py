"""What somebody did in each repository."""

from dataclasses import dataclass

from bot.tools.people.subject import Subject
from profiles.skills.ranking import distinctive_skills
from profiles.work.tally import Tally
from storage.reports.totals import by_month


@dataclass(frozen=True, slots=True)
class WorkInRepo:
    name: str
    figures: Tally
    months: list[str]
    """Those in which they authored a commit there, oldest first."""
    skills: list[str]


def read_work_by_repo(subject: Subject) -> list[WorkInRepo]:
    """Reads their work in each tracked repository, busiest first."""
    return [_work_in(subject, repo) for repo in subject.in_git.repos]


def _work_in(subject: Subject, repo: int) -> WorkInRepo:
    view = subject.view
    profile = subject.in_git
    name = view.repos[repo].name
    figures = profile.repos[repo]
    months = profile.months if len(profile.repos) == 1 else by_month(view.within([repo]), subject.person.id)
    with_commits = [month for month, own in months.items() if own.commits]
    return WorkInRepo(name, figures, with_commits, distinctive_skills(figures, profile.backdrop[repo], [name]))

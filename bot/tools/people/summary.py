"""The sentences that lead a profile: the person's role, and their main work in a model's words or else in ours."""

from bot.tools.people.subject import Subject
from profiles.narrative.roles import role_sentence
from profiles.narrative.summaries import summary_without_items, work_summary
from profiles.prose import Prose, joined, prose
from storage.reports.imported import Imported
from storage.reports.roles import read_standing
from storage.reports.view import View
from storage.reports.work import coauthored_items

_COAUTHORED = 20
_REPOS_WITH_ROLES = 3
_FEWEST_TO_LEAD = 10
"""Besides their busiest repository, a role is read only where they have this many commits."""


def read_person_summary(subject: Subject, visible: View) -> Prose:
    """Tells of their role and work from git where that has any, and otherwise from their saved pages."""
    if subject.pages and not subject.in_git.total.commits:
        return _from_pages(subject.pages)
    return joined(filter(None, (_role(subject, visible), read_work_summary(subject))), " ")


def read_work_summary(subject: Subject) -> Prose:
    """Names the main work in the scope, without saying whose it is."""
    person, view = subject.person, subject.view
    if not subject.story.items:
        return summary_without_items(subject.in_git.total, coauthored_items(view, person.id, _COAUTHORED))
    if subject.by_model and (written := subject.by_model.profile(person, subject.story)):
        return written
    return work_summary(subject.story, view.period.label if view.period else "")


def _role(subject: Subject, visible: View) -> Prose:
    """A role is that of today in the whole repository, whatever else the scope narrows."""
    by_repo = list(subject.in_git.repos.items())[:_REPOS_WITH_ROLES]
    busiest = [repo for place, (repo, own) in enumerate(by_repo) if not place or own.commits >= _FEWEST_TO_LEAD]
    standings = [standing for repo in busiest if (standing := read_standing(visible, repo, subject.person.id))]
    return role_sentence(subject.person.name, standings, subject.in_git.repo_names) if standings else ()


def _from_pages(pages: list[Imported]) -> Prose:
    """Returns the summaries of the pages that count in full, or else the text of each page's latest month."""
    texts = [each.page.summary for each in pages if each.whole]
    if not texts:
        texts = [each.months[-1].text for each in pages if each.months]
    return prose(" ".join(texts))

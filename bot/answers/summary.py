"""The paragraph about a person."""

from bot.answers.person import Subject
from bot.answers.request import Request
from profiles.narrative.summaries import person_summary
from profiles.prose import Prose, prose
from storage.reports.profile import person_facts


def summary_of(request: Request, subject: Subject) -> Prose:
    """From git where it has anything, and otherwise from saved pages."""
    if subject.pages and not subject.in_git.total.commits:
        texts = [each.page.summary for each in subject.pages if each.whole]
        return prose(" ".join(texts or [month.text for each in subject.pages for month in each.months[-1:]]))
    return person_summary(person_facts(request.view, subject.in_git))

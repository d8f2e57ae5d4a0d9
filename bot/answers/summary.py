"""The paragraph about a person."""

from bot.answers.person import Subject
from bot.answers.request import Request
from profiles.narrative.summaries import person_summary, summary_without_items
from profiles.prose import Prose, prose
from storage.reports.work import coauthored_items

_COAUTHORED = 20


def summary_of(request: Request, subject: Subject) -> Prose:
    """From git where it has anything, and otherwise from saved pages."""
    person, figures = subject.person, subject.in_git.total
    if subject.pages and not figures.commits:
        texts = [each.page.summary for each in subject.pages if each.whole]
        return prose(" ".join(texts or [month.text for each in subject.pages for month in each.months[-1:]]))
    if not subject.story.items:
        return summary_without_items(person.name, figures, coauthored_items(request.view, person.id, _COAUTHORED))
    return person_summary(person.name, subject.story)

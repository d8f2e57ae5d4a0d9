"""The paragraph about a person: a model's where it is ready, or else ours."""

from bot.tools.people.subject import Subject
from profiles.narrative.summaries import person_summary, summary_without_items
from profiles.prose import Prose, prose
from storage.reports.imported import Imported
from storage.reports.work import coauthored_items

_COAUTHORED = 20


def read_person_summary(subject: Subject) -> Prose:
    """Tells of their work from git where that has any, and otherwise from their saved pages."""
    person, figures = subject.person, subject.in_git.total
    if subject.pages and not figures.commits:
        return _from_pages(subject.pages)
    if not subject.story.items:
        return summary_without_items(person.name, figures, coauthored_items(subject.view, person.id, _COAUTHORED))
    if subject.by_model and (written := subject.by_model.profile(person, subject.story)):
        return written
    return person_summary(person.name, subject.story)


def _from_pages(pages: list[Imported]) -> Prose:
    """Returns the summaries of the pages that count in full, or else the text of each page's latest month."""
    texts = [each.page.summary for each in pages if each.whole]
    if not texts:
        texts = [each.months[-1].text for each in pages if each.months]
    return prose(" ".join(texts))

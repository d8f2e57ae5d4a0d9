"""The paragraph about a person, and the one that opens a digest: a model's where it is ready, or else ours."""

from dataclasses import replace

from bot.answers.people.person import Subject
from bot.answers.request import Request
from jobs.llm.texts import ModelTexts
from profiles.narrative.story import Story
from profiles.narrative.summaries import group_summary, person_summary, summary_without_items
from profiles.prose import Prose, joined, prose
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
    return subject.by_model.profile(person, subject.story) or person_summary(person.name, subject.story)


def digest_summary(request: Request, story: Story) -> Prose:
    """A model tells of the projects only, so the releases stay in our words."""
    scope = request.scope.but(period=request.view.period)
    if told := ModelTexts(request.settings, request.view.session, scope).digest(story):
        return joined(filter(None, (group_summary(replace(story, items=()), examples=False), told)), " ")
    return group_summary(story, examples=False)

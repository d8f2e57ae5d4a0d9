"""The paragraph that opens a digest: a model's where it is ready, or else ours."""

from dataclasses import replace

from bot.answers.request import Request
from jobs.llm.texts import ModelTexts
from profiles.narrative.story import Story
from profiles.narrative.summaries import group_summary
from profiles.prose import Prose, joined


def digest_summary(request: Request, story: Story) -> Prose:
    """A model tells of the projects only, so the releases stay in our words."""
    scope = request.scope.but(period=request.view.period)
    if told := ModelTexts(request.settings, request.view.session, scope).digest(story):
        return joined(filter(None, (group_summary(replace(story, items=()), examples=False), told)), " ")
    return group_summary(story, examples=False)

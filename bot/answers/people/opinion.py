"""What a language model thinks of a few of somebody's diffs."""

from bot.answers.common.wording import hash_link
from bot.answers.people.person import Subject
from bot.answers.request import Request
from bot.render.reply import Bullets, Note, Part
from profiles.llm.opinion import linked_opinion
from profiles.prose import bold, counted, listed, prose
from storage.llm.replies import read_opinion
from storage.reports.diffs import commits_in_view


def opinion_parts(request: Request, subject: Subject) -> list[Part]:
    """Nothing unless the readers may see quality, and every commit that the model read is in the view."""
    settings, person = request.settings, subject.person
    if not (settings.llm_url and settings.llm_reads_diffs and request.may_see_quality(person)):
        return []
    opinion = read_opinion(request.view.session, person.id)
    if not opinion or not opinion.text:
        return []
    commits = commits_in_view(request.view, person.id, opinion.shas.split())
    if not commits:
        return []
    axes = linked_opinion(opinion.text, commits)
    lines = tuple(prose(bold(axis.capitalize()), ": ", text) for axis, text in axes.items())
    read = prose(
        f"{opinion.model} read excerpts of {counted(len(commits), 'commit')}: ", listed([*map(hash_link, commits)])
    )
    return [
        Bullets(lines, "A language model’s opinion"),
        Note(prose(read, ". Its opinion is not a measurement, and it may be wrong.")),
    ]

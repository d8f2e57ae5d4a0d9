"""How somebody's changes held up, and what they disclose about AI tools. No tool may give any of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.tools.people.person import PersonChange, PersonResult, person_change, read_absence, read_subject
from bot.tools.people.signals import Signals, Usage
from bot.tools.reading import Reading
from bot.tools.result import ForScreens, Result
from profiles.llm.opinion import linked_opinion
from profiles.prose import Prose
from profiles.work.tally import Facet
from profiles.work.units import Kind, WorkItem
from storage.llm.replies import read_opinion
from storage.reports.diffs import commits_in_view
from storage.reports.quality import recent_rework
from storage.reports.work import items_of_kind

_REWORKED = 3
_SPEED_EXAMPLES = 2


class ReworkedChange(Result):
    change: PersonChange
    """Their change."""
    by: PersonChange
    """The first commit that fixed or reverted it."""


@dataclass(frozen=True, slots=True)
class ModelOpinion:
    model: str
    texts: dict[str, Prose]
    """By the signal's name."""
    commits: Sequence[WorkItem]
    """Those that the model read."""


class QualityResult(PersonResult):
    quality: Signals | None = None
    """Correctness, maintainability, architecture and performance, or null where the viewer may not see them."""
    ai_usage: Usage | None = None
    """It is null where the viewer may not see it."""
    reworked: Sequence[ReworkedChange] = ()
    """Their latest changes that were fixed or reverted."""
    performance_changes: int | None = None
    """Their pieces of work that were made for speed or memory."""
    performance_examples: ForScreens[Sequence[WorkItem]] = ()
    opinion: ForScreens[ModelOpinion | None] = None


def read_quality_result(reading: Reading) -> QualityResult:
    """Reads the signals with their examples. For a viewer who may not see them, it has only the person's name."""
    if not reading.may_see_quality((reading.scope.people or ())[0]):
        return QualityResult(name=reading.people[0].name)
    subject = read_subject(reading)
    absence = read_absence(reading)
    person = subject.person
    if absence and not reading.whole:
        return QualityResult(name=person.name, absence=absence)
    quality = read_signals(reading)
    ai_usage = read_ai_usage(reading)
    if not subject.in_git.total.commits:
        return QualityResult(name=person.name, absence=absence, quality=quality, ai_usage=ai_usage)
    rework = recent_rework(reading.view, person.id, _REWORKED)
    for_speed = subject.in_git.total.facets.get(Facet.KIND, {}).get(Kind.PERFORMANCE, 0)
    examples = items_of_kind(reading.view, person.id, Kind.PERFORMANCE, _SPEED_EXAMPLES) if for_speed else []
    return QualityResult(
        name=person.name,
        quality=quality,
        ai_usage=ai_usage,
        reworked=[
            ReworkedChange(change=person_change(each.change.item), by=person_change(each.by.item)) for each in rework
        ],
        performance_changes=for_speed,
        performance_examples=examples,
        opinion=_read_opinion(reading, person.id),
    )


def read_signals(reading: Reading) -> Signals | None:
    """Returns the four signals by name, or None where the viewer may not see them."""
    subject = read_subject(reading)
    return subject.signals if reading.may_see_quality(subject.person.id) else None


def read_ai_usage(reading: Reading) -> Usage | None:
    """Returns the share of their commits that disclose an AI tool, or None where the viewer may not see it."""
    subject = read_subject(reading)
    return subject.ai_usage if reading.may_see_quality(subject.person.id) else None


def _read_opinion(reading: Reading, person: int) -> ModelOpinion | None:
    """Returns what a model thought of a few diffs, provided that every commit that it read is in the view."""
    view = reading.view
    settings = reading.settings
    if not (settings.llm_url and settings.llm_reads_diffs):
        return None
    opinion = read_opinion(view.session, person)
    if not opinion or not opinion.text:
        return None
    commits = commits_in_view(view, person, opinion.shas.split())
    if not commits:
        return None
    text = "\n".join(view.disclosure.text(line) for line in opinion.text.split("\n"))
    return ModelOpinion(opinion.model, linked_opinion(text, commits), commits)

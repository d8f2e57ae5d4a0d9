"""The profile: the report behind every answer about one person, and what its screen and its document add."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from bot.tools.changes.open_pulls import PullsInHand, read_pulls_in_hand
from bot.tools.people.circle import CircleCounts
from bot.tools.people.months import PersonMonth, read_months
from bot.tools.people.network import (
    MOST_IN_REPORT,
    Colleague,
    NetworkResult,
    read_network_result,
    reason_for,
)
from bot.tools.people.person import PersonChange, PersonTotals, person_change, person_totals, read_absence, read_subject
from bot.tools.people.quality import QualityResult, read_ai_usage, read_quality_result, read_signals
from bot.tools.people.repositories import WorkInRepo, read_work_by_repo
from bot.tools.people.signals import Signals, Usage
from bot.tools.people.skills import ShownSkill, read_shown_skills
from bot.tools.people.subject import Subject
from bot.tools.reading import Reading
from bot.tools.result import ForScreens, Result
from profiles.narrative.story import LISTED_IN_FULL, Story
from profiles.projects.cover import Project
from profiles.prose import Prose, plain
from profiles.work.tally import Facet, Tally
from profiles.work.units import WorkItem
from storage.reports.days import commits_by_day
from storage.reports.network import collaborators

_FEWEST_MONTHS_FOR_LATEST = 4
"""Work of fewer months than this is all recent enough."""
_WORKS_WITH = 3
_SKILLS_IN_DOCUMENT = 15


class PersonProject(Result):
    name: str
    """A folder, a prefix or a phrase from titles and paths, or the title of a single large change."""
    first_month: str
    """As YYYY-MM."""
    last_month: str
    """As YYYY-MM."""
    people: list[str]
    """Its authors within the scope."""
    items: list[PersonChange]
    """Its pieces of work, largest first."""


class ProfileNetwork(CircleCounts):
    collaborators: list[Colleague]
    """Those whom they worked with most, closest first."""


@dataclass(frozen=True, slots=True)
class ProfileGlance:
    """What one screen shows in the place of a document's sections."""

    latest_month: PersonMonth | None
    works_with: Sequence[str]


@dataclass(frozen=True, slots=True)
class ProfileSections:
    """What a document shows besides the report."""

    commits_by_day: Mapping[date, int]
    months: Sequence[PersonMonth]
    """Every month in which they did anything, latest first."""
    skills: Sequence[ShownSkill]
    repos: Sequence[WorkInRepo]
    network: NetworkResult
    quality: QualityResult


class ProfileResult(PersonTotals):
    """The report about a person. `months`, `projects`, `network` and the signals are not read for one screen."""

    languages: list[str]
    """By the lines that they wrote, most first."""
    skills: list[str]
    """Found in imports, dependency files, paths and messages. The most distinctive come first."""
    lines_by_language: dict[str, int]
    """From git alone, most first."""
    summary: str | None = None
    """Their role and the names of their main work, in two or three sentences."""
    months: list[PersonMonth] | None = None
    """Those with a commit or a review of theirs, oldest first."""
    projects: list[PersonProject] | None = None
    """Largest first."""
    network: ProfileNetwork | None = None
    """The people around them."""
    quality: Signals | None = None
    """Correctness, maintainability, architecture and performance, or null where the viewer may not see them."""
    ai_usage: Usage | None = None
    """It is null where the viewer may not see it."""
    in_flight: PullsInHand | None = None
    """Their open pull requests. It is null where the scope is about the past, or about only some of their work."""
    linked_summary: ForScreens[Prose] = ()
    story: ForScreens[Story]
    figures_by_month: ForScreens[Mapping[str, Tally]]
    glance: ForScreens[ProfileGlance | None] = None
    sections: ForScreens[ProfileSections | None] = None


def read_profile_result(reading: Reading) -> ProfileResult:
    """Reads what the profile's screen shows, or with `whole` the report and every section of its document."""
    if not reading.whole:
        return _read_screen(reading)
    report = read_profile_report(reading)
    if report.absence:
        return report
    return report.model_copy(update={"sections": _read_sections(reading)})


def read_profile_report(reading: Reading) -> ProfileResult:
    """Reads every field of the JSON about the scope's first person, whether or not the reading is `whole`."""
    return reading.once(_read_report)


def person_project(project: Project, items: Sequence[WorkItem], people: list[str]) -> PersonProject:
    """Describes a project with those of its items. One without a name is called after its largest item."""
    first, last = project.months
    return PersonProject(
        name=project.name or project.items[0].title,
        first_month=first,
        last_month=last,
        people=people,
        items=[person_change(item) for item in items],
    )


def _read_figures(reading: Reading) -> ProfileResult:
    """Reads the fields that every profile has."""
    subject = read_subject(reading)
    return ProfileResult(
        **dict(person_totals(subject, read_absence(reading))),
        languages=subject.languages,
        skills=subject.skills,
        lines_by_language=dict(subject.in_git.total.ranked(Facet.LANGUAGE)),
        in_flight=reading.once(read_pulls_in_hand),
        story=subject.story,
        figures_by_month=subject.profile.months,
    )


def _read_screen(reading: Reading) -> ProfileResult:
    """Reads only what one screen shows, which is much less than the report."""
    subject = read_subject(reading)
    figures = _read_figures(reading)
    if figures.absence:
        return figures
    summary = subject.summary()
    closest = collaborators(reading.view, subject.in_git, _WORKS_WITH)
    # Having once touched the same file is too little to call it working together.
    works_with = [each.person.name for each in closest if each.closeness > 1]
    glance = ProfileGlance(_read_latest_month(subject), works_with)
    return figures.model_copy(update={"summary": plain(summary), "linked_summary": summary, "glance": glance})


def _read_report(reading: Reading) -> ProfileResult:
    subject = read_subject(reading)
    summary = subject.summary()
    closest = collaborators(reading.view, subject.in_git, MOST_IN_REPORT)
    colleagues = [Colleague(name=each.person.name, reason=reason_for(each.bonds)) for each in closest]
    rest = {
        "summary": plain(summary),
        "linked_summary": summary,
        "months": [month for month in reversed(reading.once(_read_every_month)) if month.commits or month.reviews],
        "projects": [person_project(each, each.items, each.people) for each in subject.story.projects],
        "network": ProfileNetwork(**dict(subject.circle), collaborators=colleagues),
        "quality": read_signals(reading),
        "ai_usage": read_ai_usage(reading),
    }
    return _read_figures(reading).model_copy(update=rest)


def _read_sections(reading: Reading) -> ProfileSections:
    subject = read_subject(reading)
    return ProfileSections(
        commits_by_day=commits_by_day(reading.view, subject.person.id),
        months=reading.once(_read_every_month),
        skills=read_shown_skills(subject, subject.skills[:_SKILLS_IN_DOCUMENT]),
        repos=read_work_by_repo(subject),
        network=read_network_result(reading),
        quality=read_quality_result(reading),
    )


def _read_every_month(reading: Reading) -> list[PersonMonth]:
    subject = read_subject(reading)
    return read_months(subject, list(reversed(subject.profile.months)))


def _read_latest_month(subject: Subject) -> PersonMonth | None:
    """Reads their latest month with commits, where the work is so much that its headings may leave that out."""
    months = [month for month, own in subject.in_git.months.items() if own.commits]
    if len(months) < _FEWEST_MONTHS_FOR_LATEST or len(subject.story.items) <= LISTED_IN_FULL:
        return None
    return read_months(replace(subject, by_model=None), months[-1:])[0]

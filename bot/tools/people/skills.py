"""Somebody's languages and skills, with the commits that show them."""

from collections.abc import Sequence
from datetime import date

from bot.tools.people.person import PersonChange, PersonResult, person_change, read_absence, read_subject
from bot.tools.people.subject import Subject
from bot.tools.reading import Reading
from bot.tools.result import ForScreens, Result
from profiles.periods import day_of
from profiles.scope import sought
from profiles.search.names import names_in
from profiles.search.topics import is_symbol
from profiles.work.tally import Facet
from storage.reports.profile import commits_about, skill_evidence

_PER_PAGE = 8
_SKILL_EXAMPLES = 2
_TOPIC_EXAMPLES = 5


class ShownSkill(Result):
    name: str
    """The skill."""
    commits: int
    """How many of their commits show it."""
    changes: list[PersonChange]
    """The latest of those. There are none for a skill that only a saved page lists."""


class ShownTopic(Result):
    name: str
    """The language or skill that the topic is, or else the topic as it was asked."""
    commits: int
    """How many of their commits involve it."""
    latest: date | None
    """The day of the latest of those."""
    changes: list[PersonChange]
    """The latest of those."""
    listed: bool
    """Whether it is among their languages or skills, which a saved page can bring about without any commit."""


class SkillsResult(PersonResult):
    languages: list[str]
    """By the lines that they wrote, most first."""
    skills: list[str]
    """Found in imports, dependency files, paths and messages. The most distinctive come first."""
    lines_by_language: dict[str, int]
    """From git alone, most first."""
    skill_evidence: list[ShownSkill]
    """The commits behind each skill. It is empty where one topic was asked about."""
    topic_evidence: ShownTopic | None
    """The commits behind the one topic that was asked about."""
    has_more: ForScreens[bool]


def read_skills_result(reading: Reading) -> SkillsResult:
    """Reads the evidence for a page of the person's skills, or for the one topic that the scope seeks."""
    subject = read_subject(reading)
    absence = read_absence(reading)
    topic = sought(reading.scope)
    page = reading.page_of([] if topic else subject.skills, _PER_PAGE)
    return SkillsResult(
        name=subject.person.name,
        absence=absence,
        languages=subject.languages,
        skills=subject.skills,
        lines_by_language=dict(subject.in_git.total.ranked(Facet.LANGUAGE)),
        skill_evidence=read_shown_skills(subject, page.items),
        topic_evidence=_read_topic(reading, topic) if topic and not absence else None,
        has_more=page.has_more,
    )


def read_shown_skills(subject: Subject, skills: Sequence[str]) -> list[ShownSkill]:
    """Reads, for each of those skills, how many of the person's commits show it, and the latest of them."""
    counts = subject.in_git.total.facets.get(Facet.SKILL, {})
    shown = []
    for skill in skills:
        count = counts.get(skill, 0)
        evidence = skill_evidence(subject.view, subject.person.id, skill, min(count, _SKILL_EXAMPLES))
        shown.append(ShownSkill(name=skill, commits=count, changes=[person_change(each.item) for each in evidence]))
    return shown


def _read_topic(reading: Reading, topic: str) -> ShownTopic:
    """Reads the person's commits that involve the topic, as a language, as a skill or by its words."""
    subject = read_subject(reading)
    language = next((each for each in subject.languages if each.casefold() == topic.casefold()), None)
    skill = reading.vocabulary().lookup(topic)
    own_skill = skill if skill in subject.in_git.skills else None
    if is_symbol(topic) or names_in(reading.vocabulary()).is_everyday(topic):
        # "Let go of the lock" and "spring cleaning" are no evidence of Go or of Spring.
        own_skill = skill or topic
    count, evidence = commits_about(reading.view, subject.person.id, topic, own_skill, language, _TOPIC_EXAMPLES)
    name = language or skill or topic
    return ShownTopic(
        name=name,
        commits=count,
        latest=day_of(evidence[0].at, reading.view.zone) if evidence else None,
        changes=[person_change(each.item) for each in evidence],
        listed=bool(language) or name.casefold() in map(str.casefold, subject.skills),
    )

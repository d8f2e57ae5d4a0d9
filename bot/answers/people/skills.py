"""Somebody's languages and skills, with the commits that show them."""

from collections.abc import Mapping

from bot.answers.common.controls import paging_buttons, person_controls
from bot.answers.common.wording import cited, footer, when, where
from bot.answers.frame import Frame
from bot.answers.people.lead import show_absence
from bot.answers.people.sources import knowledge_lead, skill_facts
from bot.render.reply import Bullets, Chart, Note, Part, Reply, Series
from bot.tools.people.skills import ShownTopic, SkillsResult
from profiles.prose import bold, joined, prose

_MOST_SLICES = 8
_CAVEAT = Note(prose("Found in imports, dependency files, paths and commit messages. Git shows only part of a skill."))


def show_skills(result: SkillsResult, frame: Frame) -> Reply:
    """Shows a page of the person's skills, or their commits on the one topic that was asked about."""
    if result.absence:
        return show_absence(result.name, result.absence, frame)
    if result.topic_evidence:
        return _show_topic(result.name, result.topic_evidence, frame)
    name = bold(result.name)
    scope = f"{where(frame)}{when(frame)}"
    named = [*result.languages[:1], *result.skills[:3]]
    if named:
        lead = prose(name, f"’s commits{scope} mainly show: ", joined(named, ", "), ".")
    else:
        lead = prose(name, f" has no commits{scope} that show a language or a skill.")
    controls = person_controls(frame, *paging_buttons(frame, result.has_more))
    parts = (skill_facts(result.skill_evidence), *_language_chart(result.lines_by_language), _CAVEAT, controls)
    return Reply(lead, parts, footer(frame), subject=result.name)


def _language_chart(lines_by_language: Mapping[str, int]) -> list[Part]:
    """Returns a pie of the languages that have at least 1% of the lines, where there are several."""
    least = sum(lines_by_language.values()) / 100
    largest = list(lines_by_language.items())[:_MOST_SLICES]
    slices = {language: lines for language, lines in largest if lines >= least}
    if len(slices) < 2:
        return []
    return [Chart("Lines by language", tuple(slices), (Series("Lines", tuple(slices.values())),), pie=True)]


def _show_topic(person: str, topic: ShownTopic, frame: Frame) -> Reply:
    changes = Bullets(tuple(cited(change.item) for change in topic.changes))
    return Reply(knowledge_lead(person, topic, frame), (changes, person_controls(frame)), footer(frame), subject=person)

"""The words for the commits that show a skill."""

from bot.answers.common.scope_words import place_words
from bot.answers.common.wording import hash_link, when
from bot.answers.frame import Frame
from bot.render.reply import Fact
from bot.tools.people.skills import ShownSkill, ShownTopic
from profiles.periods import day_name, month_name
from profiles.prose import Prose, bold, counted, joined, prose
from profiles.scope import around_sought


def skill_fact(skill: ShownSkill) -> Fact:
    """Returns the line for a skill that has commits: how many there are, and links to the latest."""
    latest = ", latest" if skill.commits > 1 else ""
    amount = f"{counted(skill.commits, 'commit')}{latest} in {month_name(skill.changes[0].month)}"
    links = joined((hash_link(change.item) for change in skill.changes), ", ")
    return Fact(skill.name, prose(amount, " (", links, ")"))


def topic_lead(person: str, topic: ShownTopic, frame: Frame) -> Prose:
    """Says how many of the person's commits involve the topic, and when the latest was."""
    name = bold(person)
    involving = f"involving {topic.name}{place_words(around_sought(frame.scope), frame.directory)}{when(frame)}"
    if not topic.latest:
        return prose(name, f" has no commits {involving}, which does not mean that they don’t know it.")
    latest = ", the latest" if topic.commits > 1 else ","
    return prose(name, f" has {counted(topic.commits, 'commit')} {involving}{latest} on {day_name(topic.latest)}.")

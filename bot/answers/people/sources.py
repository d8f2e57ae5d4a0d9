"""The pieces of a person's screens that depend on whether git or an imported page is their source.

No other module in `bot/answers/` tells the two apart. A page has no commits to cite and fewer figures than git, and
whatever comes from one is marked.
"""

from collections.abc import Sequence

from bot.answers.common.wording import facts, shares
from bot.answers.frame import Frame
from bot.answers.people.repositories import repository_fact
from bot.answers.people.signals import measured_parts
from bot.answers.people.skill_evidence import skill_fact, topic_lead
from bot.render.reply import Fact, Facts, Figure, Note, Part
from bot.tools.people.circle import CircleCounts
from bot.tools.people.person import PersonTotals
from bot.tools.people.profile import ProfileResult
from bot.tools.people.quality import QualityResult
from bot.tools.people.repositories import WorkInRepo
from bot.tools.people.signals import ImportedScore
from bot.tools.people.skills import ShownSkill, ShownTopic
from profiles.prose import Prose, bold, joined, prose

_LANGUAGES = 5
_MARK = "imported"


def caveats(totals: PersonTotals) -> list[Note]:
    """Returns the small print on where the figures come from."""
    if not totals.imported:
        return []
    return [Note(prose("Includes text and figures imported from a saved page, not checked against git."))]


def repos_of_commits(totals: PersonTotals) -> list[str]:
    """Returns the repositories that their commits are in. A page does not say which of its own have how many."""
    return totals.repos if totals.imported else totals.committed_to


def lines_figure(totals: PersonTotals) -> Figure:
    """Returns the number of lines that they changed. A page does not tell added lines from deleted ones."""
    lines = f"{totals.lines_added + totals.lines_deleted:,}"
    if totals.imported:
        return Figure("Lines", lines)
    return Figure("Lines", lines, detail=f"+{totals.lines_added:,} −{totals.lines_deleted:,}")


def upkeep_figures(totals: PersonTotals) -> list[Figure]:
    """Returns the figure for upkeep, which a page does not count."""
    return [] if totals.imported else [Figure("Upkeep", f"{totals.upkeep:,}")]


def language_words(result: ProfileResult) -> Prose:
    """Lists their languages with their shares, which a page does not give."""
    if result.imported:
        return joined(result.languages, ", ")
    return shares(list(result.lines_by_language.items()), _LANGUAGES)


def circle_mark(counts: CircleCounts) -> str:
    """Returns what follows each count of the people around them."""
    return f" ({_MARK})" if counts.imported else ""


def repository_facts(names: Sequence[str], tracked: Sequence[WorkInRepo]) -> Facts:
    """Returns a line for each tracked repository, and then one for each name that only a page gives."""
    lines = [repository_fact(repo) for repo in tracked]
    tracked_names = {repo.name for repo in tracked}
    lines += [Fact(name, prose(_MARK)) for name in names if name not in tracked_names]
    return Facts(tuple(lines), bulleted=True)


def skill_facts(skills: Sequence[ShownSkill]) -> Facts:
    """Returns a line for each skill. One that no commit shows comes from a page."""
    lines = [skill_fact(skill) if skill.changes else Fact(skill.name, prose(_MARK)) for skill in skills]
    return Facts(tuple(lines), bulleted=True)


def knowledge_lead(person: str, topic: ShownTopic, frame: Frame) -> Prose:
    """Says what shows that the person knows the topic: their commits, or else a page."""
    if topic.listed and not topic.latest:
        return prose("An imported page lists ", topic.name, " for ", bold(person), ".")
    return topic_lead(person, topic, frame)


def quality_parts(result: QualityResult) -> list[Part]:
    """Returns the measured signals, or a page's scores where those stand in for them."""
    if not isinstance(result.ai_usage, ImportedScore):
        return measured_parts(result)
    scores = {name.capitalize(): score.percent for name, score in (result.quality or {}).items()}
    scores["AI usage"] = result.ai_usage.percent
    lines = [(name, f"{score:g}% ({_MARK})") for name, score in scores.items() if score is not None]
    return [facts(*lines), Note(prose("The saved page gives no method or sample size for these."))]

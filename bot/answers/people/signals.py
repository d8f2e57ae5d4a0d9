"""The lines that give each quality signal, as it was measured in git."""

from bot.answers.common.wording import cited, facts, hash_link
from bot.render.reply import Bullets, Fact, Facts, Note, Part
from bot.tools.people.quality import ModelOpinion, QualityResult
from bot.tools.people.signals import AiUsage, MeasuredSignal
from profiles.narrative.headlines import quoted
from profiles.prose import Prose, counted, listed, prose
from profiles.work.quality import AXES, SMALL_SAMPLE, Axis

_CAVEAT = Note(prose("These are signals, not grades. Git does not show design, mentoring or support."))


def measured_parts(result: QualityResult) -> list[Part]:
    """Returns the signals with their examples, or nothing where they are hidden or there is no commit to judge."""
    usage = result.ai_usage
    if not isinstance(usage, AiUsage) or not usage.of:
        return []
    signals = measured_signals(result)
    judged = [axis for axis in AXES if signals[axis.name].of or signals[axis.name].too_young]
    reworked = tuple(prose(cited(each.change.item), ", by ", hash_link(each.by.item)) for each in result.reworked)
    return [
        Facts(tuple(_signal(result, axis, signals[axis.name]) for axis in judged), bulleted=True),
        Bullets(reworked, "Latest changes that were fixed or reverted"),
        facts(("AI usage", _ai_line(usage))),
        *_opinion_parts(result.opinion),
        _CAVEAT,
    ]


def measured_signals(result: QualityResult) -> dict[str, MeasuredSignal]:
    """Returns the signals that were measured, by name."""
    signals = result.quality or {}
    return {name: signal for name, signal in signals.items() if isinstance(signal, MeasuredSignal)}


def _signal(result: QualityResult, axis: Axis, signal: MeasuredSignal) -> Fact:
    """Returns the line for one signal. A small sample gets no percentage."""
    title = axis.name.capitalize()
    if axis.name == "performance":
        return Fact(title, _performance(result, signal))
    if not signal.of:
        return Fact(title, prose(f"too early to tell, as a change is judged after {axis.days} days."))
    sample = f"{signal.held:,} of {signal.of:,}"
    if signal.small_sample:
        return Fact(title, prose(f"{axis.meaning}."), detail=f"{sample}, a small sample")
    meaning = prose(f"{axis.meaning}. Repository: {signal.repository_percent}%.")
    return Fact(f"{title} {signal.percent}%", meaning, detail=sample)


def _performance(result: QualityResult, signal: MeasuredSignal) -> Prose:
    """Tells of their own work on speed. Nearly everybody's changes are rarely tuned by others, so that comes second."""
    count = result.performance_changes or 0
    examples = result.performance_examples
    amount = counted(count, "change") if count else "no changes"
    text = prose(f"{amount} that I sorted as made for speed or memory")
    if examples:
        text = prose(text, ", such as " if count > len(examples) else ": ", listed([*map(quoted, examples)]))
    if not signal.of:
        return prose(text, ".")
    tuned = str(signal.of - signal.held) if signal.held < signal.of else "none"
    return prose(text, f". Of {counted(signal.of, 'code change')}, {tuned} needed such a change soon after.")


def _ai_line(usage: AiUsage) -> str:
    if not usage.commits:
        return "no commit discloses a tool. That is a lower bound, as not all use is disclosed."
    by_tool = ", ".join(f"{tool} {count:,}" for tool, count in usage.tools.items())
    if usage.of < SMALL_SAMPLE:
        return f"a tool is disclosed in {usage.commits} of {counted(usage.of, 'commit')}: {by_tool}."
    return f"at least {usage.percent}% of commits ({usage.commits:,} of {usage.of:,}) disclose a tool: {by_tool}."


def _opinion_parts(opinion: ModelOpinion | None) -> list[Part]:
    if opinion is None:
        return []
    texts = tuple(Fact(signal.capitalize(), text) for signal, text in opinion.texts.items())
    links = listed([hash_link(commit) for commit in opinion.commits])
    read = prose(f"{opinion.model} read excerpts of {counted(len(opinion.commits), 'commit')}: ", links)
    return [
        Facts(texts, "A language model’s opinion", bulleted=True),
        Note(prose(read, ". Its opinion is not a measurement, and it may be wrong.")),
    ]

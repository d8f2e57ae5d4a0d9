"""How somebody's changes held up, and what they disclose about AI tools. It is only ever in a private reply."""

from bot.answers.common.controls import person_controls
from bot.answers.common.wording import cited, facts, footer, hash_link, when, where
from bot.answers.frame import Frame
from bot.answers.people.lead import show_absence
from bot.render.reply import Bullets, Fact, Facts, Note, Part, Reply
from bot.tools.people.quality import AiUsage, ImportedScore, MeasuredSignal, ModelOpinion, QualityResult
from profiles.narrative.headlines import quoted
from profiles.prose import Prose, bold, counted, listed, prose
from profiles.work.quality import AXES, SMALL_SAMPLE, Axis

_CAVEAT = Note(prose("These are signals, not grades. Git does not show design, mentoring or support."))
_REFUSALS = {
    "private": "Quality signals appear only in private replies. Ask me in a direct message.",
    "self": "Here, quality signals are shown only to the person themselves, in a private reply.",
    "off": "Quality signals are turned off here.",
}


def show_quality(result: QualityResult, frame: Frame) -> Reply:
    if result.absence:
        return show_absence(result.name, result.absence, frame)
    if result.quality is None:
        return Reply(prose(_REFUSALS[frame.settings.quality]))
    parts = (*quality_parts(result), person_controls(frame))
    return Reply(_lead(result, frame), parts, footer(frame), subject=result.name)


def quality_parts(result: QualityResult) -> list[Part]:
    """Returns the signals with their examples, or nothing where they are hidden or there is no commit to judge."""
    usage = result.ai_usage
    if isinstance(usage, ImportedScore):
        return _imported_parts(result, usage)
    if usage is None or not usage.of:
        return []
    signals = _measured(result)
    judged = [axis for axis in AXES if signals[axis.name].of or signals[axis.name].too_young]
    reworked = tuple(prose(cited(each.change.item), ", by ", hash_link(each.by.item)) for each in result.reworked)
    return [
        Facts(tuple(_signal(result, axis, signals[axis.name]) for axis in judged), bulleted=True),
        Bullets(reworked, "Latest changes that were fixed or reverted"),
        facts(("AI usage", _ai_line(usage))),
        *_opinion_parts(result.opinion),
        _CAVEAT,
    ]


def _measured(result: QualityResult) -> dict[str, MeasuredSignal]:
    """Returns the signals by name, or nothing where a saved page's scores stand in for them."""
    signals = result.quality or {}
    return {name: signal for name, signal in signals.items() if isinstance(signal, MeasuredSignal)}


def _imported_parts(result: QualityResult, usage: ImportedScore) -> list[Part]:
    scores = {name.capitalize(): score.percent for name, score in (result.quality or {}).items()}
    scores["AI usage"] = usage.percent
    lines = [(name, f"{score:g}% (imported)") for name, score in scores.items() if score is not None]
    return [facts(*lines), Note(prose("The saved page gives no method or sample size for these."))]


def _lead(result: QualityResult, frame: Frame) -> Prose:
    name, scope = bold(result.name), f"{where(frame)}{when(frame)}"
    signals = _measured(result)
    if not signals:
        return prose("How ", name, f"’s code changes{scope} held up.")
    # Maintainability is judged at once, so it counts every code change.
    changes, correctness = signals["maintainability"].of, signals["correctness"]
    if not changes:
        return prose(name, f" made no code changes{scope}, so there are no quality signals.")
    made = f" made {counted(changes, 'code change')}{scope}"
    if not correctness.of:
        return prose(name, f"{made}, too recently to tell how {'it holds' if changes == 1 else 'they hold'} up.")
    if changes == 1:
        return prose(name, f"{made}, which needed {'no' if correctness.held else 'a'} fix or revert soon after.")
    needed = f"{correctness.of - correctness.held:,}" if correctness.held < correctness.of else "none"
    among = "" if correctness.of == changes else f"of the {correctness.of:,} old enough to judge, "
    return prose(name, f"{made}; {among}{needed} needed a fix or revert soon after.")


def _signal(result: QualityResult, axis: Axis, signal: MeasuredSignal) -> Fact:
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
    count, examples = result.performance_changes or 0, result.performance_examples
    amount = counted(count, "change") if count else "no changes"
    text = prose(f"{amount} that I sorted as made for speed or memory")
    if examples:
        text = prose(text, ", such as " if count > len(examples) else ": ", listed([*map(quoted, examples)]))
    if not signal.of:
        return prose(text, ".")
    tuned = signal.of - signal.held or "none"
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

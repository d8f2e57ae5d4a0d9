"""How somebody's changes held up, and what they disclose about AI tools. It is only ever in a private reply."""

from bot.answers.common.controls import person_controls
from bot.answers.common.wording import footer, when, where
from bot.answers.frame import Frame
from bot.answers.people.lead import show_absence
from bot.answers.people.signals import measured_signals
from bot.answers.people.sources import quality_parts
from bot.render.reply import Reply
from bot.tools.people.quality import QualityResult
from profiles.prose import Prose, bold, counted, prose

_REFUSALS = {
    "private": "Quality signals appear only in private replies. Ask me in a direct message.",
    "self": "Here, quality signals are shown only to the person themselves, in a private reply.",
    "off": "Quality signals are turned off here.",
}


def show_quality(result: QualityResult, frame: Frame) -> Reply:
    """Shows the signals, or says why the viewer may not see them."""
    if result.absence:
        return show_absence(result.name, result.absence, frame)
    if result.quality is None:
        return Reply(prose(_REFUSALS[frame.settings.quality]))
    parts = (*quality_parts(result), person_controls(frame))
    return Reply(_lead(result, frame), parts, footer(frame), subject=result.name)


def _lead(result: QualityResult, frame: Frame) -> Prose:
    """Says how many code changes they made, and how many of those soon needed a fix or a revert."""
    name = bold(result.name)
    scope = f"{where(frame)}{when(frame)}"
    signals = measured_signals(result)
    if not signals:
        return prose("How ", name, f"’s code changes{scope} held up.")
    # Maintainability is judged at once, so it counts every code change.
    changes = signals["maintainability"].of
    correctness = signals["correctness"]
    if not changes:
        return prose(name, f" made no code changes{scope}, so there are no quality signals.")
    made = f" made {counted(changes, 'code change')}{scope}"
    if not correctness.of:
        they_hold = "it holds" if changes == 1 else "they hold"
        return prose(name, f"{made}, too recently to tell how {they_hold} up.")
    if changes == 1:
        article = "no" if correctness.held else "a"
        return prose(name, f"{made}, which needed {article} fix or revert soon after.")
    needed = f"{correctness.of - correctness.held:,}" if correctness.held < correctness.of else "none"
    among = "" if correctness.of == changes else f"of the {correctness.of:,} old enough to judge, "
    return prose(name, f"{made}; {among}{needed} needed a fix or revert soon after.")

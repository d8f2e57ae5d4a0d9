"""What an answer about a kind of work says about kinds being estimates."""

from bot.answers.common.highlights import credited
from bot.answers.common.scope_words import kinds_words
from bot.answers.common.wording import cited
from bot.answers.frame import Frame
from bot.questions.kind import Who
from bot.render.reply import Bullets, Note, Part
from bot.tools.work.near_kinds import NearKinds
from profiles.prose import prose

_ESTIMATED = Note(prose("A change’s kind is estimated unless its author or a label names it, so some may be missing."))


def work_sought(frame: Frame) -> str:
    """Returns what there is none of: "commits", or words such as "commits that I sorted as fixes"."""
    if not frame.scope.kinds:
        return "commits"
    return f"commits that I sorted as {kinds_words(frame.scope.kinds, 'or')}"


def near_kinds_hint(near: NearKinds | None) -> str:
    """Returns the sentence that follows "there are none" where some titles fit, and otherwise nothing."""
    return " Some titles suggest such work, though." if near and near.latest else ""


def estimate_parts(frame: Frame, near: NearKinds | None = None) -> list[Part]:
    """Offers the changes that match by their words, and says that kinds are estimated. Without a kind it is empty."""
    if not frame.scope.kinds:
        return []
    if near is None or not near.latest:
        return [_ESTIMATED]
    line = cited if Who.of(frame.scope) is Who.ONE else credited
    amount = f"the latest {len(near.latest)}" if near.has_more else ""
    return [Bullets(tuple(map(line, near.latest)), "Sorted otherwise, but their titles fit", amount), _ESTIMATED]

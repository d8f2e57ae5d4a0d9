"""What a question about whom to ask wants to know, and which screen shows its result."""

import re

from bot.answers.code.authors import show_authors
from bot.answers.code.definitions import show_definition
from bot.answers.code.experts import show_experts
from bot.answers.frame import Frame
from bot.render.reply import Reply
from bot.tools.code.authors import Angle, AuthorsResult
from bot.tools.code.definitions import DefinitionResult
from bot.tools.code.whom import WhomResult

_CUES = {
    Angle.CREATED: re.compile(r"\b(?:creat\w+|start(?:ed|er)|found(?:ed|er)|original(?:ly)?|first|began|introduced)\b"),
    Angle.OWNS: re.compile(r"\b(?:own\w*|maintain\w*|responsible|charge|looks? after|belongs?|whose|codeowners?)\b"),
    Angle.SYMBOL: re.compile(r"\b(?:function|class|method|struct|trait|macro|hook)\b"),
}


def angle_in(words: str) -> str:
    """Returns what the words ask of the code's authors."""
    for angle, cue in _CUES.items():
        if cue.search(words):
            return angle.value
    return Angle.WROTE.value


def show_whom(result: WhomResult, frame: Frame) -> Reply:
    """Shows the result on the screen for what it went by."""
    if isinstance(result, AuthorsResult):
        return show_authors(result, frame)
    if isinstance(result, DefinitionResult):
        return show_definition(result, frame)
    return show_experts(result, frame)

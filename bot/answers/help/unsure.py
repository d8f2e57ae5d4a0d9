"""The screen for a question that was not surely understood: its readings, and the changes that match its words."""

from bot.answers.changes.change import change_list_parts
from bot.answers.common.controls import ask
from bot.answers.frame import Frame
from bot.questions.question import Question, Why
from bot.render.reply import Bullets, Controls, Part, Reply
from bot.tools.changes.explaining import NearChanges
from profiles.prose import listed, plain, prose


def show_unsure(result: NearChanges, frame: Frame) -> Reply:
    """Says what was not understood, and offers each reading as a button."""
    choices = frame.question.choices
    parts: list[Part] = []
    if frame.viewer.is_operator:  # A terminal has no buttons.
        parts.append(Bullets(tuple(prose(choice.label) for choice in choices)))
    parts.append(Controls(tuple(ask(choice.label, choice.question) for choice in choices)))
    parts += change_list_parts(result.changes, frame, "Changes that match your words")
    return Reply(prose(_doubt(frame.question), _offer(frame.question)), tuple(parts))


def _doubt(question: Question) -> str:
    if not question.ignored:
        return "I’m not sure what you are after."
    quoted = plain(listed([f"“{words}”" for words, _ in question.ignored], "or"))
    if all(why is Why.NO_COMMITS for _, why in question.ignored):
        return f"No commit mentions {quoted}."
    return f"I don’t know what to do with {quoted}."


def _offer(question: Question) -> str:
    if len(question.choices) > 1:
        return " Which of these is it?"
    if question.choices:
        return " Would this help?" if question.ignored else " Is it this?"
    return " Say “help” for what you can ask."

"""Buttons and menus. Each holds the whole question that it asks, so it works in any process, at any later time."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import lru_cache
from typing import TypeVar

from bot.answers.frame import Frame
from bot.questions.dates import parse_period
from bot.questions.encoding import encode
from bot.questions.question import Intent, Question
from bot.render.reply import Button, Controls, Menu, Reply
from bot.tools import result
from profiles.periods import Period

Item = TypeVar("Item")
_PERIODS = ("This month", "Last month", "Last 90 days", "Last 6 months", "This year", "Last year")
_PERSON_SCREENS = {
    Intent.PROFILE: "Profile",
    Intent.PROJECTS: "Projects",
    Intent.HISTORY: "Work history",
    Intent.SKILLS: "Skills",
    Intent.NETWORK: "Network",
    Intent.QUALITY: "Quality",
    Intent.COUNTED: "What was counted",
}


def ask(label: str, question: Question) -> Button:
    """Returns a button that asks the question."""
    return Button(label, encode(question))


def switch(frame: Frame, label: str, intent: str) -> Button:
    """Returns a button to another kind of question about the same scope.

    What that kind cannot honour is dropped when it is answered.
    """
    return ask(label, Question(intent, frame.scope))


def period_menu(frame: Frame) -> Menu:
    """Returns a menu that asks the same question about other periods."""
    periods = _periods(frame.today)
    asked = Question(frame.question.intent, frame.scope, argument=frame.question.argument)
    return Menu("Change period", tuple(ask(label, asked.about(period=period)) for label, period in periods.items()))


def person_controls(frame: Frame, *first: Button) -> Controls:
    """Returns the controls of a screen about a person. The profile leads to the others, and they lead back to it."""
    intents = [Intent.PROFILE]
    if frame.question.intent == Intent.PROFILE:
        intents = [intent for intent in _PERSON_SCREENS if intent != Intent.PROFILE]
        if not frame.may_see_quality(frame.question.people[0]):
            intents.remove(Intent.QUALITY)
    screens = [switch(frame, _PERSON_SCREENS[intent], intent) for intent in intents]
    return Controls((*first, *screens, period_menu(frame)))


def page_of(frame: Frame, items: Sequence[Item], size: int, more: str = "More") -> tuple[Sequence[Item], list[Button]]:
    """Returns the page of a result's list that was asked for, and the buttons to its neighbours."""
    page = result.page_of(items, frame.question.page, None if frame.whole else size)
    return page.items, paging_buttons(frame, page.has_more, more)


def paging_buttons(frame: Frame, has_more: bool, more: str = "More") -> list[Button]:
    """Returns the buttons to the pages before and after the one that was asked for."""
    question = frame.question
    buttons = [ask("Back", replace(question, page=question.page - 1))] if question.page else []
    if has_more:
        buttons.append(ask(more, replace(question, page=question.page + 1)))
    return buttons


def has_next_page(reply: Reply, question: Question) -> bool:
    """Says whether the reply has a button to the page after the question's."""
    following = encode(replace(question.unanswered(), page=question.page + 1))
    return any(isinstance(item, Button) and item.value == following for item in reply.controls)


@lru_cache(maxsize=2)
def _periods(today: date) -> dict[str, Period | None]:
    return {label: parse_period(label, today) for label in _PERIODS} | {"All time": None}

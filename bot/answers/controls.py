"""Buttons and menus. Each holds the whole question that it asks, so it works in any process, at any later time."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import lru_cache
from typing import TypeVar

from bot.answers.request import Request
from bot.questions.dates import parse_period
from bot.questions.encoding import encode
from bot.questions.question import Intent, Question
from bot.render.reply import Button, Controls, Menu, Reply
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
    return Button(label, encode(question))


def switch(request: Request, label: str, intent: str) -> Button:
    """Another kind of answer about the same scope. What that kind cannot honour is dropped when it is answered."""
    return ask(label, Question(intent, request.scope))


def period_menu(request: Request) -> Menu:
    periods = _periods(request.view.today)
    asked = Question(request.question.intent, request.scope, argument=request.question.argument)
    return Menu("Change period", tuple(ask(label, asked.about(period=period)) for label, period in periods.items()))


def person_controls(request: Request, *first: Button) -> Controls:
    """The profile leads to every other screen about the person, and they lead back to it."""
    intents = [Intent.PROFILE]
    if request.question.intent == Intent.PROFILE:
        intents = [intent for intent in _PERSON_SCREENS if intent != Intent.PROFILE]
        if not request.may_see_quality(request.people[0]):
            intents.remove(Intent.QUALITY)
    return Controls((*first, *(switch(request, _PERSON_SCREENS[i], i) for i in intents), period_menu(request)))


def page_of(
    request: Request, items: Sequence[Item], size: int, more: str = "More"
) -> tuple[Sequence[Item], list[Button]]:
    """The page that was asked for, and the buttons to its neighbours. A whole document is one page."""
    page = request.question.page
    size = max(len(items), 1) if request.whole else size
    buttons = [ask("Back", replace(request.question, page=page - 1))] if page else []
    if len(items) > (page + 1) * size:
        buttons.append(ask(more, replace(request.question, page=page + 1)))
    return items[page * size : (page + 1) * size], buttons


def has_next_page(reply: Reply, question: Question) -> bool:
    controls = (item for part in reply.parts if isinstance(part, Controls) for item in part.items)
    following = encode(replace(question, page=question.page + 1))
    return any(isinstance(item, Button) and item.value == following for item in controls)


@lru_cache(maxsize=2)
def _periods(today: date) -> dict[str, Period | None]:
    return {label: parse_period(label, today) for label in _PERIODS} | {"All time": None}

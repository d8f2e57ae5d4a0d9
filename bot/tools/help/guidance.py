"""The little that help and refusals need to know. None of it is a figure, so these results have no JSON."""

from bot.tools.community.teams import are_groups_unreadable
from bot.tools.help.status import count_held
from bot.tools.reading import Reading
from bot.tools.result import ForScreens, Result
from profiles.people.decisions import Decision
from storage.people.decisions import read_hidings
from storage.people.people import identities_of


class NoFacts(Result):
    """The result behind a screen that says the same whatever is stored."""


class SetUpResult(Result):
    """What stands between the viewer and an answer."""

    held: ForScreens[int]
    """As `count_held` gives it."""
    groups_unreadable: ForScreens[bool]


class OptedOutResult(Result):
    """Why the viewer is in no answer."""

    hidings: ForScreens[list[Decision]]


def read_nothing(reading: Reading) -> NoFacts:
    return NoFacts()


def read_set_up(reading: Reading) -> SetUpResult:
    return SetUpResult(held=count_held(reading), groups_unreadable=are_groups_unreadable(reading))


def read_opted_out(reading: Reading) -> OptedOutResult:
    session = reading.view.session
    return OptedOutResult(hidings=read_hidings(session, identities_of(session, reading.viewer.person or 0)))

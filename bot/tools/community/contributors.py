"""Lists of people: the contributors in a scope, and its newcomers."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.tools.reading import Reading
from bot.tools.result import ForScreens, PageOf, Result
from bot.tools.work.repo import WithFigures, read_figures
from bot.tools.work.work import names_of_repos
from profiles.periods import Period
from profiles.work.units import WorkItem
from storage.people.people import Person
from storage.reports.community import repos_joined
from storage.reports.contributors import Roll, contributor_tallies, newcomers, read_roll
from storage.reports.repo import newcomer_view
from storage.reports.totals import repos_contributed_to
from storage.reports.view import View
from storage.reports.work import first_commit

_NEWCOMERS_PER_PAGE = 10


@dataclass(frozen=True, slots=True)
class Welcome:
    """A newcomer with their first change."""

    name: str
    first: WorkItem | None


class ContributorsResult(WithFigures):
    """Who wrote or co-authored a commit in a scope."""

    people: int
    """Without bots, and with those who opted out."""
    contributors: list[str]
    """Those of them who may be named, in alphabetical order."""
    contributed_to: list[str]
    """The repositories that they contributed to."""


class NewcomersResult(Result):
    """Who made a first contribution in the period, or with no period in the last 90 days."""

    people: int
    """Without bots, and with those who opted out."""
    newcomers: list[str]
    """Those of them who may be named, in alphabetical order."""
    contributed_to: list[str]
    """The repositories that they contributed to."""
    period: ForScreens[Period | None]
    page: ForScreens[PageOf[Welcome]]


def read_contributors(reading: Reading) -> ContributorsResult:
    """Reads who wrote or co-authored a commit in the scope."""
    view = reading.view
    roll = read_roll(view, contributor_tallies(view))
    return ContributorsResult(
        people=roll.count,
        contributors=roll.names,
        contributed_to=names_of_repos(view, repos_contributed_to(view, roll.ids)),
        figures=read_figures(reading),
    )


def read_first_timers(reading: Reading) -> NewcomersResult:
    """Reads the scope's newcomers, and the first change of each on the page that was asked for."""
    view = newcomer_view(reading.view)
    roll = newcomers(view)
    page = reading.page_of(roll.named, _NEWCOMERS_PER_PAGE)
    return NewcomersResult(
        people=roll.count,
        newcomers=roll.names,
        contributed_to=names_of_repos(view, _repos_of_newcomers(view, roll)),
        period=view.period,
        page=PageOf(read_welcomes(view, page.items), page.has_more),
    )


def read_welcomes(view: View, people: Iterable[Person], *, by_landing: bool = False) -> list[Welcome]:
    """Reads the first change of each of those people."""
    welcomes = []
    for person in people:
        first = first_commit(view, person.id, by_landing=by_landing)
        welcomes.append(Welcome(person.name, first.item if first else None))
    return welcomes


def _repos_of_newcomers(view: View, roll: Roll) -> set[int]:
    if view.filters:
        return repos_contributed_to(replace(view, people=roll.ids), roll.ids)
    return repos_joined(view, roll.ids)

"""The facts of a post that thanks everybody."""

from bot.tools.reading import Reading
from bot.tools.result import ForScreens
from bot.tools.work.work import WorkResult, names_of_repos, read_work
from storage.people.people import Person
from storage.reports.contributors import newcomers, roll_of
from storage.reports.digest import read_reviewers
from storage.reports.totals import repos_contributed_to


class ThanksResult(WorkResult):
    """The work in a scope, with everybody who had a part in it."""

    reviewers: list[str]
    """Those who reviewed somebody else's pull request and may be named, in alphabetical order."""
    reviewer_count: int
    """With those who opted out."""
    contributed_to: list[str]
    """The repositories that `people` contributed to. One where only bots committed is not among them."""
    first_timers: ForScreens[list[Person]]
    """Over all time everybody was once new, so there it is empty."""


def read_thanks(reading: Reading) -> ThanksResult:
    view, work = reading.view, read_work(reading)
    reviewers = read_reviewers(view) if work.people or reading.whole else roll_of(view, ())
    return ThanksResult(
        **dict(work),
        reviewers=reviewers.names,
        reviewer_count=reviewers.count,
        contributed_to=names_of_repos(view, repos_contributed_to(view, work.roll.ids)),
        first_timers=newcomers(view).named if view.period and work.people else [],
    )

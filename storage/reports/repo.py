"""The figures of one or several repositories."""

from dataclasses import dataclass

from profiles.calendar_units import recent
from profiles.work.tally import Tally, total
from storage.reports.contributors import Roll, commits_by_bots, contributor_tallies, read_roll
from storage.reports.totals import by_month, by_repo
from storage.reports.view import View


@dataclass(frozen=True, slots=True)
class Activity:
    """Everybody's work in a view, added up."""

    total: Tally
    repos: set[int]
    """The repositories that the commits are in."""
    months: dict[str, Tally]
    people: dict[int, Tally]
    contributors: Roll
    """Authors and co-authors."""
    bot_commits: int


def read_activity(view: View) -> Activity:
    """Reads the figures of a plain view."""
    tallies = contributor_tallies(view)
    repos = by_repo(view)
    return Activity(
        total=total(repos.values()),
        repos={repo for repo, tally in repos.items() if tally.commits},
        months=by_month(view),
        people=tallies,
        contributors=read_roll(view, tallies),
        bot_commits=commits_by_bots(view, tallies),
    )


def newcomer_view(view: View) -> View:
    """Returns the view in which to look for newcomers. Everybody was new once, so all time means the recent past."""
    return view if view.period else view.during(recent(view.today))

"""The figures of one or several repositories."""

from dataclasses import dataclass

from profiles.calendar_units import recent
from profiles.work.tally import Tally, total
from storage.reports.contributors import Roll, roll_of
from storage.reports.totals import by_month, by_person, by_repo
from storage.reports.view import View


@dataclass(frozen=True, slots=True)
class Activity:
    total: Tally
    months: dict[str, Tally]
    people: dict[int, Tally]
    contributors: Roll
    """Authors and co-authors."""
    bot_commits: int


def read_activity(view: View) -> Activity:
    tallies = {person: tally for person, tally in by_person(view).items() if tally.commits or tally.coauthored}
    people = view.read_people(tallies.keys())
    bot_commits = sum(tallies[person.id].commits for person in people.values() if person.bot)
    return Activity(total(by_repo(view).values()), by_month(view), tallies, roll_of(people.values()), bot_commits)


def newcomer_view(view: View) -> View:
    """Over all time everybody was once new, so there it is the recent past that is meant."""
    return view if view.period else view.during(recent(view.today))

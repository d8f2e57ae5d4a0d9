"""The tool that lists contributors."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import date, timedelta
from typing import Literal

from bot.questions.directory import Directory, fold
from bot.tools.cursors import Cursor, as_many_as_fit, next_cursor, offset_of
from bot.tools.names import unique_name
from bot.tools.reading import Reading
from bot.tools.result import Result
from bot.tools.scope import ScopeArguments, narrowed
from profiles.expertise import QUIET_DAYS
from profiles.periods import DAY, day_of
from profiles.scope import Scope
from profiles.work.tally import Tally
from storage.reports.community import read_tenures
from storage.reports.contributors import contributor_tallies, newcomers, read_roll
from storage.reports.handles import forge_logins
from storage.reports.organisations import latest_organisations
from storage.reports.presence import Presence, last_active, read_presence
from storage.reports.view import View
from storage.teams.teams import list_teams, team_people

_PER_PAGE = 60
_RECENT_DAYS = 90
_COUNTED = (
    "Everybody who wrote or co-authored a commit in the scope, in alphabetical order, without bots and those who opted"
    " out. `first`, `last` and `commits` are within the scope, and `standing` goes by all repositories. A handle is"
    " known only from the forge or a no-reply address."
)
_LOOKALIKES = (
    "The list and its total leave out these first-timers, who may be earlier contributors under another account. Say"
    " so if you give a count"
)
_STATUS_RULES = {
    "new": "New: it was their first commit to these repositories.",
    "returned": f"Returned: they came back to these repositories after more than {QUIET_DAYS} days without a commit.",
    "quiet": f"Quiet: they have no commit in these repositories in the last {QUIET_DAYS} days.",
}


class FindPeopleArguments(ScopeArguments):
    name: str = ""
    """Part of a name or a handle."""
    status: Literal["new", "returned", "quiet"] | None = None
    """Keeps first-timers, those who came back after a long break, or those who have stopped committing since."""
    cursor: Cursor = ""


class Contributor(Result):
    name: str
    handle: str | None
    """Their login on the forge, where the forge or a no-reply address gives it."""
    organisation: str | None
    """The domain of the latest address that they used, unless that is free mail."""
    teams: list[str]
    first: date
    """The day of their first commit in the scope."""
    last: date
    """The day of their last commit in the scope, authored or co-authored."""
    commits: int
    """How many commits in the scope they wrote."""
    coauthored: int
    """How many commits of others in the scope name them as a co-author."""
    away_since: date | None
    """For somebody who returned, the day of their last commit before the break."""
    last_anywhere: date
    """The day of their last commit in any repository."""
    standing: Literal["active", "quiet", "left"]
    """Quiet is half a year without a commit in any repository. Left means that their Slack account is closed."""


class People(Result):
    total: int
    people: list[Contributor]
    next_cursor: str | None
    counted: str


def find_people(reading: Reading, arguments: FindPeopleArguments) -> People:
    """Lists the contributors in a scope, with their handles, organisations, teams and first and last commits.

    Use it to look up a name, to thank everybody in a month or a release, and to find first-timers, people who came
    back, and people who have gone quiet. It does not say who knows a topic: find_experts does.
    """
    counted = [_COUNTED]
    if arguments.status in ("new", "returned") and not arguments.has_start:
        since = (arguments.until or reading.view.today) - timedelta(days=_RECENT_DAYS)
        arguments = arguments.model_copy(update={"since": since})
        counted.append(f"No start was given, so the scope begins on {since}.")
    scoped = narrowed(reading, arguments)
    tallies = _contributions(scoped.view, _with_name(reading.directory, arguments.name))
    ids = tallies.keys() & reading.directory.people.keys()
    if arguments.status:
        counted.append(_STATUS_RULES[arguments.status])
    breaks = {}
    if arguments.status == "returned":
        breaks = _breaks(_in_repositories(scoped, tallies), tallies)
        ids &= breaks.keys()
    elif arguments.status == "quiet":
        ids &= _gone_quiet(scoped, tallies)
    elif arguments.status == "new":
        ids &= _first_timers(scoped, tallies)
        if lookalikes := _lookalikes(scoped, tallies.keys() - ids):
            counted.append(f"{_LOOKALIKES}: {', '.join(lookalikes[:_PER_PAGE])}.")
    ordered = [person.id for person in read_roll(reading.view, ids).named]
    start = offset_of(arguments.cursor)
    people = as_many_as_fit(_describe(reading, ordered[start : start + _PER_PAGE], tallies, breaks))
    return People(
        total=len(ordered),
        people=people,
        next_cursor=next_cursor(arguments.cursor, len(people), len(ordered)),
        counted=" ".join(counted),
    )


def _with_name(directory: Directory, typed: str) -> set[int] | None:
    """Returns those whom the text could mean, or None if there is no text."""
    typed = typed.strip().removeprefix("@")
    if not typed:
        return None
    found = set(directory.named(typed))
    if part := fold(typed):
        found.update(key for key, person in directory.people.items() if part in fold(person.name))
    return found or set(directory.mistyped(typed))


def _contributions(view: View, only: set[int] | None) -> dict[int, Tally]:
    if only is not None:
        view = replace(view, people=frozenset(filter(view.has_person, only)))
    return contributor_tallies(view)


def _in_repositories(scoped: Reading, people: Collection[int]) -> View:
    """Returns all of their work in the scope's repositories, so that nobody is new for touching another folder."""
    repositories = scoped.about(Scope(repos=tuple(scoped.view.repos))).view
    return replace(repositories, people=frozenset(people))


def _first_timers(scoped: Reading, people: Collection[int]) -> set[int]:
    """Returns those of the people whose first commit to the scope's repositories is in its period."""
    theirs = _in_repositories(scoped, people).during(scoped.view.period)
    return {person.id for person in newcomers(theirs).named}


def _gone_quiet(scoped: Reading, people: Collection[int]) -> set[int]:
    """Returns those of the people who have long made no commit to the scope's repositories."""
    theirs = _in_repositories(scoped, people)
    return {who for who, at in last_active(theirs, people).items() if theirs.now - at > QUIET_DAYS * DAY}


def _lookalikes(scoped: Reading, left_out: Collection[int]) -> list[str]:
    """Returns the names of those who are not called new only because they look like somebody earlier."""
    return newcomers(_in_repositories(scoped, left_out).during(scoped.view.period), with_lookalikes=True).names


def _breaks(theirs: View, tallies: Mapping[int, Tally]) -> dict[int, int]:
    """Returns, for each person who came back within the scope, when their latest such break began."""
    began = {}
    for tenure in read_tenures(theirs):
        tally = tallies[tenure.person]
        for left, back in tenure.absences:
            if back - left > QUIET_DAYS * DAY and (tally.first_at or 0) <= back <= (tally.last_at or 0):
                began[tenure.person] = left
    return began


def _describe(
    reading: Reading, ids: list[int], tallies: Mapping[int, Tally], breaks: Mapping[int, int]
) -> list[Contributor]:
    view = reading.visible
    logins = forge_logins(view, ids)
    organisations = latest_organisations(view, ids)
    presences = read_presence(view, ids)
    teams = _teams_of(view, ids)
    people = []
    for person in ids:
        tally = tallies[person]
        presence = presences[person]
        people.append(
            Contributor(
                name=unique_name(reading.directory, person),
                handle=logins.get(person),
                organisation=organisations.get(person),
                teams=teams[person],
                first=day_of(tally.first_at or 0, view.zone),
                last=day_of(tally.last_at or 0, view.zone),
                commits=tally.commits,
                coauthored=tally.coauthored,
                away_since=day_of(breaks[person], view.zone) if person in breaks else None,
                last_anywhere=day_of(presence.last_at or tally.last_at or 0, view.zone),
                standing=_standing(presence),
            )
        )
    return people


def _teams_of(view: View, people: Collection[int]) -> dict[int, list[str]]:
    teams: dict[int, list[str]] = {person: [] for person in people}
    for team in list_teams(view.session):
        for member in team_people(view.session, [team]).intersection(people):
            teams[member].append(view.disclosure.text(team.name))
    return teams


def _standing(presence: Presence) -> Literal["active", "quiet", "left"]:
    if presence.left:
        return "left"
    return "quiet" if presence.idle > QUIET_DAYS * DAY else "active"

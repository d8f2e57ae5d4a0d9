"""The teams, and who is in them."""

from bot.tools.reading import Reading
from bot.tools.result import ForScreens, Result
from storage.db.markers import GROUPS_UNREADABLE, read_marker
from storage.teams.tables import Team
from storage.teams.teams import list_teams, team_people

_PER_PAGE = 10


class TeamMembers(Result):
    """One team."""

    name: str
    people: list[str]
    """Its members who have commits and may be named, in alphabetical order."""
    is_user_group: bool
    """Whether it is kept in Slack, as against a list that was made here."""


class TeamsResult(Result):
    """The teams that a scope names, or that its people are in, or else all of them."""

    count: int
    teams: list[TeamMembers]
    """For a screen, only those on its page."""
    has_more: ForScreens[bool]
    groups_unreadable: ForScreens[bool]


def read_teams(reading: Reading) -> TeamsResult:
    """Reads a page of the teams that the scope names, or that its people are in, or else of all."""
    session = reading.view.session
    scope = reading.scope
    teams = list_teams(session, scope.teams or None)
    if scope.people:
        teams = [team for team in teams if not team_people(session, [team]).isdisjoint(scope.people)]
    page = reading.page_of(teams, _PER_PAGE)
    return TeamsResult(
        count=len(teams),
        teams=[_read_team(reading, team) for team in page.items],
        has_more=page.has_more,
        groups_unreadable=are_groups_unreadable(reading),
    )


def are_groups_unreadable(reading: Reading) -> bool:
    """Says whether Slack has refused to list its user groups. Only members of Slack are told."""
    if reading.viewer.is_operator:
        return False
    return bool(read_marker(reading.view.session, GROUPS_UNREADABLE))


def _read_team(reading: Reading, team: Team) -> TeamMembers:
    known = reading.directory.people
    names = [known[person].name for person in team_people(reading.view.session, [team]) if person in known]
    return TeamMembers(name=team.name, people=sorted(names, key=str.casefold), is_user_group=bool(team.group_id))

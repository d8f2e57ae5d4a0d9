"""Reading teams, and keeping those that are user groups equal to Slack's."""

from collections.abc import Collection, Iterable, Sequence

from sqlmodel import select

from storage.db.expressions import among
from storage.db.markers import TEAMS, touch_marker
from storage.db.session import Session
from storage.people.holders import holders_of
from storage.people.people import identities_of, people_behind
from storage.slack.tables import SlackAccount
from storage.teams.tables import Team


def list_teams(session: Session, ids: Collection[int] | None = None) -> list[Team]:
    """Returns all teams, or those with the ids, in the order of their names."""
    teams = session.exec(select(Team) if ids is None else select(Team).where(among(Team.id, ids)))
    return sorted(teams, key=lambda team: (team.name.casefold(), team.id))


def team_people(session: Session, teams: Iterable[Team]) -> set[int]:
    """Returns the contributors among the teams' members, including those who opted out."""
    identities: set[int] = set()
    users: set[str] = set()
    for team in teams:
        identities |= team.identities
        users |= team.users
    addresses = session.exec(select(SlackAccount.email).where(among(SlackAccount.id, users), SlackAccount.email != ""))
    return {*people_behind(session, identities), *holders_of(session, list(addresses)).values()}


def own_teams(session: Session, user: str, person: int | None) -> list[Team]:
    """Returns the teams that the Slack user made or is in, or that the contributor is in."""
    identities = set(identities_of(session, person)) if person else set()
    return [
        team
        for team in list_teams(session)
        if (user and user in (team.maker, *team.users)) or not identities.isdisjoint(team.identities)
    ]


def save_team(session: Session, team: Team) -> None:
    session.add(team)
    touch_marker(session, TEAMS)


def delete_team(session: Session, team: Team) -> None:
    session.delete(team)
    touch_marker(session, TEAMS)


def replace_groups(session: Session, groups: Sequence[Team]) -> None:
    """Makes the stored user groups equal to these.

    A group keeps its id, so that buttons and subscriptions follow it.
    """
    stored = {team.group_id: team for team in list_teams(session) if team.group_id}
    for group in groups:
        team = stored.pop(group.group_id or "", None)
        if team is None:
            save_team(session, group)
        elif (team.name, team.handle, team.users) != (group.name, group.handle, group.users):
            team.name = group.name
            team.handle = group.handle
            team.users = group.users
            save_team(session, team)
    for team in stored.values():
        delete_team(session, team)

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
    teams = session.exec(select(Team) if ids is None else select(Team).where(among(Team.id, ids)))
    return sorted(teams, key=lambda team: (team.name.casefold(), team.id))


def team_people(session: Session, teams: Iterable[Team]) -> set[int]:
    """The contributors among their members, those who opted out included."""
    identities, users = set[int](), set[str]()
    for team in teams:
        identities |= team.identities
        users |= team.users
    addresses = session.exec(select(SlackAccount.email).where(among(SlackAccount.id, users), SlackAccount.email != ""))
    return {*people_behind(session, identities), *holders_of(session, list(addresses)).values()}


def own_teams(session: Session, user: str, person: int | None) -> list[Team]:
    """Those that the Slack user made or is in, or that the contributor is in."""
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
    """A group keeps its id through any change, so that buttons and subscriptions follow it."""
    stored = {team.group_id: team for team in list_teams(session) if team.group_id}
    for group in groups:
        team = stored.pop(group.group_id or "", group)
        if team is group or (team.name, team.handle, team.users) != (group.name, group.handle, group.users):
            team.name, team.handle, team.users = group.name, group.handle, group.users
            save_team(session, team)
    for team in stored.values():
        delete_team(session, team)

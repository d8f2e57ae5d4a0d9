"""Making and changing the teams that Bylines keeps itself. A Slack user group is changed only in Slack."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from jobs.installation import Installation
from profiles.errors import BylinesError
from profiles.people.names import team_key
from storage.db.session import Session
from storage.people.people import identities_of
from storage.reports.members import accounts_of
from storage.teams.tables import Team
from storage.teams.teams import delete_team, list_teams, save_team, team_people

MAX_TEAM_NAME = 60
MAX_TEAM_MEMBERS = 5_000


@dataclass(frozen=True, slots=True)
class Editor:
    """Who is changing a team. The operator of a terminal is an admin with no Slack id."""

    user: str = ""
    admin: bool = True


def add_to_team(
    installation: Installation, name: str, people: Collection[int], users: Collection[str], editor: Editor
) -> tuple[str, bool]:
    """Adds contributors and Slack users to a team, which it makes if need be.

    It returns the team's name, and whether the team is new.
    """
    name = " ".join(name.split())
    if not _is_usable_name(name):
        raise BylinesError(f"A team needs a name of 1 to {MAX_TEAM_NAME} plain characters, such as “payments”.")
    with _editing(installation, name, editor) as (session, old):
        team = old or Team(name=name, maker=editor.user)
        team.identities |= frozenset(identities_of(session, *people))
        team.users |= frozenset(users)
        size = _count_members(session, team)
        if size > MAX_TEAM_MEMBERS:
            raise BylinesError(
                f"A team can have {MAX_TEAM_MEMBERS:,} members, and “{team.name}” would have {size:,}, "
                "so nothing has changed."
            )
        save_team(session, team)
        return team.name, old is None


def remove_from_team(
    installation: Installation, name: str, people: Collection[int], users: Collection[str], editor: Editor
) -> str:
    """Removes members from a team, or deletes the team if none are given. It returns the team's name."""
    with _editing(installation, name, editor) as (session, team):
        if team is None:
            raise BylinesError(f"No team is called “{name}”.")
        if not (people or users):
            delete_team(session, team)
            return team.name
        members = team_people(session, [team])
        all_are_members = members.issuperset(people) if people else team.users.issuperset(users)
        if not all_are_members:
            raise BylinesError(f"Not all of them are in “{team.name}”, so nothing has changed.")
        team.identities -= frozenset(identities_of(session, *people))
        team.users -= {*users, *(account.id for _, account in accounts_of(session, people))}
        save_team(session, team)
        return team.name


def editable_team(installation: Installation, name: str, editor: Editor) -> Team:
    """Returns the team with that name, and raises if there is none or the editor may not change it."""
    with _editing(installation, name, editor) as (_, team):
        if team is None:
            raise BylinesError(f"No team is called “{name}”.")
        return team


def _is_usable_name(name: str) -> bool:
    """Says whether a name is plain text that cannot be taken for a Slack mention, or for "my team"."""
    if not name or not name.isprintable() or len(name) > MAX_TEAM_NAME:
        return False
    return name[0] not in "<@#" and team_key(name) not in ("my", "our", "team")


def _count_members(session: Session, team: Team) -> int:
    """Counts each member once, whether they were added as a contributor, as a Slack user or as both."""
    contributors = team_people(session, [team])
    their_accounts = {account.id for _, account in accounts_of(session, contributors)}
    return len(contributors) + len(team.users - their_accounts)


@contextmanager
def _editing(installation: Installation, name: str, editor: Editor) -> Iterator[tuple[Session, Team | None]]:
    """Locks the teams, and gives a session and the team with that name, if any. It raises if it may not be changed."""
    with installation.db.lock("teams"), installation.db.write() as session:
        named = [team for team in list_teams(session) if team_key(name) in (team_key(team.name), team_key(team.handle))]
        # A team of our own comes before a Slack user group with the same name.
        team = min(named, key=lambda each: bool(each.group_id), default=None)
        if team and team.group_id:
            raise BylinesError(f"“{team.name}” is a Slack user group. Change it in Slack, or choose another name.")
        if team and not editor.admin and team.maker != editor.user:
            raise BylinesError(
                f"Only whoever made “{team.name}”, or an admin, can change it. Choose another name for your own."
            )
        yield session, team

"""`bylines team ...`."""

from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.people import find_each_person
from bot.cli.terminal import load_installation, print_table, say

if TYPE_CHECKING:
    from jobs.installation import Installation

commands = typer.Typer()
team_commands = typer.Typer(help="Make teams that are not Slack user groups.", no_args_is_help=True)
commands.add_typer(team_commands, name="team")

_PEOPLE = typer.Argument(metavar="PERSON...", help="Each a full name, an address, or an id from: bylines people list")


@team_commands.command()
def add(name: str, people: Annotated[list[str], _PEOPLE]) -> None:
    """Make a team, or add people to one."""
    from jobs.teams import Editor, add_to_team

    installation = load_installation()
    team, new = add_to_team(installation, name, _ids(installation, people), (), Editor())
    say(f"Made the team {team}." if new else f"Added to the team {team}.")


@team_commands.command("list")
def list_() -> None:
    """Show every team with its contributors."""
    from storage.people.people import read_people
    from storage.teams.teams import list_teams, team_people

    with load_installation().db.read() as session:
        teams = [(team, read_people(session, team_people(session, [team])).values()) for team in list_teams(session)]
    rows = [
        (
            team.name,
            "user group" if team.group_id else "list",
            ", ".join(sorted(p.name for p in people if not p.hidden)),
        )
        for team, people in teams
    ]
    if rows:
        print_table(("NAME", "SOURCE", "PEOPLE"), rows)
    else:
        say("No teams yet. Make one with: bylines team add NAME PERSON...")


@team_commands.command()
def remove(name: str, people: Annotated[list[str] | None, _PEOPLE] = None) -> None:
    """Take people out of a team, or with none, remove the team."""
    from bot.subscription_words import team_digest_words
    from jobs.teams import Editor, editable_team, remove_from_team

    installation = load_installation()
    team_id = editable_team(installation, name, Editor()).id
    team = remove_from_team(installation, name, _ids(installation, people or []), (), Editor())
    say(f"Took them out of the team {team}." if people else f"Removed the team {team}.")
    if not people:
        with installation.db.read() as session:
            for sentence in team_digest_words(session, team_id):
                say(sentence)


def _ids(installation: "Installation", people: list[str]) -> list[int]:
    return [person.id for person, _ in find_each_person(installation, people)]

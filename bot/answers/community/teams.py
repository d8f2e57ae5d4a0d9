"""The teams, and who is in them."""

from bot.answers.common.controls import page_of
from bot.answers.common.wording import first_of
from bot.answers.request import Request, Response
from bot.render.reply import Bullets, Button, Controls, Note, Part, Reply
from profiles.prose import Prose, bold, code, counted, prose
from storage.db.markers import GROUPS_UNREADABLE, read_marker
from storage.teams.tables import Team
from storage.teams.teams import list_teams, team_people

MAKE_TEAM = "make_team"
_PER_PAGE = 10
_NAMES = 12


def answer_teams(request: Request) -> Response:
    session, scope = request.view.session, request.scope
    teams = list_teams(session, scope.teams or None)
    if scope.people:
        teams = [team for team in teams if not team_people(session, [team]).isdisjoint(scope.people)]
    shown, paging = page_of(request.frame, teams, _PER_PAGE)
    members = {team.id: _members(request, team) for team in (teams if request.whole else shown)}
    if scope.people:
        lead = prose(
            first_of([bold(person.name) for person in request.people], None), f": in {counted(len(teams), 'team')}."
        )
    else:
        lead = prose(
            "These are the contributors in it."
            if len(scope.teams) == 1
            else f"I know {counted(len(teams), 'team')}."
            if teams
            else "I know no teams yet."
        )
    lines = tuple(_line(team, members[team.id], None if scope.teams else _NAMES) for team in shown)
    reply = Reply(lead, (Bullets(lines), *how_to_make_one(request, *paging)))
    return Response(
        reply, lambda: {"teams": [{"name": team.name, "people": members[team.id]} for team in shown]}, shareable=False
    )


def how_to_make_one(request: Request, *buttons: Button) -> list[Part]:
    if request.viewer.is_operator:
        return [Note(prose("To make a team, run ", code("bylines team add NAME PERSON..."), ".")), Controls(buttons)]
    hint = prose("To make or extend a team, say ", code("team add NAME @ann @ben"), ".")
    if read_marker(request.view.session, GROUPS_UNREADABLE):
        hint = prose(
            hint,
            " Slack’s user groups become teams too once an admin reinstalls me, which adds ",
            code("usergroups:read"),
            ".",
        )
    return [Note(hint), Controls((*buttons, Button("Make a team", "", MAKE_TEAM)))]


def _members(request: Request, team: Team) -> list[str]:
    known = request.directory.people
    return sorted(
        (known[person].name for person in team_people(request.view.session, [team]) if person in known),
        key=str.casefold,
    )


def _line(team: Team, members: list[str], limit: int | None) -> Prose:
    source = " (user group)" if team.group_id else ""
    return prose(bold(team.name), f"{source}: ", first_of(members, limit) or "nobody with commits that I can name")

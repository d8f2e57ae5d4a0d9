"""The teams, and who is in them."""

from collections.abc import Sequence

from bot.answers.common.controls import paging_buttons
from bot.answers.common.wording import first_of
from bot.answers.frame import Frame
from bot.render.reply import Bullets, Button, Controls, Note, Part, Reply
from bot.tools.community.teams import TeamMembers, TeamsResult
from profiles.prose import Prose, bold, code, counted, listed, prose

MAKE_TEAM = "make_team"
_NAMES = 12


def show_teams(result: TeamsResult, frame: Frame) -> Reply:
    """Shows a page of the teams with their members, and how to make another."""
    lines = tuple(_line(team, None if frame.scope.teams else _NAMES) for team in result.teams)
    ending = how_to_make_one(frame, paging_buttons(frame, result.has_more), groups_unreadable=result.groups_unreadable)
    return Reply(_lead(result, frame), (Bullets(lines), *ending))


def how_to_make_one(frame: Frame, buttons: Sequence[Button], *, groups_unreadable: bool) -> list[Part]:
    """Returns a hint on making a team, and the buttons. In Slack, it adds a button that makes one."""
    if frame.viewer.is_operator:
        hint = prose("To make a team, run ", code("bylines team add NAME PERSON..."), ".")
        return [Note(hint), Controls(tuple(buttons))]
    hint = prose("To make or extend a team, say ", code("team add NAME @ann @ben"), ".")
    if groups_unreadable:
        advice = " Slack’s user groups become teams too once an admin reinstalls me, which adds "
        hint = prose(hint, advice, code("usergroups:read"), ".")
    return [Note(hint), Controls((*buttons, Button("Make a team", "", MAKE_TEAM)))]


def _lead(result: TeamsResult, frame: Frame) -> Prose:
    teams = counted(result.count, "team")
    if frame.scope.people:
        names = [bold(frame.directory.people[person].name) for person in frame.scope.people]
        return prose(listed(names), f": in {teams}.")
    if len(frame.scope.teams) == 1:
        return prose("These are the contributors in it.")
    return prose(f"I know {teams}." if result.count else "I know no teams yet.")


def _line(team: TeamMembers, limit: int | None) -> Prose:
    source = " (user group)" if team.is_user_group else ""
    return prose(bold(team.name), f"{source}: ", first_of(team.people, limit) or "nobody with commits that I can name")

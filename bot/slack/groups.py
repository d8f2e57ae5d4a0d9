"""Keeping the teams that are Slack user groups up to date."""

from slack_sdk import WebClient

from bot.slack.client import SLACK_FAULTS, error_code, patiently
from jobs.installation import Installation
from profiles.errors import BylinesError
from storage.db.markers import GROUPS_UNREADABLE, set_marker
from storage.teams.tables import Team
from storage.teams.teams import replace_groups

_PATIENCE = 70
_NO_GROUPS = ("paid_teams_only", "plan_upgrade_required")


def refresh_groups(installation: Installation, client: WebClient) -> None:
    """Stores the workspace's user groups as teams.

    Without the scope, or on a plan without user groups, there are none. Any other failure keeps the stored ones.
    """
    lacks_scope = False
    try:
        listed = patiently(lambda: client.usergroups_list(include_users=True), _PATIENCE)["usergroups"]
    except SLACK_FAULTS as fault:
        code = error_code(fault)
        if code not in ("missing_scope", *_NO_GROUPS):
            raise BylinesError(f"Slack didn’t list its user groups ({code}).") from None
        listed = []
        lacks_scope = code == "missing_scope"
    groups = [
        Team(
            name=group["name"],
            group_id=group["id"],
            handle=group.get("handle") or "",
            users=frozenset(group.get("users") or ()),
        )
        for group in listed
        if not group.get("date_delete")
    ]
    with installation.db.lock("teams"), installation.db.write() as session:
        replace_groups(session, groups)
        set_marker(session, GROUPS_UNREADABLE, "1" if lacks_scope else "")

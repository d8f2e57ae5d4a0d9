"""The app as Slack is told about it."""

from collections.abc import Iterable, Mapping
from typing import Any

from jobs.settings import Settings

EVENTS_PATH = "/slack/events"
MCP_PATH = "/mcp"
BOT_SCOPES = (
    "app_mentions:read",
    "channels:history",
    "channels:read",
    "chat:write",
    "commands",
    "groups:history",
    "groups:read",
    "im:history",
    "users:read",
    "users:read.email",
)
"""docs/slack.md says what each is for."""
OPTIONAL_SCOPES = {"files:write": "documents as files", "usergroups:read": "user groups as teams"}
"""The scopes that the app also works without, each with what it adds."""
GROUP_EVENTS = ("subteam_created", "subteam_members_changed", "subteam_updated")
_EVENTS = ("app_home_opened", "app_mention", "channel_id_changed", "message.im", *GROUP_EVENTS)
PLACEHOLDER_URL = "https://bylines.example.com"


def uses_http(settings: Settings) -> bool:
    """Says whether Slack reaches the app over HTTP rather than in Socket Mode."""
    return bool(settings.slack_signing_secret and not settings.slack_app_token)


def manifest(settings: Settings, url: str | None = None, *, slackbot: bool = True) -> dict[str, Any]:
    """Describes the app. `url` is where Slack reaches `serve`, and giving one chooses HTTP.

    Over HTTP, `slackbot` lets Slackbot call the tools as the member who asks it.
    """
    http = url is not None or uses_http(settings)
    base_url = (url or settings.public_url or PLACEHOLDER_URL).rstrip("/").removesuffix(EVENTS_PATH)
    events_url = base_url + EVENTS_PATH
    scopes = [*BOT_SCOPES, *OPTIONAL_SCOPES]
    servers = {}
    if http and slackbot:
        scopes.append("mcp:connect")
        servers["mcp_servers"] = {"bylines": {"url": base_url + MCP_PATH, "auth_type": "slack_identity_auth"}}
    request_url_field = {"request_url": events_url} if http else {}
    command = {
        "command": settings.command,
        "description": "Ask about a teammate, a repository or who knows a topic",
        "usage_hint": "@someone | repo NAME | experts TOPIC | help",
        "should_escape": True,
        **({"url": events_url} if http else {}),
    }
    return {
        "display_information": {
            "name": "Bylines",
            "description": "Who did what, and who to ask, from your git history",
        },
        "features": {
            "app_home": {
                "home_tab_enabled": True,
                "messages_tab_enabled": True,
                "messages_tab_read_only_enabled": False,
            },
            "bot_user": {"display_name": "Bylines", "always_online": True},
            "slash_commands": [command],
        },
        "oauth_config": {"scopes": {"bot": sorted(scopes)}},
        "settings": {
            "event_subscriptions": {**request_url_field, "bot_events": list(_EVENTS)},
            "interactivity": {"is_enabled": True, **request_url_field},
            "org_deploy_enabled": False,
            "socket_mode_enabled": not http,
            "token_rotation_enabled": False,
        },
        **servers,
    }


def missing_scopes(headers: Mapping[str, str], wanted: Iterable[str] = BOT_SCOPES) -> list[str]:
    """Returns the wanted scopes that the token lacks, going by the header in which Slack lists a token's scopes."""
    for name, value in headers.items():
        if name.lower() == "x-oauth-scopes" and value:
            granted = value.replace(" ", "").split(",")
            return [scope for scope in wanted if scope not in granted]
    return []

"""Calls to Slack's Web API, and what their failures mean."""

import logging
import time
from collections.abc import Callable, Iterator
from functools import cache
from http.client import HTTPException
from typing import Any

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError, SlackClientError
from slack_sdk.web import SlackResponse

from jobs.settings import Settings
from jobs.tls import certificate_problem, tls_context
from profiles.errors import BylinesError

_TIMEOUT = 15
SLACK_FAULTS = (SlackClientError, OSError, HTTPException)
"""Whatever a call raises when Slack refuses it or cannot be reached."""
UNREACHABLE, NOT_A_CHANNEL = "unreachable", "not_a_channel"
UNTRUSTED_CERTIFICATE = "untrusted_certificate"
"""Nothing was sent, because the connection is given up before that."""


def web_client(settings: Settings) -> WebClient:
    if not settings.slack_bot_token:
        raise BylinesError("SLACK_BOT_TOKEN is not set. Copy the bot token (xoxb-…) from the app's Install App page.")
    token = settings.slack_bot_token.get_secret_value()
    return WebClient(token, base_url=settings.slack_api_url, **client_options())


@cache
def client_options() -> dict[str, Any]:
    """For the Web API and for response_urls."""
    # Callers report failures themselves, with a cure and without the response's body.
    logger = logging.getLogger("slack_sdk.calls")
    logger.setLevel(logging.CRITICAL)
    return {
        "timeout": _TIMEOUT,
        # The SDK's default would post a message twice when a connection drops.
        "retry_handlers": [],
        "ssl": tls_context(),
        "logger": logger,
    }


def error_code(fault: BaseException) -> str:
    """Slack's word for the failure, which unlike the exception's text is safe to log and to show."""
    if not isinstance(fault, SlackApiError) or not isinstance(fault.response, SlackResponse):
        return UNTRUSTED_CERTIFICATE if certificate_problem(fault, "Slack") else UNREACHABLE
    if fault.response.status_code == 429:
        return "ratelimited"
    # The app never asks for the scopes of group conversations, so reinstalling it would not help.
    needed, provided = (set(str(fault.response.get(key) or "").split(",")) for key in ("needed", "provided"))
    if (lacking := needed - provided - {""}) and lacking <= {"mpim:read", "mpim:history", "im:read"}:
        return NOT_A_CHANNEL
    # A proxy's error page arrives as an "error" that quotes the page.
    code = str(fault.response.get("error"))
    return code if code.isidentifier() and fault.response.get("error") else UNREACHABLE


def retry_after(fault: BaseException) -> int:
    """The seconds that a rate limit asks for."""
    headers = fault.response.headers if isinstance(fault, SlackApiError) else {}
    seconds = next((str(value) for name, value in headers.items() if name.lower() == "retry-after"), "")
    return max(int(seconds), 1) if seconds.isdecimal() else 1


def patiently(call: Callable[[], SlackResponse], seconds: float) -> SlackResponse:
    """Waits out rate limits, for that long in all. A call that was rate limited had no effect."""
    while True:
        try:
            return call()
        except SlackApiError as fault:
            if error_code(fault) != "ratelimited":
                raise
            wait = retry_after(fault)
            if wait > seconds:
                raise
        seconds -= wait
        time.sleep(wait)


def all_members(page: Callable[[str | None], SlackResponse], seconds: float) -> Iterator[Any]:
    """Follows a listing's cursor, with `seconds` of patience for each page. A short page is not the end."""
    cursor = None
    while True:
        response = patiently(lambda: page(cursor), seconds)
        yield from response["members"]
        if not (cursor := (response["response_metadata"] or {}).get("next_cursor")):
            return


def start_up_problem(fault: BaseException, setting: str) -> BylinesError:
    """For the first call with the token that `setting` names."""
    if problem := certificate_problem(fault, "Slack"):
        return BylinesError(problem)
    code = error_code(fault)
    if code in (UNREACHABLE, "ratelimited", "service_unavailable", "internal_error", "fatal_error"):
        return BylinesError(f"Slack cannot be reached ({code}). Check the network and SLACK_API_URL, then try again.")
    cures = {
        "SLACK_BOT_TOKEN": "Copy the bot token (xoxb-…) from the app's Install App page",
        "SLACK_APP_TOKEN": "Make an app-level token (xapp-…) with connections:write on the Basic Information page",
    }
    return BylinesError(f"Slack refused {setting} ({code}). {cures[setting]}.")

"""Calls to Slack's Web API, and what their failures mean."""

import logging
import time
from collections.abc import Callable, Iterator
from functools import cache, partial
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

# These error codes are our own, for failures that Slack has no code for.
UNREACHABLE = "unreachable"
NOT_A_CHANNEL = "not_a_channel"
UNTRUSTED_CERTIFICATE = "untrusted_certificate"
"""Nothing was sent, because the connection is given up before that."""


def web_client(settings: Settings) -> WebClient:
    if not settings.slack_bot_token:
        raise BylinesError(
            "SLACK_BOT_TOKEN is not set. Copy the bot token (xoxb-…) from the app's Install App page. "
            "If you have no app yet, docs/slack.md has the six steps."
        )
    token = settings.slack_bot_token.get_secret_value()
    return WebClient(token, base_url=settings.slack_api_url, **client_options())


@cache
def client_options() -> dict[str, Any]:
    """Returns the options that the clients for the Web API and for response URLs share."""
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
    """Returns Slack's code for the failure, or one of ours. Unlike the exception's text, it is safe to log and show."""
    if not isinstance(fault, SlackApiError) or not isinstance(fault.response, SlackResponse):
        return UNTRUSTED_CERTIFICATE if certificate_problem(fault, "Slack") else UNREACHABLE
    if fault.response.status_code == 429:
        return "ratelimited"
    if _lacks_only_conversation_scopes(fault.response):
        return NOT_A_CHANNEL
    code = str(fault.response.get("error") or "")
    # A proxy's error page arrives as an "error" that quotes the page.
    return code if code.isidentifier() else UNREACHABLE


def _lacks_only_conversation_scopes(response: SlackResponse) -> bool:
    """Says whether the call needed scopes for other people's conversations, which the app never asks for."""
    needed = set(str(response.get("needed") or "").split(","))
    provided = set(str(response.get("provided") or "").split(","))
    lacking = needed - provided - {""}
    return bool(lacking) and lacking <= {"mpim:read", "mpim:history", "im:read"}


def retry_after(fault: BaseException) -> int:
    """Returns how many seconds a rate limit asks us to wait, and at least one."""
    if isinstance(fault, SlackApiError):
        for name, value in fault.response.headers.items():
            if name.lower() == "retry-after" and str(value).isdecimal():
                return max(int(value), 1)
    return 1


def patiently(call: Callable[[], SlackResponse], seconds: float) -> SlackResponse:
    """Makes the call, and repeats it after each rate limit while the waits add up to at most `seconds`.

    Repeating is safe, because a call that was rate limited had no effect.
    """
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
    """Yields the members on every page of a listing, and waits up to `seconds` for each page's rate limits.

    Only a missing cursor ends the listing. A short page does not.
    """
    cursor = None
    while True:
        response = patiently(partial(page, cursor), seconds)
        yield from response["members"]
        cursor = (response["response_metadata"] or {}).get("next_cursor")
        if not cursor:
            return


def start_up_problem(fault: BaseException, setting: str) -> BylinesError:
    """Returns the error to raise when the first call with the token in `setting` has failed."""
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

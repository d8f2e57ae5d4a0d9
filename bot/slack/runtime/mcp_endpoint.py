"""`POST /mcp`: finding out which member is calling, before the MCP server sees the request.

A caller proves who they are with their token. Slackbot proves it with Slack's signature.
"""

import io
import json
import logging
import threading
import time
from collections.abc import Iterable, Mapping
from functools import partial
from http import HTTPStatus
from wsgiref.types import StartResponse, WSGIEnvironment

from pydantic import AliasPath, BaseModel, Field, ValidationError
from slack_sdk.signature import SignatureVerifier

from bot.slack.context import Bot
from bot.slack.members import Member, SlackUnsure
from bot.slack.runtime.throttle import Throttle
from bot.tools.registry import TOOLS
from bot.tools.result import Result
from bot.tools.viewer import Viewer
from profiles.errors import BylinesError, ServerError, words_for_members
from storage.slack.tokens import revoke_tokens, token_holder

REQUESTS_A_MINUTE = 60
MOST_AT_ONCE = 8
"""The web server has more threads than this, so that Slack's own requests never wait for a tool."""
_NO_TOKEN = "Send your token as: Authorization: Bearer TOKEN. You can make one on Bylines’ Home tab in Slack."
_BAD_TOKEN = "That token is wrong or was revoked. Make a new one on Bylines’ Home tab in Slack."
_EXTRA_HEADERS = {
    HTTPStatus.UNAUTHORIZED: [("WWW-Authenticate", 'Bearer realm="bylines"')],
    HTTPStatus.METHOD_NOT_ALLOWED: [("Allow", "POST")],
    HTTPStatus.TOO_MANY_REQUESTS: [("Retry-After", "60")],
    HTTPStatus.SERVICE_UNAVAILABLE: [("Retry-After", "5")],
}
_SERVER_DEFINED_ERROR = -32000
_log = logging.getLogger(__name__)


class _Refusal(Exception):
    def __init__(self, status: HTTPStatus, sentence: str) -> None:
        super().__init__(sentence)
        self.status = status


class _SlackIdentity(BaseModel):
    """The user whom Slackbot is calling for. Any client can write these fields, so they count only if signed."""

    user_id: str = Field(validation_alias=AliasPath("params", "_meta", "slack", "user_id"))
    team_id: str = Field(validation_alias=AliasPath("params", "_meta", "slack", "team_id"))


class McpEndpoint:
    """The WSGI application that authenticates a caller and passes the request on to the MCP server.

    Threads may share it.
    """

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._throttle = Throttle(REQUESTS_A_MINUTE, 60)
        self._free_slots = threading.Semaphore(MOST_AT_ONCE)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not self._free_slots.acquire(blocking=False):
            return _refuse(start_response, HTTPStatus.SERVICE_UNAVAILABLE, "Bylines is busy. Try again in a moment.")
        try:
            return self._answer(environ, start_response)
        except _Refusal as refusal:
            return _refuse(start_response, refusal.status, str(refusal))
        except (SlackUnsure, ServerError) as error:
            _log.warning("mcp request failed error=%s", error)
            return _refuse(start_response, HTTPStatus.SERVICE_UNAVAILABLE, words_for_members(error))
        finally:
            self._free_slots.release()

    def _answer(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] != "POST":
            raise _Refusal(HTTPStatus.METHOD_NOT_ALLOWED, "This address takes MCP over streamable HTTP, by POST.")
        body = environ["wsgi.input"].read()
        if "HTTP_X_SLACK_SIGNATURE" in environ:
            member = self._slackbot_asker(environ, body)
        else:
            member = self._token_holder(environ.get("HTTP_AUTHORIZATION", ""))
        if member and not self._throttle.allows(member.id):
            sentence = f"You may make {REQUESTS_A_MINUTE} requests a minute. Wait a little, and try again."
            raise _Refusal(HTTPStatus.TOO_MANY_REQUESTS, sentence)

        # The MCP library takes a second to load, so it is imported when it is first needed.
        from bot.mcp.http import answer_request

        return answer_request(partial(self._call, member), environ | {"wsgi.input": io.BytesIO(body)}, start_response)

    def _token_holder(self, authorization: str) -> Member:
        """Returns the member whose token is in the header. The token of a guest or a leaver is revoked and refused."""
        scheme, _, token = authorization.strip().partition(" ")
        if scheme.lower() != "bearer":
            raise _Refusal(HTTPStatus.UNAUTHORIZED, _NO_TOKEN)
        with self._bot.installation.db.read() as session:
            user_id = token_holder(session, token.strip())
        if user_id is None:
            raise _Refusal(HTTPStatus.UNAUTHORIZED, _BAD_TOKEN)
        member = self._bot.members.full_member(user_id)
        if member is None:
            with self._bot.installation.db.write() as session:
                revoke_tokens(session, [user_id])
            raise _Refusal(HTTPStatus.UNAUTHORIZED, _BAD_TOKEN)
        return member

    def _slackbot_asker(self, environ: WSGIEnvironment, body: bytes) -> Member | None:
        """Returns the member that Slack has signed for. Slack names nobody when it only lists the tools."""
        if not self._is_signed(environ, body):
            raise _Refusal(HTTPStatus.UNAUTHORIZED, "Slack’s signature is wrong or too old.")
        try:
            identity = _SlackIdentity.model_validate_json(body)
        except ValidationError:
            return None
        workspace = self._bot.members.workspace
        # On Enterprise Grid a member may ask from another workspace, and `full_member` checks the enterprise.
        may_be_ours = identity.team_id == workspace["team_id"] or workspace["enterprise_id"]
        member = self._bot.members.full_member(identity.user_id) if may_be_ours else None
        if member is None:
            raise _Refusal(HTTPStatus.FORBIDDEN, "Only full members of this workspace can use these tools.")
        return member

    def _is_signed(self, environ: WSGIEnvironment, body: bytes) -> bool:
        secret = self._bot.installation.settings.slack_signing_secret
        if secret is None:
            return False
        timestamp = environ.get("HTTP_X_SLACK_REQUEST_TIMESTAMP", "0")
        signature = environ["HTTP_X_SLACK_SIGNATURE"]
        try:
            return SignatureVerifier(secret.get_secret_value()).is_valid(body, timestamp, signature)
        except (ValueError, TypeError, OverflowError):
            return False

    def _call(self, member: Member | None, name: str, arguments: Mapping[str, object]) -> Result:
        """Runs a tool for the member, and logs how long it took."""
        if member is None:
            raise BylinesError("Slack did not say which member is asking, so no tool can run.")
        toolbox = self._bot.assistant.toolbox
        started = time.monotonic()
        viewer = Viewer(person=toolbox.person_with(member.email), user=member.id)
        try:
            return toolbox.call(name, viewer, arguments)
        finally:
            took = 1_000 * (time.monotonic() - started)
            _log.info("tool user=%s name=%s ms=%d", member.id, name if name in TOOLS else "unknown", took)


def _refuse(start_response: StartResponse, status: HTTPStatus, sentence: str) -> list[bytes]:
    """Answers with that status, and the sentence as a JSON-RPC error."""
    headers = [("Content-Type", "application/json"), *_EXTRA_HEADERS.get(status, [])]
    start_response(f"{status.value} {status.phrase}", headers)
    error = {"code": _SERVER_DEFINED_ERROR, "message": sentence}
    return [json.dumps({"jsonrpc": "2.0", "id": None, "error": error}).encode()]

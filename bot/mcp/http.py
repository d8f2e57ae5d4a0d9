"""MCP's streamable HTTP transport as a WSGI application. It keeps no session, so any process can take any request."""

from collections.abc import Iterable
from functools import cache
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from a2wsgi import ASGIMiddleware
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

from bot.mcp.server import CallTool, build_server

_CALL = "bylines.call"
"""The key under which a request's WSGI environment carries the function that runs its caller's tools."""


def answer_request(call: CallTool, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    """Answers one request from a caller who has been let in, and returns only when the answer is complete."""
    return list(_bridge()(environ | {_CALL: call}, start_response))


@cache
def _bridge() -> Any:
    """Returns the adapter, which runs an event loop on a thread of its own."""
    return ASGIMiddleware(_handle)


async def _handle(scope: Any, receive: Any, send: Any) -> None:
    server = build_server(scope["wsgi_environ"][_CALL])
    manager = StreamableHTTPSessionManager(server, json_response=True, stateless=True)
    async with manager.run():
        await manager.handle_request(scope, receive, send)

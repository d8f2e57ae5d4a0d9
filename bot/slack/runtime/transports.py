"""The two ways in which Slack reaches the app, and the web server, which also has the tools and the health check."""

import logging
import socket
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from slack_bolt import App
from slack_bolt.adapter.socket_mode.builtin import SocketModeHandler
from slack_bolt.adapter.wsgi import SlackRequestHandler
from waitress import create_server, wasyncore

from bot.slack.client import SLACK_FAULTS, start_up_problem
from bot.slack.manifest import EVENTS_PATH, MCP_PATH
from bot.slack.runtime.mcp_endpoint import MOST_AT_ONCE
from jobs.tls import certificate_problem
from profiles.errors import BylinesError

_LARGEST_REQUEST = 2**20
_THREADS = 8 + MOST_AT_ONCE
_CLOSING_SECONDS = 1
_PING_SECONDS = 5
"""The SDK takes a connection for lost after about five pings."""


def web_app(app: App | None, tools: WSGIApplication, stopped_parts: Callable[[], list[str]]) -> WSGIApplication:
    """Returns the WSGI application for Slack's events, the tools and the health check.

    In Socket Mode `app` is None, and the path for Slack's events is not served.
    """
    slack = SlackRequestHandler(app, EVENTS_PATH) if app else None

    def route(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["PATH_INFO"] == "/healthz":
            if stopped := stopped_parts():
                return _plain_text(environ, start_response, "503 Service Unavailable", f"stopped: {', '.join(stopped)}")
            return _plain_text(environ, start_response, "200 OK", "ok")
        if environ["PATH_INFO"].rstrip("/") == MCP_PATH:
            return tools(environ, start_response)
        if slack is None:
            return _plain_text(environ, start_response, "404 Not Found", "not found")
        try:
            return slack(environ, start_response)
        except (ValueError, TypeError, AttributeError, KeyError, RecursionError):
            # Bolt parses a body before it checks the signature, so anybody can get here.
            return _plain_text(environ, start_response, "400 Bad Request", "bad request")

    return route


def _plain_text(environ: WSGIEnvironment, start_response: StartResponse, status: str, text: str) -> list[bytes]:
    start_response(status, [("Content-Type", "text/plain")])
    return [] if environ["REQUEST_METHOD"] == "HEAD" else [f"{text}\n".encode()]


def listen(host: str, port: int) -> socket.socket:
    """Returns a socket that listens on the port, or raises with the cure."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        reason = (error.strerror or "failed").partition(" (")[0]
        raise BylinesError(
            f"Cannot listen on {host}:{port} ({reason}). Stop what uses the port, or change PORT or BYLINES_HOST."
        ) from None


@contextmanager
def http_server(application: WSGIApplication, listener: socket.socket) -> Iterator[None]:
    """Serves the application on a thread for as long as the context is open."""
    # Waitress warns whenever two requests arrive together.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    connections: dict[int, Any] = {}
    limits = {"threads": _THREADS, "connection_limit": 500, "max_request_body_size": _LARGEST_REQUEST}
    server = create_server(application, connections, sockets=[listener], asyncore_use_poll=True, ident="", **limits)
    thread = threading.Thread(target=server.run, name="http", daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.task_dispatcher.shutdown(timeout=_CLOSING_SECONDS)
        # Its loop ends when nothing is left to watch, and only its own thread may close what it watches.
        server.trigger.pull_trigger(lambda: wasyncore.close_all(connections))
        thread.join(_CLOSING_SECONDS)


def socket_url(app: App, app_token: str) -> str:
    """Returns the address of a new WebSocket. Asking for one is the only way to check an app-level token."""
    try:
        return str(app.client.apps_connections_open(app_token=app_token)["url"])
    except SLACK_FAULTS as fault:
        raise start_up_problem(fault, "SLACK_APP_TOKEN") from None


@contextmanager
def socket_mode(app: App, app_token: str, url: str) -> Iterator[Callable[[], bool]]:
    """Keeps the WebSocket open, and gives a function that says whether it is connected.

    The SDK reconnects by itself, when Slack asks it to or a ping goes unanswered.
    """
    client = SocketModeHandler(app, app_token, ping_interval=_PING_SECONDS).client
    try:
        client.wss_uri = url
        failures: list[Exception] = []
        client.on_error_listeners.append(failures.append)  # It raises none of them.
        client.connect()
        client.on_error_listeners.remove(failures.append)
        if not client.is_connected():
            problem = certificate_problem(failures[0], "Slack’s WebSocket") if failures else None
            if problem:
                raise BylinesError(problem)
            raise BylinesError("Slack’s WebSocket cannot be reached. Check that the firewall or proxy lets wss out.")
        yield client.is_connected
    finally:
        # Closing waits for a read and two polls to time out, none of which matters any more.
        closing = threading.Thread(target=client.close, daemon=True)
        closing.start()
        closing.join(_CLOSING_SECONDS / 4)

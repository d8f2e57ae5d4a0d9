"""A strict Slack on loopback: the Web API, response_urls, signed HTTP requests and Socket Mode.

    with FakeSlack() as slack:                       # FakeSlack(scopes={...}) grants only those
        ada = slack.add_user("Ada Lin", "ada@acme.example")
        team = slack.add_channel("team", [ada])
        ...start the app with slack.env(socket_mode=True), or a WebClient(slack.bot_token, base_url=slack.api_url)...
        answer = slack.ask(slack.command(ada, "help", team))
        assert "profile" in text_of(answer)
        slack.ask(slack.click(ada, answer, "Share"))

The workspace (ids are returned; `id=` chooses one)
    add_user(name, email, handle=, admin=, owner=, guest=, deleted=, bot=, external=)   external: another team
    add_channel(name, members, private=, archived=, shared=, bot_member=)                    shared: externally
    add_group_chat(members, bot_member=), move_to_grid(user, teams=, team_id=, org_admin=)
    add_message(channel, user, text), dm_channel(user), bot_user_id, team_id, bot_token, app_token, signing_secret
    Change at any time: users[id][...], channels[id].archived / .members, scopes (a set), refuse_charts,
    page_size (caps every page; pages of users, members and channels are also always short), clock (stamps messages).

What people do. These only build a payload, in which a typed setup.py is a link
    command(user, text, channel=None), dm(user, text), mention(user, text, channel), home_opened(user), event({...})
    click(user, message_or_view, label)      a button, a menu's option, a placeholder or an action id; a picker takes
                                             its choice too: click(ada, home, "Pick a teammate", selected_user=bo)
    block_actions(user, message_or_view, {"action_id": ..., "value": ...})      a press of any action, shown or not
    submission(user, modal, {action_or_block_id: "typed text" or {"selected_option": ...}})

Sending it: as signed HTTP to `url=` or to `slack.request_url` if either is set, else as a Socket Mode envelope
    send(payload, retry=0, secret=None) -> Ack(status, body); fails with no answer in 15 s. Send twice to redeliver.
    ask(payload) -> the next message or view that the bot shows.
    socket.disconnect(), socket.drop(), socket.connections, socket.opened, socket.acks

What the bot did. Messages are dicts with channel, ts, text, blocks, and any metadata, thread_ts or ephemeral_to
    messages(channel_or_user), messages(channel, thread_ts), ephemerals, homes[user], modals
    shown                    every one of those in order, updates too
    files[id]                name and content (bytes). The message that shares one lists its id under "files"
    calls, calls_to(method)  Call(method, args, error, detail); a response_url's method is "response_url"
    wait_for(lambda: ...)    returns the first true result; on a time-out, fails with the latest calls and their errors
    text_of(message), and from slack_checks: assert_no_mention(message), check_blocks(blocks)

Faults, used in the order queued. Each also takes channel=, nth= (the nth matching call from now), times= (math.inf too)
    fail("chat.postMessage", "fatal_error", after=True)      after: the call takes effect first
    rate_limit("users.list", retry_after=1)                  HTTP 429
    drop("chat.postMessage", after=True)                     the connection closes with no answer
    hook("chat.postMessage", process.kill, after=True)       runs, with no arguments, while the caller waits; the
                                                             call then goes on (abort=True: it is dropped there)

Methods: those that the bot calls, in slack_api. Each checks its token, scopes, argument names, membership and blocks.
A view may hold no chart. A response_url takes five uses; after a click it replaces the clicked message unless
`replace_original` is false, and a new private message leaves the thread. A trigger_id opens one modal, within three
seconds by `clock`.
A file takes files.getUploadURLExternal, a POST of its bytes (the method "upload"), and files.completeUploadExternal,
which takes a conversation's id and not a user's.
"""

import contextlib
import hmac
import json
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from tests.support import slack_api
from tests.support.slack_checks import Refused, require, text_of
from tests.support.slack_payloads import Payloads
from tests.support.slack_socket import SocketMode
from tests.support.slack_workspace import SCOPES

__all__ = ["FakeSlack", "text_of"]

# Slack allows 3 s, which a busy test machine can miss. Tests of prompt acknowledgement hold the work for longer still.
_ACK_SECONDS = 15
_FORM = "application/x-www-form-urlencoded"


@dataclass
class Call:
    method: str
    args: dict
    error: str | None = None
    detail: str = ""


@dataclass(frozen=True)
class Ack:
    status: int
    body: dict


@dataclass
class _Fault:
    method: str
    effect: Callable[[], None]
    after: bool = False
    channel: str | None = None
    nth: int = 1
    times: float = 1


class _Dropped(Exception):
    pass


class FakeSlack(Payloads):
    def __init__(self, scopes=SCOPES):
        super().__init__(scopes)
        self.socket = SocketMode()
        self.request_url = None
        self.calls = []
        self._faults, self._crashes = [], []

    def __enter__(self):
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.slack = self
        self.base_url = f"http://127.0.0.1:{self._server.server_address[1]}"
        self.api_url = f"{self.base_url}/api/"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *raised):
        self.socket.close()
        self._server.shutdown()
        self._server.server_close()
        if self._crashes:
            raise self._crashes[0]

    def env(self, socket_mode=False):
        mode = {"SLACK_APP_TOKEN": self.app_token} if socket_mode else {"SLACK_SIGNING_SECRET": self.signing_secret}
        return {"SLACK_API_URL": self.api_url, "SLACK_BOT_TOKEN": self.bot_token, **mode}

    def calls_to(self, method):
        return [call for call in self.calls if call.method == method]

    def wait_for(self, condition, timeout=10):
        # Counted in sleeps, since tests freeze the clock.
        for _ in range(int(timeout / 0.005) + 1):
            if result := condition():
                return result
            time.sleep(0.005)
        latest = "".join(f"\n  {call.method}: {call.error or 'ok'} {call.detail}" for call in self.calls[-10:])
        raise AssertionError(f"Still waiting after {timeout} s. The latest calls to Slack:{latest or ' none'}")

    def fail(self, method, error, **when):
        self._faults.append(_Fault(method, lambda: require(False, error), **when))

    def rate_limit(self, method, retry_after=1, **when):
        self._faults.append(_Fault(method, lambda: require(False, "ratelimited", str(retry_after)), **when))

    def drop(self, method, **when):
        self.hook(method, lambda: None, abort=True, **when)

    def hook(self, method, run, abort=False, **when):
        def effect():
            run()
            if abort:
                raise _Dropped

        self._faults.append(_Fault(method, effect, **when))

    def ask(self, payload, timeout=10, **how):
        before = len(self.shown)
        ack = self.send(payload, **how)
        assert ack.status == 200, ack
        return self.wait_for(lambda: self.shown[before:], timeout)[0]

    def send(self, payload, url=None, *, retry=0, secret=None):
        url = url or self.request_url
        ack = self._post(payload, url, retry, secret) if url else self._push(payload, retry)
        if "command" in payload and ack.status == 200 and (ack.body.get("text") or ack.body.get("blocks")):
            with self.lock:
                message = slack_api.content(self, ack.body)
                self.respond(payload["channel_id"], payload["user_id"], ack.body.get("response_type"), message)
        return ack

    def _push(self, payload, retry):
        self.wait_for(lambda: self.socket.connections)
        id, kind = self.new_id("envelope"), _kind(payload)
        envelope = {"envelope_id": id, "type": kind, "payload": payload, "retry_attempt": retry}
        self.socket.send(envelope | {"accepts_response_payload": kind != "events_api"})
        self.wait_for(lambda: id in self.socket.acks, _ACK_SECONDS)
        return Ack(200, self.socket.acks[id])

    def _post(self, payload, url, retry, secret):
        target = urlsplit(url)
        assert target.hostname in ("127.0.0.1", "localhost"), "The fake talks only to this machine"
        body, content_type = json.dumps(payload), "application/json"
        if _kind(payload) != "events_api":
            body, content_type = urlencode(payload if "command" in payload else {"payload": body}), _FORM
        stamp = str(int(time.time()))
        signature = hmac.new((secret or self.signing_secret).encode(), f"v0:{stamp}:{body}".encode(), "sha256")
        headers = {
            "Content-Type": content_type,
            "X-Slack-Request-Timestamp": stamp,
            "X-Slack-Signature": f"v0={signature.hexdigest()}",
        } | ({"X-Slack-Retry-Num": str(retry), "X-Slack-Retry-Reason": "http_timeout"} if retry else {})
        with contextlib.closing(HTTPConnection(target.netloc, timeout=_ACK_SECONDS)) as connection:
            connection.request("POST", target.path, body, headers)
            response = connection.getresponse()
            text = response.read().decode()
        return Ack(response.status, json.loads(text) if text.startswith("{") else {"text": text} if text else {})

    def _due(self, call):
        """The first queued fault whose turn it is. Every matching call counts towards each fault's `nth`."""
        with self.lock:
            matching = [
                fault
                for fault in self._faults
                if fault.times and fault.method == call.method and fault.channel in (None, call.args.get("channel"))
            ]
            for fault in matching:
                fault.nth -= 1
            if fault := next((fault for fault in matching if fault.nth <= 0), None):
                fault.times -= 1
            return fault

    def _perform(self, call, path, token):
        if call.method == "response_url":
            return self.use_response_url(self.base_url + path, call.args)
        if call.method == "upload":
            return slack_api.upload(self, path.removeprefix("/upload/"), call.args["content"])
        require(token, "not_authed")
        require(token in (self.bot_token, self.app_token), "invalid_auth")
        require((token == self.app_token) == (call.method == "apps.connections.open"), "not_allowed_token_type")
        return slack_api.call(self, call.method, call.args)

    def answer(self, path, token, args):
        """The status, headers and body for one request, or None to drop its connection."""
        _, kind, rest = path.split("/", 2)
        call = Call({"api": rest, "upload": "upload"}.get(kind, "response_url"), args)
        headers = {"x-oauth-scopes": ",".join(sorted(self.scopes))}
        fault = self._due(call)
        self.calls.append(call)
        try:
            # Faults run outside the lock, so that a hook may wait for another caller.
            if fault and not fault.after:
                fault.effect()
            with self.lock:
                body = json.dumps({"ok": True, **self._perform(call, path, token)})
            if fault and fault.after:
                fault.effect()
        except Refused as refusal:
            call.error, call.detail = refusal.code, refusal.detail
            return _refusal(call, headers)
        except _Dropped:
            call.error = "dropped"
            return None
        except Exception as crash:
            self._crashes.append(crash)
            raise
        return 200, headers, body


def _kind(payload):
    if "command" in payload:
        return "slash_commands"
    return "events_api" if payload["type"] in ("event_callback", "url_verification") else "interactive"


def _refusal(call, headers):
    status, body = 200, {"ok": False, "error": call.error}
    if call.error == "ratelimited":
        status, headers = 429, headers | {"Retry-After": call.detail or "1"}
    elif call.method in ("response_url", "upload"):
        status = 404 if call.error in ("used_url", "expired_url") else 400
    elif call.error == "missing_scope":
        body |= {"needed": call.detail, "provided": headers["x-oauth-scopes"]}
    elif call.detail:
        body["response_metadata"] = {"messages": [f"[ERROR] {call.detail}"]}
    return status, headers, json.dumps(body)


class _Server(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        target, length = urlsplit(self.path), int(self.headers.get("Content-Length") or 0)
        sent = self.rfile.read(length)
        if len(sent) < length:
            return
        args = dict(parse_qsl(target.query))
        if target.path.startswith("/upload/"):
            args["content"] = sent
        elif "json" in self.headers.get("Content-Type", ""):
            args |= json.loads(sent or "{}")
        else:
            args |= parse_qsl(sent.decode())
        token = self.headers.get("Authorization", "").removeprefix("Bearer ") or args.get("token")
        if answer := self.server.slack.answer(target.path, token, args):
            status, headers, body = answer
            # The caller may have been killed while it waited.
            with contextlib.suppress(ConnectionError):
                self.send_response(status)
                for name, value in {**headers, "Content-Type": "application/json", "Content-Length": len(body)}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body.encode())

    do_GET = do_POST

    def log_message(self, *args):
        pass

"""Requests to `POST /mcp` on an Office, written by hand so that they can be wrong."""

import hmac
import json
import re
import time

import httpx

from tests.support.slack_fake import text_of


def make_token(office, user):
    shown = office.press(user, office.home(user), "Make a token")
    return re.search(r"bylines_\w+", text_of(shown))[0]


def tool_call(name="find_people", arguments=None, slack=None):
    params = {"name": name, "arguments": arguments or {}} | ({"_meta": {"slack": slack}} if slack else {})
    return json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params})


def signed(body, secret, age=0):
    stamp = str(int(time.time()) - age)
    signature = hmac.new(secret.encode(), f"v0:{stamp}:{body}".encode(), "sha256").hexdigest()
    return {"X-Slack-Request-Timestamp": stamp, "X-Slack-Signature": f"v0={signature}"}


def post(office, body, token=None, headers=None):
    sent = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream", **(headers or {})}
    if token:
        sent["Authorization"] = f"Bearer {token}"
    return httpx.post(f"{office.url}/mcp", content=body, headers=sent, timeout=60, trust_env=False)


def names_in(response):
    assert response.status_code == 200, response.text
    return [person["name"] for person in response.json()["result"]["structuredContent"]["people"]]

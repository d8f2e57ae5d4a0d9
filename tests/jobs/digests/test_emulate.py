"""Against a stand-in for Slack that others wrote: npm's `emulate` 0.12.2. EMULATE_COMMAND names the program."""

import json
import os
import shlex
import socket
import subprocess
import time

import pytest
from slack_sdk import WebClient

from bot.assistant import Assistant
from bot.slack.digests.job import slack_sender
from bot.slack.manifest import BOT_SCOPES
from bot.slack.members import Members
from jobs.digests import sender as sender
from jobs.digests.outlet import Clock
from jobs.digests.rounds import send_now
from profiles.periods import month_period
from storage.slack.members import member_address
from tests.support.digests import POST, Digests, add_work, months_of

COMMAND = os.environ.get("EMULATE_COMMAND")
pytestmark = pytest.mark.skipif(not COMMAND, reason="needs EMULATE_COMMAND")
PEOPLE = 450
BOT_TOKEN, OWNER_TOKEN = "xoxb-emulated", "xoxp-emulated"


@pytest.fixture(scope="module")
def api_url(tmp_path_factory):
    users = [{"name": f"person{n}", "email": f"person{n}@fictional-works.com"} for n in range(PEOPLE)]
    users += [{"name": "bylines"}, {"name": "olga", "is_admin": True}]
    tokens = [
        {"token": BOT_TOKEN, "user": "bylines", "scopes": BOT_SCOPES},
        {"token": OWNER_TOKEN, "user": "olga", "scopes": [*BOT_SCOPES, "channels:manage"]},
    ]
    folder = tmp_path_factory.mktemp("emulate")
    (folder / "seed.json").write_text(json.dumps({"slack": {"users": users, "tokens": tokens, "strict_scopes": True}}))
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    base = f"http://127.0.0.1:{port}"
    options = f"start --host 127.0.0.1 -s slack -p {port} --base-url {base} --seed seed.json".split()
    with subprocess.Popen([*shlex.split(COMMAND), *options], cwd=folder, stdout=subprocess.DEVNULL) as server:
        try:
            deadline = time.monotonic() + 60
            while not listening(port):
                assert server.poll() is None and time.monotonic() < deadline, "emulate did not start"
                time.sleep(0.05)
            yield f"{base}/api/"
        finally:
            server.terminate()


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Unreliable(WebClient):
    """The stand-in has no faults of its own. Each of `losses` is the fate of one post."""

    losses = ()

    def api_call(self, method, **options):
        loss = self.losses.pop(0) if method == POST and self.losses else None
        if loss == "request":
            raise ConnectionResetError
        answer = super().api_call(method, **options)
        if loss:
            loss()
            raise TimeoutError
        return answer


@pytest.fixture
def workspace(bylines, api_url, monkeypatch, tmp_path):
    monkeypatch.setattr(sender, "PACE_SECONDS", 0.01)
    monkeypatch.setattr(sender, "LANDING_SECONDS", 0.1)
    bylines.configure(SLACK_API_URL=api_url, SLACK_BOT_TOKEN=BOT_TOKEN)
    add_work(bylines)
    owner, bot = WebClient(OWNER_TOKEN, base_url=api_url), Unreliable(BOT_TOKEN, base_url=api_url, retry_handlers=[])
    channel = owner.conversations_create(name=f"team-{time.time_ns()}")["channel"]["id"]
    owner.conversations_invite(channel=channel, users=bot.auth_test()["user_id"])
    digests = Digests(bylines, None, owner.auth_test()["user_id"])
    assert "Subscribed" in digests.say("subscribe", channel)

    def send(month):
        send_now(
            slack_sender(digests.installation, bot, Assistant(digests.installation), Clock()),
            digests.sync,
            month_period(month),
        )

    return owner, bot, channel, send


def test_digests_are_posted_once_whether_requests_or_answers_are_lost(workspace):
    owner, bot, channel, send = workspace

    def bury():
        for number in range(210):
            owner.chat_postMessage(channel=channel, text=f"Chatter {number}")

    for month, losses in (("2026-01", []), ("2026-02", ["request", None, "request"]), ("2026-03", [bury, list])):
        bot.losses = losses
        send(month)
        send(month)
        assert not losses
    history = owner.conversations_history(channel=channel, limit=1000, include_all_metadata=True)["messages"]
    digests = [message for message in reversed(history) if message.get("metadata")]
    threads = [owner.conversations_replies(channel=channel, ts=digest["ts"])["messages"] for digest in digests]
    assert [months_of(thread) for thread in threads] == [[month] * 2 for month in ("2026-01", "2026-02", "2026-03")]


def test_an_archived_channel_is_paused_and_its_owner_told_once(workspace):
    owner, bot, channel, send = workspace
    direct = bot.chat_postMessage(channel=owner.auth_test()["user_id"], text="Hello")["channel"]
    owner.conversations_archive(channel=channel)
    send("2026-01")
    send("2026-02")
    told = bot.conversations_history(channel=direct)["messages"]
    assert sum("paused the digest" in message["text"] for message in told) == 1


def test_every_page_of_members_is_read(bylines, api_url):
    client = WebClient(BOT_TOKEN, base_url=api_url)
    members = Members(bylines.installation, client)
    members.refresh()
    listed = {user["name"]: user["id"] for user in client.users_list(limit=1000)["members"]}
    with bylines.installation.db.read() as session:
        stored = [member_address(session, listed[f"person{n}"]) for n in range(PEOPLE)]
    assert stored == [f"person{n}@fictional-works.com" for n in range(PEOPLE)]
    assert listed["olga"] in members.admins()

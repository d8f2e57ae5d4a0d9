import json
import re
import signal
import socket
import subprocess
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest

from bot.slack.manifest import BOT_SCOPES, manifest
from bot.slack.runtime.service import running
from jobs.runtime.scheduler import Scheduler
from jobs.runtime.thread_queue import SyncQueue
from jobs.settings import load_settings
from profiles.errors import BylinesError
from profiles.periods import month_period
from storage.digests.subscriptions import get_subscription
from tests.support.installations import COMMAND
from tests.support.processes import until
from tests.support.slack_checks import text_of
from tests.support.slack_office import said

SLOW = 90


def fetch(port, path, method="GET", body=None):
    with closing(HTTPConnection("127.0.0.1", port, timeout=SLOW)) as connection:
        connection.request(method, path, body)
        response = connection.getresponse()
        return response.status, response.read().decode().strip()


@pytest.mark.parametrize("socket_mode", [False, True], ids=["http", "socket mode"])
def test_serve_answers_posts_the_digest_and_stops_cleanly(office, socket_mode, tmp_path):
    slack, log = office.slack, tmp_path / "serve.log"
    office.bylines.configure(**slack.env(socket_mode), PORT=0, BYLINES_HOST="127.0.0.1")
    office.bylines.configure(SLACK_CLIENT_ID="1.2", SLACK_CLIENT_SECRET="secret")
    with log.open("w") as errors, subprocess.Popen([COMMAND, "serve"], stderr=errors) as server:
        try:
            port = int(slack.wait_for(lambda: re.search(r"serving .*port=(\d+)", log.read_text()), SLOW)[1])
            slack.request_url = None if socket_mode else f"http://127.0.0.1:{port}/slack/events"
            assert fetch(port, "/healthz") == (200, "ok")
            assert fetch(port, "/slack/install")[0] == 404
            assert fetch(port, "/slack/events", "POST", "{broken")[0] == (404 if socket_mode else 400)

            assert "3 commits" in text_of(slack.ask(slack.command(office.ada, "me", office.team), SLOW))
            assert "invoice export" in text_of(slack.ask(slack.dm(office.emil, "what did ada do in april 2025"), SLOW))
            assert "Subscribed" in text_of(slack.ask(slack.command(office.ada, "subscribe", office.team), SLOW))
            with office.bylines.installation.db.write() as session:
                get_subscription(session, office.team).move_to(month_period("2025-05"))
            assert "rate limiter" in said(slack.wait_for(lambda: slack.messages(office.team), SLOW))

            # The signal arrives while an answer is being made, which is still delivered.
            slack.hook("users.info", lambda: server.send_signal(signal.SIGTERM))
            late = slack.add_user("Late Comer", "late@fictional-works.com")
            slack.send(slack.dm(late, "who is boris"))
            assert server.wait(SLOW) == 0
        finally:
            server.kill()
    assert "Boris Okonkwo" in said(slack.messages(late))
    for unwanted in ("Traceback", " ERROR ", "what did ada", slack.bot_token, slack.app_token, "/respond/"):
        assert unwanted not in log.read_text()


def test_the_health_check_names_the_part_that_has_stopped(office, monkeypatch, caplog):
    office.bylines.configure(**office.slack.env(), PORT=0, BYLINES_HOST="127.0.0.1")
    installation = office.bylines.installation
    with caplog.at_level("INFO", "bot"), running(installation):
        port = int(re.search(r"serving .*port=(\d+)", caplog.text)[1])
        assert fetch(port, "/healthz") == (200, "ok")
        with monkeypatch.context() as broken:
            broken.setattr(Scheduler, "healthy", lambda self: False)
            for kind in (SyncQueue, *SyncQueue.__subclasses__()):
                broken.setattr(kind, "healthy", lambda self: False)
            broken.setattr(installation.db, "responds", lambda: False)
            assert fetch(port, "/healthz") == (503, "stopped: database, scheduler, queue")
        assert fetch(port, "/healthz") == (200, "ok")


def test_the_health_check_sees_a_lost_socket_and_a_deleted_database_file(office, monkeypatch, caplog, tmp_path):
    monkeypatch.setattr("bot.slack.runtime.transports._PING_SECONDS", 0.3)
    office.bylines.configure(**office.slack.env(socket_mode=True), PORT=0, BYLINES_HOST="127.0.0.1")
    office.bylines.configure(BYLINES_DATABASE_URL=f"sqlite:///{tmp_path}/served.db")
    with caplog.at_level("INFO", "bot"), running(office.bylines.installation):
        port = int(re.search(r"serving .*port=(\d+)", caplog.text)[1])
        assert fetch(port, "/healthz") == (200, "ok")
        (tmp_path / "served.db").unlink()
        assert fetch(port, "/healthz") == (503, "stopped: database")
        office.slack.fail("apps.connections.open", "internal_error", times=float("inf"))
        until(lambda: office.slack.socket.connections)
        office.slack.socket.drop()
        until(lambda: fetch(port, "/healthz") == (503, "stopped: database, socket"))


@pytest.mark.parametrize(
    ("change", "line"),
    [
        ({"SLACK_BOT_TOKEN": ""}, "SLACK_BOT_TOKEN is not set"),
        ({"SLACK_SIGNING_SECRET": ""}, "Set SLACK_APP_TOKEN for Socket Mode, or SLACK_SIGNING_SECRET"),
        ({"SLACK_BOT_TOKEN": "xoxb-wrong"}, r"refused SLACK_BOT_TOKEN \(invalid_auth\)\. Copy"),
        ({"SLACK_APP_TOKEN": "xapp-wrong", "PORT": ""}, r"refused SLACK_APP_TOKEN \(invalid_auth\)\. Make"),
        ({"SLACK_API_URL": "http://127.0.0.1:9/"}, "Slack cannot be reached"),
        ({}, r"Cannot listen on 127.0.0.1:\d+ \(Address already in use\)\. Stop"),
    ],
)
def test_a_start_that_cannot_work_names_the_cause_and_the_cure(office, change, line):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        place = {"PORT": taken.getsockname()[1], "BYLINES_HOST": "127.0.0.1"}
        office.bylines.configure(**office.slack.env() | place | change)
        with pytest.raises(BylinesError, match=line), running(office.bylines.installation):
            pass


def test_a_refused_token_ends_serve_with_one_line(office):
    failed = office.bylines.run("serve", status=1, env=office.slack.env() | {"SLACK_APP_TOKEN": "xapp-wrong"})
    [line] = failed.stderr.splitlines()
    assert line.startswith("Slack refused SLACK_APP_TOKEN") and "xapp-wrong" not in line


def test_the_manifest_needs_no_token_and_follows_the_mode(bylines):
    default = json.loads(bylines.run("manifest").stdout)
    assert default["settings"]["socket_mode_enabled"] and "url" not in json.dumps(default)

    bylines.configure(SLACK_SIGNING_SECRET="secret", BYLINES_COMMAND="whodid")
    assert not manifest(load_settings())["settings"]["socket_mode_enabled"]
    bylines.configure(SLACK_APP_TOKEN="xapp-1")
    assert manifest(load_settings())["settings"]["socket_mode_enabled"]

    http = json.loads(bylines.run("manifest", "--url", "https://bot.example.org/").stdout)
    [command], settings = http["features"]["slash_commands"], http["settings"]
    urls = {command["url"], settings["interactivity"]["request_url"], settings["event_subscriptions"]["request_url"]}
    assert urls == {"https://bot.example.org/slack/events"} and command["command"] == "/whodid"
    assert not settings["socket_mode_enabled"]


def test_the_manual_explains_every_scope():
    manual = (Path(__file__).parents[4] / "docs" / "slack.md").read_text()
    assert [scope for scope in BOT_SCOPES if f"`{scope}`" not in manual] == []

"""`bylines digest` as real processes, on the real clock."""

import subprocess
import time
from collections import Counter

import pytest

from jobs.digests.subscriptions import start_subscription
from profiles.digests.schedule import Schedule, first_period
from tests.support.digests import HURRIED_COMMAND, POST, add_work, months_of, subscription


@pytest.fixture
def channels(bylines, slack):
    add_work(bylines)
    owner, upcoming = (
        slack.add_user("Olga Brandt"),
        first_period(Schedule(), time.time(), bylines.installation.settings.zone),
    )
    ids = {name: slack.add_channel(name) for name in ("a", "b", "c")}
    for name, channel in ids.items():
        wanted = subscription(channel, f"#{name}", owner, upcoming)
        start_subscription(bylines.installation, wanted, time.time())
    return list(ids.values())


def start(month):
    command = [*HURRIED_COMMAND, "digest", "send", "--month", month]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def finish(process):
    out, errors = process.communicate(timeout=120)
    assert "Traceback" not in errors, errors
    return process.returncode, out


def test_kills_faults_and_four_racing_senders_leave_one_digest_a_month_in_every_channel(slack, channels):
    first, second, third = channels
    running = []

    def kill():
        running[-1].kill()

    for method, when in (
        ("conversations.info", {"channel": first}),  # Claimed, and nothing sent.
        (POST, {"channel": first, "abort": True}),  # Sent, and never arrives.
        (POST, {"channel": second}),  # Arrives after the sender has died.
        (POST, {"channel": third, "after": True}),  # Arrived, and the answer is never read.
        (POST, {"channel": third, "after": True}),  # The same, in the thread.
    ):
        slack.hook(method, kill, **when)
        running.append(start("2026-01"))
        assert finish(running[-1])[0] == -9

    for channel, after in zip(channels, (True, False, True), strict=True):
        slack.drop(POST, channel=channel, after=after)
        slack.fail(POST, "fatal_error", channel=channel, after=not after, nth=3)
    slack.rate_limit(POST, channel=second)
    slack.rate_limit("conversations.history")
    racers = [start("2026-02") for _ in range(4)]
    assert [finish(racer)[0] for racer in racers] == [0] * 4

    assert Counter(call.error for call in slack.calls).keys() >= {"dropped", "fatal_error", "ratelimited"}
    for channel in channels:
        assert months_of(slack.messages(channel)) == ["2026-01", "2026-02"]
        threads = [months_of(slack.messages(channel, digest["ts"])) for digest in slack.messages(channel)]
        assert threads == [["2026-01"], ["2026-02"]]


def test_send_prints_a_line_per_channel_and_fails_if_one_did_and_a_held_one_can_be_resolved(bylines, slack, channels):
    slack.channels[channels[0]].archived = True
    slack.scopes.remove("channels:history")
    slack.drop(POST, channel=channels[1])
    status, out = finish(start("2026-01"))
    archived, held, posted = out.splitlines()
    assert status == 1
    assert archived.startswith("#a: FAILED. The channel is archived")
    assert held.startswith("#b: FAILED.") and "on hold" in held
    assert posted == "#c: posted the work in January 2026."

    bylines.call("digest", "resolve", channels[1], "--missing")
    listing = bylines.call("digest", "list").splitlines()
    assert "paused" in listing[1] and "on its way" in listing[2] and "in January 2026" in listing[3]


def test_a_month_that_is_malformed_is_a_wrong_call(bylines):
    assert "such as 2025-04" in bylines.run("digest", "send", "--month", "2026-13", status=2).stderr


def test_resolving_needs_to_be_told_which_way(bylines):
    assert "--posted" in bylines.run("digest", "resolve", "C0TEAM", status=2).stderr

import logging
import subprocess
import sys

import pytest

from bot.cli.logs import LineFormatter
from jobs.settings import load_settings
from profiles.errors import BylinesError


@pytest.fixture
def line(monkeypatch):
    monkeypatch.setenv("SLACK_SIGNING_SECRET", "signing-s3cret")
    monkeypatch.setenv("BYLINES_DATABASE_URL", "postgresql://me:pass%2Fs3cret@127.0.0.1:9/app")
    formatter = LineFormatter(load_settings())

    def format(name, message, *args, error=None):
        raised = error and (type(error), error, None)
        return formatter.format(logging.LogRecord(name, logging.ERROR, "", 0, message, args, raised))

    return format


@pytest.mark.parametrize(
    "secret",
    ["signing-s3cret", "pass/s3cret", "pass%2Fs3cret", "xoxb-1234-s3cret", "https://me:s3cret@git.example/app"],
)
def test_secrets_are_hidden_in_messages_and_errors(line, secret):
    text = line("jobs.sync.repo", "failed with %s", secret, error=BylinesError(f"Cannot use {secret}"))
    assert "s3cret" not in text
    assert text.count("[hidden]") == 2


def test_text_from_outside_cannot_start_a_line_or_steer_a_terminal(line):
    text = line("jobs.sync.repo", "sync repo=%s", "café\n2026 INFO\r\x1b[2J\u2028")
    assert text.endswith("ERROR jobs.sync.repo sync repo=café\\n2026 INFO\\r\\x1b[2J\\u2028")


@pytest.mark.parametrize(
    ("message", "error"),
    [
        ("Failed ({'text': 'private words'})", None),
        ("Failed (signature: v0, body: text=private+words)", None),
        ("Failed\nprivate words", None),
        ("Failed to reach wss://127.0.0.1/link/?ticket=private", None),
        ("Failed (error: private words)", ValueError("private words")),
    ],
)
def test_what_a_library_quotes_is_left_out(line, message, error):
    text = line("slack_bolt.App", message, error=error)
    assert "Failed" in text
    assert "private" not in text


def test_every_way_to_the_log_gives_one_line_without_the_exceptions_words():
    script = """
import logging, threading, warnings
from bot.cli.logs import start_logging
from jobs.settings import load_settings
start_logging(load_settings())
logging.getLogger("jobs.sync.repo").info("ours")
logging.getLogger("slack_sdk").setLevel(logging.DEBUG)
logging.getLogger("slack_sdk").debug("private words")
warnings.warn("old")
thread = threading.Thread(target=lambda: int("private words"))
thread.start()
thread.join()
{}["private words"]
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert [line.split()[1] for line in done.stderr.splitlines()] == ["INFO", "WARNING", "ERROR", "CRITICAL"]
    assert "KeyError at <string>:13" in done.stderr
    assert "private" not in done.stderr

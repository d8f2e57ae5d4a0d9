"""Fifty slash commands at once against a real `bylines serve`, while it reads a large repository for the first time.

    python -m benchmarks.commands SMALL_GIT_DIR LARGE_GIT_DIR

Slack is the tests' stand-in, on loopback. Also times `bylines --help`.
"""

import os
import re
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.sync import quietly, timed
from tests.support.installations import COMMAND
from tests.support.slack_fake import FakeSlack, text_of

_USERS = 50


def main() -> None:
    small, large = (str(Path(folder).resolve()) for folder in sys.argv[1:3])
    print(f"bylines --help: {statistics.median(timed(lambda: quietly([COMMAND, '--help'])) for _ in range(9)):.2f} s")
    with tempfile.TemporaryDirectory() as home, FakeSlack() as slack:
        env = slack.env() | {"PATH": os.environ["PATH"], "BYLINES_HOME": home, "BYLINES_HOST": "127.0.0.1", "PORT": "0"}
        users = [slack.add_user(f"User {number}", f"user{number}@corp.example") for number in range(_USERS)]
        channel = slack.add_channel("team", users)
        for arguments in ([small, "--name", "small"], [large, "--name", "large", "--no-sync"]):
            subprocess.run([COMMAND, "repo", "add", *arguments], env=env, cwd=home, check=True)
        log = Path(home, "log")
        with log.open("w") as output, subprocess.Popen([COMMAND, "serve"], env=env, cwd=home, stderr=output) as server:
            try:
                port = slack.wait_for(lambda: re.search(r"port=(\d+)", log.read_text()), 60)[1]
                slack.request_url = f"http://127.0.0.1:{port}/slack/events"
                slack.wait_for(lambda: _children(server.pid) > 2, 60)  # The sync's workers have started.
                _burst(slack, users, channel)
                if "large: not synced yet" not in text_of(slack.ask(slack.command(users[0], "status", channel))):
                    raise SystemExit("The sync ended too soon. Give a larger repository.")
            finally:
                server.terminate()


def _burst(slack: FakeSlack, users: list[str], channel: str) -> None:
    acknowledged: list[float] = []

    def ask(user: str) -> None:
        acknowledged.append(timed(lambda: slack.send(slack.command(user, "repo small", channel))))

    def ask_all() -> None:
        with ThreadPoolExecutor(len(users)) as pool:
            list(pool.map(ask, users))
        slack.wait_for(lambda: len(slack.shown) == len(users), 60)

    took = timed(ask_all)
    answered = sum(text_of(message).startswith("small has") for message in slack.shown)
    print(f"slowest acknowledgement: {max(acknowledged):.2f} s; {answered} of {len(users)} answered in {took:.1f} s")


def _children(pid: int) -> int:
    return sum(len(task.read_text().split()) for task in Path(f"/proc/{pid}/task").glob("*/children"))


if __name__ == "__main__":
    main()

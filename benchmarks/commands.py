"""Thirty people ask a real `bylines serve` at once, five times, while it reads a large repository for the first time.

    python -m benchmarks.commands SMALL_GIT_DIR LARGE_GIT_DIR

They ask about the small one and its busiest people, by command and by message. Slack is the tests' stand-in, on
loopback. Also times `bylines --help`.
"""

import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.scratch import ask_git
from benchmarks.sync import quietly, timed
from tests.support.installations import COMMAND
from tests.support.slack_fake import FakeSlack, text_of

USERS, _ROUNDS = 30, 5
_QUESTIONS = (
    *("who is {person}", "what did {person} do this year", "repo small", "who knows about {word}"),
    *("what changed in small last month", "what are {person}'s big projects"),
)


def main() -> None:
    small, large = (str(Path(folder).resolve()) for folder in sys.argv[1:3])
    print(f"bylines --help: {statistics.median(timed(lambda: quietly([COMMAND, '--help'])) for _ in range(9)):.2f} s")
    with tempfile.TemporaryDirectory() as home, FakeSlack() as slack:
        env = slack.env() | {"PATH": os.environ["PATH"], "BYLINES_HOME": home, "BYLINES_HOST": "127.0.0.1", "PORT": "0"}
        users = [slack.add_user(f"User {number}", f"user{number}@corp.example") for number in range(USERS)]
        channel = slack.add_channel("team", users)
        for arguments in ([small, "--name", "small"], [large, "--name", "large", "--no-sync"]):
            subprocess.run([COMMAND, "repo", "add", *arguments], env=env, cwd=home, check=True)
        log = Path(home, "log")
        with log.open("w") as output, subprocess.Popen([COMMAND, "serve"], env=env, cwd=home, stderr=output) as server:
            try:
                port = slack.wait_for(lambda: re.search(r"port=(\d+)", log.read_text()), 60)[1]
                slack.request_url = f"http://127.0.0.1:{port}/slack/events"
                slack.wait_for(lambda: _children(server.pid) > 2, 60)  # The sync's workers have started.
                _report([each for texts in rounds(Path(small)) for each in burst(slack, users, channel, texts)])
                if "large: not synced yet" not in text_of(slack.ask(slack.command(users[0], "status", channel))):
                    raise SystemExit("The sync ended too soon. Give a larger repository.")
            finally:
                server.terminate()


def rounds(folder: Path) -> list[list[str]]:
    chance = random.Random(1)
    people = [name for name, _ in Counter(ask_git(folder, "log", "--format=%aN").splitlines()).most_common(USERS)]
    words = re.findall(r"[a-z]{7,}", ask_git(folder, "log", "-500", "--format=%s"))

    def question() -> str:
        return chance.choice(_QUESTIONS).format(person=chance.choice(people), word=chance.choice(words))

    return [[question() for _ in range(USERS)] for _ in range(_ROUNDS)]


def burst(slack: FakeSlack, users: list[str], channel: str, texts: list[str]) -> list[tuple[float, float]]:
    """The seconds until each acknowledgement and each answer, counted from when the first was sent."""
    asked = enumerate(zip(users, texts, strict=True))
    payloads = [slack.command(user, text, channel) if n % 2 else slack.dm(user, text) for n, (user, text) in asked]
    time.sleep(1)
    before, started, answered = len(slack.shown), time.perf_counter(), []
    with ThreadPoolExecutor(len(users)) as pool:
        acknowledged = pool.map(lambda payload: timed(lambda: slack.send(payload)), payloads)
        while len(answered) < len(users):
            answered += [time.perf_counter() - started] * (len(slack.shown) - before - len(answered))
            if time.perf_counter() > started + 60:
                raise SystemExit("Somebody got no answer.")
            time.sleep(0.01)
    return list(zip(acknowledged, answered, strict=True))


def _report(times: list[tuple[float, float]]) -> None:
    answered = sorted(seconds for _, seconds in times)
    median, p95 = statistics.median(answered), answered[int(0.95 * (len(answered) - 1))]
    print(f"slowest acknowledgement: {max(times)[0]:.2f} s")
    print(f"answers: median {median:.2f} s, p95 {p95:.2f} s, worst {answered[-1]:.2f} s")


def _children(pid: int) -> int:
    return sum(len(task.read_text().split()) for task in Path(f"/proc/{pid}/task").glob("*/children"))


if __name__ == "__main__":
    main()

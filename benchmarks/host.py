"""Memory and database connections of a real `bylines serve`, from its first fetch until every file is blamed.

    python -m benchmarks.host GIT_DIR... [--memory-mb 512] [--cores 8] [--database URL] [--no-blame] [--in-place]

The repositories are fetched from a git daemon on loopback, and Slack is the tests' stand-in. Once the first repository
is synced, thirty people ask about it at once, again and again. With --database, which takes an empty PostgreSQL
database, a `bylines worker` runs too. Memory is that of `serve` and all its descendants.
With --in-place the folders are read where they are, which a partial clone needs.
"""

import argparse
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from benchmarks.commands import USERS, burst, rounds
from benchmarks.peaks import Peaks, pretend_cores
from storage.authorship.files import waiting_counts
from storage.db.database import Database
from storage.history.repos import list_repos
from tests.support.installations import COMMAND
from tests.support.processes import free_port, until
from tests.support.slack_fake import FakeSlack, text_of

_BURST_SECONDS = 10
_FAILURE = re.compile("(my|the) database|went wrong|so I stopped", re.IGNORECASE)


@contextmanager
def started(command: list[str], env: dict[str, str], log: Path) -> Iterator[subprocess.Popen[bytes]]:
    with log.open("w") as output, subprocess.Popen(command, env=env, cwd=log.parent, stderr=output) as process:
        try:
            yield process
        finally:
            process.terminate()


def _synced_names(db: Database) -> list[str]:
    with db.read() as session:
        repos = list_repos(session)
    for repo in repos:
        if repo.error:
            raise SystemExit(repo.error)
    return [repo.name for repo in repos if repo.synced_at]


def _all_blamed(db: Database) -> bool:
    with db.read() as session:
        return not any(waiting_counts(session).values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--memory-mb", default="512")
    parser.add_argument("--cores", type=int, default=8)
    parser.add_argument("--database")
    parser.add_argument("--no-blame", action="store_true")
    parser.add_argument("--in-place", action="store_true")
    options = parser.parse_args()
    folders = [folder.resolve() for folder in options.folders]
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        slack = stack.enter_context(FakeSlack())
        users = [slack.add_user(f"User {number}", f"user{number}@corp.example") for number in range(USERS)]
        channel = slack.add_channel("team", users)

        git_port = free_port()
        daemon = ["git", "daemon", "--export-all", "--listen=127.0.0.1", f"--port={git_port}", *map(str, folders)]
        stack.enter_context(started(daemon, dict(os.environ), home / "daemon.log"))

        url = options.database or f"sqlite:///{home}/bylines.db"
        env = slack.env() | pretend_cores(options.cores, home)
        env |= {"PATH": os.environ["PATH"], "BYLINES_HOME": str(home), "BYLINES_DATABASE_URL": url}
        env |= {"BYLINES_MEMORY_MB": options.memory_mb, "BYLINES_HOST": "127.0.0.1", "PORT": "0"}
        for number, folder in enumerate(folders):
            source = str(folder) if options.in_place else f"git://127.0.0.1:{git_port}{folder}"
            name = f"other{number}" if number else "small"
            subprocess.run([COMMAND, "repo", "add", source, "--name", name, "--no-sync"], env=env, cwd=home, check=True)

        log = home / "serve.log"
        server = stack.enter_context(started([COMMAND, "serve"], env, log))
        if options.database:
            stack.enter_context(started([COMMAND, "worker"], env, home / "worker.log"))
        peaks = Peaks(server.pid, options.database)
        port = until(lambda: re.search(r"port=(\d+)", log.read_text()))[1]
        slack.request_url = f"http://127.0.0.1:{port}/slack/events"

        db = Database(f"{url}?application_name=benchmark" if options.database else url)
        until(lambda: "small" in _synced_names(db), 1_800)
        questions = rounds(folders[0])
        asked, done, seconds = 0, False, []
        while not done:
            seconds += [answered for _, answered in burst(slack, users, channel, questions[asked % len(questions)])]
            asked += 1
            time.sleep(_BURST_SECONDS)
            done = len(_synced_names(db)) == len(folders) and (options.no_blame or _all_blamed(db))
        db.close()
        peaks.report()
        failures = list(filter(_FAILURE.search, map(text_of, slack.shown)))
        print(f"{asked * USERS} questions, {len(failures)} failed, the slowest in {max(seconds):.1f} s")
        for file in (log, *home.glob("worker.log")):
            print(*re.findall(r".* (?:WARNING|ERROR) .*\n", file.read_text())[:10], sep="", end="")


if __name__ == "__main__":
    main()

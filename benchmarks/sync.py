"""Time of syncing a repository, beside git printing the same history.

    python -m benchmarks.sync GIT_DIR [--runs 3] [--pydriller] [--beside FOLDER]

A first sync is the whole `bylines repo add` command, on an empty installation. It is timed twice: until a profile can
be asked for, and until the command returns.

--pydriller needs `pip install pydriller`. --beside takes a folder from benchmarks.answers, and times the later syncs
inside a copy of that large database.
"""

import argparse
import os
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from benchmarks.scratch import add_and_sync, ask_git, git_command
from bot.assistant import Assistant
from bot.questions.question import Intent, Question
from bot.tools.viewer import operator_viewer
from jobs.installation import Installation
from jobs.settings import Settings
from jobs.startup import open_installation
from jobs.sync.repo import sync_repo
from profiles.scope import Scope
from storage.db.database import Database

_NEW_COMMITS = 20
_POLL_SECONDS = 0.01
_BUSIEST = """SELECT person_id FROM rollups JOIN people ON people.id = person_id
    WHERE month = '' AND NOT bot ORDER BY commits DESC, person_id LIMIT 1"""
_PYDRILLER = """import sys, pydriller
for commit in pydriller.Repository(sys.argv[1], only_no_merge=True).traverse_commits():
    commit.modified_files"""


def timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def quietly(command: list[str]) -> None:
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


class FirstSync(NamedTuple):
    """All are seconds since the command was started."""

    until_profile: float
    until_return: float
    cpu: float
    """That of the command, its workers and their gits."""


def first_sync(folder: Path, home: Path) -> FirstSync:
    """Runs the whole command, start-up included, and watches its database from outside.

    The first snapshot that shows the repository to answers is kept. It counts only if it gives the right profile.
    """
    env = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
    env["BYLINES_HOME"] = str(home)
    command = [str(Path(sys.executable).with_name("bylines")), "repo", "add", str(folder)]
    cpu_before = cpu_of_children()
    started = time.perf_counter()
    with subprocess.Popen(command, env=env, cwd=home, stderr=subprocess.DEVNULL) as sync:
        snapshot = wait_until_shown(home / "bylines.db", sync)
        until_profile = time.perf_counter() - started
    times = FirstSync(until_profile, time.perf_counter() - started, cpu_of_children() - cpu_before)
    with closing(snapshot), tempfile.TemporaryDirectory() as early_home:
        if sync.returncode:
            raise SystemExit("The sync failed.")
        with closing(sqlite3.connect(Path(early_home, "bylines.db"))) as copy:
            snapshot.backup(copy)
        check_counts(folder, snapshot)
        if busiest_profile(Path(early_home)) != busiest_profile(home):
            raise SystemExit("The first profile differs from the one after the sync.")
    return times


def wait_until_shown(file: Path, sync: "subprocess.Popen[bytes]") -> sqlite3.Connection:
    """Returns a connection that stays at the first snapshot in which answers would see the repository."""
    # Until it has its log, a reader would be in the way of the command.
    while not Path(f"{file}-wal").exists() and sync.poll() is None:
        time.sleep(_POLL_SECONDS)
    connection = sqlite3.connect(file, isolation_level=None)
    while True:
        has_ended = sync.poll() is not None
        connection.execute("BEGIN")
        with suppress(sqlite3.OperationalError):  # It has no tables yet.
            if connection.execute("SELECT 1 FROM repos WHERE synced_at IS NOT NULL").fetchall():
                return connection
        connection.execute("ROLLBACK")
        if has_ended:
            raise SystemExit("The sync failed.")
        time.sleep(_POLL_SECONDS)


def check_counts(folder: Path, snapshot: sqlite3.Connection) -> None:
    """Ends the benchmark unless the snapshot's roll-ups count every commit that git lists."""
    [(head,)] = snapshot.execute("SELECT head FROM repos")
    [(counted,)] = snapshot.execute("SELECT sum(commits) FROM rollups WHERE month = '' AND person_id != 0")
    listed = int(ask_git(folder, "rev-list", "--count", "--no-merges", head))
    if counted != listed:
        raise SystemExit(f"The profiles count {counted} commits, and git {listed}.")


def busiest_profile(home: Path) -> object:
    """Returns the profile of whoever has most commits. Unlike a command, it first finishes no work that is left."""
    settings = Settings.model_construct(home=home)
    with closing(Database(settings.database)) as db:
        with db.read() as session:
            person = session.run_sql(_BUSIEST).scalar_one()
        question = Question(Intent.PROFILE, Scope(people=(person,)))
        assistant = Assistant(Installation(settings, db))
        report = assistant.answer(question, operator_viewer(), datetime.now(UTC).date(), with_report=True).report
    if not report or not report["commits"]:
        raise SystemExit("No profile could be made.")
    return report


def cpu_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system


def later_syncs(folder: Path, scratch: Path, beside: Path | None) -> tuple[float, float]:
    """Returns the seconds of two syncs in a running process: of the newest commits, and with nothing new."""
    clone = scratch / "clone.git"
    home = scratch / "later"
    quietly(["git", "clone", "--bare", "--shared", "--single-branch", str(folder), str(clone)])
    head = ask_git(clone, "rev-parse", "HEAD").strip()
    back = 1
    while int(ask_git(clone, "rev-list", "--count", "--no-merges", f"HEAD~{back}..")) < _NEW_COMMITS:
        back += 1
    ask_git(clone, "update-ref", "HEAD", f"HEAD~{back}")
    if beside:
        shutil.copytree(beside, home)
    installation = open_installation(Settings.model_construct(home=home))
    repo = add_and_sync(installation, clone)
    ask_git(clone, "update-ref", "HEAD", head)
    new = timed(lambda: sync_repo(installation, repo.id))
    return new, statistics.median(timed(lambda: sync_repo(installation, repo.id)) for _ in range(9))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--pydriller", action="store_true")
    parser.add_argument("--beside", type=Path)
    options = parser.parse_args()
    folder = options.folder.resolve()
    baselines = []
    baseline_cpus = []
    syncs = []
    for _ in range(options.runs):
        cpu_before = cpu_of_children()
        baselines.append(timed(lambda: quietly(git_command(folder, "log", "--no-merges", "--numstat", "-M"))))
        baseline_cpus.append(cpu_of_children() - cpu_before)
        with tempfile.TemporaryDirectory() as home:
            syncs.append(first_sync(folder, Path(home)))
    baseline = statistics.median(baselines)
    baseline_cpu = statistics.median(baseline_cpus)
    until_profile, first, cpu = map(statistics.median, zip(*syncs, strict=True))
    print(f"git log --numstat   {baseline:7.2f} s   {baseline_cpu:.2f} s of CPU")
    print(f"first profile       {until_profile:7.2f} s   {until_profile / baseline:.2f} x git log")
    print(f"first sync          {first:7.2f} s   {first / baseline:.2f} x git log")
    print(f"its CPU             {cpu:7.2f} s   {cpu / baseline_cpu:.2f} x git log's")
    with tempfile.TemporaryDirectory() as scratch:
        new, nothing = later_syncs(folder, Path(scratch), options.beside)
        print(f"{_NEW_COMMITS} new commits      {new:7.2f} s   {new / first:.1%} of the first sync")
        print(f"nothing new         {nothing:7.3f} s")
        if options.pydriller:
            drilled = timed(lambda: quietly([sys.executable, "-c", _PYDRILLER, f"{scratch}/clone.git"]))
            print(f"PyDriller           {drilled:7.2f} s   {drilled / first:.1f} x the first sync")


if __name__ == "__main__":
    main()

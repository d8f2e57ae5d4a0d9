"""Time of syncing a repository, beside git printing the same history.

    python -m benchmarks.sync GIT_DIR [--runs 3] [--pydriller] [--beside FOLDER]

--pydriller needs `pip install pydriller`. --beside takes a folder from benchmarks.answers, and times the later syncs
inside a copy of that large database.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.scratch import add_and_sync, ask_git, git_command
from jobs.settings import Settings
from jobs.startup import open_installation
from jobs.sync.repo import sync_repo

_NEW_COMMITS = 20
_PYDRILLER = """import sys, pydriller
for commit in pydriller.Repository(sys.argv[1], only_no_merge=True).traverse_commits():
    commit.modified_files"""


def timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def quietly(command: list[str]) -> None:
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def first_sync(folder: Path, home: Path) -> None:
    """Runs the whole command, start-up included."""
    env = {"PATH": os.environ["PATH"], "BYLINES_HOME": str(home)}
    command = [str(Path(sys.executable).with_name("bylines")), "repo", "add", str(folder)]
    if subprocess.run(command, env=env, cwd=home, stderr=subprocess.DEVNULL).returncode:
        raise SystemExit("The sync failed.")


def later_syncs(folder: Path, scratch: Path, beside: Path | None) -> tuple[float, float]:
    """In a running process: a sync of the newest commits, and one with nothing new."""
    clone, home = scratch / "clone.git", scratch / "later"
    quietly(["git", "clone", "--bare", "--shared", "--single-branch", str(folder), str(clone)])
    head = ask_git(clone, "rev-parse", "HEAD").strip()
    older = (ask_git(clone, "rev-parse", f"HEAD~{back}").strip() for back in range(1, 10 * _NEW_COMMITS))
    start = next(
        o for o in older if int(ask_git(clone, "rev-list", "--count", "--no-merges", f"{o}..")) >= _NEW_COMMITS
    )
    ask_git(clone, "update-ref", "HEAD", start)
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
    baselines, syncs = [], []
    for _ in range(options.runs):
        baselines.append(timed(lambda: quietly(git_command(folder, "log", "--no-merges", "--numstat", "-M"))))
        with tempfile.TemporaryDirectory() as home:
            syncs.append(timed(lambda: first_sync(folder, Path(home))))
    baseline, first = statistics.median(baselines), statistics.median(syncs)
    print(f"git log --numstat   {baseline:7.2f} s")
    print(f"first sync          {first:7.2f} s   {first / baseline:.2f} x git log")
    with tempfile.TemporaryDirectory() as scratch:
        new, nothing = later_syncs(folder, Path(scratch), options.beside)
        print(f"{_NEW_COMMITS} new commits      {new:7.2f} s   {new / first:.1%} of the first sync")
        print(f"nothing new         {nothing:7.3f} s")
        if options.pydriller:
            drilled = timed(lambda: quietly([sys.executable, "-c", _PYDRILLER, f"{scratch}/clone.git"]))
            print(f"PyDriller           {drilled:7.2f} s   {drilled / first:.1f} x the first sync")


if __name__ == "__main__":
    main()

"""How the cost of syncing grows with an organisation: many small repositories, each with its own people.

    python -m benchmarks.organisation [--repos 12] [--signatures 20000]

CPU includes git's.
"""

import argparse
import os
import random
import statistics
import tempfile
from collections.abc import Iterable
from pathlib import Path

from benchmarks.company import person_name, word
from benchmarks.scratch import add_and_sync, scratch_installation
from benchmarks.sync import timed
from jobs.sync.repo import sync_repo
from tests.support.histories import History

_PEOPLE_EACH = 60
_DOMAINS = ("corp.example", "corp.example", "gmail.com", "users.noreply.github.com")


def commit_by(history: History, ranks: Iterable[int]) -> None:
    def signature(rank: int) -> str:
        return f"{person_name(rank)} <{word(rank, 4)}@{random.Random(rank).choice(_DOMAINS)}>"

    history.commit_all(
        (f"feat: add {word(rank)}", {f"src/{rank % 50}.py": f"x = {rank}\n"}, signature(rank), "2026-03-10", None, None)
        for rank in ranks
    )


def cpu_of_adding(histories: Iterable[History]) -> float:
    """Returns the seconds of CPU that it takes to add the repositories to an empty installation."""
    with scratch_installation() as installation:
        before = sum(os.times()[:4])
        for history in histories:
            add_and_sync(installation, history.path)
        return sum(os.times()[:4]) - before


def newcomers(scratch: Path, signatures: int) -> list[float]:
    """Returns the seconds of each of some syncs that bring one commit by a new author."""
    crowd, small = History(scratch / "crowd.git"), History(scratch / "small.git")
    commit_by(crowd, range(signatures))
    commit_by(small, range(_PEOPLE_EACH))
    with scratch_installation() as installation:
        add_and_sync(installation, crowd.path)
        repo = add_and_sync(installation, small.path)
        seconds = []
        for rank in range(signatures, signatures + 9):
            commit_by(small, [rank])
            seconds.append(timed(lambda: sync_repo(installation, repo.id)))
        return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repos", type=int, default=12)
    parser.add_argument("--signatures", type=int, default=20_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        histories = [History(Path(scratch, f"repo{number}.git")) for number in range(10 * options.repos)]
        for number, history in enumerate(histories):
            commit_by(history, range(number * _PEOPLE_EACH, (number + 1) * _PEOPLE_EACH))
        cpu_of_adding(histories[-1:])  # Loading the rules would flatter the ratio.
        few, many = cpu_of_adding(histories[: options.repos]), cpu_of_adding(histories)
        print(f"{options.repos} repositories {few:.1f} s of CPU, ten times as many {many:.1f} s: {many / few:.1f} x")
        seconds = newcomers(Path(scratch), options.signatures)
        print(f"a new author's commit: median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s")


if __name__ == "__main__":
    main()

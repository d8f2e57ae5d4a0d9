"""Peak memory of a first sync, all processes counted, on a generated repository of any length.

    python -m benchmarks.memory COMMITS [--files N] [--memory-mb 512] [--cores 8]

With --files, every commit changes that many files.
"""

import argparse
import os
import random
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.company import person_name, topic, word
from benchmarks.peaks import Peaks, pretend_cores
from benchmarks.scratch import git_command
from jobs.git.run import init_bare
from tests.support.installations import COMMAND

_START, _YEARS = 1_200_000_000, 18


def history(commits: int) -> Iterator[bytes]:
    """Yields commits for `git fast-import`, with a person for every 30 and a file for every 25, as in real projects."""
    chance = random.Random(1)
    for number in range(commits):
        author = int((commits // 30) ** chance.random())
        file = chance.randrange(commits // 25)
        at = _START + number * _YEARS * 365 * 86_400 // commits
        message = f"{chance.choice(('Add', 'Fix', 'Simplify'))} {topic(file)} {topic(chance.randrange(5_000))}"
        text = "".join(f"value_{line} = {number if chance.random() < 0.2 else 0}\n" for line in range(30))
        yield (
            f"commit refs/heads/main\ncommitter {person_name(author)} <{word(author, 4)}@corp.example> {at} +0000\n"
            f"data {len(message)}\n{message}\n"
            f"M 100644 inline {topic(file % 30)}/{topic(file % 901)}/{topic(file)}.py\ndata {len(text)}\n{text}\n"
        ).encode()


def sweeps(commits: int, files: int) -> Iterator[bytes]:
    """Yields commits that each change every file, an hour apart, so that all are recent to each other.

    Every tenth is a fix, whose lines are followed back.
    """
    for number in range(commits):
        message = "Regenerate the tables" if number % 10 else "fix: mend the tables"
        yield (
            f"commit refs/heads/main\ncommitter {person_name(number)} <{word(number, 4)}@corp.example>"
            f" {_START + number * 3_600} +0000\ndata {len(message)}\n{message}\n"
        ).encode()
        for file in range(files):
            text = f"table_{file} = {number}\n"
            yield f"M 100644 inline part{file // 200}/table{file}.py\ndata {len(text)}\n{text}\n".encode()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commits", type=int)
    parser.add_argument("--files", type=int)
    parser.add_argument("--memory-mb", default="512")
    parser.add_argument("--cores", type=int, default=8)
    options = parser.parse_args()
    commits = options.commits
    with tempfile.TemporaryDirectory() as scratch:
        folder = init_bare(Path(scratch, "generated.git")).git_dir
        with subprocess.Popen(git_command(folder, "fast-import", "--quiet"), stdin=subprocess.PIPE) as git:
            assert git.stdin is not None
            git.stdin.writelines(sweeps(commits, options.files) if options.files else history(commits))
        env = pretend_cores(options.cores, Path(scratch))
        env |= {"PATH": os.environ["PATH"], "BYLINES_HOME": scratch, "BYLINES_MEMORY_MB": options.memory_mb}
        with subprocess.Popen([COMMAND, "repo", "add", str(folder)], env=env, cwd=scratch) as sync:
            peaks = Peaks(sync.pid)
        if sync.returncode:
            raise SystemExit("The sync failed.")
        peaks.report()


if __name__ == "__main__":
    main()

"""Compare what a sync stores with what git says, commit by commit.

Usage: python -m benchmarks.agreement GIT_DIR...

Every non-merge commit must be stored. Its written and excluded lines must add up to those of
`git log -M --numstat -U0`, and it may be flagged as unreadable only if git cannot diff it either.
The exit status is 1 if any commit disagrees.
"""

import argparse
import re
import secrets
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from benchmarks.scratch import add_and_sync, ask_git, git_command, scratch_installation
from profiles.history.commits import LINES_UNKNOWN, Flag

_NUMSTAT = re.compile(rb"(\d+)\t(\d+)\t")
_LOG = ("log", "-M", "--numstat", "-U0", "--root")


def count_lines(folder: Path, shas: Sequence[str]) -> dict[str, int]:
    """Returns the lines that git says each commit adds and deletes, together.

    Patch lines start with a sign, so none can pass for a count.
    """
    mark = secrets.token_hex(8).encode()
    lines: dict[str, int] = {}
    command = git_command(folder, *_LOG, f"--format={mark.decode()}%H", "--no-walk=unsorted", "--stdin")
    with tempfile.TemporaryFile() as request:
        request.write("".join(f"{sha}\n" for sha in shas).encode())
        request.seek(0)
        with subprocess.Popen(command, stdin=request, stdout=subprocess.PIPE) as git:
            for line in git.stdout or ():
                if line.startswith(mark):
                    sha = line.removeprefix(mark).strip().decode()
                    lines[sha] = 0
                elif counts := _NUMSTAT.match(line):
                    lines[sha] += int(counts[1]) + int(counts[2])
    return lines


def can_diff(folder: Path, sha: str) -> bool:
    return subprocess.run(git_command(folder, *_LOG, "-1", sha), capture_output=True).returncode == 0


def compare(folder: Path) -> bool:
    """Syncs the repository, prints what disagrees with git, and says whether everything agrees."""
    with scratch_installation() as installation:
        repo = add_and_sync(installation, folder)
        with installation.db.read() as session:
            rows = session.run_sql("SELECT sha, added + deleted + excluded, flag FROM commits ORDER BY id DESC").all()
    expected = set(ask_git(folder, "rev-list", "--no-merges", repo.head).split()) if repo.head else set()
    readable = {sha: lines for sha, lines, flag in rows if flag not in LINES_UNKNOWN}
    by_git = count_lines(folder, list(readable)) if readable else {}
    faults = [f"{sha} is not stored, or should not be" for sha in expected ^ {row.sha for row in rows}]
    faults += [f"{sha} has {n} lines, git {by_git.get(sha)}" for sha, n in readable.items() if n != by_git.get(sha)]
    missing = (row.sha for row in rows if row.flag == Flag.MISSING_OBJECTS)
    faults += [f"{sha} is flagged, but git can diff it" for sha in missing if can_diff(folder, sha)]
    print(
        f"{folder}: {len(rows):,} of {len(expected):,} commits stored, {len(rows) - len(readable):,} unreadable, "
        f"{sum(readable.values()):,} lines, {len(faults)} disagreements",
        *faults[:20],
        sep="\n  ",
        flush=True,
    )
    return not faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("git_dirs", nargs="+", type=Path)
    agreed = [compare(folder) for folder in parser.parse_args().git_dirs]
    raise SystemExit(0 if all(agreed) else 1)


if __name__ == "__main__":
    main()

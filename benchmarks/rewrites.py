"""Score the changes that are marked as rewritten by a fix against `git blame`.

Usage: python -m benchmarks.rewrites GIT_DIR [--fixes 100] [--seed 0] [--errors]

The sample is drawn from the commits classed as fixes that delete lines of code. For each, git blames the deleted
lines in the parent. A blamed commit should be linked if it landed in the 30 days before the fix and not together with
it. Merges are never stored, so lines that blame gives to one are left out.
"""

import argparse
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from subprocess import CalledProcessError

from benchmarks.scratch import add_and_sync, ask_git, scratch_installation
from profiles.history.files import FileRole, role_of
from profiles.periods import DAY
from profiles.work.quality import FIX_DAYS

_FIXES = """SELECT c.sha, p.path, coalesce(o.path, p.path) FROM commits c JOIN changes f ON f.commit_id = c.id
    JOIN paths p ON p.id = f.path_id LEFT JOIN paths o ON o.id = f.old_path_id WHERE c.kind = 'fix' AND f.deleted > 0"""
_LINKS = """SELECT c.sha, t.sha FROM links l JOIN commits c ON c.id = l.commit_id JOIN commits t ON t.id = l.target_id
    WHERE l.relation = 'fixed'"""


def blame_deleted(folder: Path, sha: str, path: str, old_path: str) -> Iterator[str]:
    patch = ask_git(folder, "diff", "-U0", f"{sha}^:{old_path}", f"{sha}:{path}") if _has(folder, sha, path) else None
    hunks = re.findall(r"^@@ -(\d+)(?:,(\d+))? ", patch or "", re.MULTILINE)
    # No range is the whole file, which is right for one that was deleted.
    ranges = [f"-L{start},+{length or 1}" for start, length in hunks if length != "0"]
    blame = ask_git(folder, "blame", "--incremental", *ranges, f"{sha}^", "--", old_path)
    yield from re.findall(r"^([0-9a-f]{40,}) \d+ \d+ \d+$", blame, re.MULTILINE)


def _has(folder: Path, sha: str, path: str) -> bool:
    return bool(ask_git(folder, "ls-tree", sha, "--", path))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("git_dir", type=Path)
    parser.add_argument("--fixes", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--errors", action="store_true", help="list the wrong and the missed links")
    arguments = parser.parse_args()
    files, linked = defaultdict(list), defaultdict(set)
    with scratch_installation() as installation:
        add_and_sync(installation, arguments.git_dir)
        with installation.db.read() as session:
            landed = dict(session.run_sql("SELECT sha, landed_at FROM commits").all())
            for sha, path, old_path in session.run_sql(_FIXES).all():
                if role_of(path) is FileRole.CODE:
                    files[sha].append((path, old_path))
            for sha, target in session.run_sql(_LINKS).all():
                linked[sha].add(target)
    fixes = right = marked = true = alike = 0
    for sha in random.Random(arguments.seed).sample(sorted(files), len(files)):
        try:
            blamed = {each for paths in files[sha] for each in blame_deleted(arguments.git_dir, sha, *paths)}
        except CalledProcessError:
            continue  # The clone lacks a version that blame needs.
        truth = {each for each in blamed & landed.keys() if landed[sha] - FIX_DAYS * DAY <= landed[each] != landed[sha]}
        right, marked, true = right + len(truth & linked[sha]), marked + len(linked[sha]), true + len(truth)
        fixes, alike = fixes + 1, alike + (truth == linked[sha])
        if arguments.errors and truth != linked[sha]:
            print(sha, "wrong:", *sorted(linked[sha] - truth), "missed:", *sorted(truth - linked[sha]))
        if fixes == arguments.fixes:
            break
    print(f"{fixes} fixes, {alike} with exactly the links that blame gives")
    print(f"precision {right / max(marked, 1):.2f} ({right} of {marked})")
    print(f"recall {right / max(true, 1):.2f} ({right} of {true})")


if __name__ == "__main__":
    main()

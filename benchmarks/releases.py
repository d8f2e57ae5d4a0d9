"""Compare releases with git, and time tracing their tags.

Usage: python -m benchmarks.releases GIT_DIR [--extra-tags 0]

Each release is compared with `git rev-list --no-merges`, and so is each pair of tags that are neighbours by date.
"""

import argparse
import random
import time
from datetime import date
from itertools import pairwise
from pathlib import Path

from sqlalchemy import select

from benchmarks.scratch import add_and_sync, ask_git, scratch_installation
from jobs.git.reach import trace_tags
from jobs.git.tags import list_tags
from jobs.installation import Installation
from jobs.sync.repo import open_repo
from storage.history.tables import CommitRow, Repo
from storage.reports.tags import repo_tags, resolve_tags
from storage.reports.view import open_view


def compare(installation: Installation, repo: Repo, folder: Path) -> None:
    def listed(*revisions: str) -> set[str]:
        return set(ask_git(folder, "rev-list", "--no-merges", *revisions, "--").split())

    branch, wrong = listed(repo.head or "HEAD"), 0
    with installation.db.read() as session:
        view = open_view(session, {repo.id: repo}, installation.settings.zone, date.max)
        tags = repo_tags(view, repo.id)
        pairs = {(one.name, other.name) for one, other in pairwise(sorted(tags.tags, key=lambda tag: tag.at))}
        pairs |= {(before.name, tag.name) for tag in tags.tags if (before := tags.before(tag))}
        for after, up_to in sorted(pairs):
            wanted, period = listed(f"refs/tags/{after}..refs/tags/{up_to}"), resolve_tags(view, after, up_to)
            found = set(session.column(select(CommitRow.sha).where(view.during(period).commits)))
            if (found, period.off_branch) != (wanted & branch, len(wanted - branch)):
                wrong += 1
                print(
                    f"{after}..{up_to}: {len(found)} and {period.off_branch} off the branch, but git has {len(wanted)}"
                )
    print(f"{len(pairs) - wrong} of {len(pairs)} ranges agree with git")


def time_tracing(installation: Installation, repo: Repo, folder: Path, extra: int) -> None:
    git, commits = open_repo(installation.settings, repo), ask_git(folder, "rev-list", "--all").split()
    targets = list_tags(git).targets
    targets |= {f"extra-{n}": sha for n, sha in enumerate(random.Random(0).choices(commits, k=extra))}
    started = time.perf_counter()
    trace_tags(git, repo.head or "HEAD", targets)
    print(f"{len(targets):,} tags on {repo.progress:,} commits were traced in {time.perf_counter() - started:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("git_dir", type=Path)
    parser.add_argument("--extra-tags", type=int, default=0, help="time that many more, on random commits")
    arguments = parser.parse_args()
    with scratch_installation() as installation:
        repo = add_and_sync(installation, arguments.git_dir)
        compare(installation, repo, arguments.git_dir)
        time_tracing(installation, repo, arguments.git_dir, arguments.extra_tags)


if __name__ == "__main__":
    main()

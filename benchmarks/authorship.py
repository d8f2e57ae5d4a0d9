"""Check and time authorship: `python -m benchmarks.authorship GIT_DIR...`.

Each repository is synced without its last commits and blamed, which is timed beside `git log`. Those commits are then
added and timed. For a sample of files,
the first person of "who wrote FILE" is compared with the author who has most lines in `git blame -w -C`.
"""

import argparse
import os
import random
import re
import statistics
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple, cast

from sqlalchemy import select

from benchmarks.experts import git
from benchmarks.sync import quietly, timed
from bot.assistant import Assistant
from bot.render.blocks import to_blocks
from bot.tools.viewer import operator_viewer
from jobs.authorship.job import update_authorship
from jobs.authorship.search import search_code
from jobs.installation import Installation
from jobs.settings import Settings
from jobs.startup import open_installation
from jobs.sync.repo import sync_repo
from jobs.sync.tracking import add_repo
from profiles.authorship.messages import fragments_of
from profiles.authorship.symbols import Symbol
from profiles.authorship.targets import MessageTarget, NameTarget
from storage.authorship.files import read_trees, searched_files
from storage.authorship.tables import TreeFile
from storage.history.repos import list_repos
from storage.people.tables import PERSON, IdentityRow, PersonRow

_FILES = 100
_LATEST = 5


class Seconds(NamedTuple):
    wall: float
    cpu: float
    """Of this process and of git."""

    def __str__(self) -> str:
        return f"{self.wall:.1f} s ({self.cpu:.1f} s of CPU)"


def measured(work: Callable[[], object]) -> Seconds:
    cpu_before = sum(os.times()[:4])
    wall = timed(work)
    return Seconds(wall, sum(os.times()[:4]) - cpu_before)


def catch_up(installation: Installation, source: Path, folder: Path, name: str) -> tuple[Path, int]:
    """Blames a copy that lacks the latest commits, and then adds them one at a time."""
    copy = folder / f"{name}.git"
    git(copy.parent, "clone", "--quiet", "--bare", "--shared", "--single-branch", "--no-tags", str(source), str(copy))
    first, *latest = git(source, "rev-list", "--first-parent", "--reverse", f"-{_LATEST + 1}", "HEAD").split()
    git(copy, "update-ref", "HEAD", first)
    repo = add_repo(installation, str(copy), f"bench/{name}")[0].id
    sync_repo(installation, repo)
    log = measured(lambda: quietly(["git", "--git-dir", str(copy), "log", "--no-merges", "--numstat", "-M"]))
    whole = measured(lambda: update_authorship(installation, threads=installation.settings.processes))
    print(f"{source}: blamed in {whole}; git log took {log}", flush=True)
    steps = []
    for sha in latest:
        git(copy, "update-ref", "HEAD", sha)
        steps.append(measured(lambda: (sync_repo(installation, repo), update_authorship(installation))))
    print(f"  each new commit in {min(steps)} to {max(steps)}", flush=True)
    return copy, repo


def agreement(installation: Installation, copy: Path, name: str, paths: Iterable[str]) -> str:
    assistant, viewer, today = Assistant(installation), operator_viewer(), datetime.now(UTC).date()
    with installation.db.read() as session:
        known = select(IdentityRow.address, PersonRow.name).join(PersonRow, PERSON).where(~PersonRow.bot)
        names = session.mapping(known)
    same = []
    for path in paths:
        blamed = git(copy, "-c", "mailmap.blob=", "blame", "-w", "-C", "--line-porcelain", "HEAD", "--", path)
        addresses = re.findall("^author-mail <(.*)>$", blamed, re.MULTILINE)
        if lines := Counter(names[each.lower()] for each in addresses if each.lower() in names):
            question = assistant.understand(f"who wrote `/{path}` in {name}", assistant.context(viewer, today))
            report = cast(dict[str, Any], assistant.answer(question, viewer, today, with_report=True).report or {})
            first = [person["name"] for person in report.get("people", [])][:1]
            same.append(bool(first) and lines[first[0]] == max(lines.values()))
            if not same[-1]:
                print(f"  {path}: {first}, but git has {lines.most_common(1)}")
    return f"{sum(same)} of {len(same)}"


def slowest(installation: Installation, questions: Iterable[str]) -> str:
    assistant, viewer, today = Assistant(installation), operator_viewer(), datetime.now(UTC).date()

    def ask(text: str) -> None:
        to_blocks(assistant.answer(assistant.understand(text, assistant.context(viewer, today)), viewer, today).reply)

    ask("help")
    times = [timed(lambda: ask(text)) for text in questions]  # noqa: B023
    return f"{1000 * statistics.quantiles(times, n=20)[-1]:.0f} ms"


def measure(installation: Installation, source: Path, folder: Path, name: str) -> None:
    copy, repo = catch_up(installation, source, folder, name)
    chance = random.Random(1)
    with installation.db.read() as session:
        files = session.column(
            select(TreeFile.path).where(TreeFile.repo_id == repo, TreeFile.lines > 0).order_by(TreeFile.path)
        )
    paths = chance.sample(files, min(_FILES, len(files)))
    print(f"  same first author as git blame -w -C: {agreement(installation, copy, name, paths)}")
    authors = [line.partition("\t")[2] for line in git(copy, "shortlog", "-sn", "HEAD").splitlines()[:15]]
    questions = [
        *(f"who wrote {path} in {name}" for path in paths[:30]),
        *(f"who owns {path.rpartition('/')[0] or path} in {name}" for path in paths[30:60]),
        *(f"what depends on {author} in {name}" for author in authors),
        *(f"{asked} {name}" for asked in ("who owns", "bus factor of", "orphaned code in")),
    ]
    print(f"  ownership answers, 95th percentile: {slowest(installation, questions)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("git_dirs", nargs="+", type=Path)
    parser.add_argument("--search-over", type=int, default=20, metavar="N", help="repositories, taking these in turn")
    options = parser.parse_args()
    sources = [each.absolute() for each in options.git_dirs]
    with tempfile.TemporaryDirectory() as home:
        url = f"sqlite:///{home}/bylines.db"
        installation = open_installation(Settings.model_validate({"home": home, "database_url": url}))
        for number, source in enumerate(sources):
            measure(installation, source, Path(home), f"sample{number}")
        print(
            f"a search over {options.search_over} repositories: {search_time(installation, options.search_over):.1f} s"
        )
        installation.db.close()


def search_time(installation: Installation, count: int) -> float:
    """The slower of a name and a message."""
    with installation.db.read() as session:
        repos = list_repos(session)
        trees = read_trees(session, [repo.id for repo in repos])
        tips = [(repo, trees[repo.id]) for repo in islice(cycle(repos), count)]
        search = partial(search_code, installation.settings, tips, lambda repo: searched_files(session, repo.id))
        name = NameTarget(Symbol("spawn_blocking", ""))
        message = MessageTarget(fragments_of("RuntimeError: working outside of request context"))
        return max(timed(partial(search, target)) for target in (name, message))


if __name__ == "__main__":
    main()

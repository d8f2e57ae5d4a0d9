"""Time of finding, ranking and reading changes by their messages, on the company that `benchmarks.answers` generates.

    python -m benchmarks.messages FOLDER [--commits 1000000] [--database POSTGRES_URL]

Each search does what a tool does for it: it counts the matches, ranks them and reads the first twenty.
"""

import argparse
import random
import time
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path

from pydantic import SecretStr
from sqlalchemy import func, select

from benchmarks.company import TODAY, VOCABULARY, fill, person_name, repo_name, ticket, topic
from bot.assistant import Assistant
from bot.tools.viewer import operator_viewer
from jobs.settings import Settings
from jobs.startup import open_installation
from profiles.periods import Period
from profiles.scope import Scope
from profiles.skills.vocabulary import load_vocabulary
from storage.history.repos import list_repos
from storage.history.tables import CommitRow
from storage.reports.change_refs import find_commits
from storage.reports.messages import read_changes, read_message
from storage.reports.ranking import rank
from storage.reports.scoping import narrow, scoped
from storage.reports.searching import breaking_changes
from storage.reports.text_search import latest_part, with_text
from storage.reports.view import View, open_view

Task = Callable[[View], object]
_YEAR = Period(date(2025, 1, 1), date(2025, 12, 31), "in 2025")


def find(text: str, view: View) -> None:
    search = with_text(view, text)
    counted = narrow(latest_part(view) if search.is_vast else view, search.selection)
    counted.session.value(select(func.count()).where(counted.commits, *counted.of_identities(CommitRow.identity_id)))
    read_changes(view, rank(view, search, 20), search)


def ask_why(text: str, view: View) -> None:
    search = with_text(view, text)
    read_changes(view, rank(view, search, 20, some_words=True), search)


def look_up(ref: str, view: View) -> None:
    ids = find_commits(view, ref)
    read_changes(view, ids[:20])
    read_message(view, ids[0])


def count_breaking(view: View) -> None:
    view.session.value(select(func.count()).where(narrow(view, breaking_changes(view)).commits))


def tasks(person_id: Callable[[int], int]) -> dict[str, list[Task]]:
    chance = random.Random(2)

    def skewed(size: int) -> int:
        """The busy and the common are asked about far more often than their share."""
        return int(size ** chance.random()) - 1

    def words(count: int) -> str:
        return " ".join(topic(skewed(VOCABULARY)) for _ in range(count))

    def in_repo(name: str, task: Task, view: View) -> object:
        return task(view.within(key for key, repo in view.repos.items() if repo.name == name))

    def of_person(person: int, task: Task, view: View) -> object:
        return task(replace(view, people=frozenset({person})))

    def in_year(task: Task, view: View) -> object:
        return task(view.during(_YEAR))

    def in_path(path: str, task: Task, view: View) -> object:
        return task(scoped(view, Scope(paths=(path,)), partial(load_vocabulary, "")))

    def searches(count: int) -> list[Task]:
        return [partial(find, words(chance.choice((1, 1, 2, 3)))) for _ in range(count)]

    return {
        "words": searches(60),
        "the ten commonest words": [partial(find, topic(rank)) for rank in range(10)],
        "words in a repository": [partial(in_repo, repo_name(skewed(200)), task) for task in searches(40)],
        "words of a person": [partial(of_person, person_id(skewed(200)), task) for task in searches(40)],
        "words in a year": [partial(in_year, task) for task in searches(40)],
        "words in a folder": [partial(in_path, f"src/{topic(skewed(12))}/", task) for task in searches(20)],
        "a question": [partial(ask_why, f"why did we {words(chance.randint(3, 8))}") for _ in range(40)],
        "a ticket": [partial(find, ticket(skewed(200), 1 + skewed(50))) for _ in range(20)],
        "a name in bodies": [partial(find, person_name(rank)) for rank in range(10)],
        "a number": [partial(look_up, f"#{1 + skewed(100)}") for _ in range(20)],
        "breaking changes": [count_breaking] * 5,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--commits", type=int, default=1_000_000)
    parser.add_argument("--database", type=SecretStr)
    parser.add_argument("--only", default="", help="a part of the labels to run")
    options = parser.parse_args()
    installation = open_installation(
        Settings.model_construct(home=options.folder.absolute(), database_url=options.database)
    )
    with installation.db.read() as session:
        filled = bool(list_repos(session))
    if not filled:
        fill(installation, options.commits, options.commits // 50, 200)
    viewer = operator_viewer()
    directory = Assistant(installation).context(viewer, TODAY).directory

    def milliseconds(task: Task) -> tuple[float, float]:
        started, used = time.perf_counter(), time.process_time()
        with installation.db.read() as session:
            task(open_view(session, viewer.repos(session), installation.settings.zone, TODAY))
        return 1000 * (time.perf_counter() - started), 1000 * (time.process_time() - used)

    for label, each in tasks(lambda rank: next(iter(directory.named(person_name(rank))), 0)).items():
        if options.only in label:
            wall, cpu = (sorted(times) for times in zip(*map(milliseconds, each), strict=True))
            median, p95 = len(each) // 2, int(0.95 * (len(each) - 1))
            print(
                f"{label:24} median {wall[median]:4.0f} ms   p95 {wall[p95]:4.0f} ms   worst {wall[-1]:4.0f} ms"
                f"   own CPU at p95 {cpu[p95]:4.0f} ms"
            )


if __name__ == "__main__":
    main()

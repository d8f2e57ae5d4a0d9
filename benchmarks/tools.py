"""Time of `find_changes`, `count_changes` and `get_change` in a running process, on a generated company.

    python -m benchmarks.tools FOLDER [--commits 1000000] [--database POSTGRES_URL]

It shares its data with `benchmarks.answers`. Each part of a call is drawn by itself, with the shares that are stated
below. A call is timed from its arguments to its JSON. A refusal is counted, and is left out of the times.
"""

import argparse
import json
import random
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import SecretStr
from sqlalchemy import select

from benchmarks.company import TEAM, TODAY, VOCABULARY, open_company, person_name, repo_name, ticket, topic
from bot.tools.toolbox import Toolbox
from bot.tools.viewer import operator_viewer
from profiles.errors import BylinesError
from storage.history.repos import list_repos
from storage.history.tables import CommitRow

Given = dict[str, Any]

PLACES = {
    "everything": 20,
    "person": 20,
    "team": 5,
    "repository": 20,
    "person in a repository": 5,
    "folder in a repository": 10,
    "folder everywhere": 10,
    "file in a repository": 5,
    "file everywhere": 5,
}
ORDERS = {"relevance": 55, "newest": 20, "oldest": 15, "largest": 10}
GROUPINGS = (None, "month", "quarter", "year", "kind", "repo", "folder", "file", "person")
WITH_PERIOD = 0.5
WITH_TEXT = {"find_changes": 0.5, "count_changes": 0.2}
WITH_KINDS = 0.15
WITH_EXCLUSION = 0.1
WITH_FLAG = 0.04
ON_A_LATER_PAGE = 0.1

_PERIODS: Sequence[Given] = (
    {"since": "2026-08-01", "until": "2026-08-31"},
    {"since": "2026-06-17"},
    {"since": "2025-01-01", "until": "2025-12-31"},
    {"since": "2023-09-15"},
)
_REPOS = 200


class Call(NamedTuple):
    tool: str
    place: str
    given: Given


class Timing(NamedTuple):
    milliseconds: float
    cpu_milliseconds: float
    call: Call


class Mix:
    """Makes calls as a model would. The busy and the common are asked about far more often than their share."""

    def __init__(self, seed: int, people: int) -> None:
        self.chance = random.Random(seed)
        self.people = people

    def search(self, tool: str) -> Call:
        """Returns a call of `find_changes` or `count_changes`."""
        chance, place = self.chance, self._one_of(PLACES)
        given = self._place(place)
        if chance.random() < WITH_PERIOD:
            given |= chance.choice(_PERIODS)
        if chance.random() < WITH_TEXT[tool]:
            given["text"] = self._text()
        if chance.random() < WITH_KINDS:
            given["kinds"] = chance.choice((["fix"], ["feature"], ["fix", "performance"]))
        if chance.random() < WITH_EXCLUSION:
            given["exclude"] = self._exclusion()
        if chance.random() < WITH_FLAG:
            given[chance.choice(("breaking", "security"))] = True
        if tool == "find_changes":
            given["order"] = self._one_of(ORDERS)
        else:
            given["by"] = chance.choice(GROUPINGS)
        if chance.random() < ON_A_LATER_PAGE:
            given["cursor"] = str(chance.choice((20, 40, 150, 600)))
        return Call(tool, place, given)

    def look_up(self, repo: str, sha: str, number: int) -> Call:
        """Returns a call of `get_change` that names the commit in one of four ways."""
        ways: Sequence[Given] = (
            {"ref": sha},
            {"ref": sha[:10]},
            {"ref": f"#{number}", "repo": repo},
            {"ref": f"https://github.com/{repo}/pull/{number}"},
        )
        return Call("get_change", "", self.chance.choice(ways))

    def skewed(self, size: int) -> int:
        return int(size ** self.chance.random()) - 1

    def _one_of(self, shares: Mapping[str, int]) -> str:
        return self.chance.choices(list(shares), list(shares.values()))[0]

    def _place(self, place: str) -> Given:
        given: Given = {}
        if place.endswith("repository"):
            given["repos"] = [repo_name(self.skewed(_REPOS))]
        if place.startswith("person"):
            given["people"] = [self._person()]
        elif place == "team":
            given["teams"] = [TEAM]
        elif place.startswith("folder"):
            given["paths"] = [self._folder()]
        elif place.startswith("file"):
            given["paths"] = [f"{topic(5 * self.skewed(40))}.py"]
        return given

    def _person(self) -> str:
        return person_name(self.skewed(self.people // 10))

    def _folder(self) -> str:
        """One in ten is at the top, four are inside `src`, and five are inside those."""
        share, rank = self.chance.random(), self.skewed(200)
        if share < 0.1:
            return self.chance.choice(("src", "tests"))
        if share < 0.5:
            return f"src/{topic(self.skewed(12))}"
        return f"src/{topic(rank % 12)}/{topic(rank % 97)}"

    def _text(self) -> str:
        """One in ten is a ticket's key, one is a whole question, and the others are one to three words."""
        share = self.chance.random()
        if share < 0.1:
            return ticket(self.skewed(_REPOS), 1 + self.skewed(50))
        if share < 0.2:
            return f"why did we {self._words(self.chance.randint(3, 8))}"
        return self._words(self.chance.choice((1, 1, 2, 3)))

    def _words(self, count: int) -> str:
        return " ".join(topic(self.skewed(VOCABULARY)) for _ in range(count))

    def _exclusion(self) -> Given:
        choices: Sequence[Given] = (
            {"people": [self._person()]},
            {"repos": [repo_name(self.skewed(_REPOS))]},
            {"paths": [self._folder()]},
            {"kinds": ["docs", "chore"]},
            {"text": self._words(1)},
        )
        return self.chance.choice(choices)


def make_calls(toolbox: Toolbox, mix: Mix, count: int) -> list[Call]:
    """Returns that many calls of each tool, shuffled."""
    calls = [mix.search(tool) for tool in WITH_TEXT for _ in range(count)]
    with toolbox.installation.db.read() as session:
        repos = {repo.name: repo for repo in list_repos(session)}
        for _ in range(count):
            repo = repos[repo_name(mix.skewed(_REPOS))]
            position = mix.chance.randrange(repo.progress)
            sha = session.value(select(CommitRow.sha).where(CommitRow.id == repo.first_id + position))
            calls.append(mix.look_up(repo.name, sha or "", position + 1))
    mix.chance.shuffle(calls)
    return calls


def time_call(toolbox: Toolbox, call: Call) -> Timing:
    started, used = time.perf_counter(), time.process_time()
    toolbox.call(call.tool, operator_viewer(), call.given, TODAY).model_dump_json()
    return Timing(1000 * (time.perf_counter() - started), 1000 * (time.process_time() - used), call)


def report(timings: Sequence[Timing]) -> None:
    rows: dict[str, Callable[[Call], bool]] = {
        "find_changes": lambda call: call.tool == "find_changes",
        "count_changes": lambda call: call.tool == "count_changes",
        "get_change": lambda call: call.tool == "get_change",
        "with a folder": lambda call: call.place.startswith("folder"),
        "with a file": lambda call: call.place.startswith("file"),
        "with text": lambda call: "text" in call.given,
        "with an exclusion": lambda call: "exclude" in call.given,
        "by folder or file": lambda call: call.given.get("by") in ("folder", "file"),
    }
    for label, belongs in rows.items():
        wall = sorted(each.milliseconds for each in timings if belongs(each.call))
        cpu = sorted(each.cpu_milliseconds for each in timings if belongs(each.call))
        if wall:
            p95 = int(0.95 * (len(wall) - 1))
            print(
                f"{label:18} {len(wall):4} calls   median {wall[len(wall) // 2]:4.0f} ms   p95 {wall[p95]:4.0f} ms"
                f"   worst {wall[-1]:4.0f} ms   own CPU at p95 {cpu[p95]:4.0f} ms"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--commits", type=int, default=1_000_000)
    parser.add_argument("--database", type=SecretStr)
    parser.add_argument("--calls", type=int, default=500, help="how many of each tool")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--worst", type=int, default=10, help="how many of the slowest calls to print")
    options = parser.parse_args()
    toolbox = Toolbox(open_company(options.folder, options.database, options.commits))
    calls = make_calls(toolbox, Mix(options.seed, options.commits // 50), options.calls)
    time_call(toolbox, Call("find_changes", "person", {"people": [person_name(9)]}))  # This indexes the names.

    timings, refusals = [], []
    for call in calls:
        try:
            timings.append(time_call(toolbox, call))
        except BylinesError as error:
            refusals.append(str(error))
    report(timings)
    print(f"{len(refusals)} calls were refused", *(f"such as: {each}" for each in refusals[:1]))
    for timing in sorted(timings, key=lambda each: each.milliseconds, reverse=True)[: options.worst]:
        print(f"{timing.milliseconds:5.0f} ms  {timing.call.tool} {json.dumps(timing.call.given)}")


if __name__ == "__main__":
    main()

"""Time from a question's text to its Slack blocks, in a running process, on a generated company.

    python -m benchmarks.answers FOLDER [--commits 1000000] [--database POSTGRES_URL]

The data is generated once, which takes minutes, and is kept in FOLDER or the database for later runs.
"""

import argparse
import random
import time
from pathlib import Path

from pydantic import SecretStr

from benchmarks.company import TEAM, TODAY, open_company, person_name, repo_name, topic
from bot.assistant import Assistant
from bot.questions.question import Intent
from bot.render.blocks import to_blocks
from bot.tools.viewer import operator_viewer

_PERIODS = ("", "", " last month", " in the last 90 days", " in 2025")


def questions(people: int, repos: int) -> dict[str, tuple[Intent, list[str]]]:
    chance = random.Random(2)

    def skewed(size: int) -> int:
        """The busy are asked about far more often than their share."""
        return int(size ** chance.random()) - 1

    def person() -> str:
        return person_name(skewed(people // 10))

    def repo() -> str:
        return repo_name(skewed(repos))

    def period() -> str:
        return chance.choice(_PERIODS)

    months = [f"2026-{month:02}" for month in range(1, 9)]
    topics = [topic(skewed(2_000)) + chance.choice(("", "", f" {topic(skewed(2_000))}")) for _ in range(50)]
    places = [f"src/{topic(skewed(12))}" for _ in range(5)] + [f"{topic(skewed(200))}.py" for _ in range(5)]
    folders = [f"src/{topic(n % 12)}/{topic(n % 97)}" for n in (skewed(200) for _ in range(3))] + places[:2]
    files = [f"{topic(5 * skewed(40))}.py" for _ in range(5)]
    return {
        "profile": (Intent.PROFILE, [f"profile {person()}{period()}" for _ in range(100)]),
        "profile, busiest person": (Intent.PROFILE, [f"profile {person_name(0)}{each}" for each in _PERIODS * 4]),
        "repository": (Intent.REPO, [f"repo {repo()}{period()}" for _ in range(60)]),
        "experts": (Intent.EXPERTS, [f"who knows about {subject}" for subject in topics + places]),
        "person on a topic": (Intent.HISTORY, [f"what did {person()} do on {each}{period()}" for each in topics[:30]]),
        "folder or file": (Intent.REPO, [f"what changed in {place}{period()}" for place in (folders + files) * 3]),
        "topic": (Intent.REPO, [f"what work was done on {each}{period()}" for each in topics[:30]]),
        "kind of work": (Intent.REPO, [f"what bugs were fixed in {repo()}{period()}" for _ in range(30)]),
        "team": (Intent.HISTORY, [f"what did the {TEAM} team ship{each}" for each in _PERIODS * 4]),
        "person outside a repository": (
            Intent.HISTORY,
            [f"what did {person()} do outside of {repo()}{period()}" for _ in range(30)],
        ),
        "comparison": (Intent.COMPARISON, [f"compare {each()} in Q2 with Q1" for each in (person, repo) * 15]),
        "digest, all repositories": (Intent.DIGEST, [f"digest {month}" for month in months]),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--commits", type=int, default=1_000_000)
    parser.add_argument("--database", type=SecretStr)
    parser.add_argument("--only", default="", help="a part of the labels to run")
    options = parser.parse_args()
    people, repos = options.commits // 50, 200
    assistant = Assistant(open_company(options.folder, options.database, options.commits))
    viewer = operator_viewer()

    def milliseconds(text: str, intent: Intent) -> float:
        started = time.perf_counter()
        answer = assistant.answer(assistant.understand(text, assistant.context(viewer, TODAY)), viewer, TODAY)
        to_blocks(answer.reply)
        if answer.question.intent != intent:
            raise SystemExit(f"{text!r} was understood as {answer.question.intent}")
        return 1000 * (time.perf_counter() - started)

    print(f"first question, which indexes the names: {milliseconds(f'who is {person_name(9)}', Intent.PROFILE):.0f} ms")
    for label, (intent, texts) in questions(people, repos).items():
        if options.only not in label:
            continue
        times = sorted((milliseconds(text, intent), text) for text in texts)
        median, p95, (worst, text) = times[len(times) // 2][0], times[int(0.95 * (len(times) - 1))][0], times[-1]
        print(f"{label:28} median {median:5.0f} ms   p95 {p95:5.0f} ms   worst {worst:5.0f} ms ({text})")


if __name__ == "__main__":
    main()

"""Time from a question's text to its Slack blocks, in a running process, on a generated company.

    python -m benchmarks.answers FOLDER [--commits 1000000] [--database POSTGRES_URL]

The data is generated once, which takes minutes, and is kept in FOLDER or the database for later runs.
"""

import argparse
import random
import time
from pathlib import Path

from pydantic import SecretStr

from benchmarks.company import TODAY, fill, person_name, repo_name, topic
from bot.answers.request import Asker
from bot.assistant import Assistant
from bot.questions.question import Intent
from bot.render.blocks import to_blocks
from jobs.settings import Settings
from jobs.startup import open_installation
from storage.history.repos import list_repos

_PERIODS = ("", "", " last month", " in the last 90 days", " in 2025")


def questions(people: int, repos: int) -> dict[str, tuple[Intent, list[str]]]:
    chance = random.Random(2)

    def skewed(size: int) -> int:
        """The busy are asked about far more often than their share."""
        return int(size ** chance.random()) - 1

    months = [f"2026-{month:02}" for month in range(1, 9)]
    topics = [topic(skewed(2_000)) + chance.choice(("", "", f" {topic(skewed(2_000))}")) for _ in range(50)]
    places = [f"src/{topic(skewed(12))}" for _ in range(5)] + [f"{topic(skewed(200))}.py" for _ in range(5)]
    return {
        "profile": (
            Intent.PROFILE,
            [f"profile {person_name(skewed(people // 10))}{chance.choice(_PERIODS)}" for _ in range(100)],
        ),
        "profile, busiest person": (Intent.PROFILE, [f"profile {person_name(0)}{period}" for period in _PERIODS * 4]),
        "repository": (Intent.REPO, [f"repo {repo_name(skewed(repos))}{chance.choice(_PERIODS)}" for _ in range(60)]),
        "experts": (Intent.EXPERTS, [f"who knows about {subject}" for subject in topics + places]),
        "digest, all repositories": (Intent.DIGEST, [f"digest {month}" for month in months]),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--commits", type=int, default=1_000_000)
    parser.add_argument("--database", type=SecretStr)
    options = parser.parse_args()
    people, repos = options.commits // 50, 200
    installation = open_installation(
        Settings.model_construct(home=options.folder.absolute(), database_url=options.database)
    )
    with installation.db.read() as session:
        filled = bool(list_repos(session))
    if not filled:
        fill(installation, options.commits, people, repos)
    assistant, asker = Assistant(installation), Asker()

    def milliseconds(text: str, intent: Intent) -> float:
        started = time.perf_counter()
        answer = assistant.answer(assistant.understand(text, assistant.context(asker, TODAY)), asker, TODAY)
        to_blocks(answer.reply)
        if answer.question.intent is not intent:
            raise SystemExit(f"{text!r} was understood as {answer.question.intent}")
        return 1000 * (time.perf_counter() - started)

    print(f"first question, which indexes the names: {milliseconds(f'who is {person_name(9)}', Intent.PROFILE):.0f} ms")
    for label, (intent, texts) in questions(people, repos).items():
        times = sorted((milliseconds(text, intent), text) for text in texts)
        median, p95, (worst, text) = times[len(times) // 2][0], times[int(0.95 * (len(times) - 1))][0], times[-1]
        print(f"{label:26} median {median:5.0f} ms   p95 {p95:5.0f} ms   worst {worst:5.0f} ms ({text})")


if __name__ == "__main__":
    main()

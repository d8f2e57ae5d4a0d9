"""A large fictional company. Its commits skip git, but go through the real analysis, writers and roll-ups."""

import random
import sys
from collections.abc import Iterator
from datetime import UTC, date, datetime
from functools import cache
from itertools import accumulate
from pathlib import Path

from pydantic import SecretStr

from bot.tools.toolbox import Toolbox
from bot.tools.viewer import operator_viewer
from jobs.installation import Installation
from jobs.settings import Settings
from jobs.startup import open_installation
from jobs.sync.derived import update_derived
from jobs.sync.history import store_batch
from jobs.teams import Editor, add_to_team
from profiles.history.analysis import Authored, Recipe, analyse
from profiles.history.commits import Commit, Diff, FileDiff
from profiles.history.exclusions import Exclusions
from profiles.periods import DAY
from storage.history.repos import insert_repo, list_repos, update_repo
from storage.people.identities import count_appearances, replace_appearances

TODAY = date(2026, 9, 15)
TEAM = "payments"
_END = int(datetime(2026, 9, 15, tzinfo=UTC).timestamp())
_SPAN = 10 * 365 * DAY
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
_COMMON_WORDS = ("cache", "request", "config", "kubernetes", "login", "invoice", "search", "queue", "retry", "schema")
_OPENINGS = ("feat: add", "fix: handle", "Fix", "Add", "refactor: simplify", "Update", "docs: describe", "perf: batch")
_IMPORTS = (b"", b"", b"", b"\n+import torch", b"\n+import redis", b"\n+import pytest", b"\n+from flask import g")
_GRAMMAR = ("the", "to", "a", "of", "and", "is", "in", "we", "that", "this", "it", "for", "when", "so", "but", "now")
VOCABULARY = 30_000
# In prose, the commonest telling words are far less common than in subjects.
_IN_PROSE = list(accumulate(1 / (rank + 10) for rank in range(VOCABULARY)))


def word(number: int, syllables: int = 3) -> str:
    size = len(_SYLLABLES)
    return "".join(_SYLLABLES[(number * 7919 + 13) // size**place % size] for place in range(syllables))


def person_name(rank: int) -> str:
    return f"{word(rank % 1_500).title()} {word(rank, 4).title()}"


@cache
def topic(rank: int) -> str:
    return _COMMON_WORDS[rank] if rank < len(_COMMON_WORDS) else word(rank + 50_000)


def repo_name(rank: int) -> str:
    return f"corp/{word(rank + 90_000)}"


def ticket(repo_rank: int, number: int) -> str:
    return f"{word(repo_rank + 90_000).upper()}-{number}"


def open_company(folder: Path, database: SecretStr | None, commits: int) -> Installation:
    """Opens the company, with its one team and its roll-ups up to date. It is generated if it is not there yet."""
    installation = open_installation(Settings.model_construct(home=folder.absolute(), database_url=database))
    with installation.db.read() as session:
        filled = bool(list_repos(session))
    if not filled:
        fill(installation, commits, people=commits // 50, repos=200)
    with installation.db.read() as session:
        repos = list_repos(session)
    for repo in repos:
        update_derived(installation, syncing=repo.id)  # As its sync would, which an upgraded folder needs.
    with Toolbox(installation).reading(operator_viewer(), TODAY) as reading:
        members = [reading.directory.named(person_name(3**n))[0] for n in range(7)]
    add_to_team(installation, TEAM, members, (), Editor())
    return installation


def fill(installation: Installation, commits: int, people: int, repos: int) -> None:
    """Repositories, people, files and words all follow Zipf's law, so rank 0 of each is by far the busiest."""
    chance = random.Random(1)
    weights = [1 / rank for rank in range(1, repos + 1)]
    for rank, weight in enumerate(weights):
        # Each repository has a team of its own, and the busiest people of all work in many.
        stars = [star for star in range(20) if (rank + star) % 8 == 0]
        team = [*stars, *range(rank, people, repos), *chance.sample(range(people), int(people * weight / 5))]
        count = round(commits * weight / sum(weights))
        _fill_repo(installation, repo_name(rank), _commits(chance, count, team, rank))
        print(f"\r{rank + 1} of {repos} repositories", end="", file=sys.stderr)
    print(file=sys.stderr)


def _fill_repo(installation: Installation, name: str, commits: Iterator[Commit]) -> None:
    with installation.db.write() as session:
        repo = insert_repo(session, name, f"https://github.com/{name}.git", None, ())
    window = None
    while batch := [commit for _, commit in zip(range(2_000), commits, strict=False)]:
        window = store_batch(installation, repo, range(batch[0].position, batch[-1].position + 1), batch, window)
    with installation.db.write() as session:
        replace_appearances(session, repo, count_appearances(session, repo), {})
        update_repo(session, repo.id, head="", synced_at=_END, read_branch="main", url=f"https://github.com/{name}")


def _commits(chance: random.Random, count: int, team: list[int], repo_rank: int) -> Iterator[Commit]:
    recipe = Recipe(Exclusions(), (), "")
    paths = [f"src/{topic(n % 12)}/{topic(n % 97)}/{topic(n)}.py" for n in range(max(count // 10, 20))]
    paths = [f"tests/test_{topic(n)}.py" if n % 5 == 4 else path for n, path in enumerate(paths)]
    by_rank = {size: list(accumulate(1 / (n + 1) for n in range(size))) for size in (len(team), len(paths), 5_000)}
    versions: dict[str, int] = {}
    writer = random.Random(repo_rank)
    for position in range(count):
        author, other = chance.choices(team, cum_weights=by_rank[len(team)], k=2)
        words = map(topic, chance.choices(range(5_000), cum_weights=by_rank[5_000], k=3))
        message = f"{chance.choice(_OPENINGS)} {' '.join(words)} (#{position + 1})"
        message = _explained(writer, message, ticket(repo_rank, position // 3 + 1), person_name(other))
        if position % 20 == 0:
            message += f"\n\nCo-authored-by: {person_name(other)} <{word(other, 4)}@corp.example>"
        files = []
        for path in dict.fromkeys(chance.choices(paths, cum_weights=by_rank[len(paths)], k=chance.randint(1, 4))):
            old, line, added = versions.get(path, 0), chance.randint(1, 400), chance.randint(1, 60)
            versions[path] = old + 1
            hunks = f"{line},3 +{line},{added}"
            files.append(FileDiff(path, None, old, old + 1, False, added, 3, hunks, chance.choice(_IMPORTS)))
        at = _END - _SPAN + _SPAN * position // count
        who = (person_name(author), f"{word(author, 4)}@corp.example")
        authored = Authored(position, f"{chance.getrandbits(160):040x}", *who, at, at, message, None, None)
        yield analyse(authored, Diff(files), recipe)


def _explained(writer: random.Random, subject: str, key: str, colleague: str) -> str:
    """Gives almost half of the commits a body, of 40 words in the middle and some of 1,000, and a third a ticket."""
    paragraphs = [subject]
    if writer.random() < 0.45:
        length = min(round(writer.lognormvariate(3.7, 1.1)), 2_000)
        paragraphs += [_sentence(writer) for _ in range(1 + length // 14)]
    if writer.random() < 0.02:
        paragraphs.append(f"{colleague} found this.")
    if writer.random() < 0.005:
        paragraphs.append(f"BREAKING CHANGE: {_sentence(writer)}")
    if writer.random() < 0.003:
        paragraphs.append(f"Fixes CVE-2025-{writer.randrange(1_000, 50_000)}.")
    place = writer.random()
    if place < 0.1:
        paragraphs[0] = subject.replace(" (#", f" [{key}] (#")
    elif place < 0.33:
        paragraphs.append(f"Refs: {key}")
    return "\n\n".join(paragraphs)


def _sentence(writer: random.Random) -> str:
    telling = map(topic, writer.choices(range(VOCABULARY), cum_weights=_IN_PROSE, k=7))
    pairs = zip(writer.choices(_GRAMMAR, k=7), telling, strict=True)
    return " ".join(f"{filler} {each}" for filler, each in pairs).capitalize() + "."

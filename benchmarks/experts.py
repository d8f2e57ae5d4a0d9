"""Backtest "who knows X": `python -m benchmarks.experts GIT_DIR...`.

History is cut 90 days before its last commit, synced and blamed. The subject of each later commit by an author who is
already known (five commits each at most) is then asked about, and a hit is that author among the three people named.
"""

import argparse
import math
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any, cast

from sqlalchemy import select

from bot.assistant import Assistant
from bot.questions.question import Intent, Question
from bot.tools.viewer import operator_viewer
from jobs.authorship.job import update_authorship
from jobs.installation import Installation
from jobs.settings import Settings
from jobs.startup import open_installation
from jobs.sync.repo import sync_repo
from jobs.sync.tracking import add_repo
from profiles.expertise import recency
from profiles.periods import DAY, day_of
from profiles.scope import Scope
from profiles.search.terms import PATH, SUBJECT, stems
from storage.history.tables import CommitRow
from storage.people.tables import AUTHOR, PERSON, IdentityRow, PersonRow

_HELD_OUT = 90 * DAY
_HUMANS = (
    select(PersonRow.name, CommitRow.authored_at, CommitRow.terms)
    .join_from(CommitRow, IdentityRow, AUTHOR)
    .join(PersonRow, PERSON)
    .where(~PersonRow.bot)
)
_PER_AUTHOR = 5
Guess = Callable[[str], Sequence[str]]


@dataclass(frozen=True, slots=True)
class Trial:
    installation: Installation
    today: date
    cut: int
    cases: list[tuple[str, str]]
    """Each is a subject and its author's name."""


def git(folder: Path, *args: str) -> str:
    done = subprocess.run(["git", "-C", str(folder), *args], capture_output=True, check=True)
    return done.stdout.decode(errors="replace").strip()


def prepare(source: Path, home: Path, earlier_days: int = 0) -> Trial:
    """Syncs and blames a copy that borrows the source's objects and ends at the cut."""
    end = int(git(source, "log", "-1", "--format=%ct")) - earlier_days * DAY
    cut = end - _HELD_OUT
    base, tip = (git(source, "rev-list", "-1", "--first-parent", f"--before={at}", "HEAD") for at in (cut, end))
    copy = home / "cut.git"
    if not copy.exists():
        git(home, "clone", "--quiet", "--bare", "--shared", "--single-branch", "--no-tags", str(source), str(copy))
    git(copy, "update-ref", "HEAD", base)
    installation = open_installation(
        Settings.model_validate({"home": home, "database_url": f"sqlite:///{home}/bylines.db"})
    )
    if error := sync_repo(installation, add_repo(installation, str(copy), "backtest/history")[0].id).error:
        raise SystemExit(error)
    for problem in update_authorship(installation):
        print(problem)
    with installation.db.read() as session:
        known = session.mapping(_HUMANS.with_only_columns(IdentityRow.address, PersonRow.name).distinct())
    cases, taken = [], Counter[str]()
    for line in git(source, "log", "--no-merges", "--reverse", "--format=%ae%x00%s", f"{base}..{tip}").split("\n"):
        email, _, subject = line.partition("\0")
        if (name := known.get(email.lower())) and taken[name] < _PER_AUTHOR:
            taken[name] += 1
            cases.append((subject, name))
    return Trial(installation, day_of(cut, installation.settings.zone), cut, cases)


def product(trial: Trial, *, typed: bool) -> Guess:
    assistant, viewer = Assistant(trial.installation), operator_viewer()

    def guess(subject: str) -> list[str]:
        question = Question(Intent.EXPERTS, Scope(topic=subject))
        if typed:
            question = assistant.understand(f"who knows about {subject}", assistant.context(viewer, trial.today))
        if question.intent != Intent.EXPERTS:
            return []
        report = cast(dict[str, Any], assistant.answer(question, viewer, trial.today, with_report=True).report)
        return [person["name"] for person in report["people"]]

    return guess


def baselines(trial: Trial) -> dict[str, Guess]:
    """The simple one adds up rarity times recency for each word that a commit's subject or paths share."""
    with trial.installation.db.read() as session:
        rows = session.rows(_HUMANS)
    postings = defaultdict(list)
    for name, at, terms in rows:
        for stem in {term[1:] for term in terms.split() if term[0] in (SUBJECT, PATH)}:
            postings[stem].append((name, recency(trial.cut - at)))

    def simple(subject: str) -> list[str]:
        scores: dict[str, float] = defaultdict(float)
        for stem in sorted(set(stems(subject))):
            for name, weight in postings[stem]:
                scores[name] += weight * math.log(len(rows) / len(postings[stem]))
        return sorted(scores, key=lambda name: -scores[name])[:3]

    busiest = [name for name, _ in Counter(row[0] for row in rows).most_common(3)]
    return {"simple weighting": simple, "three busiest": lambda subject: busiest}


def score(trial: Trial, guess: Guess) -> float:
    return sum(author in guess(subject) for subject, author in trial.cases) / max(len(trial.cases), 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("git_dirs", nargs="+", type=Path)
    parser.add_argument("--earlier", type=int, default=0, metavar="DAYS", help="move the cut back, for tuning")
    options = parser.parse_args()
    for source in options.git_dirs:
        with tempfile.TemporaryDirectory() as home:
            trial = prepare(source.absolute(), Path(home), options.earlier)
            guesses = {"Bylines": product(trial, typed=False), "typed as text": product(trial, typed=True)}
            scores = (f"{name} {score(trial, guess):.3f}" for name, guess in (guesses | baselines(trial)).items())
            print(f"{source}: {len(trial.cases)} commits; {', '.join(scores)}")
            trial.installation.db.close()


if __name__ == "__main__":
    main()

"""How often a "why" question leads to the commit that explains it.

    python -m benchmarks.why GIT_DIR... [--keep FOLDER]

The questions are in why.tsv. Give a clone of each repository that it names. All of them are searched together.
"""

import argparse
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.scratch import add_and_sync
from bot.tools.changes.explaining import MOST_OFFERED
from bot.tools.viewer import operator_viewer
from jobs.settings import Settings
from jobs.startup import open_installation
from storage.reports.change_refs import find_commits
from storage.reports.ranking import MOST_JUDGED, rank
from storage.reports.text_search import with_text
from storage.reports.view import View, open_view


def place_of(view: View, question: str, wanted: int) -> int | None:
    ranked = rank(view, with_text(view, question), MOST_JUDGED, some_words=True)
    return ranked.index(wanted) + 1 if wanted in ranked else None


def report(view: View) -> None:
    lines = Path(__file__).with_suffix(".tsv").read_text().splitlines()
    places = []
    for _, sha, question in (line.split("\t") for line in lines if not line.startswith("#")):
        for wanted in find_commits(view, sha):
            own_repo = view.within(key for key, repo in view.repos.items() if repo.first_id <= wanted < repo.end_id)
            places.append((place_of(own_repo, question, wanted), place_of(view, question, wanted)))
            print(*(f"{place or '-':>4}" for place in places[-1]), question)
    for label, column in zip(("its own repository", "all repositories"), zip(*places, strict=True), strict=True):
        first, offered = column.count(1), sum(place in range(1, MOST_OFFERED + 1) for place in column)
        print(f"In {label}: first for {first}, and among those offered for {offered}, of {len(column)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="*")
    parser.add_argument("--keep", type=Path, help="a folder in which the synced repositories stay for later runs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        installation = open_installation(Settings.model_construct(home=(options.keep or Path(scratch)).absolute()))
        for folder in options.folders:
            add_and_sync(installation, folder)
        with installation.db.read() as session:
            today = datetime.now(UTC).date()
            report(open_view(session, operator_viewer().repos(session), installation.settings.zone, today))


if __name__ == "__main__":
    main()

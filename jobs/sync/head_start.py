"""Setting workers to read a folder before the database is open. Loading its code takes over a second, on one core.

Nothing is known yet of what is stored, so this guesses that the folder is new. The sync takes a batch that was read
ahead only if it equals one that it wants itself, so a wrong guess costs a little work and changes nothing.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from jobs.git.branch import find_tip, objects_fingerprint, open_folder, shallow_commits
from jobs.git.memory import ROOMY_MB
from jobs.git.rules import load_rules
from jobs.git.run import Git
from jobs.runtime.workers import Workers
from jobs.settings import Settings
from profiles.errors import BylinesError

WORTH_PROCESSES = 600
"""With more commits than this to read, worker processes repay their start."""
_MOST_TO_GUESS = 10_000
"""A longer history takes longer to list, which the sync does again, than reading ahead could save."""


def workers_for(settings: Settings, sources: Iterable[str], *, read_ahead: bool = True) -> Workers:
    """Returns workers that are under way if a source is a folder with a long history. A remote's is not known yet.

    With `read_ahead`, they begin on that folder's default branch, as a first sync of all its files would.
    """
    workers = Workers(settings.processes)
    if settings.processes == 1:
        return workers
    team_skills = settings.team_skills()
    for source in sources:
        with suppress(BylinesError, OSError):  # Adding it will say what is wrong.
            git = open_folder(Path(source).resolve(), settings.git_timeout)
            commits = _count_commits(git)
            if commits > WORTH_PROCESSES:
                workers.warm(load_rules, team_skills)
                if read_ahead and commits <= _MOST_TO_GUESS:
                    _read_ahead(workers, settings, replace(git, little_memory=settings.memory_mb < ROOMY_MB))
                break
    return workers


def _count_commits(git: Git) -> int:
    """Counts the commits of what is checked out, and stops once there are too many to read ahead."""
    return int(git.text("rev-list", "--count", f"--max-count={_MOST_TO_GUESS + 1}", "--no-merges", "HEAD", "--"))


def _read_ahead(workers: Workers, settings: Settings, git: Git) -> None:
    """Gives each worker one of the first batches."""
    # These are loaded only now, so that the workers start meanwhile.
    from jobs.git.batches import cut_batches
    from jobs.git.reader import Batch, read_batch
    from jobs.git.snapshot import Snapshot
    from jobs.git.walk import walk
    from profiles.history.analysis import Recipe
    from profiles.history.exclusions import exclusions_from

    tip = find_tip(git, None)
    if tip is None:
        return
    exclusions = exclusions_from(Snapshot(git, tip.sha).rule_files, settings.exclude)
    recipe = Recipe(exclusions, (), settings.team_skills())
    landings = walk(git, tip.sha, tip.branch)
    history = Batch(git, recipe, shallow_commits(git), range(len(landings)), landings, objects_fingerprint(git))
    for batch in islice(cut_batches(history, settings.processes), settings.processes):
        workers.begin(read_batch, batch)

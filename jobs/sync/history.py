"""Making a repository's stored commits equal those of its branch.

Commits are numbered in the order in which they landed. A read finds the first position that differs and replaces
everything from there, a batch per transaction, so new commits, a force-push and a resumed read are one case.
A change to `.git-blame-ignore-revs` alone adds some stretches before that position.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain

from jobs.git.batches import cut_batches
from jobs.git.branch import apply_mailmap, objects_fingerprint, shallow_commits
from jobs.git.diffs import read_diffs
from jobs.git.mirror import doubt_mirror
from jobs.git.reader import Batch, Read, read_batch
from jobs.git.run import Git, GitError
from jobs.git.snapshot import Snapshot
from jobs.git.walk import Landing, landed_alike, walk, walk_since
from jobs.installation import Installation
from jobs.runtime.workers import Workers
from jobs.sync.head_start import WORTH_PROCESSES
from jobs.sync.recipes import fingerprint, relisted, stretches
from profiles.history.analysis import RULES_VERSION, Recipe
from profiles.history.commits import Commit, Flag
from profiles.history.exclusions import exclusions_from
from profiles.history.lineage import PagedWindow, Window
from profiles.periods import DAY
from profiles.sources import parse_remote
from profiles.work.quality import REWORK_DAYS
from storage.db.session import Session
from storage.history.arrivals import dismiss_history, remember_commits
from storage.history.commits import (
    count_swept,
    drop_commits_from,
    holds_any,
    recent_versions,
    replace_commits,
    stored_landings,
    unreadable_commits,
)
from storage.history.repos import update_repo
from storage.history.reverts import named_positions
from storage.history.tables import Repo
from storage.people.identities import count_appearances, identity_ids, replace_appearances
from storage.releases.tags import forget_tracing

Progress = Callable[[int, int], None]
"""It is told the commits that are done and their total. It may raise to stop the read, which loses nothing."""

_LARGEST_WRITE = 1_000
_MOST_SWEPT = 60_000
"""At most this many versions of files from sweeps are kept in memory, to follow lines back."""


def read_history(
    installation: Installation, repo: Repo, tip: Snapshot, workers: Workers, progress: Progress, seen_at: int
) -> int:
    """Makes the stored commits equal the branch's, and returns how many it read.

    The caller holds the repository's lock. `seen_at` becomes the new commits' time of first sight.
    """
    git = tip.git
    mirrored = parse_remote(repo.source) is not None
    try:
        read = _read(installation, repo, tip, workers, progress, seen_at)
    except GitError:
        if mirrored:
            doubt_mirror(git)
        raise
    if mirrored and read:
        with installation.db.read() as session:
            if unreadable_commits(session, repo):
                doubt_mirror(git)
    return read


def _read(
    installation: Installation, repo: Repo, tip: Snapshot, workers: Workers, progress: Progress, seen_at: int
) -> int:
    settings, git, head = installation.settings, tip.git, tip.head
    shallow = shallow_commits(git)
    skills = settings.team_skills()
    setup = fingerprint(RULES_VERSION, settings.exclude, repo.folders, skills, sorted(shallow))
    objects = objects_fingerprint(git)
    recovered = _first_recovered(installation, repo, git) if objects != repo.objects else None
    if head == repo.head and setup == repo.setup and recovered is None:
        if objects != repo.objects:
            with installation.db.write() as session:
                update_repo(session, repo.id, objects=objects)
        return 0

    recipe = Recipe(exclusions_from(tip.rule_files, settings.exclude), repo.folders, skills)
    # A read that was cut off has no head to find the old list at, so any change starts it again.
    revisions = relisted(Snapshot(git, repo.head or head), repo.recipe, setup, recipe.exclusions)
    if revisions is None:
        repo = repo.changed(head=None, progress=0)
    start, landings = _to_read(installation, repo, tip, recovered)
    again = _to_read_again(installation, repo, tip, revisions, start) if revisions else {}
    runs = [
        Batch(git, recipe, shallow, range(first, first + len(run)), run, objects)
        for first, run in (again | {start: landings}).items()
    ]
    with installation.db.write() as session:
        for first, run in again.items():
            remember_commits(session, repo, first, first + len(run))
        only_adds = repo.head and start == repo.progress
        if not only_adds:
            remember_commits(session, repo, start)
            forget_tracing(session, repo.id)
        recipe_now = fingerprint(setup, recipe.exclusions)
        update_repo(session, repo.id, head=None, progress=min([*again, start]), setup=setup, recipe=recipe_now)

    read = _store_runs(installation, repo, runs, workers, progress, seen_at)

    end = start + len(landings)
    with installation.db.write() as session:
        drop_commits_from(session, repo, settings.zone, end)
        dismiss_history(session, repo, start)
    with installation.db.read() as session:
        counts = count_appearances(session, repo)
    mailmap = apply_mailmap(git, tip.mailmap, list(counts))
    with installation.db.write() as session:
        replace_appearances(session, repo, counts, mailmap)
        update_repo(session, repo.id, head=head, progress=end, objects=objects)
    return read


def _store_runs(
    installation: Installation, repo: Repo, runs: Sequence[Batch], workers: Workers, progress: Progress, seen_at: int
) -> int:
    """Reads and stores runs of commits, a batch at a time, and returns how many commits it stored."""
    total = sum(len(run.positions) for run in runs)
    large = total > WORTH_PROCESSES
    processes = installation.settings.processes if large else 1
    batches = chain.from_iterable(cut_batches(run, processes) for run in runs)
    starts = {run.positions.start for run in runs}
    window = None
    stored = done = 0
    progress(0, total)
    for positions, commits in _read_batches(workers, batches, large):
        if positions.start in starts:  # The window lacks the commits between two runs.
            window = None
        window = store_batch(installation, repo, positions, commits, window, seen_at)
        stored += len(commits)
        done += len(positions)
        progress(done, total)
    return stored


def _to_read(installation: Installation, repo: Repo, tip: Snapshot, recovered: int | None) -> tuple[int, list[Landing]]:
    """Returns the first position that is missing or wrong, and the commits from there on."""
    git, head, branch = tip.git, tip.head, tip.branch
    appended = walk_since(git, head, repo.head, branch) if repo.head and recovered is None else None
    if appended is not None:
        with installation.db.read() as session:
            # git stops comparing by date, so a wrong clock can make it list old commits as new.
            if not holds_any(session, repo, [landing.sha for landing in appended]):
                return repo.progress, appended
    landings = walk(git, head, branch)
    limit = len(landings) if recovered is None else min(recovered, len(landings))
    if repo.head:
        limit = min(limit, landed_alike(git, repo.head, branch, landings))
    start = 0
    with installation.db.read() as session:
        for position, sha in stored_landings(session, repo):
            if position >= limit or landings[position].sha != sha:
                break
            start = position + 1
    return start, landings[start:]


def _to_read_again(
    installation: Installation, repo: Repo, tip: Snapshot, revisions: Collection[str], end: int
) -> dict[int, list[Landing]]:
    """Returns the runs of commits before `end` that depend on whether those revisions are ignored.

    Each run is under its first position.
    """
    landings = walk(tip.git, tip.head, tip.branch)[:end]
    prefixes = tuple(revisions)
    changed = [position for position, landing in enumerate(landings) if landing.sha.startswith(prefixes)]
    with installation.db.read() as session:
        named = named_positions(session, repo, changed)
    return {run.start: landings[run.start : run.stop] for run in stretches(landings, changed, named)}


def _first_recovered(installation: Installation, repo: Repo, git: Git) -> int | None:
    """Returns the position of the oldest commit that could not be read before and can be now."""
    with installation.db.read() as session:
        positions = unreadable_commits(session, repo)
    readable = (sha for sha, diff in read_diffs(git, list(positions)) if diff.flag is not Flag.MISSING_OBJECTS)
    return min((positions[sha] for sha in readable), default=None)


def store_batch(
    installation: Installation,
    repo: Repo,
    positions: range,
    commits: Sequence[Commit],
    window: Window | None,
    seen_at: int = 0,
) -> Window | None:
    """Stores the commits of those positions, with their links to earlier ones.

    It takes the window that the batch before left, and returns the one for the next.
    """
    contacts = chain.from_iterable((commit.author, *commit.coauthors) for commit in commits)
    with installation.db.write() as session:
        identities = identity_ids(session, contacts)
    trails = []
    if commits:
        floor = min(commit.landed_at for commit in commits) - REWORK_DAYS * DAY
        with installation.db.read() as session:
            window = _window(session, repo, floor, positions.start, window)
            trails = [(commit, window.follow(commit, identities[commit.author])) for commit in commits]
    with installation.db.write() as session:
        replace_commits(session, repo, installation.settings.zone, positions, trails, identities, seen_at)
    if window is None or isinstance(window, PagedWindow) or window.swept > _MOST_SWEPT:
        return None
    return window


def _window(session: Session, repo: Repo, floor: int, position: int, last: Window | None) -> Window:
    """Returns the versions of files since `floor` and before that position, from the last window if it has them."""
    if last and last.floor <= floor:
        return last.since(floor)
    if count_swept(session, repo, floor, position) > _MOST_SWEPT:
        return PagedWindow(floor, partial(recent_versions, session, repo, floor, position))
    return Window(floor, recent_versions(session, repo, floor, position))


def _read_batches(workers: Workers, batches: Iterable[Batch], large: bool) -> Iterator[Read]:
    """Yields what was read, in order and in pieces that are quick to write."""
    for result in workers.map(read_batch, batches, large=large):
        if not isinstance(result, Read):
            yield from _read_batches(workers, result, large=False)
            continue
        for at in range(0, len(result.positions), _LARGEST_WRITE):
            positions = result.positions[at : at + _LARGEST_WRITE]
            yield Read(positions, [commit for commit in result.commits if commit.position in positions])

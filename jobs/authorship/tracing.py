"""Following lines past the commits that only moved, restored or reformatted them.

git blames a line on the commit that put it where it is. If some commit removed the same text, the line is blamed again
in the version before that removal, and so on until nothing older is found. `git blame -C` would follow only the moves,
and cannot use the commit graph's filters.
"""

import threading
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from enum import Enum, auto
from itertools import chain
from pathlib import PurePosixPath
from typing import NamedTuple

from jobs.authorship.blame import Places, blame_lines, path_in_git
from jobs.git.diffs import read_patches
from jobs.git.run import Git
from profiles.authorship import matching
from profiles.authorship.matching import Hunk, Lines, Pairs
from profiles.authorship.wording import marks_to_seek
from profiles.periods import DAY
from storage.authorship.removals import (
    LandedCommit,
    Removal,
    landed_commits,
    marked_removals,
    own_removals,
    undone_removals,
)
from storage.db.database import Database
from storage.history.tables import Repo

COPY_SECONDS = 30 * DAY
"""A copy counts as a move if its original is removed within this time."""
_MOST_OTHER_REMOVALS = 8
"""The lines that one commit has in one file are compared with at most this many removals of other commits."""
_MOST_REMOVALS_OF_RESTORED_TEXT = 4
"""Text that was removed more often than this is passed around, and whoever adds it again restores nothing."""
_COMMITS_PER_LINE = 3_000
_LARGEST_UNTRACED_GROUP = 15
_UNTRACED_SHARE = 0.05


class _Reason(Enum):
    """Why a commit's lines may come from a removal."""

    REFORMATTED = auto()
    UNDONE = auto()
    MOVED = auto()
    RESTORED = auto()


class _Lead(NamedTuple):
    """A removal that some lines may come from."""

    reason: _Reason
    removal: Removal


class Tracer:
    """Traces the files of one repository. Several threads may use it at once."""

    def __init__(self, db: Database, repo: Repo, git: Git, ignored: Sequence[str]) -> None:
        self._db = db
        self._repo_id = repo.id
        self._git = git
        self._ignored = ignored
        self._most_untraced = min(repo.progress // _COMMITS_PER_LINE, _LARGEST_UNTRACED_GROUP)
        """A group of this many lines or fewer is not traced. Each step back costs a walk through the history."""
        self._one_connection = threading.Lock()

    def trace(self, text: bytes, places: Places) -> Places:
        """Returns the places at which those lines of the text were first written. It raises if git fails."""
        lines = text.split(b"\n")
        traced = dict(places)
        hunks: dict[Removal, list[Hunk]] = {}
        while places:
            older = self._step_back(lines, places, hunks)
            traced |= older
            # The lines that a commit had already may only be recognised together with those that it has got now.
            reached = {place.sha for place in older.values()}
            places = {number: place for number, place in traced.items() if place.sha in reached}
        return traced

    def _step_back(self, lines: list[bytes], places: Places, hunks: dict[Removal, list[Hunk]]) -> Places:
        """Returns an older place for each line that has one. `hunks` keeps the patches that have been read."""
        lines_by_sha: dict[str, dict[int, bytes]] = defaultdict(dict)
        for number in sorted(places):
            lines_by_sha[places[number].sha][number] = lines[number - 1]
        too_few = min(self._most_untraced, _UNTRACED_SHARE * len(lines))
        commits = self._landed([sha for sha, own in lines_by_sha.items() if len(own) > too_few])
        if not commits:
            return {}
        leads_by_commit = dict(self._find_leads(commits.values(), lines_by_sha, places))
        needed = {lead.removal for lead in chain.from_iterable(leads_by_commit.values())}
        hunks |= self._read_hunks(needed - set(hunks))

        pairs_by_removal: dict[Removal, Pairs] = defaultdict(dict)
        for commit, leads in leads_by_commit.items():
            unpaired = lines_by_sha[commit.sha]
            for reason, removal in leads:
                if not unpaired:
                    break
                pairs = _pair(reason, removal, hunks[removal], unpaired, places)
                pairs_by_removal[removal] |= pairs
                unpaired = {number: line for number, line in unpaired.items() if number not in pairs}

        found: Places = {}
        for removal, pairs in pairs_by_removal.items():
            if len(pairs) > too_few:
                before = f"{removal.commit.sha}^"
                old = blame_lines(self._git, before, removal.old_path, set(pairs.values()), self._ignored)
                found.update((number, old[line]) for number, line in pairs.items() if line in old)
        # What was removed may itself have been a later copy. Merges are not stored, and are nobody's work.
        commits |= self._landed({place.sha for place in found.values()})
        older: Places = {}
        for number, place in found.items():
            blamed_so_far = commits[places[number].sha]
            if place.sha in commits and commits[place.sha].id < blamed_so_far.id:
                older[number] = place
        return older

    def _landed(self, shas: Collection[str]) -> dict[str, LandedCommit]:
        if not shas:
            return {}
        with self._one_connection, self._db.read() as session:
            return landed_commits(session, self._repo_id, shas)

    def _find_leads(
        self, commits: Collection[LandedCommit], lines_by_sha: dict[str, dict[int, bytes]], places: Places
    ) -> Iterator[tuple[LandedCommit, list[_Lead]]]:
        """Yields each commit with the removals that its lines may come from, the likeliest first."""
        marks = {commit: _marks_of(lines_by_sha[commit.sha]) for commit in commits}
        paths = {commit: {places[number].path for number in lines_by_sha[commit.sha]} for commit in commits}
        with self._one_connection, self._db.read() as session:
            own = own_removals(session, paths)
            undone = undone_removals(session, self._repo_id, paths)
            marked = marked_removals(session, self._repo_id, set().union(*marks.values()))
        for commit in commits:
            likeliest, rare = _removals_with_marks(marks[commit], marked)
            suffixes = {PurePosixPath(path).suffix for path in paths[commit]}
            unread = [each for each in own[commit] if each.unread and PurePosixPath(each.path).suffix in suffixes]
            moved = [removal for removal in likeliest if removal.commit == commit]
            others = [removal for removal in likeliest if removal in rare and _may_precede(removal.commit, commit)]
            leads = [_Lead(_Reason.UNDONE, removal) for removal in undone[commit]]
            leads += [_Lead(_Reason.REFORMATTED, removal) for removal in own[commit] if not removal.unread]
            leads += [_Lead(_Reason.MOVED, removal) for removal in (*moved, *unread)]
            leads += [_Lead(_Reason.RESTORED, removal) for removal in others[:_MOST_OTHER_REMOVALS]]
            yield commit, leads

    def _read_hunks(self, removals: Collection[Removal]) -> dict[Removal, list[Hunk]]:
        """Reads the patches with one git for each file, however many commits changed it."""
        by_paths = defaultdict(list)
        for removal in removals:
            by_paths[removal.old_path, removal.path].append(removal)
        hunks = {}
        for (old_path, path), group in by_paths.items():
            shas = [removal.commit.sha for removal in group]
            paths = [path_in_git(self._git, f"{shas[0]}^", old_path), path_in_git(self._git, shas[0], path)]
            for removal, files in zip(group, read_patches(self._git, shas, paths), strict=True):
                patches = [file.patch for file in files if file.old_blob and (file.old_path or file.path) == old_path]
                hunks[removal] = matching.hunks_of(b"".join(patches))
        return hunks


def _marks_of(lines: Lines) -> set[int]:
    marks = set()
    for stretch in matching.stretches(lines):
        marks |= marks_to_seek(b"".join(stretch.values()))
    return marks


def _removals_with_marks(marks: set[int], marked: dict[int, list[Removal]]) -> tuple[list[Removal], set[Removal]]:
    """Returns the removals that have any of the marks, those with the most first, and then those with a rare mark."""
    hits: Counter[Removal] = Counter()
    rare = set()
    for mark in marks.intersection(marked):
        hits.update(marked[mark])
        if len(marked[mark]) <= _MOST_REMOVALS_OF_RESTORED_TEXT:
            rare.update(marked[mark])
    likeliest = sorted(hits, key=lambda removal: (-hits[removal], -removal.commit.id, removal.path))
    return likeliest, rare


def _may_precede(remover: LandedCommit, adder: LandedCommit) -> bool:
    """Says whether another commit removed text before this one added it, or soon after."""
    return remover != adder and remover.landed_at <= adder.landed_at + COPY_SECONDS


def _pair(reason: _Reason, removal: Removal, hunks: list[Hunk], lines: Lines, places: Places) -> Pairs:
    """Pairs the lines with those of a removal, as strictly as the reason for the lead calls for."""
    if reason is _Reason.REFORMATTED:
        # This goes by the lines as the commit left them, since later ones may have changed a part of a statement.
        old_lines = matching.pair_reformatted(hunks)
        in_file = {number: places[number].line for number in lines if places[number].path == removal.path}
        return {number: old_lines[line] for number, line in in_file.items() if line in old_lines}
    removed = matching.removed_lines(hunks)
    if reason is _Reason.UNDONE:
        return matching.pair_undone(lines, removed)
    if reason is _Reason.MOVED:
        return matching.pair_moved(lines, removed)
    return matching.pair_restored(lines, removed)

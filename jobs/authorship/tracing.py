"""Following lines past the commits that only moved, restored or reformatted them.

git blames a line on the commit that put it where it is. If some commit removed the same text, the line is blamed again
in the version before that removal, and so on until nothing older is found. `git blame -C` would follow only the moves,
and cannot use the commit graph's filters.
"""

import threading
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from enum import Enum, auto
from pathlib import PurePosixPath
from typing import NamedTuple

from jobs.authorship.blame import Places, blame_lines, path_in_git
from jobs.git.diffs import read_patch
from jobs.git.run import Git
from profiles.authorship import matching
from profiles.authorship.matching import Hunk, Lines, Pairs
from profiles.authorship.wording import marks_to_seek
from profiles.periods import DAY
from storage.authorship.removals import (
    Landed,
    Removal,
    landed_commits,
    marked_removals,
    own_removals,
    undone_removals,
)
from storage.db.database import Database

COPY_SECONDS = 30 * DAY
"""A copy counts as a move if its original is removed within this time."""
_MOST_OTHER_REMOVALS = 8
"""Of other commits, for the lines that one commit has in one file."""


class _Reason(Enum):
    """Why a commit's lines may come from a removal."""

    REFORMATTED = auto()
    UNDONE = auto()
    MOVED = auto()
    RESTORED = auto()


class _Lead(NamedTuple):
    reason: _Reason
    removal: Removal


class Tracer:
    """Traces the files of one repository. Several threads may use it at once."""

    def __init__(self, db: Database, repo_id: int, git: Git, ignored: Sequence[str]) -> None:
        self._db, self._repo_id, self._git, self._ignored = db, repo_id, git, ignored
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
        commits = self._landed(lines_by_sha)
        pairs_by_removal: dict[Removal, Pairs] = defaultdict(dict)
        for commit, leads in self._find_leads(commits.values(), lines_by_sha, places):
            unpaired = lines_by_sha[commit.sha]
            for reason, removal in leads:
                if not unpaired:
                    break
                if removal not in hunks:
                    hunks[removal] = self._read_hunks(removal)
                pairs = _pair(reason, removal, hunks[removal], unpaired, places)
                pairs_by_removal[removal] |= pairs
                unpaired = {number: line for number, line in unpaired.items() if number not in pairs}

        found: Places = {}
        for removal, pairs in pairs_by_removal.items():
            if pairs:
                before = f"{removal.commit.sha}^"
                old = blame_lines(self._git, before, removal.old_path, set(pairs.values()), self._ignored)
                found.update((number, old[line]) for number, line in pairs.items() if line in old)
        # What was removed may itself have been a later copy. Merges are not stored, and are nobody's work.
        commits |= self._landed({place.sha for place in found.values()})
        return {
            number: place
            for number, place in found.items()
            if place.sha in commits and commits[place.sha].id < commits[places[number].sha].id
        }

    def _landed(self, shas: Collection[str]) -> dict[str, Landed]:
        if not shas:
            return {}
        with self._one_connection, self._db.read() as session:
            return landed_commits(session, self._repo_id, shas)

    def _find_leads(
        self, commits: Collection[Landed], lines_by_sha: dict[str, dict[int, bytes]], places: Places
    ) -> Iterator[tuple[Landed, list[_Lead]]]:
        """Yields each commit with the removals that its lines may come from, the likeliest first."""
        marks = {commit: _marks_of(lines_by_sha[commit.sha]) for commit in commits}
        paths = {commit: {places[number].path for number in lines_by_sha[commit.sha]} for commit in commits}
        with self._one_connection, self._db.read() as session:
            own = own_removals(session, paths)
            undone = undone_removals(session, self._repo_id, paths)
            marked = marked_removals(session, self._repo_id, set().union(*marks.values()))
        for commit in commits:
            hits = Counter(removal for mark in marks[commit].intersection(marked) for removal in marked[mark])
            likeliest = sorted(hits, key=lambda removal: (-hits[removal], -removal.commit.id, removal.path))
            suffixes = {PurePosixPath(path).suffix for path in paths[commit]}
            unread = [each for each in own[commit] if each.unread and PurePosixPath(each.path).suffix in suffixes]
            moved = [removal for removal in likeliest if removal.commit == commit]
            others = [removal for removal in likeliest if _may_precede(removal.commit, commit)]
            leads = [_Lead(_Reason.UNDONE, removal) for removal in undone[commit]]
            leads += [_Lead(_Reason.REFORMATTED, removal) for removal in own[commit] if not removal.unread]
            leads += [_Lead(_Reason.MOVED, removal) for removal in (*moved, *unread)]
            leads += [_Lead(_Reason.RESTORED, removal) for removal in others[:_MOST_OTHER_REMOVALS]]
            yield commit, leads

    def _read_hunks(self, removal: Removal) -> list[Hunk]:
        sha = removal.commit.sha
        paths = {path_in_git(self._git, f"{sha}^", removal.old_path), path_in_git(self._git, sha, removal.path)}
        for file in read_patch(self._git, sha, sorted(paths)):
            if file.old_blob and (file.old_path or file.path) == removal.old_path:
                return matching.hunks_of(file.patch)
        return []


def _marks_of(lines: Lines) -> set[int]:
    marks = set()
    for stretch in matching.stretches(lines):
        marks |= marks_to_seek(b"".join(stretch.values()))
    return marks


def _may_precede(remover: Landed, adder: Landed) -> bool:
    """Says whether another commit removed text before this one added it, or soon after."""
    return remover != adder and remover.landed_at <= adder.landed_at + COPY_SECONDS


def _pair(reason: _Reason, removal: Removal, hunks: list[Hunk], lines: Lines, places: Places) -> Pairs:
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

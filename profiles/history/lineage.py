"""Following lines back through hunks, to find whose recent work a commit rewrites or stands next to.

A file's versions are chained by content id, not by date, so line numbers stay right across branches and renames.
A version that only a merge produced has no hunks, and the trail ends there.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from enum import StrEnum
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from profiles.history.commits import Commit, FileChange
from profiles.history.files import FileRole, role_of
from profiles.periods import DAY
from profiles.work.quality import FIX_DAYS, REWORK_DAYS
from profiles.work.units import Kind


class Relation(StrEnum):
    """What a commit did to an earlier one."""

    NAMED = "named"
    FIXED = "fixed"
    RESTRUCTURED = "restructured"
    TUNED = "tuned"


NEIGHBOUR_DAYS = 14
_REWRITES = {
    Kind.FIX: (Relation.FIXED, FIX_DAYS),
    Kind.REFACTOR: (Relation.RESTRUCTURED, REWORK_DAYS),
    Kind.PERFORMANCE: (Relation.TUNED, REWORK_DAYS),
}
SWEEP_FILES = 30
"""A commit that touches more files than this is near everybody, which says nothing."""
_PAGE_FILES = 200
_PAST_THE_END = (1 << 62,) * 4
"""A hunk that comes after every line."""

Ranges = list[tuple[int, int]]
"""Sorted runs of line numbers, each with its end excluded."""


class Trail(NamedTuple):
    """What a commit has to do with recent ones."""

    rewritten: set[tuple[int, Relation]]
    """By position."""
    neighbours: dict[int, str]
    """The other authors who last changed its files, each with one such file."""


class Version(NamedTuple):
    """A file as one commit left it."""

    position: int
    landed_at: int
    author: int
    sweep: bool
    change: FileChange


class Window:
    """The file versions that landed at or after `floor`."""

    def __init__(self, floor: int, versions: Iterable[Version]) -> None:
        self.floor = floor
        self.swept = 0
        """How many of them come from sweeps, which alone can make them too many to hold."""
        self._by_path: dict[str, list[Version]] = {}
        self._by_content: dict[tuple[str, int], list[Version]] = {}
        for version in versions:
            self._add(version)

    def since(self, floor: int) -> "Window":
        """Returns a window that has at least the versions since `floor`.

        Older versions do no harm, so they are dropped only once there are enough to repay the copying.
        """
        if floor - self.floor < 2 * REWORK_DAYS * DAY:
            return self
        versions = chain.from_iterable(self._by_path.values())
        return Window(floor, (version for version in versions if version.landed_at >= floor))

    def follow(self, commit: Commit, author: int) -> Trail:
        """Returns the commit's trail, and adds its files to the window. Commits must come in order of position."""
        sweep = is_sweep(len(commit.files))
        trail = Trail(
            set(self._rewritten(commit)) if commit.kind in _REWRITES else set(),
            {} if sweep else dict(self._neighbours(commit, author)),
        )
        for change in commit.files:
            self._add(Version(commit.position, commit.landed_at, author, sweep, change))
        return trail

    def _versions(self, path: str, blob: int | None = None) -> list[Version] | None:
        return self._by_path.get(path) if blob is None else self._by_content.get((path, blob))

    def _each(self, changes: list[FileChange]) -> Iterable[FileChange]:
        """Returns the changes whose earlier versions are about to be asked for, so that a subclass can load those."""
        return changes

    def _add(self, version: Version) -> None:
        self.swept += version.sweep
        self._by_path.setdefault(version.change.path, []).append(version)
        self._by_content.setdefault((version.change.path, version.change.new_blob), []).append(version)

    def _neighbours(self, commit: Commit, author: int) -> Iterator[tuple[int, str]]:
        """Yields each other author who last changed one of the commit's files a short while ago, with that file."""
        floor = commit.landed_at - NEIGHBOUR_DAYS * DAY
        # Smallest change first, so that of several shared files the largest is the one remembered.
        for change in self._each(commit.files[::-1]):
            last = _latest(self._versions(change.path), commit.position, floor)
            if last and last.author != author and not last.sweep and role_of(change.path) is not FileRole.OTHER:
                yield last.author, change.path

    def _rewritten(self, commit: Commit) -> Iterator[tuple[int, Relation]]:
        """Yields the position of each recent commit whose code this one deletes, with what it did to that."""
        relation, days = _REWRITES[commit.kind]
        code = [each for each in commit.files if each.deleted and each.hunks and role_of(each.path) is FileRole.CODE]
        for change in self._each(code):
            for version in self._writers(change, commit.position, commit.landed_at - days * DAY):
                # Polish before landing is review at work, not a defect that anybody met.
                if version.landed_at != commit.landed_at:
                    yield version.position, relation

    def _writers(self, change: FileChange, position: int, floor: int) -> Iterator[Version]:
        """Yields the versions that wrote the lines which `change` deletes."""
        lines = [(start, end) for start, end, _, _ in _hunks(change.hunks or "") if end > start]
        while lines:
            version = _latest(self._versions(change.old_path or change.path, change.old_blob), position, floor)
            if version is None or version.change.hunks is None:
                return
            position, change = version.position, version.change
            wrote, lines = step_back(lines, version.change.hunks)
            if wrote:
                yield version


class PagedWindow(Window):
    """A window for more versions than fit in memory.

    It keeps those of the commits that it followed, and loads the others by their paths, a page at a time.
    """

    def __init__(self, floor: int, recall: Callable[[Collection[str]], Iterable[Version]]) -> None:
        super().__init__(floor, ())
        self._recall = recall
        self._page = Window(floor, ())
        self._paths: set[str] = set()

    def _versions(self, path: str, blob: int | None = None) -> list[Version]:
        if path not in self._paths:
            self._load({path})
        return [*(self._page._versions(path, blob) or ()), *(super()._versions(path, blob) or ())]

    def _each(self, changes: list[FileChange]) -> Iterator[FileChange]:
        for at in range(0, len(changes), _PAGE_FILES):
            page = changes[at : at + _PAGE_FILES]
            self._page = Window(self.floor, ())
            self._paths = set()
            self._load({path for change in page for path in (change.path, change.old_path) if path})
            yield from page

    def _load(self, paths: set[str]) -> None:
        self._paths |= paths
        for version in self._recall(paths):
            self._page._add(version)


def is_sweep(files: int) -> bool:
    return files > SWEEP_FILES


def step_back(lines: Ranges, hunks: str) -> tuple[bool, Ranges]:
    """Returns whether the hunks wrote any of the lines, and where the other lines stood before them."""
    remaining = iter(_hunks(hunks))
    _, old_end, new_start, new_end = next(remaining, _PAST_THE_END)
    wrote = False
    earlier = []
    shift = 0  # How far the hunks that have been passed moved the lines after them.
    for start, end in lines:
        while start < end:
            if new_end <= start:
                shift = old_end - new_end
                _, old_end, new_start, new_end = next(remaining, _PAST_THE_END)
            elif new_start <= start:
                wrote = True
                start = new_end
            else:
                stop = min(end, new_start)
                earlier.append((start + shift, stop + shift))
                start = stop
    return wrote, earlier


def _latest(versions: list[Version] | None, before: int, floor: int) -> Version | None:
    """Returns the last of the versions that is before that position and landed at or after `floor`."""
    for version in reversed(versions or ()):
        if version.position < before and version.landed_at >= floor:
            return version
    return None


@lru_cache(maxsize=20_000)
def _hunks(hunks: str) -> list[tuple[int, int, int, int]]:
    """Returns each hunk's old start and end, and its new start and end."""
    sides = []
    for side in hunks.split():
        first, _, length = side.partition(",")
        start = int(first)
        if length == "0":  # An empty side names the line before it.
            start += 1
        sides.append((start, start + int(length or 1)))
    return [(*old, *new) for old, new in zip(sides[::2], sides[1::2], strict=True)]

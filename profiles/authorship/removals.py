"""Noting what a commit took out of its files, so that the same lines are known when they stand somewhere else."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from profiles.authorship.wording import SPACES, marks_to_keep, wording
from profiles.history.commits import Diff, FileDiff, Flag

_LARGEST_PATCH = 2 << 20
_REMOVED_BLOCK = re.compile(rb"(?:\n-[^\n]*+)++")
_REMOVED_LINE = re.compile(rb"\n-([^\n]*)")
_ADDED_LINE = re.compile(rb"\n\+([^\n]*)")
_SHORTEST_BLOCK = 50
_SHORTEST_LINE = 4
_SAMPLED_LINES = 20
_FEWEST_REFORMATTED = 3
"""Fewer lines that differ only in brackets or quotes are more often a fix."""
_MOST_UNREAD_FILES = 20


class NotedRemoval(NamedTuple):
    """A file that a commit took lines out of."""

    path: str
    old_path: str
    marks: set[int]
    reformats: bool = False
    """Whether the commit seems to have put some of them back in another layout."""
    unread: bool = False
    """Whether git could not read the change."""


class _Estimate(NamedTuple):
    """The lines that a change adds, without those that differ only in spaces, and those of them that are old text."""

    added: int
    reformatted: int


def note_removals(diff: Diff, *, says_formatting: bool) -> list[NotedRemoval]:
    """Returns the files from which lines of a commit, or of a later one, may have come."""
    files = [file for file in diff.files if file.old_blob and not file.submodule]
    if diff.flag is Flag.MISSING_OBJECTS:
        return [NotedRemoval(file.path, file.path, set(), unread=True) for file in files[:_MOST_UNREAD_FILES]]
    files = [file for file in files if 0 < len(file.patch) <= _LARGEST_PATCH]
    estimates = [_estimate_reformatting(file) for file in files]
    formats_throughout = says_formatting or _is_mostly_reformatting(estimates)
    noted = []
    for file, estimate in zip(files, estimates, strict=True):
        is_noticeable = estimate.reformatted >= max(_FEWEST_REFORMATTED, estimate.added / 5)
        reformats = bool(file.added) and (formats_throughout or is_noticeable)
        marks = _marks_of_removed_blocks(file.patch)
        if marks or reformats:
            noted.append(NotedRemoval(file.path, file.old_path or file.path, marks, reformats))
    return noted


def _marks_of_removed_blocks(patch: bytes) -> set[int]:
    marks = set()
    for block in _REMOVED_BLOCK.findall(patch):
        if len(block) >= _SHORTEST_BLOCK:
            marks |= marks_to_keep(block.replace(b"\n-", b"\n"))
    return marks


def _estimate_reformatting(file: FileDiff) -> _Estimate:
    """Looks for a sample of the added lines in the removed text. Blame sees through changes of spaces by itself."""
    if not (file.added and file.deleted):
        return _Estimate(file.added, 0)
    patch = file.patch.translate(None, SPACES)
    removed = _REMOVED_LINE.findall(patch)
    only_respaced = set(removed)
    added = [line for line in _ADDED_LINE.findall(patch) if line not in only_respaced]
    sample = map(wording, added[:: len(added) // _SAMPLED_LINES + 1])
    telling = [line for line in sample if len(line) >= _SHORTEST_LINE]
    if not telling:
        return _Estimate(len(added), 0)
    old_text = wording(b"".join(removed))
    found = sum(line in old_text for line in telling)
    return _Estimate(len(added), len(added) * found // len(telling))


def _is_mostly_reformatting(estimates: Sequence[_Estimate]) -> bool:
    added = sum(estimate.added for estimate in estimates)
    reformatted = sum(estimate.reformatted for estimate in estimates)
    return reformatted >= max(_FEWEST_REFORMATTED, added / 2)

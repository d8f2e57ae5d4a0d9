"""Noting what a commit took out of its files, so that the same lines are known when they stand somewhere else."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from profiles.authorship.wording import SPACES, marks_of, sample_of, windows_of, wording
from profiles.history.commits import Diff, FileDiff, Flag

_LARGEST_PATCH = 2 << 20
_REMOVED_BLOCK = re.compile(rb"(?:\n-[^\n]*+)++")
_ADDED_BLOCK = re.compile(rb"(?:\n\+[^\n]*+)++")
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
    """Hashes of a sample of the removed text."""
    reformats: bool = False
    """Whether the commit seems to have put some of them back in another layout."""
    unread: bool = False
    """Whether git could not read the change."""


class _Estimate(NamedTuple):
    """How many lines a change adds, and how many of those are old text in another layout.

    Lines that differ from a removed one only in spaces are in neither count.
    """

    added: int
    reformatted: int


def note_removals(diff: Diff, *, says_formatting: bool) -> list[NotedRemoval]:
    """Returns the files from which lines of a commit, or of a later one, may have come."""
    files = [file for file in diff.files if file.old_blob and not file.submodule]
    if diff.flag is Flag.MISSING_OBJECTS:
        return [NotedRemoval(file.path, file.path, set(), unread=True) for file in files[:_MOST_UNREAD_FILES]]
    files = [file for file in files if 0 < len(file.patch) <= _LARGEST_PATCH]
    if not files:
        return []
    estimates = [_estimate_reformatting(file) for file in files]
    formats_throughout = says_formatting or _is_mostly_reformatting(estimates)
    # A small piece of a large removal may hold none of the removal's own sample, so what was added is sampled too.
    added_sample = _sample_added_text(diff.files) if len(diff.files) > 1 else set()
    noted = []
    for file, estimate in zip(files, estimates, strict=True):
        is_noticeable = estimate.reformatted >= max(_FEWEST_REFORMATTED, estimate.added / 5)
        reformats = bool(file.added) and (formats_throughout or is_noticeable)
        marks = _marks_of_removed_text(file.patch, added_sample)
        if marks or reformats:
            noted.append(NotedRemoval(file.path, file.old_path or file.path, marks, reformats))
    return noted


def _sample_added_text(files: Sequence[FileDiff]) -> set[bytes]:
    sample = set()
    for file in files:
        if len(file.patch) <= _LARGEST_PATCH:
            for windows in _windows_by_block(_ADDED_BLOCK, file.patch):
                sample.update(sample_of(windows))
    return sample


def _marks_of_removed_text(patch: bytes, added_sample: set[bytes]) -> set[int]:
    kept: set[bytes] = set()
    for windows in _windows_by_block(_REMOVED_BLOCK, patch):
        kept.update(sample_of(windows), added_sample.intersection(windows))
    return marks_of(kept)


def _windows_by_block(blocks: re.Pattern[bytes], patch: bytes) -> Iterator[list[bytes]]:
    for block in blocks.findall(patch):
        if len(block) >= _SHORTEST_BLOCK:
            line_start = block[:2]
            yield windows_of(block.replace(line_start, b"\n"))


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

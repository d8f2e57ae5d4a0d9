"""Pairing lines with the removed lines that they repeat, however either was wrapped, quoted or indented."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate
from typing import NamedTuple

from profiles.authorship.wording import is_boilerplate, wording

Lines = Mapping[int, bytes]
"""Some lines of a file, in order, by their numbers."""
Pairs = dict[int, int]
"""For a line's number, the number of the removed line that it repeats."""

_HUNK_HEADER = re.compile(rb"-(\d+)(?:,\d+)? \+(\d+)")
_COMMENT_SIGNS = b"/*!->%"
# These lengths are of text without its layout.
_SHORTEST_MOVE = 40
"""As in `git blame -C`. Less than this is often the same by chance."""
_SHORTEST_REWRAP = 8
_SHORTEST_RESTORATION = 200
_MOST_TRIES = 20


class Hunk(NamedTuple):
    old_start: int
    removed: Lines
    added: Lines


class _Text:
    """The wording of some lines, joined."""

    def __init__(self, lines: Lines) -> None:
        worded = {}
        for number, line in lines.items():
            if words := wording(line):
                worded[number] = words
        self.numbers = list(worded)
        self.lines = list(worded.values())
        self.joined = b"".join(self.lines)
        self.starts = list(accumulate(map(len, self.lines), initial=0))
        self.boundaries = set(self.starts)

    def number_at(self, offset: int) -> int:
        """Returns the number of the line that has this offset of the joined wording."""
        return self.numbers[bisect_right(self.starts, offset) - 1]


def hunks_of(patch: bytes) -> list[Hunk]:
    """Splits one file's patch, which has no context lines."""
    hunks = []
    for section in patch.split(b"\n@@ ")[1:]:
        header, *lines = section.split(b"\n")
        if starts := _HUNK_HEADER.match(header):
            old_start, new_start = map(int, starts.groups())
            removed = [line[1:] for line in lines if line.startswith(b"-")]
            added = [line[1:] for line in lines if line.startswith(b"+")]
            hunks.append(Hunk(old_start, dict(enumerate(removed, old_start)), dict(enumerate(added, new_start))))
    return hunks


def removed_lines(hunks: list[Hunk]) -> Lines:
    return {number: line for hunk in hunks for number, line in hunk.removed.items()}


def pair_moved(lines: Lines, removed: Lines) -> Pairs:
    """Pairs the lines that one commit took from one place and put in another."""
    return _with_bare_lines(lines, _pair_runs(lines, removed, _SHORTEST_MOVE))


def pair_restored(lines: Lines, removed: Lines) -> Pairs:
    """Pairs lines with what another commit removed, if they are a fair amount of code or nearly all of that."""
    pairs = pair_moved(lines, removed)
    restored = _length(lines[number] for number in pairs)
    is_whole = restored >= 0.9 * _length(removed.values())
    if is_whole and _length_of_code(lines, pairs) >= _SHORTEST_MOVE:
        return pair_undone(lines, removed)
    if restored < _SHORTEST_RESTORATION:
        return {}
    # Scattered short runs are the idioms that any two files of a project share.
    long_runs = _pair_runs(lines, removed, _SHORTEST_RESTORATION)
    return pairs if _length_of_code(lines, long_runs) >= _SHORTEST_RESTORATION else {}


def _length(lines: Iterable[bytes]) -> int:
    return len(wording(b"".join(lines)))


def _length_of_code(lines: Lines, pairs: Pairs) -> int:
    return _length(lines[number] for number in pairs if not is_boilerplate(lines[number]))


def pair_undone(lines: Lines, removed: Lines) -> Pairs:
    """Pairs lines that are known to have been put back, down to single short ones."""
    pairs = _pair_runs(lines, removed, _SHORTEST_MOVE)
    pairs |= _pair_equal_lines(_without(lines, pairs), removed)
    return _with_bare_lines(lines, pairs)


def pair_reformatted(hunks: list[Hunk]) -> Pairs:
    """Pairs the lines that a change adds with those that it removes, where they differ only in layout or order."""
    pairs: Pairs = {}
    for hunk in hunks:
        pairs |= _pair_in_hunk(hunk)
    added = {number: line for hunk in hunks for number, line in hunk.added.items()}
    # A diff also breaks a rewrapped statement into several hunks, and sorted imports move between them.
    removed = removed_lines(hunks)
    pairs |= _pair_runs(_without(added, pairs), removed, _SHORTEST_MOVE)
    pairs |= _pair_runs(_without(added, pairs), removed, _SHORTEST_REWRAP)
    return _with_bare_lines(added, pairs)


def _pair_in_hunk(hunk: Hunk) -> Pairs:
    old = _Text(hunk.removed)
    new = _Text(hunk.added)
    if not new.joined:
        # Added blank lines and brackets go with the line before them, which the top of a file does not have.
        return dict.fromkeys(hunk.added, hunk.old_start) if hunk.old_start else {}
    if old.joined == new.joined:
        return {number: old.number_at(start) for number, start in zip(new.numbers, new.starts, strict=False)}
    pairs = _pair_runs(hunk.added, hunk.removed, _SHORTEST_REWRAP)
    pairs |= _pair_equal_lines(_without(hunk.added, pairs), hunk.removed)
    if _is_sorted_or_reflowed(old, new):
        for number, start in zip(new.numbers, new.starts, strict=False):
            pairs.setdefault(number, old.number_at(start * len(old.joined) // len(new.joined)))
    return pairs


def _is_sorted_or_reflowed(old: _Text, new: _Text) -> bool:
    """Says whether the new text is the old one with its names sorted, or its comments reflowed.

    Sorted names have the same characters in another order. A reflowed comment has its signs in other places.
    """
    if not old.joined:
        return False
    if len(old.lines) == len(new.lines):
        return len(old.joined) == len(new.joined) and sorted(old.joined) == sorted(new.joined)
    return sorted(old.joined.translate(None, _COMMENT_SIGNS)) == sorted(new.joined.translate(None, _COMMENT_SIGNS))


def _pair_equal_lines(lines: Lines, removed: Lines) -> Pairs:
    """Pairs single lines that have the same wording, however short."""
    numbers = {wording(line): number for number, line in removed.items()}
    pairs = {}
    for number, line in lines.items():
        words = wording(line)
        if words and words in numbers:
            pairs[number] = numbers[words]
    return pairs


def _pair_runs(lines: Lines, removed: Lines, shortest: int) -> Pairs:
    """Pairs runs of whole lines whose wording is that of a run of whole removed lines, and at least that long."""
    old = _Text(removed)
    starts_by_opening = defaultdict(list)
    for start in old.starts:
        starts_by_opening[old.joined[start : start + shortest]].append(start)
    pairs = {}
    old_offset = 0
    for stretch in stretches(lines):
        new = _Text(stretch)
        first = 0
        while first < len(new.lines):
            opening = new.joined[new.starts[first] : new.starts[first] + shortest]
            starts = _nearest(starts_by_opening.get(opening, []), old_offset)
            # Of the places where the old text opens the same way, take the one with the longest run.
            ends = {start: _end_of_run(new, first, old, start) for start in starts}
            start = max(ends, key=ends.__getitem__, default=0)
            end = ends.get(start, first)
            length = new.starts[end] - new.starts[first]
            if length < shortest:
                first += 1
                continue
            for index in range(first, end):
                pairs[new.numbers[index]] = old.number_at(start + new.starts[index] - new.starts[first])
            first = end
            old_offset = start + length
    return pairs


def _nearest(starts: list[int], offset: int) -> list[int]:
    """Returns a few of the places, beginning with those that follow the previous match."""
    at = bisect_left(starts, offset)
    return starts[at : at + _MOST_TRIES] + starts[max(at - _MOST_TRIES, 0) : at]


def _end_of_run(new: _Text, first: int, old: _Text, offset: int) -> int:
    """Returns the index after the last new line that repeats the old text and ends where an old line does."""
    end = index = first
    while index < len(new.lines) and old.joined.startswith(new.lines[index], offset):
        offset += len(new.lines[index])
        index += 1
        if offset in old.boundaries:
            end = index
    return end


def stretches(lines: Lines) -> Iterator[Lines]:
    """Yields each group of lines that follow one another in the file."""
    stretch: dict[int, bytes] = {}
    for number, line in lines.items():
        if stretch and number - 1 not in stretch:
            yield stretch
            stretch = {}
        stretch[number] = line
    if stretch:
        yield stretch


def _with_bare_lines(lines: Lines, pairs: Pairs) -> Pairs:
    """Lets blank lines and lone brackets go with the paired line before them, or else with the one after."""
    pairs = dict(pairs)
    bare = [number for number, line in lines.items() if number not in pairs and not wording(line)]
    for number in bare:
        if number - 1 in pairs:
            pairs[number] = pairs[number - 1]
    for number in reversed(bare):
        if number not in pairs and number + 1 in pairs:
            pairs[number] = pairs[number + 1]
    return pairs


def _without(lines: Lines, pairs: Pairs) -> Lines:
    return {number: line for number, line in lines.items() if number not in pairs}

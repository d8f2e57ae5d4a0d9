"""Dividing a commit's lines into those that its author wrote and the rest. The two add up to git's count."""

import re
from collections import Counter
from collections.abc import Sequence

from profiles.history.commits import FileDiff, Nature
from profiles.history.data import FEWEST_ROWS, is_bulk_data
from profiles.history.exclusions import Exclusions, Rule
from profiles.history.references import squashed_folders

_POINTER_LINES = 3
_POINTER_LINE = re.compile(rb"version https://\S+/spec/v1|oid sha256:[0-9a-f]{64}|size \d+")


def divide(
    sha: str, message: str, files: Sequence[FileDiff], exclusions: Exclusions
) -> tuple[list[FileDiff], dict[Rule, int]]:
    """Returns the files that people wrote, largest change first, and the number of other lines by rule."""
    if sha.startswith(exclusions.revisions):
        return [], {Rule.IGNORED_REVISION: sum(map(_size, files))}
    squashed = tuple(f"{folder}/" for folder in squashed_folders(message))
    written = []
    left_out: dict[Rule, int] = {}
    for file in files:
        unwritten_lines = _size(file)
        rule = _rule_for(file, squashed, exclusions)
        if rule is None:
            rule, part = _written_part(file)
            # A file that was only moved has no lines, and still counts.
            if _size(part) or not _size(file):
                written.append(part)
            unwritten_lines -= _size(part)
        if rule and unwritten_lines:
            left_out[rule] = left_out.get(rule, 0) + unwritten_lines
    written.sort(key=_size, reverse=True)
    return written, left_out


def _size(file: FileDiff) -> int:
    return file.added + file.deleted


def _rule_for(file: FileDiff, squashed: tuple[str, ...], exclusions: Exclusions) -> Rule | None:
    """Returns the rule that leaves the whole file out, if any does."""
    if file.submodule:
        return Rule.SUBMODULE
    if rule := exclusions.rule_for(file.path):
        return rule
    if file.path.startswith(squashed) and not exclusions.insists_on(file.path, "vendored"):
        return Rule.SUBTREE
    if file.nature is Nature.GENERATED and not exclusions.insists_on(file.path, "generated"):
        return Rule.GENERATED
    if _changes_bulk_data(file) and not exclusions.insists_on(file.path, "generated"):
        return Rule.DATA
    return Rule.POINTER if _changes_pointer(file) else None


def _changes_bulk_data(file: FileDiff) -> bool:
    if _size(file) < FEWEST_ROWS:
        return False
    return is_bulk_data(file.path, _side(file.patch, b"+") + _side(file.patch, b"-"))


def _changes_pointer(file: FileDiff) -> bool:
    """Says whether the file is a pointer of Git LFS on either side. Moving a file in or out writes nothing."""
    if not (0 < file.added <= _POINTER_LINES or 0 < file.deleted <= _POINTER_LINES) or b"oid sha256:" not in file.patch:
        return False
    sides = (_side(file.patch, b"+"), _side(file.patch, b"-"))
    return any(
        any(line.startswith(b"oid") for line in side) and all(_POINTER_LINE.fullmatch(line.rstrip()) for line in side)
        for side in sides
    )


def _written_part(file: FileDiff) -> tuple[Rule | None, FileDiff]:
    """Returns the rule that leaves some of the file's lines out, if any does, and the rest of the file.

    That rest has no hunks, since git's also cover lines that nobody touched.
    """
    if file.in_cells is not None:
        added = min(file.in_cells[0], file.added)
        deleted = min(file.in_cells[1], file.deleted)
        return Rule.NOTEBOOK, file._replace(added=added, deleted=deleted, hunks=None)
    if file.added and file.deleted and b"\r" in file.patch:
        return Rule.LINE_ENDINGS, _without_line_endings(file)
    return None, file


def _without_line_endings(file: FileDiff) -> FileDiff:
    old, new = _side(file.patch, b"-"), _side(file.patch, b"+")
    if _lines_by_any_ending(old) == _lines_by_any_ending(new):
        # The same lines may also have been moved.
        return file if old == new else file._replace(added=0, deleted=0)
    deleted, added = _unpaired(old, new), _unpaired(new, old)
    if len(added) == len(new):
        return file
    patch = b"".join([*(b"\n-" + line for line in deleted), *(b"\n+" + line for line in added), b"\n"])
    return file._replace(added=len(added), deleted=len(deleted), hunks=None, patch=patch)


def _lines_by_any_ending(lines: list[bytes]) -> list[bytes]:
    return b"\n".join([*lines, b""]).splitlines()


def _unpaired(lines: list[bytes], others: list[bytes]) -> list[bytes]:
    """Returns the lines that are not among the others with the other line ending."""
    partners = Counter(line[:-1] if line.endswith(b"\r") else line + b"\r" for line in others)
    unpaired = []
    for line in lines:
        if partners[line]:
            partners[line] -= 1
        else:
            unpaired.append(line)
    return unpaired


def _side(patch: bytes, sign: bytes) -> list[bytes]:
    """Returns the lines that the patch adds, or those that it deletes, without their sign."""
    return [line[1:] for line in patch.split(b"\n") if line.startswith(sign)]

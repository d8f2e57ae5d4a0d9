"""Parsing the output of `git diff-tree --stdin --raw -z`, with patches or with line counts."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from profiles.history.commits import FileDiff
from profiles.text import decode

_RAW = re.compile(rb":(\d+) (\d+) (\w+) (\w+) (?:[RC]\d*\0([^\0]*)|[A-Z]\d*)\0([^\0]*)\0")
_COUNTS = re.compile(rb"([\d-]+)\t([\d-]+)\t(?:\0[^\0]*\0)?[^\0]*\0")
_HUNK = re.compile(rb"\n@@ -(\d++,?(\d*) \+\d++,?(\d*))")
_SUBMODULE = b"160000"
_MAX_PATH = 600


class RawEntry(NamedTuple):
    """One `--raw` line."""

    path: str
    old_path: str | None
    old_blob: str
    new_blob: str
    submodule: bool


def split_records(blocks: Iterable[bytes], end: bytes, limit: int) -> Iterator[bytes | None]:
    """Yields the text before each `end` mark. A record of over `limit` bytes is not kept, and gives None."""
    pieces: list[bytes] = []
    size = 0
    tail = b""
    for block in blocks:
        *finished, rest = (tail + block).split(end)
        for last_piece in finished:
            yield b"".join([*pieces, last_piece]) if size + len(last_piece) <= limit else None
            pieces = []
            size = 0
        # The mark may straddle two blocks, so the end of this one is searched again with the next.
        tail = rest[-len(end) :]
        piece = rest[: -len(end)]
        size += len(piece)
        pieces = [*pieces, piece] if size <= limit else []


def parse_entries(record: bytes) -> tuple[list[RawEntry], int]:
    """Returns the files of a record, and where the rest of it starts."""
    entries = []
    at = record.find(b"\0") + 1
    while raw := _RAW.match(record, at):
        old_mode, new_mode, old_blob, new_blob, old_path, path = raw.groups()
        entries.append(
            RawEntry(
                _path(path),
                _path(old_path) if old_path else None,
                old_blob.decode(),
                new_blob.decode(),
                _SUBMODULE in (old_mode, new_mode),
            )
        )
        at = raw.end()
    return entries, at


def parse_patch(record: bytes) -> list[FileDiff] | None:
    """Returns the files of a record with their patches, or None where the counts would not be numstat's.

    That happens with a change of type, which git prints as a deletion and an addition.
    """
    entries, at = parse_entries(record)
    # Every content line starts with + or -, and paths in headers are quoted, so only git can start a line like this.
    sections = record[at:].split(b"\ndiff --git ") if entries else []
    if len(sections) != len(entries):
        return None
    files = []
    for entry, section in zip(entries, sections, strict=True):
        first_hunk = section.find(b"\n@@ -")
        patch = section[first_hunk:] if first_hunk >= 0 else b""
        # With no context, the hunks' lengths are the counts, which saves two more passes over the text.
        hunks, added, deleted = [], 0, 0
        for ranges, old_length, new_length in _HUNK.findall(patch):
            hunks.append(ranges)
            deleted += int(old_length or 1)
            added += int(new_length or 1)
        files.append(file_diff(entry, added, deleted, b" ".join(hunks).decode(), patch))
    return files


def parse_counts(record: bytes) -> list[FileDiff] | None:
    """Returns the files of a `--raw --numstat` record, or None where it was cut before its last count."""
    entries, at = parse_entries(record)
    files = []
    for entry in entries:
        if not (counts := _COUNTS.match(record, at)):
            return None
        added, deleted = (int(count.replace(b"-", b"0")) for count in counts.groups())
        files.append(file_diff(entry, added, deleted))
        at = counts.end()
    return files


def file_diff(
    entry: RawEntry, added: int = 0, deleted: int = 0, hunks: str | None = None, patch: bytes = b""
) -> FileDiff:
    # Sixty bits tell the versions of one file apart, and fit an integer column.
    old, new = int(entry.old_blob[:15], 16), int(entry.new_blob[:15], 16)
    objects = (entry.old_blob, entry.new_blob)
    return FileDiff(entry.path, entry.old_path, old, new, entry.submodule, added, deleted, hunks, patch, objects)


@lru_cache(maxsize=20_000)
def _path(path: bytes) -> str:
    return decode(path)[-_MAX_PATH:]

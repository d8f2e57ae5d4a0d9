"""Telling data, such as word lists and tables, from what people write."""

import re
from collections.abc import Sequence

from profiles.history.files import FileRole, role_of
from profiles.text import word_set

FEWEST_ROWS = 500
"""A shorter list may well have been typed."""
_SAMPLED_ROWS = 200
_LONGEST_ROW = 2_000
_DATA_EXTENSIONS = word_set(
    """txt text csv tsv psv dat data dic dict lst list log out golden expected json jsonl ndjson geojson har xml svg
    stderr stdout pem crt key hex b64 fasta obj"""
)
_VALUE = rb"""(?:"[^"]*+"|'[^']*+'|[-+]?\d[\w.+-]*+)"""
_ROW = re.compile(
    rb"[\w\x80-\xff][\w\x80-\xff'./+=-]*+,?"  # A word.
    rb"|(?:- )?[\[({]*+%(value)b(?:[\s,:;|\[\](){}]++%(value)b)*+[\s,\])}]*+" % {b"value": _VALUE}  # Only literals.
)
_TABLE_EXTENSIONS = (".csv", ".tsv", ".psv", ".jsonl", ".ndjson")


def role_at_tip(path: str) -> FileRole:
    """Returns the role of a file's lines. Data that tests read is no test that somebody wrote."""
    role = role_of(path)
    is_fixture = role is FileRole.TEST and path.lower().rpartition(".")[2] in _DATA_EXTENSIONS
    return FileRole.OTHER if is_fixture else role


def is_bulk_data(path: str, lines: Sequence[bytes]) -> bool:
    """Says whether the lines are a long table, or a long list of words or literals, whatever file they are in."""
    if len(lines) < FEWEST_ROWS or role_of(path) in (FileRole.BUILD, FileRole.CI, FileRole.CONFIG):
        return False
    if path.lower().endswith(_TABLE_EXTENSIONS):
        return True
    sample = [line[:_LONGEST_ROW].strip() for line in lines[:: len(lines) // _SAMPLED_ROWS]]
    filled = [line for line in sample if line]
    rows = sum(_ROW.fullmatch(line) is not None for line in filled)
    return rows > 0.95 * len(filled)

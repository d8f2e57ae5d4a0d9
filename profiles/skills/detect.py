"""Weighing one commit's evidence of skills. A missed skill costs less than an invented one."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from profiles.files import Role, role_of
from profiles.skills.imports import Reader, modules_in, reader_for
from profiles.skills.vocabulary import Mention, Vocabulary
from profiles.work import Kind

STRONGEST = 3
MOST_PER_COMMIT = 8
_MOST_FILES = 24
"""A larger commit is judged on an even sample of its files."""
_SWEEP_FILES = 12
"""Beyond this, what only one file in five shows is incidental."""
_MOST_BYTES = 8192
"""Imports are at the top of a file, so the start of its diff is enough."""
_MOST_DEPENDENCIES = 4
"""A longer list of new dependencies was generated or copied."""

_MECHANICAL = frozenset({Kind.STYLE, Kind.REVERT})
_IN_PASSING = frozenset({Kind.DOCS, Kind.BUILD, Kind.CHORE})
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")


class _File(NamedTuple):
    """What a path says, before its diff is read."""

    strengths: dict[str, int]
    doubtful: frozenset[str]
    reader: Reader | None


def detect_skills(
    vocabulary: Vocabulary, subject: str, kind: Kind, files: Sequence[tuple[str, bytes]]
) -> dict[str, int]:
    """Skills with their strength of evidence from 1 to 3, strongest first.

    Each file is its path and its section of `git diff -U0`, which may be empty.
    """
    found = dict.fromkeys(vocabulary.skills_with("kinds", kind), 2)
    if kind in _MECHANICAL:
        return found
    from_files, doubtful = _from_files(vocabulary, files)
    for skill, strength in from_files.items():
        found[skill] = found.get(skill, 0) + strength
    weight = 1 if kind in _IN_PASSING else 2
    for skill, needs_context in set().union(*vocabulary.phrases.find(subject[:200])):
        target = doubtful if needs_context else found
        target[skill] = target.get(skill, 0) + weight
    if doubtful:
        areas = {vocabulary.areas[skill] for skill in found}
        found |= {s: found.get(s, 0) + strength for s, strength in doubtful.items() if vocabulary.areas[s] in areas}
    ranked = sorted(found, key=lambda skill: (-found[skill], skill))
    return {skill: min(found[skill], STRONGEST) for skill in ranked[:MOST_PER_COMMIT]}


def _from_files(vocabulary: Vocabulary, files: Sequence[tuple[str, bytes]]) -> tuple[dict[str, int], dict[str, int]]:
    """The skills that the files show, and those that they show only in context."""
    if len(files) > _MOST_FILES:
        files = [files[index * len(files) // _MOST_FILES] for index in range(_MOST_FILES)]
    strengths: dict[str, int] = {}
    doubtful: dict[str, int] = {}
    sightings: list[str] = []
    for path, diff in files:
        if diff and not _adds_lines(diff):
            continue
        file = _read_path(vocabulary, path)
        shown = file.strengths
        if file.reader and diff and (in_diff := _from_diff(vocabulary, file.reader, diff[:_MOST_BYTES])):
            shown = shown | {skill: strength + shown.get(skill, 0) for skill, strength in in_diff.items()}
        for skill, strength in shown.items():
            strengths[skill] = max(strength, strengths.get(skill, 0))
        for skill in file.doubtful:
            doubtful[skill] = 1
        sightings += (*shown, *file.doubtful)
    if len(files) > _SWEEP_FILES:
        for skill, count in Counter(sightings).items():
            if count * 5 <= len(files):
                strengths.pop(skill, None)
                doubtful.pop(skill, None)
    return strengths, doubtful


def _adds_lines(diff: bytes) -> bool:
    """Deleting or moving a file shows no skill. The search starts past the `+++` header, if there is one."""
    return diff.find(b"\n+", max(diff.find(b"\n@@", 0, 1024), 0)) >= 0


def _from_diff(vocabulary: Vocabulary, reader: Reader, diff: bytes) -> dict[str, int]:
    imported = _skills_of_lines(vocabulary, reader.ecosystem, reader.added, diff)
    if imported:
        # A reordered import or a new version of a dependency is not new use.
        imported -= _skills_of_lines(vocabulary, reader.ecosystem, reader.deleted, diff)
    if reader.is_manifest:
        return dict.fromkeys(imported, 1) if len(imported) <= _MOST_DEPENDENCIES else {}
    shown = dict.fromkeys(imported, 2)
    for sign, skills in _code_signs(vocabulary, reader.ecosystem):
        if (position := diff.rfind(sign)) > 0 and _is_added_code(diff, position):
            shown = dict.fromkeys(skills, 1) | shown
    return shown


def _is_added_code(diff: bytes, position: int) -> bool:
    """Asked of a sign's last use, since each hunk lists added lines after deleted ones."""
    before = diff[diff.rfind(b"\n", 0, position) + 1 : position]
    is_own_word = not before[-1:].isalnum() and before[-1:] not in b"_./"
    return is_own_word and before.startswith(b"+") and not before.startswith(b"+++") and b"#" not in before


def _skills_of_lines(vocabulary: Vocabulary, ecosystem: str, pattern: re.Pattern[bytes], diff: bytes) -> set[str]:
    return {skill for module in modules_in(pattern, diff) for skill in _skills_of_module(vocabulary, ecosystem, module)}


@lru_cache(maxsize=16384)
def _skills_of_module(vocabulary: Vocabulary, ecosystem: str, module: bytes) -> frozenset[str]:
    return vocabulary.skills_of_module(ecosystem, module.decode(errors="replace"))


@lru_cache(maxsize=64)
def _code_signs(vocabulary: Vocabulary, ecosystem: str) -> Sequence[tuple[bytes, set[str]]]:
    return vocabulary.code_signs(ecosystem)


@lru_cache(maxsize=32768)
def _read_path(vocabulary: Vocabulary, path: str) -> _File:
    role = role_of(path)
    strengths = dict.fromkeys(vocabulary.skills_with("roles", role), 1)
    mentions: set[Mention] = set()
    # A page about a subject, or an image named for it, is not work in it.
    if role not in (Role.DOCS, Role.OTHER):
        stem = path.rpartition(".")[0] or path
        for spelling in {stem, _WORD_BREAK.sub(" ", stem)}:
            mentions.update(*vocabulary.phrases.find(spelling))
    strengths |= {skill: 1 for skill, needs_context in mentions if not needs_context}
    strengths |= dict.fromkeys(vocabulary.skills_of_file(path), 2)
    doubtful = frozenset(skill for skill, needs_context in mentions if needs_context)
    return _File(strengths, doubtful, None if role is Role.DOCS else reader_for(path))

"""The skills that one changed file shows, by its path and by its added lines."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from profiles.history.files import FileRole, role_of
from profiles.skills.imports import Reader, modules_in, reader_for
from profiles.skills.vocabulary import Mention, Vocabulary

_MOST_DEPENDENCIES = 4
"""A longer list of new dependencies was generated or copied."""
_MOST_OCCURRENCES = 3
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")


class PathSigns(NamedTuple):
    """What a file's path says about skills."""

    by_type: frozenset[str]
    """The skills that the type of file shows, as a Dockerfile or a Terraform module does."""
    by_role: frozenset[str]
    """The skills that its role shows, such as being a test."""
    mentions: frozenset[Mention]
    """The skills that words in the path mention."""
    reader: Reader | None


@lru_cache(maxsize=32768)
def read_path(vocabulary: Vocabulary, path: str) -> PathSigns:
    role = role_of(path)
    mentions: frozenset[Mention] = frozenset()
    # A page about a subject, or a workflow or image named for it, is not work in it.
    if role in (FileRole.CODE, FileRole.TEST, FileRole.CONFIG):
        folder, _, name = path.rpartition("/")
        mentions = _mentions(vocabulary, folder) | _mentions(vocabulary, name.rpartition(".")[0] or name)
    reader = None if role is FileRole.DOCS else reader_for(path)
    return PathSigns(vocabulary.skills_of_file(path), vocabulary.skills_with("roles", role), mentions, reader)


def skills_imported(vocabulary: Vocabulary, reader: Reader, diff: bytes) -> dict[str, int]:
    """Returns the skills of the modules that a diff starts to use: strength 2 for an import, 1 for a dependency."""
    imported = _skills_of_lines(vocabulary, reader.ecosystem, reader.added, diff)
    if imported:
        # A reordered import or a new version of a dependency is not new use.
        imported -= _skills_of_lines(vocabulary, reader.ecosystem, reader.deleted, diff)
    if not reader.is_manifest:
        return dict.fromkeys(imported, 2)
    if len(imported) > _MOST_DEPENDENCIES:
        return {}
    return dict.fromkeys(imported, 1)


def skills_in_code(vocabulary: Vocabulary, ecosystem: str, diff: bytes) -> list[str]:
    """Returns the skills whose pieces of code, such as `torch.`, are on an added line."""
    found: list[str] = []
    for sign, skills in _code_signs(vocabulary, ecosystem):
        if sign in diff and _is_added(sign, diff):
            found += skills
    return found


def _is_added(sign: bytes, diff: bytes) -> bool:
    """Says whether the sign is in the code of an added line. It looks from the end, where a hunk has those."""
    position = len(diff)
    for _ in range(_MOST_OCCURRENCES):
        position = diff.rfind(sign, 0, position)
        if position < 0:
            break
        before = diff[diff.rfind(b"\n", 0, position) + 1 : position]
        in_code = before.startswith(b"+") and not before.startswith(b"+++") and b"#" not in before
        continues_a_name = sign[:1].isalpha() and (before[-1:].isalnum() or before[-1:] in b"_./")
        if in_code and not continues_a_name:
            return True
    return False


@lru_cache(maxsize=16384)
def _mentions(vocabulary: Vocabulary, text: str) -> frozenset[Mention]:
    mentions: set[Mention] = set()
    for spelling in {text, _WORD_BREAK.sub(" ", text)}:
        mentions.update(*vocabulary.phrases.find(spelling))
    return frozenset(mentions)


def _skills_of_lines(vocabulary: Vocabulary, ecosystem: str, pattern: re.Pattern[bytes], diff: bytes) -> set[str]:
    skills: set[str] = set()
    for module in modules_in(pattern, diff):
        skills |= _skills_of_module(vocabulary, ecosystem, module)
    return skills


@lru_cache(maxsize=16384)
def _skills_of_module(vocabulary: Vocabulary, ecosystem: str, module: bytes) -> frozenset[str]:
    return vocabulary.skills_of_module(ecosystem, module.decode(errors="replace"))


@lru_cache(maxsize=64)
def _code_signs(vocabulary: Vocabulary, ecosystem: str) -> Sequence[tuple[bytes, set[str]]]:
    return vocabulary.code_signs(ecosystem)

"""Weighing one commit's evidence of skills. A missed skill costs less than an invented one."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from profiles.history.files import FileRole, role_of
from profiles.skills.changes import read_path, skills_imported, skills_in_code
from profiles.skills.vocabulary import Mention, Vocabulary
from profiles.work.units import Kind

T = TypeVar("T")

FAINT = 1
STRONGEST = 3
MOST_PER_COMMIT = 10
_MOST_FILES = 20
"""A larger commit is judged on an even sample of its files."""
_SWEEP_FILES = 12
"""Beyond this, what only one file in five shows is incidental."""
_MOST_BYTES = 4096
"""Imports are at the top of a file, so the start of its diff is enough."""
_MOST_CODE_BYTES = 2048
_FEWEST_LINES = 3
"""A file with fewer added lines, and under a quarter of the commit's, was only touched in passing."""

_MECHANICAL = frozenset({Kind.STYLE, Kind.REVERT})
_NAMES_IN_PASSING = frozenset({Kind.DOCS, Kind.BUILD, Kind.CI})
"""These name things that they do not work on: "Bump grpc", "Fix the link to Heroku"."""
_DISOWNING = re.compile(r"(?:^|[:\]] )(?:remov|drop|delet|bump|upgrad)", re.IGNORECASE)


def detect_skills(
    vocabulary: Vocabulary, subject: str, kind: Kind, files: Sequence[tuple[str, bytes]]
) -> dict[str, int]:
    """Returns a commit's skills with their strength of evidence from 1 to 3, strongest first.

    Each file is its path and its section of `git diff -U0`, which may be empty.
    """
    found = dict.fromkeys(vocabulary.skills_with("kinds", kind), 2)
    if kind in _MECHANICAL:
        return found
    if len(files) > _MOST_FILES:
        files = [files[index * len(files) // _MOST_FILES] for index in range(_MOST_FILES)]
    shown, in_paths = _from_files(vocabulary, files)
    for skill, strength in shown.items():
        found[skill] = found.get(skill, 0) + strength
    subject = subject[:200]
    if kind not in _NAMES_IN_PASSING and not _DISOWNING.search(subject):
        has_work = not files or any(role_of(path) is not FileRole.DOCS and path[:1] != "." for path, _ in files)
        in_subject: set[Mention] = set()
        if has_work:
            in_subject.update(*vocabulary.phrases.find(subject))
        _add_mentions(vocabulary, found, in_subject, in_paths)
    ranked = sorted(found, key=lambda skill: (-found[skill], skill))
    return {skill: min(found[skill], STRONGEST) for skill in ranked[:MOST_PER_COMMIT]}


def _add_mentions(
    vocabulary: Vocabulary, found: dict[str, int], in_subject: set[Mention], in_paths: set[Mention]
) -> None:
    """Adds to `found` the skills that the subject and the paths mention, where their area has some sure evidence."""
    certain = [*found, *(skill for skill, needs_context in in_subject | in_paths if not needs_context)]
    areas = {vocabulary.areas[skill] for skill in certain}
    for skill in {mention.skill for mention in in_paths}:
        if vocabulary.areas[skill] in areas:
            found[skill] = found.get(skill, 0) + FAINT
    for skill in {mention.skill for mention in in_subject}:
        if vocabulary.areas[skill] in areas:
            # A word that nothing else bears out may only look like the skill's name.
            found[skill] = STRONGEST if skill in found else FAINT


def _from_files(vocabulary: Vocabulary, files: Sequence[tuple[str, bytes]]) -> tuple[dict[str, int], set[Mention]]:
    """Returns the skills that the files show, with their strengths, and those that their paths mention."""
    diffs = [diff[:_MOST_BYTES] for _, diff in files]
    # Counted past the `+++` header, if there is one.
    added = [diff.count(b"\n+", max(diff.find(b"\n@@"), 0)) for diff in diffs]
    fewest = min(_FEWEST_LINES, sum(added) / 4)
    shown: list[tuple[str, int]] = []
    mentions: list[Mention] = []
    for (path, whole), diff, lines in zip(files, diffs, added, strict=True):
        if whole and not lines and whole.find(b"\n+", _MOST_BYTES - 1) < 0:
            continue  # Deleting or moving a file shows no skill.
        signs = read_path(vocabulary, path)
        in_passing = 0 < lines < fewest
        strengths: dict[str, int] = {}
        if not in_passing:
            mentions += signs.mentions
            strengths = dict.fromkeys(signs.by_role, 1) | dict.fromkeys(signs.by_type, 2)
        if signs.reader and lines:
            if not in_passing and not signs.reader.is_manifest:
                for skill in skills_in_code(vocabulary, signs.reader.ecosystem, diff[:_MOST_CODE_BYTES]):
                    strengths.setdefault(skill, 1)
            strengths |= skills_imported(vocabulary, signs.reader, diff)
        shown += strengths.items()
    if len(files) > _SWEEP_FILES:
        common = _widespread([skill for skill, _ in shown], len(files))
        shown = [(skill, strength) for skill, strength in shown if skill in common]
        mentions = list(_widespread(mentions, len(files)))
    # Sorting puts each skill's greatest strength last, where it wins.
    return dict(sorted(shown)), set(mentions)


def _widespread(items: list[T], files: int) -> set[T]:
    """Returns the items that occur for more than one file in five."""
    return {item for item, count in Counter(items).items() if count * 5 > files}

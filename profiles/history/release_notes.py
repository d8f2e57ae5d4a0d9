"""From the commits of a release to the entries of its notes."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from profiles.kinds.classify import kind_of_branch
from profiles.kinds.prefix import split_prefix
from profiles.narrative.words import is_telling
from profiles.work.grouping import group
from profiles.work.units import SHIPPED, Change, Kind, Piece

_DEPENDENCY_UPDATE = re.compile(
    r"\b(?:bump|deps|dependenc(?:y|ies)|lock ?file|upgrade|autoupdate)\b|\bto v?\d", re.IGNORECASE
)
_TOOLING = re.compile(
    r"^bump\b|\b(?:mypy|pyright|ruff|flake8|eslint|clippy|pre-commit|typos?|lint (?:error|warning)s?)\b", re.IGNORECASE
)


class ReleasedCommit(NamedTuple):
    id: int
    repo: int
    person: int
    change: Change


@dataclass(frozen=True, slots=True)
class NoteEntry:
    """One author's pull request, merged branch or lone commit."""

    repo: int
    person: int
    piece: Piece

    @property
    def security(self) -> bool:
        return any(change.security for change in self.piece.changes)

    @property
    def breaking(self) -> bool:
        return any(change.breaking for change in self.piece.changes)

    @property
    def kind_estimated(self) -> bool:
        """Says whether neither a prefix nor a label names its kind."""
        lead = self.piece.lead
        declared = (lead.pull_kind, split_prefix(lead.pull_title or "")[0], split_prefix(lead.subject)[0])
        return self.piece.kind not in declared

    @property
    def in_changelog(self) -> bool:
        return any(change.in_changelog for change in self.piece.changes)

    @property
    def kind(self) -> Kind:
        """Returns its kind. Where that is estimated, a title such as "Fix the example" outweighs the commits."""
        if self.kind_estimated and self.piece.lead.pull_title and self.piece.kind in SHIPPED:
            return kind_of_branch(self.piece.lead.pull_title) or self.piece.kind
        return self.piece.kind

    @property
    def is_housekeeping(self) -> bool:
        """Says whether it only looks like news, as "Fix mypy findings" does, or a lone commit with a vague title."""
        if not self.kind_estimated or self.piece.kind is Kind.REVERT:
            return False
        is_vague = not (self.piece.lead.pull_number or is_telling(self.piece.title))
        return is_vague or _TOOLING.search(self.piece.title) is not None

    @property
    def is_unsorted(self) -> bool:
        """Says whether it is upkeep only because nothing says what else it is."""
        return self.kind is Kind.CHORE and self.kind_estimated and not self.updates_a_dependency

    @property
    def updates_a_dependency(self) -> bool:
        return _DEPENDENCY_UPDATE.search(self.piece.lead.subject) is not None


def note_entries(
    commits: Sequence[ReleasedCommit], reverted: Collection[int], reverts: Mapping[int, Collection[int]]
) -> list[NoteEntry]:
    """Returns the entries, the weightiest first. A change and its revert that are both among the commits have none.

    `reverted` are the commits that did not come back, and `reverts` has the commits that each revert names.
    """
    ids = {commit.id for commit in commits}
    cancelled = set(reverted)
    cancelled.update(revert for revert, targets in reverts.items() if ids.issuperset(targets))
    together: dict[object, list[ReleasedCommit]] = defaultdict(list)
    for commit in commits:
        together[_key(commit)].append(commit)

    entries = []
    for members in together.values():
        standing = [commit.change for commit in members if commit.id not in cancelled]
        if standing and not _was_taken_out(members, reverted, reverts):
            entries += [NoteEntry(members[0].repo, members[0].person, piece) for piece in group(standing)]
    return sorted(entries, key=lambda entry: (-entry.piece.weight, entry.piece.lead.sha))


def _key(commit: ReleasedCommit) -> object:
    """Returns what the commits of one entry share. An alert on a branch with no title keeps its own title."""
    change = commit.change
    if (change.security or change.breaking) and not change.pull_title:
        return commit.id
    return commit.repo, commit.person, change.pull_number or change.branch or change.sha


def _was_taken_out(
    members: Sequence[ReleasedCommit], reverted: Collection[int], reverts: Mapping[int, Collection[int]]
) -> bool:
    """Says whether most of a pull request was reverted after it was merged, so that its title is no longer true."""
    if not members[0].change.pull_title:
        return False
    second_thoughts = {target for commit in members for target in reverts.get(commit.id, ())}
    gone = [commit for commit in members if commit.id in reverted and commit.id not in second_thoughts]
    return 2 * sum(commit.change.lines for commit in gone) > sum(commit.change.lines for commit in members)

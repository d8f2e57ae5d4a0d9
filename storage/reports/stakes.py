"""The commits that show somebody's real work on some of today's files."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Select, func, select

from profiles.authorship.holdings import CodeFile
from profiles.work.routine import is_routine
from profiles.work.units import Kind
from storage.authorship.tables import AuthorshipRow
from storage.db.expressions import among, unindexed
from storage.history.tables import ChangeRow, CommitRow, PathRow
from storage.messages.tables import MessageRow
from storage.people.tables import AUTHOR, IdentityRow
from storage.reports.view import View
from storage.reports.work import COMMITS, Evidence, evidence_from

_NO_EVIDENCE = (Kind.BUILD, Kind.CI, Kind.STYLE, Kind.REVERT, Kind.DOCS)
_TRIED = 12
_LEAST_LINES = 10
_WELL_EXPLAINED = 300
"""A message of this many characters makes a commit twice as good a place to start reading."""


class _Found(NamedTuple):
    evidence: Evidence
    lines: int
    """Its lines in the files that were asked about."""
    explanation: int
    """The length of its message and its merge's."""


def real_change(view: View, files: Sequence[CodeFile], person: int) -> Evidence | None:
    """Returns the person's largest change to the files that is more than routine, or None if they have made none."""
    found = _not_routine(view, files, _surviving(files, [person]))
    if not found:
        found = _not_routine(view, files, _changed(files, person))
    return found[0].evidence if found else None


def explaining_changes(view: View, files: Sequence[CodeFile], people: Collection[int], most: int) -> list[Evidence]:
    """Returns those people's commits that most of the files' lines come from. One with a long message counts more."""
    found = _not_routine(view, files, _surviving(files, people))
    found.sort(key=lambda each: -each.lines * (1 + min(each.explanation / _WELL_EXPLAINED, 1)))
    return [each.evidence for each in found[:most]]


def _surviving(files: Sequence[CodeFile], people: Collection[int]) -> Select[str, int]:
    """Selects, for each of their commits, about how many of today's lines come from it."""
    lines = func.sum(AuthorshipRow.lines)
    return (
        select(AuthorshipRow.sha, lines)
        .join(IdentityRow, IdentityRow.id == unindexed(AuthorshipRow.identity_id))
        .where(among(AuthorshipRow.file_id, (file.id for file in files)), among(IdentityRow.person_id, people))
        .group_by(AuthorshipRow.sha)
        .order_by(lines.desc(), AuthorshipRow.sha)
    )


def _changed(files: Sequence[CodeFile], person: int) -> Select[str, int]:
    """Selects, for each of their commits, the lines that it changed in the files."""
    lines = func.sum(ChangeRow.added + ChangeRow.deleted)
    return (
        select(CommitRow.sha, lines)
        .join_from(PathRow, ChangeRow, ChangeRow.path_id == PathRow.id)
        .join(CommitRow, CommitRow.id == unindexed(ChangeRow.commit_id))
        .join(IdentityRow, AUTHOR)
        .where(PathRow.repo_id == files[0].repo, among(PathRow.path, (file.path for file in files)))
        .where(unindexed(IdentityRow.person_id) == person)
        .group_by(CommitRow.sha)
        .order_by(lines.desc(), CommitRow.sha)
    )


def _not_routine(view: View, files: Sequence[CodeFile], lines_by_commit: Select[str, int]) -> list[_Found]:
    """Reads the largest of those commits, and keeps the ones that are not routine, largest first."""
    largest = view.session.rows(lines_by_commit.limit(_TRIED))
    lines = {sha: int(count) for sha, count in largest if count >= _LEAST_LINES}
    if not lines:
        return []
    explanation = func.length(func.coalesce(MessageRow.body, "")) + func.length(MessageRow.description)
    rows = view.session.rows(
        COMMITS.add_columns(CommitRow.files, (CommitRow.added + CommitRow.deleted).label("size"))
        .add_columns(explanation.label("explanation"))
        .join(MessageRow, MessageRow.commit_id == CommitRow.id)
        .where(among(CommitRow.sha, lines), unindexed(CommitRow.repo_id) == files[0].repo)
    )
    found = [
        _Found(evidence_from(view, row), lines[row.sha], row.explanation)
        for row in rows
        if row.kind not in _NO_EVIDENCE and not is_routine(row.subject, row.files, row.size)
    ]
    return sorted(found, key=lambda each: (-each.lines, each.evidence.item.sha))

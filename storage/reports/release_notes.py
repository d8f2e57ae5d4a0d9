"""The entries of a view's release notes."""

from collections import defaultdict
from dataclasses import dataclass

from sqlalchemy import select

from profiles.errors import BylinesError
from profiles.history.lineage import Relation
from profiles.history.release_notes import NoteEntry, ReleasedCommit, note_entries
from profiles.messages.cleaning import without_addresses
from profiles.periods import month_at
from profiles.sources import commit_url, pull_url
from profiles.work.units import Kind, WorkItem
from storage.db.expressions import among
from storage.history.tables import POSITION_BITS, CommitRow, LinkRow
from storage.reports.view import View
from storage.work.activity import read_stored_changes

MOST_COMMITS = 10_000


@dataclass(frozen=True, slots=True)
class NoteEntries:
    entries: list[NoteEntry]
    """The weightiest first. Their text has not been through the view's disclosure: `item_of` does that."""
    commits: int
    reverted: int
    """How many of the commits were reverted in the view's period, and did not come back."""


def read_note_entries(view: View) -> NoteEntries:
    """Reads every commit in the view. It raises a BylinesError if there are too many for one document."""
    in_view = select(CommitRow.id).where(view.commits, *view.of_identities(CommitRow.identity_id))
    ids = view.session.column(in_view.limit(MOST_COMMITS + 1))
    if len(ids) > MOST_COMMITS:
        raise BylinesError(f"Release notes cover at most {MOST_COMMITS:,} commits. Name a shorter range, or a folder.")
    commits = [
        ReleasedCommit(entry.id, entry.id >> POSITION_BITS, entry.person, change)
        for entry, change, _ in read_stored_changes(view.session, among(CommitRow.id, ids))
    ]
    reverted = view.reverted.intersection(ids)
    reverts = _targets_of(view, [commit.id for commit in commits if commit.change.kind is Kind.REVERT])
    return NoteEntries(note_entries(commits, reverted, reverts), len(commits), len(reverted))


def item_of(view: View, entry: NoteEntry, author: str | None) -> WorkItem:
    """Returns the entry as it may be shown, with its link."""
    repo, piece, lead = view.repos[entry.repo], entry.piece, entry.piece.lead
    # A number in a subject may be another project's. A title shows that the pull request is this one's.
    url = pull_url(repo, lead.pull_number) if lead.pull_number and lead.pull_title else commit_url(repo, lead.sha)
    return WorkItem(
        title=view.disclosure.text(without_addresses(piece.title)),
        kind=entry.kind,
        repo=repo.name,
        month=month_at(lead.authored_at, view.zone),
        sha=lead.sha,
        url=url,
        commits=len(piece.changes),
        weight=piece.weight,
        area="",
        author=author,
        scopes=tuple(filter(view.disclosure.shows, piece.about.scopes)),
        declared_fix=piece.about.declared_fix,
    )


def _targets_of(view: View, reverts: list[int]) -> dict[int, list[int]]:
    """Returns the commits that each revert names, where any is known."""
    links = select(LinkRow.commit_id, LinkRow.target_id).where(LinkRow.relation == Relation.NAMED.value)
    targets = defaultdict(list)
    for revert, target in view.session.rows(links.where(among(LinkRow.commit_id, reverts))):
        targets[revert].append(target)
    return dict(targets)

"""What surrounds a commit: its files, the others who had a part in it, and the commits that name it."""

from collections.abc import Collection
from typing import NamedTuple

from pydantic_core import from_json
from sqlalchemy import select

from profiles.history.lineage import Relation
from profiles.work.tally import Bond
from storage.db.expressions import among
from storage.forge.tables import PullRow, ReviewRow
from storage.history.reverts import undone
from storage.history.tables import POSITION_BITS, ChangeRow, CommitRow, LinkRow, PathRow, TieRow
from storage.people.holders import holders_of
from storage.people.tables import IdentityRow
from storage.reports.view import View

_END_OF_TIME = 1 << 62
_NAMED = LinkRow.relation == Relation.NAMED.value


class ChangedPath(NamedTuple):
    path: str
    added: int
    deleted: int
    is_new: bool
    is_removed: bool


def changed_paths(view: View, commit_id: int) -> list[ChangedPath]:
    """Returns the written files that the commit changed, as they may be shown, the most changed first."""
    rows = view.session.rows(
        select(PathRow.path, ChangeRow.added, ChangeRow.deleted, ChangeRow.old_blob, ChangeRow.new_blob)
        .join(PathRow, PathRow.id == ChangeRow.path_id)
        .where(ChangeRow.commit_id == commit_id)
    )
    paths = [
        ChangedPath(view.disclosure.text(path), added, deleted, is_new=not old_blob, is_removed=not new_blob)
        for path, added, deleted, old_blob, new_blob in rows
    ]
    return sorted(paths, key=lambda each: (-(each.added + each.deleted), each.path))


def lines_left_out(view: View, commit_id: int) -> int:
    """Returns how many of its lines are in generated, vendored or lock files."""
    return view.session.value(select(CommitRow.excluded).where(CommitRow.id == commit_id)) or 0


def coauthors_of(view: View, commit_id: int) -> set[int]:
    people = select(IdentityRow.person_id).join(TieRow, TieRow.identity_id == IdentityRow.id)
    named = people.where(TieRow.commit_id == commit_id, TieRow.bond == Bond.COAUTHOR.value)
    return set(filter(None, view.session.column(named)))


def reviewers_of(view: View, commit_id: int, pull_number: int | None) -> set[int]:
    """Returns the known people who reviewed the commit, going by its trailers and by a forge that is connected."""
    details = from_json(view.session.value(select(CommitRow.details).where(CommitRow.id == commit_id)) or "{}")
    reviewers = set(holders_of(view.session, details.get("reviewed_by", ())).values())
    if pull_number:
        people = select(IdentityRow.person_id).join(ReviewRow, ReviewRow.identity_id == IdentityRow.id)
        of_the_pull = people.where(ReviewRow.repo_id == commit_id >> POSITION_BITS, ReviewRow.number == pull_number)
        reviewers.update(filter(None, view.session.column(of_the_pull)))
    return reviewers


def naming_commits(view: View, commit_id: int) -> list[int]:
    """Returns the later commits that say they revert or fix this one."""
    later = select(LinkRow.commit_id).where(LinkRow.target_id == commit_id, _NAMED)
    return view.session.column(later.order_by(LinkRow.commit_id))


def named_commits(view: View, commit_id: int) -> list[int]:
    """Returns the earlier commits that this one says it reverts or fixes."""
    earlier = select(LinkRow.target_id).where(LinkRow.commit_id == commit_id, _NAMED)
    return view.session.column(earlier.order_by(LinkRow.target_id))


def reverted_among(view: View, ids: Collection[int]) -> set[int]:
    """Returns those of the commits that were reverted and have not come back."""
    return undone(view.session, among(LinkRow.target_id, ids), _END_OF_TIME)


def knows_reviews(view: View) -> bool:
    """Says whether a forge has given any pull request of the view's repositories."""
    return view.session.value(select(PullRow.number).where(among(PullRow.repo_id, view.repos)).limit(1)) is not None

"""Who was new to a repository in a range of tags."""

from sqlalchemy import or_, select, union

from profiles.history.runs import on_branch
from profiles.periods import TagPeriod
from profiles.work.tally import Bond
from storage.db.expressions import Condition, among, unindexed
from storage.history.tables import CommitRow, TieRow
from storage.people.tables import AUTHOR, IdentityRow
from storage.releases.ranges import CommitRuns
from storage.releases.tags import traced_tags
from storage.reports.totals import by_person
from storage.reports.view import View


def new_in_range(view: View, period: TagPeriod) -> list[int]:
    """Returns those who wrote or co-authored a commit in the view, and none in the repository before the range."""
    present = [person for person, tally in by_person(view).items() if tally.commits or tally.coauthored]
    earlier = _earlier_commits(view, period)
    if not (present and earlier):
        return present
    before = (unindexed(CommitRow.repo_id) == period.repo) & or_(*earlier)
    as_author = select(CommitRow.id).where(AUTHOR, before)
    as_coauthor = (
        select(CommitRow.id)
        .join(TieRow, CommitRow.id == TieRow.commit_id)
        .where(TieRow.identity_id == IdentityRow.id, TieRow.bond == Bond.COAUTHOR.value, before)
    )
    theirs = select(IdentityRow.person_id).where(among(IdentityRow.person_id, present))
    known = set(view.session.column(union(theirs.where(as_author.exists()), theirs.where(as_coauthor.exists()))))
    return [person for person in present if person not in known]


def _earlier_commits(view: View, period: TagPeriod) -> list[Condition]:
    """Returns the conditions of which any one puts a commit before the range."""
    conditions = [CommitRow.authored_at < view.bounds[0]] if period.days else []
    for tag in traced_tags(view.session, period.repo, [period.after_tag] if period.after_tag else []):
        commit_id = unindexed(CommitRow.id)
        conditions.append(CommitRuns(period.repo, on_branch(tag.reach or ())).hold(commit_id))
        # The tag of an old release branch does not reach years of work on the main one, whose authors are not new.
        conditions.append((CommitRow.landed_at < tag.at) & ~view.in_range(commit_id))
    return conditions

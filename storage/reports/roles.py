"""The facts from which a person's role in a repository follows."""

from dataclasses import dataclass

from sqlalchemy import func, select

from profiles.history.commits import Flag
from profiles.people.doubts import doubles
from profiles.people.roles import (
    OPENING_COMMITS,
    RECENT_MONTHS,
    Beginning,
    OpeningCommit,
    RoleFacts,
    beginning_of,
    founding_commit,
)
from profiles.periods import day_of, month_of, shift_month
from profiles.work.quality import CODE
from profiles.work.tally import total
from storage.db.expressions import among, during
from storage.history.tables import CommitRow, Repo
from storage.people.doubts import doubts_about
from storage.people.tables import AUTHOR, IdentityRow, PersonRow
from storage.reports.totals import by_month
from storage.reports.view import View
from storage.work.tables import ALL_TIME, RollupRow


@dataclass(frozen=True, slots=True)
class PartInRepo:
    facts: RoleFacts
    first_sha: str
    """Of the commit that began the repository."""


def read_part_in_repo(visible: View, repo: int, person: int) -> PartInRepo | None:
    """Reads the facts over the whole repository up to today. It returns None if the person has no part in it yet."""
    view, this_month = visible.within([repo]), month_of(visible.today)
    own = {
        month: tally
        for month, tally in by_month(view, person).items()
        if month <= this_month and (tally.reviews or (tally.first_at or 0) < view.now)
    }
    opening = _opening_commits(view, view.repos[repo])
    if not (own and opening):
        return None
    recent_from = shift_month(this_month, 1 - RECENT_MONTHS)
    recent = [tally for month, tally in own.items() if month >= recent_from]
    ever, everybody = total(own.values()), _human_commits_by_month(view)
    founding = founding_commit(opening)
    # A folder often begins with files that were moved there from a part of the repository that is not read.
    beginning = Beginning.UNKNOWN if view.repos[repo].folders else beginning_of(founding)
    facts = RoleFacts(
        commits=ever.commits,
        of_commits=sum(commits for month, commits in everybody.items() if month <= this_month),
        active_months=sum(1 for tally in own.values() if tally.commits),
        recent_commits=sum(tally.commits for tally in recent),
        of_recent_commits=sum(commits for month, commits in everybody.items() if recent_from <= month <= this_month),
        recent_active_months=sum(1 for tally in recent if tally.commits),
        recent_reviews=sum(tally.reviews for tally in recent),
        first=None if ever.first_at is None else day_of(ever.first_at, view.zone),
        last=None if ever.last_at is None else min(day_of(ever.last_at, view.zone), view.today),
        repo_began=founding.day,
        beginning=beginning,
        made_first_commit=founding.person == person,
        resembles_earlier_contributor=_resembles_somebody_earlier(view, person),
    )
    return PartInRepo(facts, founding.sha)


def _opening_commits(view: View, repo: Repo) -> list[OpeningCommit]:
    rows = view.session.rows(
        select(CommitRow.sha, IdentityRow.person_id, CommitRow.authored_at, CommitRow.subject)
        .add_columns(CommitRow.files, CommitRow.added, CommitRow.signals, CommitRow.flag)
        .join_from(CommitRow, IdentityRow, AUTHOR)
        .where(during(CommitRow.id, (repo.first_id, repo.end_id)))
        .order_by(CommitRow.id)
        .limit(OPENING_COMMITS)
    )
    return [
        OpeningCommit(
            sha=row.sha,
            person=row.person_id,
            day=day_of(row.authored_at, view.zone),
            subject=row.subject,
            files=row.files,
            lines=row.added,
            has_code=bool(row.signals & CODE),
            flag=Flag(row.flag) if row.flag else None,
        )
        for row in rows
    ]


def _human_commits_by_month(view: View) -> dict[str, int]:
    """Takes the bots' commits from each month's total, which is far quicker than adding up every person's."""
    bots = view.session.column(select(PersonRow.id).where(PersonRow.bot))
    by_bots = view.session.mapping(
        select(RollupRow.month, func.sum(RollupRow.commits))
        .where(among(RollupRow.person_id, bots), view.has_part(RollupRow.part_id), RollupRow.month > ALL_TIME)
        .group_by(RollupRow.month)
    )
    return {month: tally.commits - by_bots.get(month, 0) for month, tally in by_month(view).items()}


def _resembles_somebody_earlier(view: View, person: int) -> bool:
    """Applies the rule that keeps a second account out of the lists of newcomers."""
    doubts = doubts_about(view.session, [person])
    if not doubts:
        return False
    firsts = view.session.mapping(
        select(RollupRow.person_id, func.min(RollupRow.first_at))
        .where(among(RollupRow.person_id, {one for pair in doubts for one in pair}))
        .where(view.has_part(RollupRow.part_id), RollupRow.month == ALL_TIME)
        .group_by(RollupRow.person_id)
    )
    return person in doubles(doubts, {one: at for one, at in firsts.items() if at is not None})

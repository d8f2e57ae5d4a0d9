"""The facts from which a person's role in a repository follows."""

from sqlalchemy import case, func, select

from profiles.history.commits import Flag
from profiles.narrative.roles import Standing
from profiles.people.roles import (
    LEAST_MAINTAINER_SHARE,
    OPENING_COMMITS,
    RECENT_MONTHS,
    Beginning,
    OpeningCommit,
    RepoRole,
    RoleFacts,
    beginning_of,
    founding_commit,
    roles_of,
)
from profiles.periods import Period, day_of, month_of, month_period, shift_month
from profiles.sources import commit_url
from profiles.work.quality import CODE
from profiles.work.tally import total
from storage.db.expressions import among, during
from storage.history.tables import CommitRow, Repo
from storage.people.tables import AUTHOR, IdentityRow
from storage.reports.contributors import later_lookalikes
from storage.reports.totals import by_month, by_person
from storage.reports.view import View
from storage.work.tables import ALL_TIME, EVERYBODY, RollupRow

_MOST_TRIED = 20


def read_standing(visible: View, repo: int, person: int) -> Standing | None:
    """Reads the roles over the whole repository up to today. It returns None if the person has no part in it yet."""
    view = visible.within([repo])
    this_month = month_of(visible.today)
    own = {}
    for month, tally in by_month(view, person).items():
        has_begun = bool(tally.reviews) or (tally.first_at or 0) < view.now
        if month <= this_month and has_begun:
            own[month] = tally
    opening = _opening_commits(view, view.repos[repo])
    if not (own and opening):
        return None
    recent_from = shift_month(this_month, 1 - RECENT_MONTHS)
    recent = [tally for month, tally in own.items() if month >= recent_from]
    ever = total(own.values())
    everybody = _human_commits_by_month(view)
    founding = founding_commit(opening)
    # A folder often begins with files that were moved there from a part of the repository that is not read.
    beginning = Beginning.UNKNOWN if view.repos[repo].folders else beginning_of(founding)
    active = [month for month, tally in own.items() if tally.commits]
    facts = RoleFacts(
        commits=ever.commits,
        of_commits=sum(commits for month, commits in everybody.items() if month <= this_month),
        active_months=len(active),
        recent_commits=sum(tally.commits for tally in recent),
        of_recent_commits=sum(commits for month, commits in everybody.items() if recent_from <= month <= this_month),
        recent_active_months=sum(1 for tally in recent if tally.commits),
        recent_reviews=sum(tally.reviews for tally in recent),
        first=None if ever.first_at is None else day_of(ever.first_at, view.zone),
        last=None if ever.last_at is None else min(day_of(ever.last_at, view.zone), view.today),
        repo_began=founding.day,
        beginning=beginning,
        made_first_commit=founding.person == person,
        resembles_earlier_contributor=person in later_lookalikes(view, [person]),
        authored_in=(min(active), max(active)) if active else None,
    )
    own_repo = view.repos[repo]
    return Standing(own_repo.name, roles_of(facts, view.today), facts, founding.sha, commit_url(own_repo, founding.sha))


def read_maintainers(visible: View, repo: int) -> list[str]:
    """Returns, in alphabetical order, those who have the role of a maintainer today and may be named."""
    first_month = shift_month(month_of(visible.today), 1 - RECENT_MONTHS)
    recent = by_person(visible.within([repo]).during(Period(month_period(first_month).start, visible.today, "")))
    busiest = sorted(recent, key=lambda person: -recent[person].commits)[:_MOST_TRIED]
    people = visible.disclosure.people(busiest)
    least = LEAST_MAINTAINER_SHARE * sum(recent[person].commits for person in people)
    names = []
    for key, person in people.items():
        if recent[key].commits < least:
            continue
        standing = read_standing(visible, repo, key)
        if standing and RepoRole.MAINTAINER in standing.roles:
            names.append(person.name)
    return sorted(names, key=str.casefold)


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
    """Counts each month's commits without bots'. Subtracting those is far quicker than adding up every person's."""
    bots = view.disclosure.bots
    signed = case((RollupRow.person_id == EVERYBODY, RollupRow.commits), else_=-RollupRow.commits)
    months = view.session.mapping(
        select(RollupRow.month, func.sum(signed))
        .where(among(RollupRow.person_id, [EVERYBODY, *bots]), view.has_part(RollupRow.part_id))
        .where(RollupRow.month > ALL_TIME)
        .group_by(RollupRow.month)
    )
    return {month: int(commits) for month, commits in months.items()}

"""What landed in a period. Unlike other reports, this goes by the date of landing, so that no work is missed."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from sqlalchemy import (
    func,
    literal,
    select,
    union_all,
)
from sqlalchemy.orm import aliased

from profiles.work.tally import Bond
from profiles.work.units import Kind
from storage.db.expressions import among
from storage.forge.tables import (
    PULL_OF_REVIEW,
    PullRow,
    ReviewRow,
)
from storage.history.tables import CommitRow, TieRow
from storage.people.people import read_people
from storage.people.tables import AUTHOR, IdentityRow
from storage.reports.contributors import Roll, roll_of
from storage.reports.view import View
from storage.reports.work import landed_commits, landed_work
from storage.work.tables import WorkItemRow

_Reviewer = aliased(IdentityRow)


@dataclass(frozen=True, slots=True)
class Landed:
    commits: Counter[int]
    """By repository."""
    people: dict[int, set[int]]
    """Authors and co-authors by repository, without bots."""
    contributors: Roll
    features: int
    fixes: int


def read_landed(view: View) -> Landed:
    commits: Counter[int] = Counter()
    people: dict[int, set[int]] = defaultdict(set)
    landed = landed_commits(view)
    who = (CommitRow.repo_id, IdentityRow.person_id)
    authors = select(*who, func.count()).join(IdentityRow, AUTHOR).where(landed).group_by(*who)
    coauthors = (
        select(*who, literal(0))
        .join_from(CommitRow, TieRow, TieRow.commit_id == CommitRow.id)
        .join(IdentityRow, IdentityRow.id == TieRow.identity_id)
        .where(landed, TieRow.bond == Bond.COAUTHOR.value)
    )
    for repo, person, authored in view.session.rows(union_all(authors, coauthors)):
        if person and view.has_person(person):
            commits[repo] += authored
            people[repo].add(person)
    known = read_people(view.session, set().union(*people.values()))
    by_kind = select(WorkItemRow.kind, func.count()).where(landed_work(view)).group_by(WorkItemRow.kind)
    kinds = view.session.mapping(by_kind)
    humans = {repo: {person for person in ids if not known[person].bot} for repo, ids in people.items()}
    return Landed(+commits, humans, roll_of(known.values()), kinds.get(Kind.FEATURE, 0), kinds.get(Kind.FIX, 0))


def read_reviewers(view: View) -> Roll:
    if view.picks:  # A review is of a pull request, which has no one path, topic or kind.
        return roll_of(())
    reviewers = view.session.column(
        select(_Reviewer.person_id)
        .join_from(ReviewRow, _Reviewer, _Reviewer.id == ReviewRow.identity_id)
        .join(PullRow, PULL_OF_REVIEW)
        .outerjoin(IdentityRow, IdentityRow.id == PullRow.identity_id)
        .where(among(ReviewRow.repo_id, view.repos), view.in_period(ReviewRow.at))
        .where(_Reviewer.person_id != func.coalesce(IdentityRow.person_id, 0))
        .distinct()
    )
    return roll_of(
        read_people(view.session, [person for person in filter(None, reviewers) if view.has_person(person)]).values()
    )

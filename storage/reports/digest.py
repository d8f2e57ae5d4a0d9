"""What landed in a period. Unlike other reports, this goes by the date of landing, so that no work is missed."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace

from sqlalchemy import func, literal, select, union_all
from sqlalchemy.orm import aliased

from profiles.digests.news import DigestFigures, News
from profiles.periods import Period, day_of, period_before
from profiles.work.tally import Bond
from profiles.work.units import Kind, WorkItem
from storage.db.expressions import among, during
from storage.forge.tables import PULL_OF_REVIEW, PullRow, ReviewRow
from storage.history.tables import CommitRow, TieRow
from storage.people.tables import AUTHOR, PERSON, IdentityRow, PersonRow
from storage.reports.contributors import Roll, newcomers, read_roll, roll_of
from storage.reports.view import View
from storage.reports.work import LATEST_COMMITS, evidence_from, landed_commits, landed_work, split_off_items
from storage.work.tables import WorkItemRow

_Reviewer = aliased(IdentityRow)


@dataclass(frozen=True, slots=True)
class Landed:
    """The figures of what landed in a view's period."""

    commits: Counter[int]
    """The number of commits in each repository."""
    by_bots: Counter[int]
    """Those of them that bots wrote."""
    people: dict[int, set[int]]
    """Authors and co-authors by repository, without bots."""
    contributors: Roll
    features: int
    fixes: int

    @property
    def totals(self) -> DigestFigures:
        return DigestFigures(self.commits.total(), self.contributors.count, self.features, self.fixes)


def with_news(view: View, news: News) -> View:
    """Returns the view as one channel is to get it: with the commits that came late, and without those not seen yet."""
    start, end = view.bounds
    rows = view.session.rows(
        select(CommitRow.id, CommitRow.repo_id, CommitRow.landed_at, CommitRow.seen_at)
        .where(CommitRow.seen_at > 0, among(CommitRow.repo_id, view.repos))
        .where(during(CommitRow.landed_at, (news.since(start), end)))
    )
    late = set()
    unseen = set()
    for commit, repo, landed_at, seen_at in rows:
        if seen_at > news.seen.get(repo, 0):
            unseen.add(commit)
        elif news.is_late(repo, landed_at, seen_at, view.bounds):
            late.add(commit)
    return replace(view, late=frozenset(late), unseen=frozenset(unseen))


def read_figures_before(view: View, period: Period, news: News | None) -> DigestFigures:
    """Returns the figures of the same scope for the period before, without the commits that this digest has."""
    before = view.during(period_before(period))
    if news:
        before = with_news(before, news.before or News(news.seen))
    return read_landed(replace(before, unseen=before.unseen | view.late)).totals


def count_late(view: View) -> int:
    """Counts the digest's commits that landed before its period, and came too late for the digest of their own."""
    if not view.late:
        return 0
    late = select(func.count()).where(among(CommitRow.id, view.late), landed_commits(view))
    return view.session.value(late.where(*view.of_identities(CommitRow.identity_id))) or 0


def read_newcomers(view: View, landed: Landed) -> Roll:
    """Returns those in the digest who have no commit in its repositories that an earlier one could have had."""
    theirs = replace(view.plain(), people=landed.contributors.ids)
    if not (view.late or view.unseen):
        return newcomers(theirs, by_landing=True)
    # Somebody's first commit may be among the late ones, so the period is stretched back to the oldest of those.
    period = view.period
    if period:
        oldest = view.session.value(select(func.min(CommitRow.landed_at)).where(among(CommitRow.id, view.late)))
        period = replace(period, start=day_of(oldest or view.bounds[0], view.zone))
    new = newcomers(theirs.during(period), by_landing=True).ids
    return read_roll(view, new - _announced_earlier(view, new))


def _announced_earlier(view: View, people: Collection[int]) -> set[int | None]:
    """Returns those of the people who wrote or co-authored a commit that an earlier digest could have had."""
    earlier = (
        select(IdentityRow.person_id)
        .where(among(IdentityRow.person_id, people), view.has_part(CommitRow.part_id))
        .where(CommitRow.landed_at < view.bounds[0], ~among(CommitRow.id, view.late | view.unseen))
    )
    as_author = earlier.join(CommitRow, AUTHOR)
    as_coauthor = (
        earlier.join(TieRow, TieRow.identity_id == IdentityRow.id)
        .join(CommitRow, CommitRow.id == TieRow.commit_id)
        .where(TieRow.bond == Bond.COAUTHOR.value)
    )
    return set(view.session.column(union_all(as_author, as_coauthor)))


def read_landed(view: View) -> Landed:
    """Counts the commits, people, features and fixes that landed in the view's period."""
    commits: Counter[int] = Counter()
    by_bots: Counter[int] = Counter()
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
    credits = view.session.rows(union_all(authors, coauthors))
    rows = [(repo, person, authored) for repo, person, authored in credits if person and view.has_person(person)]
    accounts = view.disclosure.accounts({person for _, person, _ in rows})
    for repo, person, authored in rows:
        commits[repo] += authored
        people[repo].add(person)
        if accounts[person].bot:
            by_bots[repo] += authored
    by_kind = select(WorkItemRow.kind, func.count()).where(landed_work(view)).group_by(WorkItemRow.kind)
    kinds = Counter(view.session.mapping(by_kind))
    kinds.update(item.kind for item in split_off_items(view))
    humans = {repo: {person for person in ids if not accounts[person].bot} for repo, ids in people.items()}
    contributors = roll_of(view, accounts.values())
    commits = +commits  # This drops the repositories in which the view's people were only co-authors.
    return Landed(commits, by_bots, humans, contributors, kinds[Kind.FEATURE], kinds[Kind.FIX])


def read_coauthored(view: View) -> list[WorkItem]:
    """Returns other people's commits that the view's people co-authored, latest first and those of bots last."""
    if view.people is None:
        return []
    helped = select(TieRow.commit_id).where(TieRow.bond == Bond.COAUTHOR.value, *view.of_identities(TieRow.identity_id))
    commits = LATEST_COMMITS.add_columns(PersonRow.bot).join(IdentityRow, AUTHOR).join(PersonRow, PERSON)
    by_others = ~among(PersonRow.id, view.people | view.left_out)
    rows = view.session.rows(commits.where(landed_commits(view), by_others, CommitRow.id.in_(helped)))
    standing = [row for row in rows if row.id not in view.reverted]
    return [evidence_from(view, row).item for row in sorted(standing, key=lambda row: row.bot)]


def read_reviewers(view: View) -> Roll:
    """Returns those of the view's people who reviewed somebody else's pull request in its period."""
    if view.work_filters:  # A review is of a pull request, which has no one path, topic or kind.
        return roll_of(view, ())
    reviewers = view.session.column(
        select(_Reviewer.person_id)
        .join_from(ReviewRow, _Reviewer, _Reviewer.id == ReviewRow.identity_id)
        .join(PullRow, PULL_OF_REVIEW)
        .outerjoin(IdentityRow, IdentityRow.id == PullRow.identity_id)
        .where(among(ReviewRow.repo_id, view.repos), view.in_period(ReviewRow.at), view.reviews_in_range)
        .where(_Reviewer.person_id != func.coalesce(IdentityRow.person_id, 0))
        .distinct()
    )
    return read_roll(view, [person for person in reviewers if person and view.has_person(person)])

"""The people behind the commits that are about a topic."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import (
    func,
    select,
)
from sqlalchemy.orm import aliased

from profiles.expertise import Credit, Hand, Match, is_quiet, knowledge, reach, worth
from profiles.work.tally import Bond
from storage.db.expressions import among, during
from storage.forge.tables import (
    PULL_OF_COMMIT,
    PULL_OF_LINK,
    PullCommitRow,
    PullRow,
    ReviewRow,
)
from storage.history.tables import CommitRow, TieRow
from storage.people.people import Person, read_people
from storage.people.tables import IdentityRow
from storage.reports.matches import bounds_to_today
from storage.reports.members import members_of
from storage.reports.presence import last_active
from storage.reports.view import View
from storage.reports.work import COMMITS, Evidence, evidence_from
from storage.slack.tables import SlackAccount

_SHORTLIST = 30
_Author = aliased(IdentityRow)


@dataclass(frozen=True, slots=True)
class Expert:
    person: Person
    member: SlackAccount | None
    credits: Sequence[Credit]
    quiet_since: int | None
    """Their last commit or review on any topic, if that was long ago."""

    def count(self, hand: Hand) -> int:
        return sum(credit.hand is hand for credit in self.credits)

    @property
    def last_at(self) -> int:
        return max(credit.at for credit in self.credits)

    @property
    def areas(self) -> list[tuple[int, str]]:
        """Each with its repository, most worked in first."""
        counts = Counter((credit.match.repo, credit.match.area) for credit in self.credits)
        return [area for area, _ in counts.most_common()]


def find_experts(view: View, visible: View, matches: Sequence[Match]) -> list[Expert]:
    """Best first. Whether somebody has gone quiet is judged on everything `visible`."""
    credits = _credits(view, matches)
    now = min(view.now, view.bounds[1])
    scores = {person: knowledge(own, now) for person, own in credits.items() if view.has_person(person)}
    people = {key: person for key, person in read_people(view.session, scores).items() if person.listed}
    members = members_of(view.session, people.keys())
    here = [person for person in people if not (person in members and members[person].gone)]
    shortlist = sorted(here, key=lambda person: (-scores[person], person))[:_SHORTLIST]
    active = last_active(visible, shortlist)
    experts = []
    for person in shortlist:
        last = max(active.get(person, 0), *(credit.at for credit in credits[person]))
        scores[person] *= reach(view.now - last, in_slack=person in members)
        quiet_since = last if is_quiet(view.now - last) else None
        experts.append(Expert(people[person], members.get(person), credits[person], quiet_since))
    return sorted(experts, key=lambda expert: (-scores[expert.person.id], expert.person.name))


def best_evidence(view: View, expert: Expert, limit: int) -> list[tuple[Hand, Evidence]]:
    now = expert.last_at
    best = sorted(expert.credits, key=lambda credit: (-worth(credit, now), credit.match.id))[:limit]
    rows = view.session.rows(COMMITS.where(among(CommitRow.id, (credit.match.id for credit in best))))
    evidence = {row.id: evidence_from(view, row) for row in rows}
    return [(credit.hand, evidence[credit.match.id]) for credit in best]


def _credits(view: View, matches: Sequence[Match]) -> dict[int, list[Credit]]:
    """By person. A commit counts once for each, and so does a pull request that they reviewed."""
    session, by_id = view.session, {match.id: match for match in matches}
    ties = select(TieRow.commit_id, TieRow.identity_id).where(TieRow.bond == Bond.COAUTHOR.value)
    coauthors = session.rows(ties.where(among(TieRow.commit_id, by_id)))
    identities = {match.identity for match in matches} | {identity for _, identity in coauthors}
    owners = session.mapping(select(IdentityRow.id, IdentityRow.person_id).where(among(IdentityRow.id, identities)))
    credits: dict[int | None, dict[int, Credit]] = defaultdict(dict)
    for match in matches:
        credits[owners[match.identity]][match.id] = Credit(match, Hand.AUTHOR, match.at)
    for commit, identity in coauthors:
        credits[owners[identity]].setdefault(commit, Credit(by_id[commit], Hand.COAUTHOR, by_id[commit].at))
    reviewed: dict[tuple[int | None, int, int], list[Credit]] = defaultdict(list)
    for commit, number, person, at in _reviews(view, by_id.keys()):
        reviewed[person, by_id[commit].repo, number].append(Credit(by_id[commit], Hand.REVIEWER, at))
    for (person, _, _), each in reviewed.items():
        if not any(credit.match.id in credits.get(person, ()) for credit in each):
            best = max(each, key=lambda credit: (worth(credit, credit.at), credit.match.id))
            credits[person][best.match.id] = best
    return {person: list(own.values()) for person, own in credits.items() if person is not None}


def _reviews(view: View, commits: Collection[int]) -> Sequence[tuple[int, int, int | None, int]]:
    of_pull = (ReviewRow.repo_id == PullCommitRow.repo_id) & (ReviewRow.number == PullCommitRow.number)
    return view.session.rows(
        select(CommitRow.id, ReviewRow.number, IdentityRow.person_id, ReviewRow.at)
        .join_from(CommitRow, PullCommitRow, PULL_OF_COMMIT)
        .join(ReviewRow, of_pull)
        .join(IdentityRow, IdentityRow.id == ReviewRow.identity_id)
        .outerjoin(PullRow, PULL_OF_LINK)
        .outerjoin(_Author, _Author.id == PullRow.identity_id)
        .where(among(CommitRow.id, commits), during(ReviewRow.at, bounds_to_today(view)))
        .where(IdentityRow.person_id != func.coalesce(_Author.person_id, 0))
    )

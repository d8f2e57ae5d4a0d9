"""The people behind the commits that are about a topic."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.orm import aliased

from profiles.expertise import Credit, Hand, Match, knowledge, reach, standing, together, worth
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
from storage.people.people import Person
from storage.people.tables import IdentityRow
from storage.reports.holders import line_shares
from storage.reports.matches import bounds_to_today
from storage.reports.members import members_of
from storage.reports.presence import last_active
from storage.reports.topics import Search
from storage.reports.view import View
from storage.reports.work import COMMITS, Evidence, evidence_from
from storage.slack.tables import SlackAccount

_SHORTLIST = 30
_Author = aliased(IdentityRow)


@dataclass(frozen=True, slots=True)
class RankedExpert:
    person: Person
    member: SlackAccount | None
    credits: Sequence[Credit]
    active_at: int
    """The time of their last commit or review on any topic."""
    lines: float
    """Their share of the main files of the topic, if there is just one."""
    topics: tuple[Search, ...]
    """Those of the search that they know."""

    @property
    def by_topic(self) -> list[int]:
        return [sum(credit.match.id in topic.by_id for credit in self.credits) for topic in self.topics]

    def count(self, hand: Hand) -> int:
        return sum(credit.hand is hand for credit in self.credits)

    @property
    def last_at(self) -> int:
        return max(credit.at for credit in self.credits)

    @property
    def areas(self) -> list[tuple[int, str]]:
        """Returns each area with its repository, most worked in first. They have not been through the disclosure."""
        counts = Counter((credit.match.repo, credit.match.area) for credit in self.credits)
        return [area for area, _ in counts.most_common()]


def find_experts(view: View, visible: View, search: Search) -> list[RankedExpert]:
    """Best first. Whether somebody has gone quiet is judged on everything `visible`.

    Of several topics, those who know them all. If nobody does, the best for each."""
    topics, now = search.parts or (search,), min(view.now, view.bounds[1])
    credits = _credits(view, search.matches)
    known = [_knowledge(_about(credits, topic) if search.parts else credits, now) for topic in topics]
    people = {key: person for key, person in view.disclosure.people(credits).items() if view.has_person(key)}
    members = members_of(view.session, people.keys())
    here = [person for person in people if not (person in members and members[person].gone)]
    everything = [person for person in here if all(person in each for each in known)]
    groups = [range(len(topics))] if everything or search.partial else [[at] for at in range(len(topics))]
    ranked = []
    for group in groups:
        overall = {p: together([known[at][p] for at in group]) for p in here if all(p in known[at] for at in group)}
        shortlist = sorted(overall, key=lambda person: (-overall[person], person))[:_SHORTLIST]
        lines = {at: line_shares(view, topics[at], shortlist) for at in group}
        active = last_active(visible, shortlist)
        scored = []
        for person in shortlist:
            own = credits[person]
            last = max(active.get(person, 0), *(credit.at for credit in own))
            score = together([standing(known[at][person], lines[at].get(person, 0)) for at in group])
            score *= reach(view.now - last, in_slack=person in members)
            share = 0 if search.parts else lines[0].get(person, 0)
            theirs = tuple(topic for topic, each in zip(topics, known, strict=True) if person in each)
            scored.append((score, RankedExpert(people[person], members.get(person), own, last, share, theirs)))
        ranked.append([expert for _, expert in sorted(scored, key=lambda each: (-each[0], each[1].person.name))])
    if len(ranked) == 1:
        return ranked[0]
    return list({each[0].person.id: each[0] for each in ranked if each}.values())


def best_evidence(view: View, expert: RankedExpert, limit: int) -> list[tuple[Hand, Evidence]]:
    """The best of each topic comes first."""
    ranked = sorted(expert.credits, key=lambda credit: (-worth(credit, expert.last_at), credit.match.id))
    firsts = [next(credit for credit in ranked if credit.match.id in topic.by_id) for topic in expert.topics]
    best = list(dict.fromkeys([*firsts, *(each for each in ranked[:limit] if not each.match.is_routine)]))[:limit]
    rows = view.session.rows(COMMITS.where(among(CommitRow.id, (credit.match.id for credit in best))))
    evidence = {row.id: evidence_from(view, row) for row in rows}
    return [(credit.hand, evidence[credit.match.id]) for credit in best]


def _about(credits: Mapping[int, Sequence[Credit]], topic: Search) -> dict[int, list[Credit]]:
    found = topic.by_id
    return {
        person: [credit._replace(match=found[credit.match.id]) for credit in own if credit.match.id in found]
        for person, own in credits.items()
    }


def _knowledge(credits: Mapping[int, Sequence[Credit]], now: int) -> dict[int, float]:
    """Returns each one's share of all that is known. Somebody who did only routine work has none."""
    scores = {person: score for person, own in credits.items() if (score := knowledge(own, now))}
    total = sum(scores.values()) or 1
    return {person: score / total for person, score in scores.items()}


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

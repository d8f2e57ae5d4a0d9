"""The people behind the commits that are about a topic."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import aliased

from profiles.expertise import Credit, Hand, Match, knowledge, reach, standing, together, worth
from profiles.work.tally import Bond
from storage.db.expressions import among, during
from storage.forge.tables import PULL_OF_COMMIT, PULL_OF_LINK, PullCommitRow, PullRow, ReviewRow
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
    """Somebody who knows a topic, with the commits that show it."""

    person: Person
    member: SlackAccount | None
    credits: Sequence[Credit]
    active_at: int
    """The time of their last commit or review on any topic."""
    lines: float
    """Their share of the main files of the topic, if there is just one."""
    topics: tuple[Search, ...]
    """The topics of the search that they know."""

    @property
    def by_topic(self) -> list[int]:
        """Counts their commits on each of `topics`."""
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


class _Topic(NamedTuple):
    search: Search
    knowledge: dict[int, float]
    """Each person's share of all that is known about it."""


class _Candidate(NamedTuple):
    person: Person
    member: SlackAccount | None
    credits: Sequence[Credit]


def find_experts(view: View, visible: View, search: Search) -> list[RankedExpert]:
    """Returns those who know the search's topic, best first. Who has gone quiet is judged on everything `visible`.

    Of several topics, it returns those who know them all. If nobody does, it returns the best for each.
    """
    now = min(view.now, view.bounds[1])
    credits = _credits(view, search.matches)
    if search.parts:
        topics = [_Topic(part, _knowledge(_about(credits, part), now)) for part in search.parts]
    else:
        topics = [_Topic(search, _knowledge(credits, now))]
    candidates = _candidates(view, credits)
    somebody_knows_all = any(_knows_all(person, topics) for person in candidates)
    if somebody_knows_all or search.partial or len(topics) == 1:
        return _ranked(view, visible, candidates, topics, topics)
    best_of_each = {}
    for topic in topics:
        if ranked := _ranked(view, visible, candidates, [topic], topics):
            best_of_each[ranked[0].person.id] = ranked[0]
    return list(best_of_each.values())


def best_evidence(view: View, expert: RankedExpert, limit: int) -> list[tuple[Hand, Evidence]]:
    """Returns the commits that best show what the expert knows. The best on each topic comes first."""
    ranked = sorted(expert.credits, key=lambda credit: (-worth(credit, expert.last_at), credit.match.id))
    best = []
    for topic in expert.topics:
        best.append(next(credit for credit in ranked if credit.match.id in topic.by_id))
    best += [credit for credit in ranked[:limit] if not credit.match.is_routine]
    best = list(dict.fromkeys(best))[:limit]
    rows = view.session.rows(COMMITS.where(among(CommitRow.id, (credit.match.id for credit in best))))
    evidence = {row.id: evidence_from(view, row) for row in rows}
    return [(credit.hand, evidence[credit.match.id]) for credit in best]


def _candidates(view: View, credits: Mapping[int, Sequence[Credit]]) -> dict[int, _Candidate]:
    """Returns those with credits who are in the view, may be named and have not left the workspace."""
    people = {key: person for key, person in view.disclosure.people(credits).items() if view.has_person(key)}
    members = members_of(view.session, people.keys())
    candidates = {}
    for key, person in people.items():
        member = members.get(key)
        if member is None or not member.gone:
            candidates[key] = _Candidate(person, member, credits[key])
    return candidates


def _knows_all(person: int, topics: Sequence[_Topic]) -> bool:
    return all(person in topic.knowledge for topic in topics)


def _ranked(
    view: View,
    visible: View,
    candidates: Mapping[int, _Candidate],
    required: Sequence[_Topic],
    all_topics: Sequence[_Topic],
) -> list[RankedExpert]:
    """Ranks those who know every required topic, by their work, their lines and how likely they are to answer."""
    knowing = [person for person in candidates if _knows_all(person, required)]
    overall = {person: together([topic.knowledge[person] for topic in required]) for person in knowing}
    shortlist = sorted(knowing, key=lambda person: (-overall[person], person))[:_SHORTLIST]
    shares_by_topic = [line_shares(view, topic.search, shortlist) for topic in required]
    last_times = last_active(visible, shortlist)
    scores = {}
    experts = []
    for key in shortlist:
        person, member, credits = candidates[key]
        active_at = max(last_times.get(key, 0), *(credit.at for credit in credits))
        lines = [shares.get(key, 0) for shares in shares_by_topic]
        standings = [standing(topic.knowledge[key], share) for topic, share in zip(required, lines, strict=True)]
        scores[key] = together(standings) * reach(view.now - active_at, in_slack=member is not None)
        known = tuple(topic.search for topic in all_topics if key in topic.knowledge)
        share = lines[0] if len(all_topics) == 1 else 0
        experts.append(RankedExpert(person, member, credits, active_at, share, known))
    return sorted(experts, key=lambda expert: (-scores[expert.person.id], expert.person.name))


def _about(credits: Mapping[int, Sequence[Credit]], topic: Search) -> dict[int, list[Credit]]:
    """Returns each person's credits on one topic, with the fit that the commits have for that topic."""
    found = topic.by_id
    return {
        person: [credit._replace(match=found[credit.match.id]) for credit in own if credit.match.id in found]
        for person, own in credits.items()
    }


def _knowledge(credits: Mapping[int, Sequence[Credit]], now: int) -> dict[int, float]:
    """Returns each one's share of all that is known. Somebody who did only routine work has none."""
    scores = {person: knowledge(own, now) for person, own in credits.items()}
    total = sum(scores.values())
    return {person: score / total for person, score in scores.items() if score}


def _credits(view: View, matches: Sequence[Match]) -> dict[int, list[Credit]]:
    """Returns each person's credits. A commit counts once for them, and so does a pull request that they reviewed."""
    session = view.session
    by_id = {match.id: match for match in matches}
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
    for (person, _, _), of_one_pull in reviewed.items():
        has_credit_already = any(credit.match.id in credits.get(person, ()) for credit in of_one_pull)
        if not has_credit_already:
            best = max(of_one_pull, key=lambda credit: (worth(credit, credit.at), credit.match.id))
            credits[person][best.match.id] = best
    return {person: list(own.values()) for person, own in credits.items() if person is not None}


def _reviews(view: View, commits: Collection[int]) -> Sequence[tuple[int, int, int | None, int]]:
    """Returns the commit, the pull request's number, the reviewer and the time of each review by somebody else."""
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

"""The people behind the commits that are about a topic."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from profiles.expertise import Credit, Hand, Match, is_quiet, knowledge, reach, worth
from profiles.tally import Bond
from storage.people import Person, read_people
from storage.reports.matches import limits_to_today
from storage.reports.members import Member, members_of
from storage.reports.view import View
from storage.reports.work import COMMIT, Evidence, evidence_from

_SHORTLIST = 30


@dataclass(frozen=True, slots=True)
class Expert:
    person: Person
    member: Member | None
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


def find_experts(view: View, visible: View, matches: Sequence[Match], excluded: Collection[int]) -> list[Expert]:
    """Best first. Whether somebody has gone quiet is judged on everything `visible`."""
    credits = _credits(view, matches)
    now = min(view.now, view.bounds[1])
    scores = {person: knowledge(own, now) for person, own in credits.items() if person not in excluded}
    people = {key: person for key, person in read_people(view.tx, scores).items() if person.listed}
    members = members_of(view.tx, people.keys())
    here = [person for person in people if not (person in members and members[person].gone)]
    shortlist = sorted(here, key=lambda person: (-scores[person], person))[:_SHORTLIST]
    active = _last_active(visible, shortlist)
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
    rows = view.tx.rows(f"SELECT c.id, {COMMIT} FROM commits c WHERE c.id IN :ids", ids=[c.match.id for c in best])
    evidence = {row[0]: evidence_from(view, row[1:]) for row in rows}
    return [(credit.hand, evidence[credit.match.id]) for credit in best]


def _credits(view: View, matches: Sequence[Match]) -> dict[int, list[Credit]]:
    """By person. A commit counts once for each, and so does a pull request that they reviewed."""
    tx, by_id = view.tx, {match.id: match for match in matches}
    sql = f"SELECT commit_id, identity_id FROM ties WHERE commit_id IN :ids AND bond = '{Bond.COAUTHOR}'"
    coauthors = tx.rows(sql, ids=by_id.keys())
    identities = {match.identity for match in matches} | {identity for _, identity in coauthors}
    owners = tx.mapping("SELECT id, person_id FROM identities WHERE id IN :ids", ids=identities)
    credits: dict[int, dict[int, Credit]] = defaultdict(dict)
    for match in matches:
        credits[owners[match.identity]][match.id] = Credit(match, Hand.AUTHOR, match.at)
    for commit, identity in coauthors:
        credits[owners[identity]].setdefault(commit, Credit(by_id[commit], Hand.COAUTHOR, by_id[commit].at))
    reviewed: dict[tuple[int, int, int], list[Credit]] = defaultdict(list)
    for commit, number, person, at in _reviews(view, by_id.keys()):
        reviewed[person, by_id[commit].repo, number].append(Credit(by_id[commit], Hand.REVIEWER, at))
    for (person, _, _), each in reviewed.items():
        if not any(credit.match.id in credits.get(person, ()) for credit in each):
            best = max(each, key=lambda credit: (worth(credit, credit.at), credit.match.id))
            credits[person][best.match.id] = best
    return {person: list(own.values()) for person, own in credits.items() if person is not None}


def _reviews(view: View, commits: Collection[int]) -> Sequence[tuple[int, int, int, int]]:
    return view.tx.rows(
        """SELECT c.id, r.number, i.person_id, r.at FROM commits c
        JOIN pull_commits k ON k.repo_id = c.repo_id AND k.sha = c.sha
        JOIN reviews r ON r.repo_id = k.repo_id AND r.number = k.number JOIN identities i ON i.id = r.identity_id
        LEFT JOIN pulls p ON p.repo_id = k.repo_id AND p.number = k.number
        LEFT JOIN identities author ON author.id = p.identity_id
        WHERE c.id IN :ids AND r.at >= :start AND r.at < :end AND i.person_id <> coalesce(author.person_id, 0)""",
        ids=commits,
        **limits_to_today(view),
    )


def _last_active(view: View, people: Collection[int]) -> dict[int, int]:
    values = {"parts": view.parts.keys(), "now": view.now}
    source = "FROM rollups WHERE person_id IN :people AND part_id + 0 IN :parts AND first_at < :now"
    last = view.tx.mapping(
        f"SELECT person_id, max(last_at) {source} AND month = '' GROUP BY 1", people=people, **values
    )
    if ahead := [person for person, at in last.items() if at >= view.now]:  # Some work is dated after today.
        latest = "max(CASE WHEN last_at < :now THEN last_at ELSE first_at END)"
        last |= view.tx.mapping(f"SELECT person_id, {latest} {source} GROUP BY 1", people=ahead, **values)
    return last

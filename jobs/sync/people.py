"""Working out who is who again, among those whom a change can reach. The result is the same as from scratch."""

from collections.abc import Collection, Iterable, Sequence

from jobs.installation import Installation
from profiles.people.census import Census
from profiles.people.clues import clues_among, clues_of, counted, doubting, joining, looked_up, turned
from profiles.people.decisions import Decision, traits_of, who_is_who
from profiles.people.doubts import Cosigning, doubts_among
from profiles.people.likeness import is_second_account, likeness_of
from profiles.people.signature import Signature
from storage.db.session import Session
from storage.llm.replies import forget_opted_out
from storage.people.clues import identities_with, read_census, read_clues, replace_clues
from storage.people.decisions import read_decisions
from storage.people.doubts import read_cosignings, replace_doubts
from storage.people.identities import identities_without_commits, read_owned_signatures
from storage.people.people import identities_of, read_people, replace_people
from storage.people.unsettled import read_unsettled, settle, unsettle


def update_people(installation: Installation) -> None:
    """Works out who is who among the identities that have changed. The caller holds DERIVED_LOCK."""
    marks = _update_clues(installation)
    if not marks:
        return
    with installation.db.read() as session:
        reach = _Reach(session)
        reach.spread(set(marks.values()))
        neighbours = reach.neighbours()
    cosigned = list({(each.author, each.coauthor) for each in reach.cosignings})
    found = who_is_who(reach.in_use(reach.inside), reach.decisions, cosigned, reach.census)
    # The busiest identity of the busiest person keeps its person's id, so the fewest months go stale.
    groups = sorted(map(_busiest_first, found), key=lambda group: (-sum(each.commits for each in group), group[0].id))
    people = []
    humans = []
    for group in groups:
        traits = traits_of(group, reach.decisions)
        people.append(([each.id for each in group], traits))
        if not traits.bot:
            humans.append(group)
    in_force = [each for each in reach.decisions if not each.undone]
    doubts = doubts_among([*humans, *neighbours], reach.cosignings, in_force, reach.census)
    owners = {identity: reach.owners[identity] for identity in reach.inside}
    with installation.db.write() as session:
        ids = replace_people(session, installation.settings.zone, people, owners)
        whose = {identity: ids.get(identity) or person or 0 for identity, person in reach.owners.items()}
        pairs = [(whose[one], whose[other]) for one, other in doubts if one in ids or other in ids]
        replace_doubts(session, set(filter(None, owners.values())), pairs)
        forget_opted_out(session)
        settle(session, marks)


def _update_clues(installation: Installation) -> dict[int, int]:
    """Stores the clues of the unsettled identities, and returns the identity of each mark, by the mark's id.

    It also unsettles those who have lost a link, or whose words now count for something else.
    """
    with installation.db.read() as session:
        marks = read_unsettled(session)
        if not marks:
            return marks
        unsettled = set(marks.values())
        signatures = _Reach(session).read(unsettled)
        old = read_clues(session, unsettled)
    new = {(clue, bearer, signature.id) for signature in signatures for clue, bearer in clues_of(signature)}
    if old == new:
        return marks
    changed = {identity for _, _, identity in old ^ new}
    recounted = counted(clue for clue, _, _ in old ^ new)
    with installation.db.write() as session:
        before = read_census(session, recounted)
        replace_clues(session, changed, (each for each in new if each[2] in changed))
        after = read_census(session, recounted)
        affected = turned(recounted, before, after) | joining((clue for clue, _, _ in old - new), after)
        return marks | unsettle(session, identities_with(session, affected) - unsettled)


class _Reach:
    """The identities that must be judged together, and what is needed to judge them."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.decisions: Sequence[Decision] = read_decisions(session, with_undone_merges=True)
        self.inside: set[int] = set()
        self.owners: dict[int, int | None] = {}
        """The person of every identity that was read."""
        self.cosignings: list[Cosigning] = []
        self._counts: dict[str, int] = {}
        self.census = Census(self._counts)
        self._in_use: dict[int, Signature] = {}

    def read(self, identities: Collection[int]) -> list[Signature]:
        """Reads the identities that have not been read yet, and returns those of them all that are in use."""
        if missing := set(identities).difference(self.owners):
            stored = read_owned_signatures(self._session, missing)
            kept = identities_without_commits(self._session, [each.id for _, each in stored if not each.commits])
            kept.update(*(each.identities | each.others for each in self.decisions if not each.undone))
            self.owners |= {each.id: person for person, each in stored}
            self._in_use |= {each.id: each for _, each in stored if each.commits or each.id in kept}
        return self.in_use(identities)

    def in_use(self, identities: Iterable[int]) -> list[Signature]:
        """Returns those of the identities that belong to a person, by a commit, a pull request or a decision."""
        return [self._in_use[identity] for identity in identities if identity in self._in_use]

    def spread(self, frontier: set[int]) -> None:
        """Takes in the identities, and all that a chain of clues, decisions or shared people leads to."""
        pairings = [each.identities | each.others for each in self.decisions if each.is_pairing and not each.undone]
        while frontier:
            clues = clues_among(self.read(frontier))
            self._counts |= read_census(self._session, looked_up(clues)).counts
            reached = identities_with(self._session, joining(clues, self.census)) | self._second_accounts(frontier)
            reached.update(self._of_same_people(frontier), *(both for both in pairings if both & frontier))
            self.inside |= frontier
            frontier = reached - self.inside

    def neighbours(self) -> list[list[Signature]]:
        """Returns the people outside, bots aside, who may be doubted together with somebody inside."""
        near = identities_with(self._session, doubting(clues_among(self.in_use(self.inside)), self.census))
        near = near.union(*((each.author, each.coauthor) for each in self.cosignings)) - self.inside
        self.read(near)
        by_person: dict[int, list[Signature]] = {}
        for each in self.read(self._of_same_people(near)):
            by_person.setdefault(self.owners[each.id] or 0, []).append(each)
        people = read_people(self._session, by_person)
        return [_busiest_first(by_person[key]) for key, person in people.items() if not person.bot]

    def _of_same_people(self, identities: Iterable[int]) -> list[int]:
        return identities_of(self._session, *set(filter(None, map(self.owners.get, identities))))

    def _second_accounts(self, frontier: set[int]) -> set[int]:
        """Returns those whom a commit signed together could join to one of these. It notes every such commit once."""
        pairs = set()
        for cosigning in read_cosignings(self._session, frontier):
            pair = (cosigning.author, cosigning.coauthor)
            if not frontier.isdisjoint(pair) and self.inside.isdisjoint(pair):
                self.cosignings.append(cosigning)
                if not frontier.issuperset(pair):
                    pairs.add(pair)
        looks = {each.id: likeness_of(*each.effective[0]) for each in self.read(set().union(*pairs))}
        joined = set()
        for author, coauthor in pairs:
            if author in looks and coauthor in looks and is_second_account(looks[author], looks[coauthor], Census({})):
                joined |= {author, coauthor}
        return joined


def _busiest_first(signatures: Iterable[Signature]) -> list[Signature]:
    return sorted(signatures, key=lambda each: (-each.commits, each.id))

"""People who may well be one. Too unsure to merge, and sure enough not to welcome the second."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations, product
from typing import NamedTuple

from profiles.people.census import Census, Sort, clue
from profiles.people.decisions import Action, Decision
from profiles.people.likeness import Likeness, is_stray, likeness_of, marks_of, may_be_one, may_be_second_account
from profiles.people.signature import Signature

_Looks = Mapping[int, Sequence[Likeness]]


class Cosigning(NamedTuple):
    """Two identities on one commit."""

    author: int
    coauthor: int
    squashed_alone: bool
    """The only co-author of a pull request, which is how a squash lists the address that its author commits from."""


def doubts_among(
    people: Sequence[Sequence[Signature]],
    cosignings: Sequence[Cosigning],
    decisions: Sequence[Decision],
    census: Census,
) -> list[tuple[int, int]]:
    """Pairs of people, each by an identity of theirs. Where both begin on one commit, the first is the double."""
    owners = {each.id: person[0].id for person in people for each in person}
    looks = {p[0].id: [likeness_of(*seen) for each in p for seen in each.effective] for p in people}
    together = [
        Cosigning(owners[author], owners[coauthor], alone)
        for author, coauthor, alone in cosignings
        if author in owners and coauthor in owners and owners[author] != owners[coauthor]
    ]
    commits = {person[0].id: sum(each.commits for each in person) for person in people}
    apart = {
        frozenset((owners.get(one), owners.get(other)))
        for decision in decisions
        if decision.action is Action.SPLIT
        for one, other in product(decision.identities, decision.others)
    }
    doubts: dict[frozenset[int], tuple[int, int]] = {}
    for pair in (*_second_accounts(together, looks, commits), *_lookalikes(looks, census)):
        doubts.setdefault(frozenset(pair), pair)
    return sorted(pair for both, pair in doubts.items() if both not in apart)


def doubles(doubts: Collection[tuple[int, int]], firsts: Mapping[int, int]) -> set[int]:
    """Of each pair whose members both have a first commit, the later."""
    both = ((one, other) for one, other in doubts if one in firsts and other in firsts)
    return {one if firsts[one] >= firsts[other] else other for one, other in both}


def _second_accounts(
    together: Sequence[Cosigning], looks: _Looks, commits: Mapping[int, int]
) -> Iterator[tuple[int, int]]:
    for (author, coauthor, alone), count in sorted(Counter(together).items()):
        # A handle that turns up nowhere but in one author's squashes.
        shadow = alone and count >= commits[coauthor] and not any(look.name.spaced for look in looks[coauthor])
        if shadow or any(may_be_second_account(*two) for two in product(looks[coauthor], looks[author])):
            yield coauthor, author


def _lookalikes(looks: _Looks, census: Census) -> Iterator[tuple[int, int]]:
    sharers = defaultdict(list)
    for person, own in looks.items():
        for look in own:
            for sort, texts in ((Sort.MARK, marks_of(look)), (Sort.GIVEN, look.name.words[:1])):
                for text in texts:
                    sharers[clue(sort, text)].append((person, look))
    for shared, alike in sharers.items():
        if len(alike) > 1 and not census.is_crowded(shared):
            strays = [each for each in alike if is_stray(each[1])]
            pairs = combinations(alike, 2) if shared[0] == Sort.MARK else product(strays, alike)
            for (person, ours), (other, theirs) in pairs:
                if person != other and may_be_one(ours, theirs, census):
                    yield max(person, other), min(person, other)

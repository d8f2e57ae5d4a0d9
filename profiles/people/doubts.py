"""Finding doubts: pairs of people who may well be one.

A doubt is too unsure to merge them, but sure enough not to welcome the second as a newcomer.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations, product
from typing import NamedTuple

from profiles.people.census import Census, ClueType, clue, type_of
from profiles.people.decisions import Decision, people_split
from profiles.people.likeness import Likeness, is_stray, likeness_of, marks_of, may_be_one, may_be_second_account
from profiles.people.signature import Signature

_Likenesses = Mapping[int, Sequence[Likeness]]
"""For each person, the likeness of every name and address that they use."""


class Cosigning(NamedTuple):
    """Two identities on one commit."""

    author: int
    coauthor: int
    squashed_alone: bool
    """Whether this is a pull request's only co-author. A squash lists its author's other address that way."""


def doubts_among(
    people: Sequence[Sequence[Signature]],
    cosignings: Sequence[Cosigning],
    decisions: Sequence[Decision],
    census: Census,
) -> list[tuple[int, int]]:
    """Returns the pairs of people who may be one. A person is given by the id of their first signature.

    If both began on the same commit, the first of the pair is taken for the double.
    """
    owners: dict[int, int] = {}
    commits: dict[int, int] = {}
    likenesses: dict[int, list[Likeness]] = {}
    for signatures in people:
        person = signatures[0].id
        commits[person] = sum(each.commits for each in signatures)
        likenesses[person] = []
        for signature in signatures:
            owners[signature.id] = person
            likenesses[person] += [likeness_of(name, email) for name, email in signature.effective]

    between_people = []
    for author, coauthor, squashed_alone in cosignings:
        if author in owners and coauthor in owners and owners[author] != owners[coauthor]:
            between_people.append(Cosigning(owners[author], owners[coauthor], squashed_alone))

    split = people_split(decisions, owners)
    doubts: dict[frozenset[int], tuple[int, int]] = {}
    for pair in (*_second_accounts(between_people, likenesses, commits), *_lookalikes(likenesses, census)):
        if frozenset(pair) not in split:
            doubts.setdefault(frozenset(pair), pair)
    return sorted(doubts.values())


def doubles(doubts: Collection[tuple[int, int]], firsts: Mapping[int, int]) -> set[int]:
    """Returns the person who began later out of each pair. `firsts` says when each began, if they have a commit."""
    later = set()
    for one, other in doubts:
        if one in firsts and other in firsts:
            later.add(one if firsts[one] >= firsts[other] else other)
    return later


def _second_accounts(
    cosignings: Sequence[Cosigning], likenesses: _Likenesses, commits: Mapping[int, int]
) -> Iterator[tuple[int, int]]:
    """Yields each co-author who may be the author under another account, with that author."""
    for (author, coauthor, squashed_alone), count in sorted(Counter(cosignings).items()):
        has_full_name = any(each.name.spaced for each in likenesses[coauthor])
        only_in_their_squashes = squashed_alone and count >= commits[coauthor]
        if only_in_their_squashes and not has_full_name:
            yield coauthor, author
            continue
        pairs = product(likenesses[coauthor], likenesses[author])
        if any(may_be_second_account(one, other) for one, other in pairs):
            yield coauthor, author


def _lookalikes(likenesses: _Likenesses, census: Census) -> Iterator[tuple[int, int]]:
    """Yields the pairs of people who look alike. Only those who share a mark or a given name are compared."""
    for shared, sharers in _sharers_by_clue(likenesses).items():
        if len(sharers) < 2 or census.is_crowded(shared):
            continue
        if type_of(shared) == ClueType.MARK:
            pairs = list(combinations(sharers, 2))
        else:
            strays = [(person, likeness) for person, likeness in sharers if is_stray(likeness)]
            pairs = list(product(strays, sharers))
        for (person, ours), (other, theirs) in pairs:
            if person != other and may_be_one(ours, theirs, census):
                yield max(person, other), min(person, other)


def _sharers_by_clue(likenesses: _Likenesses) -> dict[str, list[tuple[int, Likeness]]]:
    sharers = defaultdict(list)
    for person, own in likenesses.items():
        for likeness in own:
            for mark in marks_of(likeness):
                sharers[clue(ClueType.MARK, mark)].append((person, likeness))
            if likeness.name.words:
                sharers[clue(ClueType.GIVEN, likeness.name.words[0])].append((person, likeness))
    return sharers

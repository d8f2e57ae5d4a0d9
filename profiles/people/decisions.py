"""What people decided about who is who, and how it bears on the automatic rules."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from enum import StrEnum
from itertools import product

from profiles.people.census import Census
from profiles.people.machines import is_machine
from profiles.people.merging import cluster
from profiles.people.names import display_name
from profiles.people.placeholders import is_nobody
from profiles.people.signature import Signature

OPERATOR = "terminal"
"""This is stored as the maker of a decision that was made in the terminal."""


class Action(StrEnum):
    MERGE = "merge"
    SPLIT = "split"
    RENAME = "rename"
    BOT = "bot"
    HUMAN = "human"
    HIDE = "hide"
    SHOW = "show"


@dataclass(frozen=True, slots=True)
class Decision:
    id: int
    action: Action
    identities: frozenset[int]
    others: frozenset[int]
    """For a merge or a split, the other side. For the rest, those of `identities` that it was meant for."""
    value: str
    """The new name, or the one that a member had in Slack when they opted out."""
    made_by: str
    """A Slack user's id, or OPERATOR."""
    made_at: int
    undone: bool = False

    @property
    def is_pairing(self) -> bool:
        """Says whether it is a merge or a split, which have two sides."""
        return self.action in (Action.MERGE, Action.SPLIT)

    @property
    def subject(self) -> frozenset[int]:
        """Returns the identities that the decision stays with if the person is later split."""
        if self.others and not self.is_pairing:
            return self.others
        return self.identities

    def has_on_opposite_sides(self, ones: Set[int], others: Set[int]) -> bool:
        """Says whether one side has some of `ones` and the other side has some of `others`."""
        if ones & self.identities and others & self.others:
            return True
        return bool(ones & self.others and others & self.identities)


@dataclass(frozen=True, slots=True)
class Traits:
    """How a person is shown, once all decisions about them have been applied."""

    name: str
    renamed: bool
    bot: bool
    hidden: bool


def who_is_who(
    signatures: Sequence[Signature], decisions: Sequence[Decision], cosigned: Sequence[tuple[int, int]], census: Census
) -> list[list[Signature]]:
    """Groups the signatures into people, by the decisions first and then by the evidence."""
    together, apart = _decided_pairs(decisions)
    return cluster(signatures, together, apart, cosigned, census)


def merges_on_top(merge: Decision, decisions: Sequence[Decision]) -> list[Decision]:
    """Returns the later merges that would keep this merge's two sides one person without it, latest first."""
    others = [each for each in decisions if each.id != merge.id]
    together, _ = _decided_pairs(others)
    groups: dict[int, frozenset[int]] = {}
    for one, other in together:
        _join(groups, one, other)
    still_joined: set[int] = set()
    for group in groups.values():
        if group & merge.identities and group & merge.others:
            still_joined |= group
    later = [each for each in others if each.id > merge.id and each.action is Action.MERGE and not each.undone]
    return [each for each in reversed(later) if each.identities & still_joined]


def people_split(decisions: Iterable[Decision], owners: Mapping[int, int]) -> set[frozenset[int]]:
    """Returns the pairs of people that a split has parted. `owners` has the person of each identity."""
    pairs = set()
    for decision in decisions:
        if decision.action is Action.SPLIT:
            for one, other in product(decision.identities, decision.others):
                if one in owners and other in owners:
                    pairs.add(frozenset((owners[one], owners[other])))
    return pairs


def _decided_pairs(decisions: Sequence[Decision]) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """Returns the pairs of identities that must be together, and those that must be apart.

    The decisions come oldest first, and a later one overrules an earlier one.
    """
    together: list[tuple[int, int]] = []
    apart: list[tuple[int, int]] = []
    groups: dict[int, frozenset[int]] = {}
    pairings = [each for each in decisions if each.is_pairing and not each.undone]
    # Newest first, so that a decision is left out where it contradicts later ones, even through a third identity.
    for decision in reversed(pairings):
        for one, other in product(sorted(decision.identities), sorted(decision.others)):
            ours = _group_of(groups, one)
            theirs = _group_of(groups, other)
            if ours == theirs:
                continue
            if decision.action is Action.SPLIT:
                apart.append((one, other))
                continue
            merged = ours | theirs
            if not any(merged.issuperset(pair) for pair in apart):
                together.append((one, other))
                _join(groups, one, other)
    return together, apart


def _group_of(groups: Mapping[int, frozenset[int]], identity: int) -> frozenset[int]:
    return groups.get(identity, frozenset({identity}))


def _join(groups: dict[int, frozenset[int]], one: int, other: int) -> None:
    merged = _group_of(groups, one) | _group_of(groups, other)
    for identity in merged:
        groups[identity] = merged


def traits_of(signatures: Sequence[Signature], decisions: Sequence[Decision]) -> Traits:
    """Returns how the person with these signatures is shown. `decisions` must include merges that were undone."""
    ids = {signature.id for signature in signatures}
    name = ""
    bot: bool | None = None
    meant: frozenset[int] = frozenset()
    for decision in decisions:
        if decision.undone or ids.isdisjoint(decision.subject):
            continue
        if decision.action is Action.RENAME:
            name = decision.value
            meant = decision.others
        elif decision.action in (Action.BOT, Action.HUMAN):
            bot = decision.action is Action.BOT
        elif decision.action is Action.SPLIT and ids.isdisjoint(decision.others):
            # Whoever is split off is somebody else, and keeps a new name only if it was meant for them alone.
            bot = None
            if not meant or not meant <= ids:
                name = ""
    if bot is None:
        # A placeholder is kept out of lists as a bot is, until somebody says whose it is.
        bot = is_machine(signatures) or (not name and is_nobody(signatures))
    hidden = bool(hidings_of(ids, decisions))
    return Traits(name=name or display_name(signatures), renamed=bool(name), bot=bot, hidden=hidden)


def hidings_of(ids: Set[int], decisions: Sequence[Decision]) -> list[Decision]:
    """Returns the opt-outs, and the operator's hidings, that are in force for the person with these identities."""
    covered: dict[Decision, Set[int]] = {}
    for decision in decisions:
        if decision.undone or ids.isdisjoint(decision.identities):
            continue
        meant_for_them = not ids.isdisjoint(decision.subject)
        if decision.action is Action.HIDE:
            # Whoever is parted from a hidden person stays hidden, unless the two had been merged by mistake.
            if meant_for_them or not _were_merged_by_mistake(ids, decision.subject, decisions):
                covered[decision] = decision.identities & ids
        elif decision.action is Action.SHOW:
            for hiding in covered:
                if not _lifts(decision, hiding, meant_for_them):
                    continue
                if decision.subject & hiding.subject:
                    # It is withdrawn for good, also for an identity that was parted from them and has come back.
                    covered[hiding] = frozenset()
                else:
                    covered[hiding] -= decision.identities
    return [hiding for hiding, identities in covered.items() if identities]


def _were_merged_by_mistake(ones: Set[int], others: Set[int], decisions: Sequence[Decision]) -> bool:
    return any(each.undone and each.has_on_opposite_sides(ones, others) for each in decisions)


def _lifts(showing: Decision, hiding: Decision, meant_for_them: bool) -> bool:
    """Says whether a decision to show somebody takes back a hiding. A member takes back only their own opt-out."""
    same_subject = bool(showing.others & hiding.others)
    if showing.made_by == OPERATOR:
        return meant_for_them or same_subject
    return hiding.made_by != OPERATOR and (showing.made_by == hiding.made_by or same_subject)

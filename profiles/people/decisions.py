"""What people decided about who is who, and how it bears on the automatic rules."""

from collections.abc import Sequence, Set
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
    """The other side of a merge or a split. Of any other decision, those of `identities` whom it was meant for."""
    value: str
    """The new name, or the one that a member had in Slack when they opted out."""
    made_by: str
    """A Slack user's id, or OPERATOR."""
    made_at: int
    undone: bool = False

    @property
    def is_pairing(self) -> bool:
        return self.action in (Action.MERGE, Action.SPLIT)

    @property
    def subject(self) -> frozenset[int]:
        """Whom it follows when the person is parted."""
        return self.identities if self.is_pairing else self.others or self.identities

    def parts(self, ones: Set[int], others: Set[int]) -> bool:
        """Whether it has some of each on opposite sides."""
        sides = ((self.identities, self.others), (self.others, self.identities))
        return any(ones & left and others & right for left, right in sides)


@dataclass(frozen=True, slots=True)
class Traits:
    name: str
    renamed: bool
    bot: bool
    hidden: bool


def who_is_who(
    signatures: Sequence[Signature], decisions: Sequence[Decision], cosigned: Sequence[tuple[int, int]], census: Census
) -> list[list[Signature]]:
    together, apart = _decided_pairs(decisions)
    return cluster(signatures, together, apart, cosigned, census)


def merges_on_top(merge: Decision, decisions: Sequence[Decision]) -> list[Decision]:
    """The other merges that would keep its two sides one person without it, latest first."""
    others = [each for each in decisions if each.id != merge.id]
    joined: dict[int, frozenset[int]] = {}
    for one, other in _decided_pairs(others)[0]:
        _join(joined, one, other)
    bridges = {joined[one] for one in merge.identities & joined.keys() if joined[one] & merge.others}
    merges = (each for each in reversed(others) if each.action is Action.MERGE and not each.undone)
    return [each for each in merges if each.id > merge.id and any(each.identities & bridge for bridge in bridges)]


def _decided_pairs(decisions: Sequence[Decision]) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """The identities that are together, and apart. Decisions come oldest first, and a later one overrules."""
    together: list[tuple[int, int]] = []
    apart: list[tuple[int, int]] = []
    joined: dict[int, frozenset[int]] = {}
    # Newest first, so that a decision is left out where it contradicts later ones, even through a third identity.
    for decision in reversed([each for each in decisions if each.is_pairing and not each.undone]):
        for one, other in product(sorted(decision.identities), sorted(decision.others)):
            ours, theirs = (joined.get(identity, frozenset({identity})) for identity in (one, other))
            if ours == theirs:
                continue
            if decision.action is Action.SPLIT:
                apart.append((one, other))
            elif not any(map((ours | theirs).issuperset, apart)):
                together.append((one, other))
                _join(joined, one, other)
    return together, apart


def _join(joined: dict[int, frozenset[int]], one: int, other: int) -> None:
    both = joined.get(one, frozenset({one})) | joined.get(other, frozenset({other}))
    joined |= dict.fromkeys(both, both)


def traits_of(signatures: Sequence[Signature], decisions: Sequence[Decision]) -> Traits:
    """`decisions` include the merges that were undone."""
    ids = {signature.id for signature in signatures}
    name = ""
    bot: bool | None = None
    meant: frozenset[int] = frozenset()
    for decision in decisions:
        if decision.undone or ids.isdisjoint(decision.subject):
            continue
        if decision.action is Action.RENAME:
            name, meant = decision.value, decision.others
        elif decision.action in (Action.BOT, Action.HUMAN):
            bot = decision.action is Action.BOT
        elif decision.action is Action.SPLIT and ids.isdisjoint(decision.others):
            # Who is split off is somebody else, unless the name was theirs alone.
            name, bot = name if meant and meant <= ids else "", None
    if bot is None:
        # A placeholder is kept out of lists as a bot is, until somebody says whose it is.
        bot = is_machine(signatures) or (not name and is_nobody(signatures))
    return Traits(name or display_name(signatures), bool(name), bot, hidden=bool(hidings_of(ids, decisions)))


def hidings_of(ids: Set[int], decisions: Sequence[Decision]) -> list[Decision]:
    """The opt-outs, and the operator's hidings, that hold for the person with these identities."""
    holding: dict[Decision, Set[int]] = {}
    for decision in decisions:
        if decision.undone or ids.isdisjoint(decision.identities):
            continue
        theirs = not ids.isdisjoint(decision.subject)
        if decision.action is Action.HIDE:
            # Whoever is parted from a hidden person stays hidden, unless the two had been merged by mistake.
            if theirs or not any(each.undone and each.parts(ids, decision.subject) for each in decisions):
                holding[decision] = decision.identities & ids
        elif decision.action is Action.SHOW:
            for hiding in holding:
                if not _lifts(decision, hiding, theirs):
                    continue
                if decision.subject & hiding.subject:
                    # It is withdrawn for good, also for an identity that was parted from them and has come back.
                    holding[hiding] = frozenset()
                else:
                    holding[hiding] -= decision.identities
    return [hiding for hiding, covered in holding.items() if covered]


def _lifts(showing: Decision, hiding: Decision, theirs: bool) -> bool:
    """A member takes back only their own opt-out."""
    same_subject = bool(showing.others & hiding.others)
    if showing.made_by == OPERATOR:
        return theirs or same_subject
    return hiding.made_by != OPERATOR and (showing.made_by == hiding.made_by or same_subject)

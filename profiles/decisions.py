"""What people decided about who is who, and how it bears on the automatic rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import product

from profiles.identity.machines import is_machine
from profiles.identity.merging import cluster
from profiles.identity.names import display_name
from profiles.identity.signature import Signature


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
    """The other side of a merge or a split."""
    value: str
    made_by: str
    made_at: int


@dataclass(frozen=True, slots=True)
class Traits:
    name: str
    renamed: bool
    bot: bool
    hidden: bool


def who_is_who(signatures: Sequence[Signature], decisions: Sequence[Decision]) -> list[list[Signature]]:
    """Decisions come oldest first, and a later one overrules an earlier one."""
    together: set[tuple[int, int]] = set()
    apart: set[tuple[int, int]] = set()
    for decision in decisions:
        pairs = {(min(pair), max(pair)) for pair in product(decision.identities, decision.others)}
        if decision.action is Action.MERGE:
            together, apart = together | pairs, apart - pairs
        elif decision.action is Action.SPLIT:
            together, apart = together - pairs, apart | pairs
    return cluster(signatures, sorted(together), sorted(apart))


def traits_of(signatures: Sequence[Signature], decisions: Sequence[Decision]) -> Traits:
    ids = {signature.id for signature in signatures}
    name, bot = "", is_machine(signatures)
    hidden: set[int] = set()
    for decision in decisions:
        if ids.isdisjoint(decision.identities):
            continue
        if decision.action is Action.RENAME:
            name = decision.value
        elif decision.action in (Action.BOT, Action.HUMAN):
            bot = decision.action is Action.BOT
        elif decision.action is Action.HIDE:
            hidden |= decision.identities
        elif decision.action is Action.SHOW:
            hidden -= decision.identities
    return Traits(name or display_name(signatures), bool(name), bot, hidden=not ids.isdisjoint(hidden))

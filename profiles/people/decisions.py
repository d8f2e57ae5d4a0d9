"""What people decided about who is who, and how it bears on the automatic rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import product

from profiles.people.machines import is_machine
from profiles.people.merging import cluster
from profiles.people.names import display_name
from profiles.people.placeholders import is_nobody
from profiles.people.signature import Signature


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


def who_is_who(
    signatures: Sequence[Signature], decisions: Sequence[Decision], cosigned: Sequence[tuple[int, int]] = ()
) -> list[list[Signature]]:
    """Decisions come oldest first, and a later one overrules an earlier one."""
    together: list[tuple[int, int]] = []
    apart: list[tuple[int, int]] = []
    joined: dict[int, frozenset[int]] = {}
    # Newest first, so that a decision is left out where it contradicts later ones, even through a third identity.
    for decision in reversed(decisions):
        for one, other in product(sorted(decision.identities), sorted(decision.others)):
            ours, theirs = (joined.get(identity, frozenset({identity})) for identity in (one, other))
            if ours == theirs:
                continue
            if decision.action is Action.SPLIT:
                apart.append((one, other))
            elif not any(map((both := ours | theirs).issuperset, apart)):
                together.append((one, other))
                joined |= dict.fromkeys(both, both)
    return cluster(signatures, together, apart, cosigned)


def traits_of(signatures: Sequence[Signature], decisions: Sequence[Decision]) -> Traits:
    ids = {signature.id for signature in signatures}
    name = ""
    bot: bool | None = None
    hidden: set[int] = set()
    for decision in decisions:
        if ids.isdisjoint(decision.identities):
            continue
        if decision.action is Action.RENAME:
            name = decision.value
        elif decision.action in (Action.BOT, Action.HUMAN):
            bot = decision.action is Action.BOT
        elif decision.action is Action.SPLIT and ids.isdisjoint(decision.others):
            # Who is split off is somebody else. An opt-out stays, because either of them may have asked for it.
            name, bot = "", None
        elif decision.action is Action.HIDE:
            hidden |= decision.identities
        elif decision.action is Action.SHOW:
            hidden -= decision.identities
    if bot is None:
        # A placeholder is kept out of lists as a bot is, until somebody says whose it is.
        bot = is_machine(signatures) or (not name and is_nobody(signatures))
    return Traits(name or display_name(signatures), bool(name), bot, hidden=not ids.isdisjoint(hidden))

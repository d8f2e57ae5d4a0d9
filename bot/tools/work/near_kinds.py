"""The changes that a question about a kind of work would miss, because most kinds are estimates."""

from dataclasses import dataclass

from bot.tools.reading import Reading
from profiles.kinds.hints import hints_of
from profiles.work.units import WorkItem
from storage.reports.near_kinds import titled_like

_SHOWN = 8


@dataclass(frozen=True, slots=True)
class NearKinds:
    """Commits that were estimated to be of another kind, and whose titles suggest one that was asked for."""

    latest: list[WorkItem]
    has_more: bool


def read_near_kinds(reading: Reading) -> NearKinds | None:
    """Reads the changes whose titles suggest the scope's kinds of work, although they were sorted otherwise.

    It returns None where the scope names no kind, and on any page but the first.
    """
    scope = reading.scope
    if not scope.kinds or reading.page:
        return None
    of_other_kinds = reading.about(scope.but(kinds=())).view
    unwanted = (*scope.kinds, *scope.left_out.kinds)
    found = titled_like(of_other_kinds, hints_of(scope.kinds), unwanted, _SHOWN + 1)
    return NearKinds(found[:_SHOWN], has_more=len(found) > _SHOWN)

"""The work that a paragraph does not name, in counts and kinds."""

from collections.abc import Collection, Sequence

from profiles.prose import Prose, Span, joined, listed, prose
from profiles.work.units import Kind, WorkItem

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_COUNTED = ((Kind.FEATURE, "added", "feature", "features"), (Kind.FIX, "made", "fix", "fixes"))
_UPKEEP = {
    Kind.PERFORMANCE: "performance",
    Kind.REFACTOR: "refactoring",
    Kind.DOCS: "documentation",
    Kind.TEST: "tests",
    Kind.BUILD: "the build",
    Kind.CI: "CI",
    Kind.STYLE: "code style",
}


def remainder(items: Sequence[WorkItem], named: Collection[Kind] = ()) -> Prose:
    """ "added two more features, made a fix, and worked on tests". Each links to the heaviest item of its kind."""
    by_kind: dict[Kind, list[WorkItem]] = {}
    for item in items:
        by_kind.setdefault(item.kind, []).append(item)
    parts = []
    for kind, verb, one, many in _COUNTED:
        if group := by_kind.pop(kind, None):
            amount = f"{_amount(len(group), more=kind in named)} {one if len(group) == 1 else many}"
            parts.append(prose(verb, " ", Span(amount, group[0].url)))
    if by_kind:
        parts.append(_upkeep(by_kind, named))
    return prose(joined(parts[:-1], ", "), ", and ", parts[-1]) if by_kind and len(parts) > 1 else listed(parts)


def _amount(count: int, *, more: bool) -> str:
    if count == 1:
        return "one more" if more else "a"
    number = _NUMBERS[count - 1] if count <= len(_NUMBERS) else f"{count:,}"
    return f"{number} more" if more else number


def _upkeep(by_kind: dict[Kind, list[WorkItem]], named: Collection[Kind]) -> Prose:
    kinds = sorted(by_kind, key=lambda kind: -len(by_kind[kind]))
    labelled = [kind for kind in kinds if kind in _UPKEEP][:2]
    if not labelled:
        label = "other maintenance" if kinds[0] in named else "some maintenance"
        return prose("did ", Span(label, by_kind[kinds[0]][0].url))
    labels = [Span(_UPKEEP[kind], by_kind[kind][0].url) for kind in labelled]
    rest = ["other upkeep"] if len(kinds) > len(labelled) else []
    return prose("did more work on " if labelled[0] in named else "worked on ", listed([*labels, *rest]))

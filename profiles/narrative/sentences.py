"""The pieces that summaries are put together from."""

import re
from collections.abc import Iterable, Sequence

from profiles.history.releases import Released
from profiles.history.versions import TagVersion, read_version
from profiles.narrative.headlines import DEED_LENGTH, capitalise, deed, quoted, unrepeated
from profiles.narrative.words import is_ordinary, is_telling, lexicon, terms
from profiles.periods import month_name
from profiles.projects.cover import Project
from profiles.prose import Phrase, Prose, Span, counted, joined, listed, plain, prose
from profiles.work.units import Kind, WorkItem

NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_COUNTED = {Kind.FEATURE: ("feature", "features"), Kind.FIX: ("fix", "fixes")}
_UPKEEP = {
    Kind.PERFORMANCE: "performance",
    Kind.REFACTOR: "refactoring",
    Kind.DOCS: "documentation",
    Kind.TEST: "tests",
    Kind.BUILD: "the build",
    Kind.CI: "CI",
    Kind.STYLE: "code style",
}
_RELEASES_NAMED = 3
_QUOTATION = re.compile("“[^“”]*”")


def project_name(project: Project) -> Span:
    """It links to the project's main item."""
    return Span(project.name, project.items[0].url, bold=not project.is_code, code=project.is_code)


def project_title(project: Project) -> str:
    """For a heading or a button."""
    keeps_case = project.is_code or (project.is_prefix and not is_ordinary(project.name.capitalize()))
    return project.name if keeps_case else capitalise(project.name)


def project_span(project: Project) -> str:
    """As in "February to May 2026", or in years where it is longer."""
    first, last = project.months
    if first[:4] == last[:4]:
        return month_name(last) if first == last else f"{month_name(first)[:-5]} to {month_name(last)}"
    return f"{first[:4]} to {last[:4]}"


def best_told(items: Sequence[WorkItem], count: int) -> list[WorkItem]:
    """Among the heaviest, those whose titles say most and read best."""

    def merit(item: WorkItem) -> float:
        rough = not lexicon().hedges.isdisjoint(item.title.lower().split()) or len(item.title) > 2 * DEED_LENGTH
        return item.weight * (0.5 if rough else 1) * (1 if deed(item) else 0.9) * (1 if terms(item.title) else 0.5)

    telling = [item for item in items[: 3 * count + 5] if is_telling(item.title)]
    return unrepeated(sorted(telling, key=merit, reverse=True), count)


def examples_of(project: Project, count: int) -> list[WorkItem]:
    """Those that name it, or began a file of it, come before those that only change its files."""
    own = [item for item in project.items if item.created or item.sha not in project.by_path]
    return best_told(own, count) or best_told(project.items, count)


def deeds(items: Sequence[WorkItem], *first: Prose, limit: int = DEED_LENGTH, bare: bool = False) -> Prose:
    """As in "added a, fixed b, and contributed “c”". `first` are deeds of another sort.

    With `bare`, titles that stand beside no deed go without the verb.
    """
    told, titles = list(first), []
    for item in items:
        if done := deed(item, limit):
            told.append(_joined_to(told.pop(), done) if told and _share_verb(told[-1], done) else done)
        else:
            titles.append(quoted(item, limit))
    verb = "contributed " if told or not bare else ""
    return series([*told, *([prose(verb, series(titles))] if titles else [])])


def _share_verb(one: Prose, other: Prose) -> bool:
    """Not in "added back a", nor where a list has begun, since the second object would read as a part of that."""
    following = plain(one[1:]).partition(" ")[0]
    simple = ", " not in plain(one) and following not in lexicon().adverbs and following != "back"
    return simple and one[0] == other[0] and one[0].text in ("added ", "implemented ")


def _joined_to(one: Prose, other: Prose) -> Prose:
    return prose(one, ", as well as ", other[1:])


def series(phrases: Sequence[Phrase]) -> Prose:
    """A list that stays readable when its members are long, or have an "and" or a comma of their own."""
    texts = [plain(prose(phrase)) for phrase in phrases]
    if len(phrases) > 2 and any(", " in text for text in texts):
        return prose(joined(phrases[:-1], "; "), "; and ", phrases[-1])
    unquoted = [_QUOTATION.sub("", text) for text in texts]
    if len(texts) > 1 and any(" and " in text or ", " in text or text.count(" ") > 4 for text in unquoted):
        return prose(joined(phrases[:-1], ", "), ", and ", phrases[-1])
    return listed(phrases)


def remainder(items: Sequence[WorkItem], *, more: bool) -> Prose:
    """As in "made two more fixes, and worked on tests". Each links to the heaviest item of its kind."""
    by_kind: dict[Kind, list[WorkItem]] = {}
    for item in items:
        by_kind.setdefault(item.kind, []).append(item)
    parts = []
    for kind, verb in ((Kind.FEATURE, "added"), (Kind.FIX, "made")):
        if group := by_kind.pop(kind, None):
            amount = f"{number(len(group))}{' other' * more} {_COUNTED[kind][len(group) > 1]}"
            parts.append(prose(verb, " ", Span(amount, group[0].url)))
    kinds = sorted(by_kind, key=lambda kind: -len(by_kind[kind]))
    if labels := [Span(_UPKEEP[kind], by_kind[kind][0].url) for kind in kinds if kind in _UPKEEP][:3]:
        parts.append(prose("worked on ", listed(labels)))
    elif kinds:
        parts.append(prose("did ", Span("some maintenance", by_kind[kinds[0]][0].url)))
    return series(parts)


def release_names(releases: Sequence[Released]) -> Prose:
    """Of many, the latest, with new versions before mere patches. Each has its repository where there are several."""
    several_repos = len({each.repo for each in releases}) > 1
    chosen = sorted(releases, key=lambda each: (not _version(each).is_patch, each.at), reverse=True)
    if len(chosen) > _RELEASES_NAMED + 1:
        one_each = {(each.repo, each.family): each for each in reversed(chosen)}
        if len(one_each) > 1:
            chosen = [each for each in chosen if one_each[each.repo, each.family] is each]
        chosen = chosen[:_RELEASES_NAMED]
    chosen.sort(key=lambda each: (each.repo, each.family, _version(each).order))
    names: list[Phrase] = [Span(_release_name(each, with_repo=several_repos), each.url) for each in chosen]
    rest = len(releases) - len(names)
    return listed([*names, *([counted(rest, "other version")] if rest else [])])


def _version(release: Released) -> TagVersion:
    """A tag from which a name was taken out may no longer read as a version."""
    return read_version(release.tag) or TagVersion("", release.tag, ())


def _release_name(release: Released, *, with_repo: bool) -> str:
    """Returns the tag as it was written, which includes its package if it has one."""
    repo = release.repo.rpartition("/")[2]
    if with_repo and not release.tag.lower().startswith(repo.lower()):
        return f"{repo} {release.tag}"
    return release.tag


def number(count: int) -> str:
    return NUMBERS[count - 1] if 0 < count <= len(NUMBERS) else f"{count:,}"


def capitalised(text: Prose) -> Prose:
    if not text or text[0].code:
        return text
    return (Span(capitalise(text[0].text), text[0].url, text[0].bold), *text[1:])


def paragraph(sentences: Iterable[Prose]) -> Prose:
    ended = (
        each if plain(each).rstrip("”").endswith((".", "!", "?")) else prose(each, ".") for each in sentences if each
    )
    return joined(ended, " ")

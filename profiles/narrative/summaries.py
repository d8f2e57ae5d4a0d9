"""Paragraphs on a person, a month, a repository and a digest. They say only what the facts do."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

from profiles.narrative.facts import ActivityFacts, PersonFacts, Theme
from profiles.narrative.phrases import best_told, capitalised, deeds, heaviest, paragraph, series, unrepeated
from profiles.narrative.themes import recurring
from profiles.prose import Prose, code, counted, listed, plain, prose
from profiles.skills.vocabulary import built_in_definitions
from profiles.work import Kind, WorkItem

PARAGRAPH_LENGTH = 600
_ENOUGH_FOR_THEMES = 8
_UPKEEP = {
    Kind.PERFORMANCE: "performance",
    Kind.REFACTOR: "refactoring",
    Kind.DOCS: "documentation",
    Kind.TEST: "test",
    Kind.BUILD: "build",
    Kind.CI: "CI",
    Kind.STYLE: "style",
}


def person_summary(facts: PersonFacts) -> Prose:
    """What someone worked on, main themes first. It starts with the name and recites no counts."""
    items = heaviest(facts.items)
    if not items:
        return paragraph([_without_items(facts)])
    themes = _themes(items)
    for examples in (5, 4, 3, 2, 1):
        text = paragraph([*_person_work(facts, items, themes, examples), _setting(facts), _with_others(facts)])
        if len(plain(text)) <= PARAGRAPH_LENGTH:
            break
    return text


def month_summary(items: Sequence[WorkItem]) -> Prose:
    """A few sentences on one person's month, with no subject. Empty if there are no items."""
    ordered = heaviest(items)
    themes = _themes(ordered)
    named = _examples(ordered, themes, 5 if len(ordered) <= 5 else 4) or ordered[:1]
    sentences = [_recurring_themes(themes)] if themes else []
    sentences += [capitalised(deeds(batch)) for batch in _batches(named)]
    shown = set(map(id, named))
    if rest := [item for item in ordered if id(item) not in shown]:
        sentences.append(prose("Also ", _tally(rest, {item.kind for item in named})))
    return paragraph(sentences)


def repo_summary(facts: ActivityFacts) -> Prose:
    """Two sentences on what a repository's period was about. The figures are left to the reply."""
    where = f"{_repositories(facts.repos)} {facts.period}".strip()
    if not facts.commits:
        return prose(f"There were no commits in {where}.")
    items = heaviest(facts.items)
    themes = _activity_themes(facts, items)
    named = _examples(items, themes, 3) or items[:1]
    if not named:
        return prose(f"There {'was' if facts.commits == 1 else 'were'} {counted(facts.commits, 'commit')} in {where}.")
    examples = deeds(named, gerund=True)
    if not themes:
        return paragraph([prose(f"Work in {where} included ", examples)])
    return paragraph([prose(f"Work in {where} covered ", _topics(themes)), prose("It included ", examples)])


def digest_opening(facts: ActivityFacts) -> Prose:
    """The period in two sentences: how much landed, and what it was about. A quiet one gets a single line."""
    where = f"{_repositories(facts.repos)} {facts.period}".strip()
    if not facts.commits:
        return prose(f"Nothing landed in {where}.")
    authors = f" from {counted(facts.people, 'person', 'people')}" if facts.people else ""
    shipped = [counted(n, *noun) for n, noun in ((facts.features, ["feature"]), (facts.fixes, ["fix", "fixes"])) if n]
    amount = prose(f"{counted(facts.commits, 'commit')}{authors} landed in {where}")
    if shipped:
        amount = prose(amount, ", bringing ", listed(shipped))
    items = heaviest(facts.items)
    themes = _activity_themes(facts, items)
    if themes:
        return paragraph([amount, _recurring_themes(themes)])
    named = best_told(items, 2)
    return paragraph([amount, prose("The work included ", deeds(named, gerund=True)) if named else ()])


def _person_work(facts: PersonFacts, items: list[WorkItem], themes: list[Theme], examples: int) -> Iterator[Prose]:
    first, *others = _batches(_examples(items, themes, examples) or items[:1])
    if facts.coauthored_commits and not facts.commits:
        # The items are other people's changes, so their deeds are not this person's alone.
        shared = "a change" if facts.coauthored_commits == 1 else "changes"
        yield prose(facts.name, f" co-authored {shared} that involved ", deeds(first, gerund=True))
    elif themes:
        yield prose(facts.name, " worked on ", _topics(themes))
        on_theme = all(any(item in theme.items for theme in themes) for item in first)
        yield prose("That included " if on_theme else "Changes included ", deeds(first, gerund=True))
    else:
        yield prose(facts.name, " ", deeds(first))
    if rest := [item for batch in others for item in batch][:2]:
        yield prose(
            "Other work included " if facts.commits or not facts.coauthored_commits else "Others involved ",
            deeds(rest, gerund=True),
        )


def _without_items(facts: PersonFacts) -> Prose:
    done = [
        f"{verb} {counted(count, noun)}"
        for verb, count, noun in (
            ("made", facts.commits, "commit"),
            ("co-authored", facts.coauthored_commits, "commit"),
            ("reviewed", facts.reviews, "pull request"),
        )
        if count
    ]
    where = f" in {_repositories([name for name, _ in facts.repos])}" if facts.repos and done else ""
    return prose(facts.name, " ", listed(done or ["has no commits"]), f"{where} {facts.period}".rstrip())


def _setting(facts: PersonFacts) -> Prose:
    """Where the work is, and in what."""
    place: Prose = ()
    if len(facts.repos) > 1:
        names = [name for name, _ in facts.repos]
        shown = (
            names
            if len(names) <= 3
            else [*names[:2], counted(len(names) - 2, "other repository", "other repositories")]
        )
        place = prose("spans ", listed(shown))
    elif areas := [(area, commits) for area, commits in facts.areas if area][:2]:
        total = max(facts.commits, 1)
        if areas[0][1] * 2 > total:
            place = prose(
                "is in " if len(facts.areas) == 1 and areas[0][1] >= total else "is mostly in ", code(areas[0][0])
            )
        else:
            outermost = [area for area, _ in areas if not any(area.startswith(f"{other}/") for other, _ in areas)]
            place = prose("touches ", listed([code(area) for area in outermost]))
    skills = [skill for skill in facts.skills if skill not in facts.languages]
    tools = listed([*facts.languages[:1], *map(_in_sentence, skills[:3])])
    involves = prose("involves ", tools) if tools else ()
    if not place and not involves:
        return ()
    return prose("The work ", series([part for part in (place, involves) if part]))


def _in_sentence(skill: str) -> str:
    """Fields and practices lose their capital. Technologies keep theirs, as do a team's own skills."""
    return skill[0].lower() + skill[1:] if skill in _common_nouns() and skill[1].islower() else skill


@cache
def _common_nouns() -> frozenset[str]:
    return frozenset(skill.name for skill in built_in_definitions() if skill.group != "technology")


def _with_others(facts: PersonFacts) -> Prose:
    """Said only where it is a real part of the contribution, which the work items would hide."""
    roles = (("co-authored", facts.coauthored_commits if facts.commits else 0), ("reviewed", facts.reviews))
    done = [verb for verb, count in roles if count >= max(2, facts.commits / 4)]
    return prose(facts.name, " also ", listed(done), " other people's changes") if done else ()


def _themes(items: list[WorkItem]) -> list[Theme]:
    """None for a handful of items, which speak for themselves, nor a lone theme that would misstate the whole."""
    themes = recurring(items, 4 if len(items) >= 40 else 3) if len(items) >= _ENOUGH_FOR_THEMES else []
    return themes if len(themes) > 1 or sum(len(theme.items) for theme in themes) * 3 >= len(items) else []


def _activity_themes(facts: ActivityFacts, items: list[WorkItem]) -> list[Theme]:
    themes = [theme for theme in facts.themes if theme.topic][:4] if facts.themes else _themes(items)
    return themes if len(themes) > 1 else []


def _repositories(names: Sequence[str]) -> str:
    if len(names) > 3:
        return counted(len(names), "repository", "repositories")
    return plain(listed(names)) or "any repository"


def _recurring_themes(themes: Sequence[Theme]) -> Prose:
    return prose("Recurring themes were " if len(themes) > 1 else "A recurring theme was ", _topics(themes))


def _topics(themes: Sequence[Theme]) -> Prose:
    return listed([code(t.topic) if "_" in t.topic and " " not in t.topic else t.topic for t in themes])


def _examples(items: list[WorkItem], themes: Sequence[Theme], count: int) -> list[WorkItem]:
    """The best of the main themes, then of all, with room for a fix. Slight items give way to weighty ones."""
    floor = items[0].weight / 4 if len(items) > count else 0
    weighty = [item for item in items if item.weight >= floor]
    best = best_told(weighty, count)
    leads = [item for theme in themes for item in best_told(theme.items, 1) if item.weight >= 2 * floor]
    fix = best_told([item for item in weighty if item.kind is Kind.FIX], 1) if count > 3 else []
    return unrepeated([*leads[: max(count - 2, 2)], *best[:1], *fix, *best], count)


def _batches(items: Sequence[WorkItem]) -> list[list[WorkItem]]:
    """A sentence's worth each: features, then fixes, then upkeep."""
    order = {Kind.FEATURE: 0, Kind.PERFORMANCE: 0, Kind.FIX: 1}
    groups = [[item for item in items if order.get(item.kind, 2) == rank] for rank in range(3)]
    return [batch for group in groups for batch in (group[:3], group[3:]) if batch]


def _tally(items: Sequence[WorkItem], named: set[Kind]) -> Prose:
    """ "2 more features, 1 fix and 4 documentation and test changes"."""
    counts = Counter(item.kind for item in items)
    parts = []
    for kind, one, many in ((Kind.FEATURE, "feature", "features"), (Kind.FIX, "fix", "fixes")):
        if count := counts.pop(kind, 0):
            more = "more " if kind in named else ""
            parts.append(counted(count, more + one, more + many))
    if counts:
        labels = list(dict.fromkeys(_UPKEEP.get(kind, "maintenance") for kind, _ in counts.most_common()))
        label = f"{'more ' if named >= set(counts) else ''}{' and '.join(labels)}" if len(labels) <= 2 else "other"
        parts.append(counted(counts.total(), f"{label} change"))
    return series(parts)

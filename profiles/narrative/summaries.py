"""Paragraphs on a person, a month, a repository and a digest. They say only what the facts do."""

from collections.abc import Iterator, Sequence

from profiles.narrative.examples import Part, all_if_few, batches, examples, fits_a_sentence, main_themes, part_of
from profiles.narrative.facts import ActivityFacts, PersonFacts, Theme
from profiles.narrative.frames import Voice, names_fault
from profiles.narrative.phrases import best_told, capitalised, deeds, heaviest, paragraph, series
from profiles.narrative.remainder import remainder
from profiles.narrative.themes import is_plain_folder
from profiles.narrative.topics import field_names
from profiles.prose import Prose, code, counted, joined, listed, plain, prose
from profiles.work.units import WorkItem

PARAGRAPH_LENGTH = 600
_EXAMPLES = 5
_READ_IN_A_MONTH = 50
"""Titles searched for themes. One reply can tell of many months."""
_SUBJECTS = {Part.BUILT: ("New work", "Other new work"), Part.UPKEEP: ("Upkeep", "Other upkeep")}
"""For the first sentence on each, and for a later one."""


def person_summary(facts: PersonFacts) -> Prose:
    """What someone worked on, main themes first. It starts with the name, and leaves figures to the reply."""
    items = heaviest(facts.items)
    if not items:
        return paragraph([_without_items(facts)])
    themes = main_themes(items)
    named = all_if_few(items) or examples(items, themes, _EXAMPLES)
    closing = [_place(facts), _with_others(facts)]
    if not named:
        return paragraph([*_untitled_work(facts, items), *closing])
    for count in range(len(named), 0, -1):
        text = paragraph([*_person_work(facts, items, themes, named[:count]), *closing])
        if len(plain(text)) <= PARAGRAPH_LENGTH:
            break
    return text


def month_summary(items: Sequence[WorkItem]) -> Prose:
    """A few sentences on one person's month, with no subject. Empty if there are no items."""
    ordered = heaviest(items)
    themes = main_themes(ordered[:_READ_IN_A_MONTH])
    named = all_if_few(ordered) or examples(ordered, themes, _EXAMPLES - 1) or (ordered if len(ordered) == 1 else [])
    sentences = [_worked_on(themes, ordered)] if themes else []
    sentences += map(deeds, batches(named))
    shown = set(map(id, named))
    if rest := [item for item in ordered if id(item) not in shown]:
        sentences.append(prose("also " if named else "", remainder(rest, {item.kind for item in named})))
    return paragraph(map(capitalised, sentences))


def repo_summary(facts: ActivityFacts) -> Prose:
    """Two sentences on what a repository's period was about. The figures are left to the reply."""
    where = f"{_repositories(facts.repos)} {facts.period}".strip()
    if not facts.commits:
        return prose(f"There were no commits in {where}.")
    items = heaviest(facts.items)
    themes = _activity_themes(facts, items)
    named = examples(items, themes, 3) or items[:1]
    if not named:
        return prose(f"There {'was' if facts.commits == 1 else 'were'} {counted(facts.commits, 'commit')} in {where}.")
    included = deeds([item for batch in batches(named) for item in batch], Voice.INCLUDED)
    if not themes:
        return paragraph([prose(f"Work in {where} included ", included)])
    return paragraph([prose(f"Work in {where} covered ", _topics(themes)), prose("It included ", included)])


def from_people(commits: int, people: int) -> str:
    """As in " from 3 people". More people than commits would look like a mistake without the reason."""
    if people > commits:
        return f" from {people:,} authors and co-authors"
    return f" from {counted(people, 'person', 'people')}" if people else ""


def digest_opening(facts: ActivityFacts) -> Prose:
    """The period in two sentences: how much landed, and what it was about. A quiet one gets a single line."""
    where = (
        f"{' of '.join(filter(None, (' and '.join(facts.paths), _repositories(facts.repos))))} {facts.period}".strip()
    )
    if not facts.commits:
        return prose(f"Nothing landed in {where}.")
    authors = from_people(facts.commits, facts.people)
    shipped = [counted(n, *noun) for n, noun in ((facts.features, ["feature"]), (facts.fixes, ["fix", "fixes"])) if n]
    amount = prose(f"{counted(facts.commits, 'commit')}{authors} landed in {where}")
    if shipped:
        amount = prose(amount, ", bringing ", listed(shipped))
    items = heaviest(facts.items)
    if themes := _activity_themes(facts, items):
        return paragraph([amount, prose("The main themes were ", _topics(themes))])
    named = best_told(items, 2)
    return paragraph([amount, prose("The work included ", deeds(named, Voice.INCLUDED)) if named else ()])


def _person_work(
    facts: PersonFacts, items: list[WorkItem], themes: list[Theme], named: list[WorkItem]
) -> Iterator[Prose]:
    groups = list(batches(named))
    if facts.coauthored_commits and not facts.commits:
        # The items are other people's changes, so their deeds are not this person's alone.
        shared = "a change" if facts.coauthored_commits == 1 else "changes"
        yield prose(facts.name, f" co-authored {shared} that involved ", deeds(named[:3], Voice.INCLUDED))
        return
    if themes:
        yield prose(facts.name, " ", _worked_on(themes, items))
    elif len(named) <= 2 or (len(named) == 3 and fits_a_sentence(named)):
        yield prose(facts.name, " ", deeds([item for group in groups for item in group]))
        return
    else:
        yield prose(facts.name, " ", deeds(groups[0]))
    earlier = [] if themes else [part_of(groups.pop(0)[0])]
    for batch in groups:
        # The subject is now the work: a pronoun would be a guess, and the name again is tiresome.
        part = part_of(batch[0])
        if part is Part.FIXED:
            yield _fixes(batch, earlier)
        else:
            subject = _SUBJECTS[part][part in earlier] if earlier or part is Part.BUILT else "That"
            yield prose(subject, " included ", deeds(batch, Voice.INCLUDED))
        earlier.append(part)


def _fixes(batch: list[WorkItem], earlier: list[Part]) -> Prose:
    faults = [item for item in batch if names_fault(item)]
    cures = [item for item in batch if item not in faults]
    again = Part.FIXED in earlier
    if len(batch) == 1 and faults:
        return prose("Another" if again else "One", " fix dealt with ", deeds(faults, Voice.MENDED))
    if len(batch) == 1:
        return prose("Other work included " if earlier else "That included ", deeds(cures, Voice.INCLUDED))
    told = (("dealt with ", faults), ("included ", cures))
    predicates = [prose(verb, deeds(items, Voice.MENDED)) for verb, items in told if items]
    return prose("Other fixes " if again else "Fixes ", joined(predicates, ", and "))


def _untitled_work(facts: PersonFacts, items: list[WorkItem]) -> Iterator[Prose]:
    """Where no title says anything, the kinds of work and the fields that the changed code shows are all there is."""
    if facts.coauthored_commits and not facts.commits:
        yield _without_items(facts)
    else:
        yield prose(facts.name, " ", deeds(items) if len(items) == 1 else remainder(items))
    if fields := [field_names()[skill] for skill in facts.skills if skill in field_names()][:3]:
        yield prose("The work involved ", series(fields))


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


def _place(facts: PersonFacts) -> Prose:
    """The repository or folder with most of their commits, if there is one and its name says something."""
    several = len(facts.repos) > 1
    name, commits = next(iter(facts.repos if several else facts.areas), ("", 0))
    if facts.commits < 3 or commits * 2 <= facts.commits:
        return ()
    if not several and is_plain_folder(name, facts.items[0].repo):
        return ()
    return prose(
        "All" if commits >= facts.commits else "Most", " of the commits were in ", name if several else code(name)
    )


def _with_others(facts: PersonFacts) -> Prose:
    """Said only where it is a real part of the contribution, which the work items would hide."""
    roles = (("co-authored", facts.coauthored_commits if facts.commits else 0), ("reviewed", facts.reviews))
    done = [verb for verb, count in roles if count >= max(2, facts.commits / 4)]
    return prose(facts.name, " also ", listed(done), " other people's changes") if done else ()


def _activity_themes(facts: ActivityFacts, items: list[WorkItem]) -> list[Theme]:
    themes = [theme for theme in facts.themes if theme.topic][:4] if facts.themes else main_themes(items)
    return themes if len(themes) > 1 else []


def _repositories(names: Sequence[str]) -> str:
    if len(names) > 3:
        return counted(len(names), "repository", "repositories")
    return plain(listed(names)) or "any repository"


def _worked_on(themes: Sequence[Theme], items: Sequence[WorkItem]) -> Prose:
    mainly = sum(len(theme.items) for theme in themes) * 2 > len(items)
    return prose("worked mainly on " if mainly else "worked on ", _topics(themes))


def _topics(themes: Sequence[Theme]) -> Prose:
    return listed([code(t.topic) if "_" in t.topic and " " not in t.topic else t.topic for t in themes])

"""Paragraphs on a person, a month, and the work of many. They are told from projects, in frames of our own."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from profiles.history.reasons import gives_cause
from profiles.narrative.headlines import LINE_LENGTH, deed, quoted, reason, unsaid_scope
from profiles.narrative.sentences import (
    best_told,
    capitalised,
    deeds,
    examples_of,
    number,
    paragraph,
    project_name,
    project_span,
    release_names,
    remainder,
    series,
)
from profiles.narrative.story import TOLD_IN_FULL, Story, lasting
from profiles.narrative.words import is_telling, lexicon, terms
from profiles.projects.cover import Project, parts_of, unlike
from profiles.prose import Prose, Span, code, counted, listed, plain, prose
from profiles.work.tally import Tally
from profiles.work.units import SHIPPED, Kind, WorkItem

MOST_WORDS = 115


class _Detail(NamedTuple):
    projects: int
    """How many get a sentence of their own."""
    deeds: int
    with_reason: bool


_OPENINGS = ("worked on ", "also worked on ", "more work went into ")
_DETAILS = (_Detail(3, 2, True), _Detail(3, 1, True), _Detail(2, 1, True), _Detail(3, 1, False), _Detail(2, 1, False))
"""Tried in turn until the paragraph is short enough."""


def person_summary(name: str, story: Story) -> Prose:
    """It starts with the name, which is a span of its own, and leaves the totals to the reply."""
    if not story.has_projects:
        sentences = [*_by_item(story.items, TOLD_IN_FULL), *roles(story, fixes=False)]
        return paragraph([prose(name, " ", sentences[0]), *map(capitalised, sentences[1:])])
    for detail in _DETAILS:
        first, *rest = (*_by_project(story, detail), *roles(story, fixes=True))
        text = paragraph([prose(name, " ", first), *map(capitalised, rest)])
        if len(plain(text).split()) <= MOST_WORDS:
            break
    return text


def summary_without_items(name: str, figures: Tally, coauthored: Sequence[WorkItem]) -> Prose:
    """`coauthored` are other people's changes, so their deeds are not this person's alone."""
    done = [prose("followed up on earlier work")] if figures.commits else []
    if coauthored:
        done.append(prose("co-authored ", series([*map(quoted, best_told(coauthored, 3) or coauthored[:1])])))
    if figures.reviews:
        done.append(prose(f"reviewed {counted(figures.reviews, 'pull request')}"))
    return paragraph([prose(name, " ", series(done or ["has no commits"]))])


def month_summary(items: Sequence[WorkItem]) -> Prose:
    """A few sentences on one person's month, with no subject. `items` come heaviest first."""
    items = lasting(items)
    projects = Story(items).projects if len(items) > TOLD_IN_FULL else []
    named = [project for project in projects[:4] if len(project.items) > 2][:3]
    opening = [prose("worked on ", listed([*map(project_name, named)]))] if named else []
    leads = [each for project in projects[:3] for each in examples_of(project, 1)]
    leads = list(dict.fromkeys([*leads, *best_told(items, 3)]))[:3] if leads else []
    return paragraph(map(capitalised, (*opening, *_by_item(items, TOLD_IN_FULL, leads)))) if items else ()


def group_summary(story: Story, *, examples: bool) -> Prose:
    """Releases and the largest projects, with no names of people. Empty where there are neither."""
    releases = [prose("Released ", release_names(story.releases))] if story.releases else []
    singles = (each for each in story.projects if not each.name and is_telling(each.items[0].title))
    alone = next((each for each in singles if each.items[0].kind is Kind.FEATURE or each is story.projects[0]), None)
    projects = [each for each in story.projects[:6] if each.name or each is alone][: 3 if examples else 4]
    if not story.has_projects:
        titles = [*map(quoted, best_told(story.items, 2))]
        verb = "The main changes were " if len(titles) > 1 else "The main change was "
        return paragraph([*releases, prose(verb, series(titles)) if titles else ()])
    phrases = [
        _with_example(project) if examples or not project.name else project_name(project) for project in projects
    ]
    verb = "The largest projects were " if len(phrases) > 1 else "The largest project was "
    return paragraph([*releases, prose(verb, series(phrases))])


def main_work(story: Story, most: int) -> Prose:
    """The names of the largest projects, or titles where the work is too scattered to have any."""
    names = [project_name(project) for project in story.projects[: 2 * most] if project.name][:most]
    return listed(names) if len(names) > 1 else series([*names, *map(quoted, best_told(story.items, 2 - len(names)))])


def from_people(commits: int, people: int) -> str:
    """As in " from 3 people". More people than commits would look like a mistake without the reason."""
    if people > commits:
        return f" from {people:,} authors and co-authors"
    return f" from {counted(people, 'person', 'people')}" if people else ""


def project_facts(project: Project, story: Story) -> str:
    """As in "February to May 2026, 31 commits"."""
    return project_span(project) + (f", {counted(project.commits, 'commit')}" if story.complete else "")


def creation(project: Project, story: Story) -> Prose:
    """As in "created `billing/plans/`", where the project began a folder."""
    item = next((item for item in project.items if item.sha in story.new_folders), None)
    return prose("created ", code(f"{story.new_folders[item.sha]}/", item.url)) if item else ()


def _by_item(items: Sequence[WorkItem], most: int, leads: Sequence[WorkItem] = ()) -> Iterator[Prose]:
    """The main item with its reason, then a few others, then the rest by kind."""
    named = list(leads) or best_told(items, most if len(items) <= most else most - 1)
    if len(items) <= most:
        named = [item for item in items if item in named]
    if not named:
        yield deeds(items) if len(items) == 1 and deed(items[0]) else remainder(items, more=False)
        return
    main, *others = named
    scope = "" if leads else unsaid_scope(main)
    if others and not (scope or main.why or any(map(deed, named))):
        yield deeds(named)
        others = []
    else:
        yield _explained(prose(deeds([main], limit=LINE_LENGTH), *((" (in ", code(scope), ")") if scope else ())), main)
        yield from [prose("also ", deeds(others))] if others else []
    if rest := [item for item in items if item not in named]:
        yield prose(
            "besides that, " if others else "also ", remainder(rest, more=any(i.kind in SHIPPED for i in named))
        )


def _by_project(story: Story, detail: _Detail) -> Iterator[Prose]:
    """A sentence for each of the largest projects, one for the large single items, and one that names the rest."""
    projects = [project for project in story.projects if project.name or is_telling(project.items[0].title)]
    told = [*unlike(projects[: detail.projects], ())]
    singles = [project.items[0] for project in projects[: detail.projects] if not project.name]
    leads = [*(each for project in told for each in examples_of(project, 1)), *singles[-1:]]
    explained = next((each for each in leads if detail.with_reason and explains(each)), None)
    sentences = []
    for place, project in enumerate(told):
        examples = examples_of(project, detail.deeds if place == 0 and explained not in project.items else 1)
        done = deeds(examples, *filter(None, [creation(project, story)]), bare=True) if examples else ()
        parts = [*map(project_name, unlike(parts_of(project, 3 if place == 0 else 2), projects[: detail.projects]))]
        within = prose(", including ", listed(parts)) if parts else ()
        sentence = prose(project_name(project), f" ({project_facts(project, story)})", within, ": " * bool(done), done)
        sentences.append(_explained(sentence, explained) if explained and explained in examples else sentence)
    alone = deeds(singles)
    alone = _explained(alone, explained) if explained and singles == [explained] else alone
    if alone and not (told and projects[0].name):
        yield alone
        openings: Sequence[str] = _OPENINGS[1:]
    else:
        mostly = 3 * len(told[0].items) > len(story.items)
        openings = ("worked mostly on " if mostly else _OPENINGS[0], *_OPENINGS[1:])
    yield from (prose(opening, sentence) for opening, sentence in zip(openings, sentences, strict=False))
    if alone and told and projects[0].name:
        yield prose("besides that, " if len(told) > 1 else "also ", alone)
    weighty = (project for project in projects[detail.projects :] if project.weight > projects[0].weight / 12)
    if others := [*map(project_name, unlike(weighty, told))][:6]:
        yield prose("other projects were " if len(others) > 1 else "another project was ", listed(others))


def roles(story: Story, *, fixes: bool) -> Iterator[Prose]:
    done = []
    mended = [item for item in story.items if item.kind is Kind.FIX]
    if fixes and story.fixes > 2 and mended:
        done.append(prose("made ", Span(f"{number(story.fixes)} fixes", mended[0].url)))
    if len(releases := story.releases) > 1:
        done.append(prose("cut ", Span(f"{number(len(releases))} releases", releases[0].url)))
    elif releases:
        done.append(prose("cut release ", release_names(releases)))
    if story.main_author_of:
        done.append(prose("made most of the commits in ", listed([*map(code, story.main_author_of[:2])])))
    if done:
        yield prose("in all, " if fixes else "also ", series(done))


def explains(item: WorkItem) -> bool:
    """Whether its reason is worth the room in a paragraph that has many items to choose from."""
    return (
        bool(item.why)
        and not _is_step(item.why)
        and (gives_cause(item.why) or len(terms(item.why) & terms(item.title)) > 1)
    )


def _explained(sentence: Prose, item: WorkItem) -> Prose:
    joint = ", including " if _is_step(item.why) else ", explaining: "
    return prose(sentence, joint, reason(item)) if item.why else sentence


def _is_step(why: str) -> bool:
    """A body that opens with a verb, as a title does, tells of a further step."""
    return why.partition(" ")[0].lower() in lexicon().deeds


def _with_example(project: Project) -> Prose:
    example = examples_of(project, 1)
    if not project.name:
        return quoted(project.items[0])
    return prose(project_name(project), *((" (", quoted(example[0]), ")") if example else ()))

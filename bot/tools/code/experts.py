"""Who knows a topic, a file, a folder or a repository, going by the commits that are about it."""

from collections.abc import Sequence
from datetime import date
from typing import Literal

from bot.tools.code.caveats import Caveat, CodeResult, about_gaps, caveat_fields
from bot.tools.code.contributors import Citation, Contact, cite, contact_fields
from bot.tools.code.places import Place
from bot.tools.reading import Reading
from bot.tools.result import ForScreens, Result, page_of
from profiles.expertise import Hand
from profiles.periods import day_of
from profiles.scope import sought
from storage.reports.experts import RankedExpert, best_evidence, find_experts
from storage.reports.holders import gaps_in_topic
from storage.reports.presence import Presence
from storage.reports.topics import Search, search_topic
from storage.reports.view import View

PER_PAGE = 3
"""Even a whole document names only so many, since a full list would be a ranking."""
AREAS_NAMED = 2
_EXAMPLES = 2
_TELLING_SHARE = 0.1

Role = Literal["author", "coauthor", "reviewer"]
_ROLES: dict[Hand, Role] = {Hand.AUTHOR: "author", Hand.COAUTHOR: "coauthor", Hand.REVIEWER: "reviewer"}


class Topic(Result):
    """One of the things that were searched for."""

    topic: str
    is_path: bool
    found: bool
    """Whether any commit is about it."""


class TopicWork(Topic):
    """Somebody's work on one of several topics."""

    changes: int
    """How many commits about it they wrote, co-authored or reviewed."""


class Example(Citation):
    """A commit about the topic."""

    role: Role
    """What the person was to it."""


class Expert(Contact):
    """Somebody to ask, with their work on the topic."""

    commits: int
    coauthored_commits: int
    reviews: int
    """Pull requests that they reviewed, and had no other hand in. They are known only where a forge is connected."""
    areas: list[str]
    """The folders that most of that work is in."""
    last_touched: date
    """The day of their latest work on the topic, which may be a review or a line that names them as a co-author."""
    last_authored: date | None
    """The day of the latest commit on the topic that they authored themselves."""
    percent_of_main_files: int | None
    """Roughly how much of the topic's main files they wrote, by blame. Null under 10, or if it is not known."""
    topics: list[TopicWork]
    """Where several topics were listed, those that they know."""
    evidence: list[Example]
    repo_areas: ForScreens[Sequence[tuple[str, str]]]
    """Each repository's name with an area, most worked in first. Top-level files have an empty area."""


class ExpertsResult(CodeResult):
    """Whom to ask, going by commits."""

    went_by: Literal["commits"] = "commits"
    people: list[Expert]
    """One page of them, best first."""
    has_more: bool
    searched: str | None
    """What was searched for, after any typo was mended."""
    is_path: bool
    topics: list[Topic]
    """Where several were listed, or the words were searched for one by one, each of them."""
    found: bool
    """Whether any commit is about it."""
    partial: bool
    """Whether commits with only some of the words count."""
    cut: bool
    """Whether older commits were left unread, so that the counts are lower bounds."""
    missing_words: list[str]
    other_sense: bool
    """Whether commits were left out that have the word in another sense."""
    notes: list[str]
    """How the search differs from what was typed."""
    places: list[Place]
    """Where the topic is in the code, if it was found there but its authors could not be read."""
    is_second_best: ForScreens[bool]
    """Whether the answer would have gone by the code if it could."""
    among_some: ForScreens[bool]
    """Whether the scope leaves out any people or commits."""


def search_commits(reading: Reading) -> Search:
    """Finds the commits that are about the reading's topic, or else its one path."""
    return search_topic(reading.view, sought(reading.scope), reading.vocabulary())


def read_by_commits(
    reading: Reading,
    search: Search | None = None,
    *,
    instead: Caveat | None = None,
    places: Sequence[Place] = (),
    most: int = PER_PAGE,
) -> ExpertsResult:
    """Reads whom to ask. `instead` is given where the answer would go by the code if it could, and says why not."""
    view = reading.view
    search = search or search_commits(reading)
    page = page_of(find_experts(view, reading.visible, search), reading.page, most)
    caveat = instead or Caveat()
    gaps = None if caveat else gaps_in_topic(view, search)
    if gaps:
        caveat = about_gaps(view, gaps)
    searched = _as_shown(reading, search.topic) if search.topic else None
    return ExpertsResult(
        **caveat_fields(caveat + Caveat(complete=not search.cut)),
        people=[_describe(reading, search, expert) for expert in page.items],
        has_more=page.has_more,
        searched=searched,
        is_path=search.is_path,
        topics=[_topic(reading, part) for part in search.parts],
        found=bool(search.matches),
        partial=search.partial,
        cut=search.cut,
        missing_words=[_as_shown(reading, word) for word in search.missing],
        other_sense=search.other_sense,
        notes=_notes(reading, search, searched),
        places=list(places),
        is_second_best=bool(instead),
        among_some=not view.is_plain,
    )


def about_missing(words: Sequence[str]) -> str:
    """Says which words no commit has."""
    quoted = [f"“{word}”" for word in words]
    return f"No commit mentions {' or '.join(quoted)}."


def _as_shown(reading: Reading, text: str) -> str:
    """Redacts what a search has made of the topic. Redacting the asker's own words would tell them whose name it is."""
    if text.lower() in (sought(reading.scope) or "").lower():
        return text
    return reading.view.disclosure.text(text)


def _topic(reading: Reading, search: Search) -> Topic:
    return Topic(topic=_as_shown(reading, search.topic or ""), is_path=search.is_path, found=bool(search.matches))


def _notes(reading: Reading, search: Search, searched: str | None) -> list[str]:
    """Says how the search differs from what was typed."""
    typed = sought(reading.scope)
    notes = []
    if searched and searched != typed:
        notes.append(f"Nothing matches “{typed}”, so I searched for “{searched}”.")
    if search.skill and searched and search.skill.lower() != searched.lower():
        notes.append(f"Work that shows the skill {search.skill} counts too.")
    if search.missing:
        notes.append(about_missing([_as_shown(reading, word) for word in search.missing]))
    if search.partial:
        notes.append("Related commits have some of the words, not always all.")
    if search.cut:
        notes.append("There is a lot of such work, so not all of the older commits were counted.")
    return notes


def _describe(reading: Reading, search: Search, expert: RankedExpert) -> Expert:
    view = reading.view
    presence = Presence(expert.person, expert.member, expert.active_at, view.now - expert.active_at, may_be_named=True)
    repo_areas = [(view.repos[repo].name, view.disclosure.text(area)) for repo, area in expert.areas]
    areas = list(dict.fromkeys(area for _, area in repo_areas if area))
    topics = []
    if search.parts and not search.partial:
        for part, changes in zip(expert.topics, expert.by_topic, strict=True):
            topics.append(TopicWork(**dict(_topic(reading, part)), changes=changes))
    authored = [credit.at for credit in expert.credits if credit.hand is Hand.AUTHOR]
    return Expert(
        **contact_fields(view, presence),
        commits=expert.count(Hand.AUTHOR),
        coauthored_commits=expert.count(Hand.COAUTHOR),
        reviews=expert.count(Hand.REVIEWER),
        areas=areas[:AREAS_NAMED],
        last_touched=day_of(expert.last_at, view.zone),
        last_authored=day_of(max(authored), view.zone) if authored else None,
        percent_of_main_files=_rough_percent(expert.lines),
        topics=topics,
        evidence=_examples(view, expert),
        repo_areas=repo_areas,
    )


def _rough_percent(share: float) -> int | None:
    """Rounds a share to the nearest 5%, or returns None where it is too small to tell anything."""
    if share < _TELLING_SHARE:
        return None
    return round(share * 20) * 5


def _examples(view: View, expert: RankedExpert) -> list[Example]:
    best = best_evidence(view, expert, _EXAMPLES)
    return [Example(**dict(cite(view, evidence)), role=_ROLES[hand]) for hand, evidence in best]

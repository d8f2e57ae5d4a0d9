"""Who wrote the lines of a definition, or those around a message, once a search has found them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal

from bot.tools.code.author import BlamedAuthor, folders_of
from bot.tools.code.caveats import (
    Caveat,
    CodeResult,
    about_gaps,
    about_skip,
    about_unread,
    caveat_fields,
    named_in_caveat,
    remark,
)
from bot.tools.code.code_search import CodeSearch
from bot.tools.code.contributors import Contact, cite, contact_fields
from bot.tools.code.experts import PER_PAGE
from bot.tools.code.places import Place
from bot.tools.reading import Reading
from bot.tools.result import ForScreens
from jobs.authorship.search import origins_at
from jobs.authorship.search_record import record_search
from profiles.authorship.lines import Origins
from profiles.authorship.symbols import Hit
from profiles.authorship.targets import lines_of
from profiles.authorship.unread import Failure, Skip
from profiles.periods import day_of
from storage.authorship.files import read_file
from storage.history.commits import with_hashes
from storage.people.people import Person
from storage.reports.authors import commits_by_person, files_of, lines_by_person, locate, read_commit
from storage.reports.gaps import find_gaps
from storage.reports.involvement import count_commits, count_help
from storage.reports.presence import Presence, read_presence


class StandIn(Contact):
    """Of those who are still active, the one who wrote most of the code around some lines."""

    wrote_most_of: Literal["file", "folder"]


class DefinitionResult(CodeResult):
    """The authors of a definition, or of the lines around a message."""

    went_by: Literal["blame"] = "blame"
    searched: str
    found_as: Literal["definition", "message"]
    places: list[Place]
    """Where it is. The figures are about the first."""
    place_count: int
    first_line: int
    last_line: int
    """These two enclose the lines that are counted."""
    people: list[BlamedAuthor]
    """Those with most lines. Their co-authored commits and reviews are null on a single screen."""
    stand_in: StandIn | None
    """Somebody to turn to, where all of `people` have gone."""
    others: ForScreens[Sequence[Person]]
    """Those with fewer lines."""


def read_definition(reading: Reading, search: CodeSearch, most: int = PER_PAGE) -> DefinitionResult | Caveat:
    """Reads the authors of the search's main hit. Where blame cannot tell, it returns the reason instead."""
    view = reading.view
    hit = search.hits[0]
    file = read_file(view.session, hit.repo, hit.path)
    assert file is not None  # The hit was found among the files of this same snapshot.
    repo = view.repos[hit.repo]
    tree = search.trees[hit.repo]
    extent = lines_of(hit)
    origins = origins_at(reading.settings, repo, tree, file, extent)
    if isinstance(origins, Failure | Skip):
        return search.caveat + _about_unknown_authors(reading, hit, origins)

    lines = commits_by_person(view, hit.repo, origins)
    ranked = _may_be_suggested(reading, read_presence(reading.visible, lines))
    ranked.sort(key=lambda each: (-lines[each.person.id].total(), each.person.name))
    shown = ranked[:most]
    first_line = extent.start + 1
    return DefinitionResult(
        **caveat_fields(search.caveat + _about_method(hit) + about_gaps(view, find_gaps(view, [hit.repo]))),
        searched=search.topic,
        found_as="definition" if hit.definition else "message",
        places=search.places,
        place_count=len(search.hits),
        first_line=first_line,
        last_line=first_line + len(origins) - 1,
        people=_describe(reading, hit, origins, lines, shown),
        stand_in=_find_stand_in(reading, hit) if all(each.gone for each in shown) else None,
        others=[each.person for each in ranked[most:]],
    )


def _about_method(hit: Hit) -> Caveat:
    """Says so where a definition was found without a parser."""
    if hit.definition is None or not hit.definition.by_text:
        return Caveat()
    return remark(
        "I found this place by text, not with a parser. ",
        f"Going by indentation, it ends at line {hit.definition.last_line}.",
    )


def _about_unknown_authors(reading: Reading, hit: Hit, reason: Failure | Skip) -> Caveat:
    """Says where the hit is, and why its lines could not be blamed. It records a failure too."""
    view = reading.view
    where = named_in_caveat(view, hit.repo, hit.path, hit.line)
    caveat = remark("I found it at ", where, ", but can’t tell who wrote it.")
    if isinstance(reason, Skip):
        return caveat + about_skip(view, hit.repo, hit.path, reason)
    record_search(reading.settings, view.repos[hit.repo], reason)
    return caveat + about_unread(1, reason.cause)


def _may_be_suggested(reading: Reading, presence: Mapping[int, Presence]) -> list[Presence]:
    return [each for key, each in presence.items() if each.may_be_named and reading.view.has_person(key)]


def _describe(
    reading: Reading, hit: Hit, origins: Origins, lines: Mapping[int, Counter[str]], people: Sequence[Presence]
) -> list[BlamedAuthor]:
    """Describes those people. `lines` has each one's lines by commit."""
    view = reading.view
    commits = with_hashes(hit.repo, set(origins))
    made = count_commits(view, commits)
    helped = count_help(view, commits, [each.person.id for each in people]) if reading.whole else None
    authors = []
    for presence in people:
        person = presence.person.id
        [(largest, _)] = lines[person].most_common(1)
        evidence = read_commit(view, hit.repo, largest)
        author = BlamedAuthor(
            **contact_fields(view, presence),
            lines=lines[person].total(),
            of_lines=len(origins),
            commits=made[person].commits,
            coauthored_commits=helped.coauthored[person] if helped else None,
            reviews=helped.reviews[person] if helped else None,
            areas=folders_of(view, [hit.path]),
            last_touched=day_of(made[person].last_at, view.zone),
            main_change=cite(view, evidence) if evidence else None,
        )
        authors.append(author)
    return authors


def _find_stand_in(reading: Reading, hit: Hit) -> StandIn | None:
    """Looks for somebody active in the hit's file, and then in its folder."""
    view = reading.visible.within([hit.repo])
    folder = hit.path.rpartition("/")[0]
    for path in (hit.path, f"{folder}/"):
        files = files_of(locate(view, f"/{path}"))
        if any(file.lines is None for file in files):
            return None  # Who wrote most is not known.
        lines = lines_by_person(view, files)
        authors = _may_be_suggested(reading, read_presence(reading.visible, lines))
        active = [each for each in authors if not each.gone]
        if active:
            best = max(active, key=lambda each: lines[each.person.id])
            return StandIn(**contact_fields(view, best), wrote_most_of="file" if path == hit.path else "folder")
    return None

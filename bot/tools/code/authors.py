"""Who wrote a file, a folder or a repository, going by blame."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from bot.tools.code.author import BlamedAuthor, folders_of
from bot.tools.code.caveats import (
    BY_COMMITS,
    Caveat,
    CodeResult,
    about_gaps,
    about_skip,
    caveat_fields,
    instead_of_lines,
    named_in_caveat,
    remark,
)
from bot.tools.code.contributors import Citation, cite, contact_fields
from bot.tools.code.experts import PER_PAGE
from bot.tools.code.left_out import LeftOut, find_left_out
from bot.tools.code.places import Place, places_of, repos_named
from bot.tools.reading import Reading
from bot.tools.result import ForScreens
from profiles.authorship.standing import standing
from profiles.periods import day_of
from profiles.prose import code, listed
from profiles.scope import Scope
from storage.authorship.files import read_trees
from storage.people.people import Person
from storage.reports.authors import (
    Location,
    commits_there,
    commits_to,
    files_of,
    had_their_turn,
    handles_of,
    largest_commit,
    lines_by_person,
    owners_declared,
    read_commit,
    touching_location,
)
from storage.reports.contributors import alphabetical_key
from storage.reports.gaps import find_gaps
from storage.reports.involvement import CommitsMade, count_help
from storage.reports.paths import like_pattern
from storage.reports.presence import Presence, read_presence
from storage.reports.view import View
from storage.reports.work import commits_at_end

MOST_PLACES = 50


class Angle(StrEnum):
    """What is asked of the code's authors."""

    WROTE = "wrote"
    OWNS = "owns"
    CREATED = "created"
    SYMBOL = "symbol"
    REVIEWS = "reviews"

    @property
    def by_standing(self) -> bool:
        """Says whether commits and being active lately count, besides lines."""
        return self in (Angle.OWNS, Angle.REVIEWS)


class AuthorsResult(CodeResult):
    """The authors of some files."""

    went_by: Literal["blame"] = "blame"
    angle: Angle
    people: list[BlamedAuthor]
    """The main few. Their co-authored commits and reviews are null on a single screen."""
    has_more: bool
    searched: str | None
    """The path of the first place, or null for a repository."""
    found: list[Place]
    """The places that the figures are about."""
    also_found: list[Place]
    """Other places with the same name, which the figures are not about."""
    also_found_count: int
    lines: int
    left_out: list[LeftOut]
    """The files in those places that `lines` does not count."""
    declared_owners: list[str]
    """Those whom CODEOWNERS gives most of the largest files."""
    created_by: str | None
    """The author of the first commit, where that was asked."""
    first_change: Citation | None
    only_files: ForScreens[bool]
    """Whether every place is a single file."""
    lacks_files: ForScreens[bool]
    """Whether some files were not read, so that a claim about lines covers only the rest."""
    owners_differ: ForScreens[bool]
    """Whether CODEOWNERS names anybody but the first person."""
    among_some: ForScreens[bool]
    """Whether the scope leaves out any people or commits."""
    history: ForScreens[Scope | None]
    """The scope of the commits to those places, unless it would spell a withheld name."""
    others: ForScreens[Sequence[Person]]
    """Everybody but the main few, in alphabetical order. A later page has only these, so that it ranks nobody."""


@dataclass(frozen=True, slots=True)
class _Work:
    """Everybody's lines in some code, and their commits to it."""

    lines: Counter[int]
    of_lines: int
    commits: Mapping[int, CommitsMade]


def code_view(reading: Reading) -> View:
    """Returns the view of everybody's work in the reading's repositories, without the paths that it leaves out."""
    scope = Scope(repos=tuple(reading.view.repos)).leaving_out(paths=reading.scope.left_out.paths)
    return reading.about(scope).view


def read_blame(
    reading: Reading,
    locations: Sequence[Location],
    angle: Angle,
    *,
    namesakes: Sequence[Location] = (),
    most: int = PER_PAGE,
) -> AuthorsResult | Caveat:
    """Reads the authors of those locations. Where blame cannot tell, it returns the reason instead."""
    view = code_view(reading)
    repos = {location.repo for location in locations}
    if not any(location.path for location in locations):
        repos = set(view.repos)
    files = files_of(locations)
    gaps = find_gaps(view, repos, files)
    has_lines = any(location.lines for location in locations)
    is_blamed = all(had_their_turn(location.files) for location in locations)
    if not is_blamed or (gaps.lack_files and not has_lines):
        return instead_of_lines(view, gaps)
    if not has_lines:
        return _about_skips(view, locations) + BY_COMMITS

    each_place = [_read_work(view, [location]) for location in locations]
    work = each_place[0] if len(locations) == 1 else _read_work(view, locations)
    ranked = _rank(reading, each_place, angle)
    main_authors = [] if reading.page else ranked[:most]
    people = _describe(reading, view, locations, work, main_authors)
    others = sorted((each.person for each in ranked[most:]), key=lambda person: alphabetical_key(person.name))
    owners = _declared_owners(view, locations)
    first_change = _first_change(view, locations[0]) if angle is Angle.CREATED else None
    found = places_of(view, locations)
    caveat = _about_skips(view, locations) + _about_folders(view, locations)
    return AuthorsResult(
        **caveat_fields(caveat + about_gaps(view, gaps, with_owners=True)),
        angle=angle,
        people=people,
        has_more=bool(others) and not reading.page,
        searched=found[0].path or None,
        found=found,
        also_found=places_of(view, namesakes[:MOST_PLACES]),
        also_found_count=len(namesakes),
        lines=work.of_lines,
        left_out=find_left_out(locations, {file.id for file in files}),
        declared_owners=owners,
        created_by=first_change.item.author if first_change else None,
        first_change=first_change,
        only_files=all(location.is_file for location in locations),
        lacks_files=gaps.lack_files,
        owners_differ=_owners_differ(view, owners, people),
        among_some=not reading.view.is_plain,
        history=_history_of(view, locations),
        others=others,
    )


def about_excluded_path(reading: Reading, path: str) -> Caveat:
    """Says which rule leaves out a path, if one does."""
    view = reading.view
    whole_path = like_pattern(path)[0]
    if path.endswith("/"):
        whole_path += "/"
    for tree in read_trees(view.session, view.repos).values():
        if rule := tree.exclusions(reading.settings.exclude).rule_for(whole_path):
            return remark("I don’t work out who wrote ", code(path), f": I leave out {rule.value}.")
    return Caveat()


def _about_skips(view: View, locations: Sequence[Location]) -> Caveat:
    """Explains each location whose files are all deliberately left unblamed."""
    caveat = Caveat()
    for location in locations:
        skips = [file.skip for file in location.files if file.skip]
        if len(skips) < len(location.files):
            continue
        if location.is_file:
            caveat += about_skip(view, location.repo, location.path, skips[0])
        else:
            reasons = listed(sorted({skip.value for skip in skips}), "or")
            named = named_in_caveat(view, location.repo, location.path)
            caveat += remark("I don’t work out who wrote ", named, ": each file there is ", reasons, ".")
    return caveat


def _about_folders(view: View, locations: Sequence[Location]) -> Caveat:
    """Says so where a repository is asked about as a whole, and only some of its folders were added."""
    names = [view.repos[each.repo].name for each in locations if not each.path and view.repos[each.repo].folders]
    return remark(f"I follow only some folders of {repos_named(names)}.") if names else Caveat()


def _read_work(view: View, locations: Sequence[Location]) -> _Work:
    files = files_of(locations)
    total = sum(file.lines or 0 for file in files)
    return _Work(lines_by_person(view, files), total, commits_there(view, *locations))


def _rank(reading: Reading, each_place: Sequence[_Work], angle: Angle) -> list[Presence]:
    """Orders those who may be named. Each place counts the same, so that a small file in a change has its say."""
    everybody: set[int] = set()
    for work in each_place:
        everybody.update(work.lines, work.commits)
    presence = read_presence(reading.visible, everybody)
    scores: dict[int, float] = defaultdict(float)
    for work in each_place:
        if angle.by_standing:
            worth = _standings(work, presence, reading.view.now)
        else:
            worth = {person: lines / max(work.of_lines, 1) for person, lines in work.lines.items()}
        for person, value in worth.items():
            scores[person] += value
    named = [each for key, each in presence.items() if each.may_be_named and reading.view.has_person(key)]
    ranked = [each for each in named if each.person.id in scores]
    if angle is Angle.REVIEWS:
        ranked = [each for each in ranked if not each.gone]
    return sorted(ranked, key=lambda each: (-scores[each.person.id], each.person.name))


def _standings(work: _Work, presence: Mapping[int, Presence], now: int) -> dict[int, float]:
    """Scores each person's claim to one place, by lines, commits and recent activity. Who has left scores 0."""
    all_commits = sum(each.commits for each in work.commits.values())
    standings = {}
    for person in presence.keys() & {*work.lines, *work.commits}:
        made = work.commits.get(person, CommitsMade())
        of_lines = work.lines[person] / max(work.of_lines, 1)
        of_commits = made.commits / max(all_commits, 1)
        worth = standing(of_lines, of_commits, presence[person].idle, now - made.last_at)
        standings[person] = 0 if presence[person].left else worth
    return standings


def _describe(
    reading: Reading, view: View, locations: Sequence[Location], work: _Work, people: Sequence[Presence]
) -> list[BlamedAuthor]:
    """Returns those people's entries. Their co-authored commits and reviews are read only for a whole result."""
    helped = None
    if reading.whole:
        helped = count_help(view, commits_to(view, locations), [each.person.id for each in people])
    areas = folders_of(view, [location.path for location in locations])
    authors = []
    for presence in people:
        person = presence.person.id
        made = work.commits.get(person, CommitsMade())
        author = BlamedAuthor(
            **contact_fields(view, presence),
            lines=work.lines[person],
            of_lines=work.of_lines,
            commits=made.commits,
            coauthored_commits=helped.coauthored[person] if helped else None,
            reviews=helped.reviews[person] if helped else None,
            areas=areas,
            last_touched=day_of(made.last_at or presence.last_at, view.zone),
            main_change=_main_change(view, locations, person),
        )
        authors.append(author)
    return authors


def _main_change(view: View, locations: Sequence[Location], person: int) -> Citation | None:
    """Returns the person's largest commit in the first location where they have lines."""
    for location in locations:
        if sha := largest_commit(view, location, person):
            evidence = read_commit(view, location.repo, sha)
            return cite(view, evidence) if evidence else None
    return None


def _first_change(view: View, location: Location) -> Citation | None:
    """Returns the first commit to the location. For a file, that may be under an earlier name."""
    begun = commits_at_end(touching_location(view, location), 1, latest=False)
    return cite(view, begun[0]) if begun else None


def _declared_owners(view: View, locations: Sequence[Location]) -> list[str]:
    """Returns those whom CODEOWNERS names for any of the locations, each once."""
    owners: list[str] = []
    for location in locations:
        owners += owners_declared(view, location)
    return list(dict.fromkeys(owners))


def _owners_differ(view: View, owners: Sequence[str], people: Sequence[BlamedAuthor]) -> bool:
    """Says whether CODEOWNERS names anybody but the first of the people."""
    if not owners or not people:
        return bool(owners)
    handles = handles_of(view, people[0].person.id)
    return any(owner.lower() not in handles for owner in owners)


def _history_of(view: View, locations: Sequence[Location]) -> Scope | None:
    """Returns the scope of the commits to the locations, or None if a path would spell a withheld name."""
    paths = tuple(location.path for location in locations if location.path)
    if not all(view.disclosure.shows(path) for path in paths):
        return None
    return Scope(repos=(locations[0].repo,), paths=paths)

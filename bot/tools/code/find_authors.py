"""The tool for who wrote a path, a repository, a definition or a message."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from bot.tools.code.author import Author
from bot.tools.code.authors import Angle, code_view, read_blame
from bot.tools.code.caveats import Caveat, CodeResult, caveat_fields, remark
from bot.tools.code.code_search import CodeSearch
from bot.tools.code.committers import read_committers
from bot.tools.code.contributors import name_for_tools, told_apart
from bot.tools.code.definitions import StandIn, read_definition
from bot.tools.code.left_out import ABOUT_LEFT_OUT, LeftOut
from bot.tools.code.places import Place, place_at, places_of
from bot.tools.code.targets import is_file_name, not_found, paths_named, repository_called, search_for, spelt_exactly
from bot.tools.code.whom import about_absent_path
from bot.tools.reading import Reading
from bot.tools.scope import Names, ScopeArguments, narrowed
from bot.tools.tool import Arguments
from profiles.errors import BylinesError
from profiles.prose import counted
from profiles.scope import Scope
from storage.people.people import Person
from storage.reports.authors import Location, commits_to, locate, location_of, owners_declared
from storage.reports.paths import has_path

_MOST_PEOPLE = 5
_MOST_OTHERS = 40
_MOST_PLACES = 8
_MOST_OWNERS = 20
_ALWAYS = (
    "Bots and people who opted out are not named, but their work is in the total. Reviews are 0 unless a forge is"
    " connected."
)
_BY_BLAME = "Today’s lines by git blame, through renames and whitespace. Moved lines go to whoever moved them."
_OF_FOLDERS = f"Only code and tests count, where there are any. {ABOUT_LEFT_OUT}"
_BY_COMMITS = (
    "Commits that changed the path, without merges, and leaving aside generated, vendored and lock files. They do not"
    " show whose lines are there today."
)
_OF_DEFINITIONS = "Only the lines from `first_line` to `last_line` count, so not a type’s methods that are elsewhere."
_OF_MESSAGES = (
    "Only the lines from `first_line` to `last_line` count. They are around the line that has most of the message’s"
    " words in a row, which may not be all of them. Numbers and values are not compared."
)

FoundAs = Literal["repository", "folder", "file", "pattern", "former path", "definition", "message"]


class FindAuthorsArguments(Arguments):
    target: str
    """A repository; a file, a folder or a pattern with *, whose start may be left off; the name of a function or a
    type; or an error message. They are tried in that order: write `name/` for the folder, and `name()` for the
    definition."""
    repos: Names = ()
    """The repositories to look in. By default, all."""
    paths: Names = ()
    """For a definition or a message, the files or folders to look in."""


class FindAuthorsResult(CodeResult):
    found_as: FoundAs
    """What the target was taken to be."""
    found: list[Place]
    """What the figures are about."""
    first_line: int | None
    last_line: int | None
    """These two enclose a definition, or the lines around a message."""
    also_found: list[Place]
    """Some other places that fit the target. The figures are not about them."""
    went_by: Literal["blame", "commits"]
    people: Sequence[Author]
    """The main authors, by lines or else by commits."""
    others: list[str]
    """Further authors, in alphabetical order."""
    other_count: int
    stand_in: StandIn | None
    """Somebody to turn to about a definition or a message, where all of `people` have gone."""
    left_out: list[LeftOut]
    """The files in the place that `of_lines` does not count."""
    declared_owners: list[str]
    """Whom CODEOWNERS names for the file, or for most of a folder's largest files."""
    counted: str


@dataclass(frozen=True, slots=True, kw_only=True)
class _Credit:
    """Who is credited with what was found, and how that was worked out."""

    went_by: Literal["blame", "commits"]
    counted: str
    caveat: Caveat
    people: Sequence[Author] = ()
    others: Sequence[Person] = ()
    left_out: list[LeftOut] = field(default_factory=list)
    first_line: int | None = None
    last_line: int | None = None
    stand_in: StandIn | None = None


def find_authors(reading: Reading, arguments: FindAuthorsArguments) -> FindAuthorsResult:
    """Finds who wrote some code as it is today, by git blame, and whom CODEOWNERS names for it.

    The code is a repository, a folder, a file, the definition of a function or a type, or the lines that raise an error
    message.
    Check `found` and `caveats`, since a name may fit several places. For a topic or a period, use find_experts.
    """
    target = arguments.target.strip()
    if not target.strip("./"):
        raise BylinesError("The argument target is empty. For a whole repository, give its name.")
    reading = replace(narrowed(reading, ScopeArguments(repos=arguments.repos, paths=arguments.paths)), whole=True)
    if reading.scope.paths:
        return _only_in_code(reading, target)
    repo = repository_called(reading, target)
    if repo is not None:
        return _of_repository(reading.about(Scope(repos=(repo,))), target)
    namesakes = paths_named(reading.view, target)
    locations = namesakes.locations
    if namesakes.come_first:
        return _of_location(reading, locations[0], locations[1:])
    search = search_for(reading, target)
    if search and search.hits:
        return _of_hit(reading, search)
    if locations:
        return _of_location(reading, locations[0], locations[1:])
    if has_path(reading.view, target):
        return _of_former_path(reading, target, search.caveat if search else Caveat())
    raise not_found(reading, target, search)


def _only_in_code(reading: Reading, target: str) -> FindAuthorsResult:
    """Answers for a definition or a message within the `paths`."""
    if is_file_name(target):
        raise BylinesError("The argument paths is only for a definition or a message. Give the whole path as target.")
    search = search_for(reading, target)
    if not search or not search.hits:
        raise not_found(reading, target, search)
    return _of_hit(reading, search)


def _of_repository(reading: Reading, target: str) -> FindAuthorsResult:
    """Answers for the reading's one repository. Where its files are not known, it goes by commits."""
    view = reading.view
    [repo] = view.repos
    if locations := locate(view, ""):
        return _of_location(reading, locations[0], spelt_exactly(locate(view, target), target))
    people, others = read_committers(reading, view.commits, _MOST_PEOPLE)
    caveat = about_absent_path(reading, "")
    credit = _Credit(went_by="commits", counted=_BY_COMMITS, caveat=caveat, people=people, others=others)
    return _result(reading, "repository", [place_at(view, repo, "")], credit)


def _of_location(reading: Reading, location: Location, namesakes: Sequence[Location]) -> FindAuthorsResult:
    """Answers for a file, a folder or a pattern. Where blame cannot tell, it goes by commits."""
    view = code_view(reading)
    blamed = read_blame(reading, [location], Angle.WROTE, most=_MOST_PEOPLE)
    if isinstance(blamed, Caveat):
        people, others = read_committers(reading, commits_to(view, [location]), _MOST_PEOPLE, [location.path])
        credit = _Credit(went_by="commits", counted=_BY_COMMITS, caveat=blamed, people=people, others=others)
    else:
        credit = _Credit(
            went_by="blame",
            counted=_BY_BLAME if location.is_file else f"{_BY_BLAME} {_OF_FOLDERS}",
            caveat=blamed.caveat,
            people=blamed.people,
            others=blamed.others,
            left_out=blamed.left_out,
        )
    credit = replace(credit, caveat=credit.caveat + _about_namesakes(len(namesakes)))
    also_found = places_of(view, namesakes[:_MOST_PLACES])
    owners = owners_declared(view, location)
    return _result(reading, _found_as(location), places_of(view, [location]), credit, also_found, owners)


def _of_former_path(reading: Reading, path: str, unsearched: Caveat) -> FindAuthorsResult:
    """Answers for a path that commits have changed, and that is not known to be among today's files."""
    view = reading.about(reading.scope.but(paths=(path,))).view
    people, others = read_committers(reading, view.commits, _MOST_PEOPLE)
    caveat = unsearched + about_absent_path(reading, path)
    how = f"{_BY_COMMITS} If several paths had that name, all count."
    credit = _Credit(went_by="commits", counted=how, caveat=caveat, people=people, others=others)
    repos = [repo for repo in view.repos if has_path(view.within([repo]), path)]
    found = [Place(repo=view.repos[repo].name, path=path, line=None, url=None) for repo in repos[:_MOST_PLACES]]
    if len(repos) > len(found):
        credit = replace(credit, caveat=caveat + remark(f"It was in {len(repos):,} repositories, and all count."))
    return _result(reading, "former path", found, credit)


def _of_hit(reading: Reading, search: CodeSearch) -> FindAuthorsResult:
    """Answers for the main place at which the search found a definition or a message."""
    view = reading.view
    hit = search.hits[0]
    is_name = hit.definition is not None
    how = f"{_BY_BLAME} {_OF_DEFINITIONS if is_name else _OF_MESSAGES}"
    blamed = read_definition(reading, search, _MOST_PEOPLE)
    if isinstance(blamed, Caveat):
        credit = _Credit(went_by="blame", counted="Nothing could be counted.", caveat=blamed)
    else:
        credit = _Credit(
            went_by="blame",
            counted=how,
            caveat=blamed.caveat,
            people=blamed.people,
            others=blamed.others,
            first_line=blamed.first_line,
            last_line=blamed.last_line,
            stand_in=blamed.stand_in,
        )
    caveat = credit.caveat + _about_namesakes(len(search.hits) - 1)
    owners = owners_declared(view, location_of(view, hit.repo, hit.path))
    main, *rest = search.places
    found_as: FoundAs = "definition" if is_name else "message"
    return _result(reading, found_as, [main], replace(credit, caveat=caveat), rest[:_MOST_PLACES], owners)


def _found_as(location: Location) -> FoundAs:
    if not location.path:
        return "repository"
    if location.is_file:
        return "file"
    return "pattern" if "*" in location.path else "folder"


def _about_namesakes(count: int) -> Caveat:
    """Says that the target fits that many other places, and where the result lists them."""
    if not count:
        return Caveat()
    if count == 1:
        where = "It is in `also_found`."
    elif count <= _MOST_PLACES:
        where = "`also_found` has them."
    else:
        where = f"`also_found` has the first {_MOST_PLACES} of them."
    return remark(f"The target also fits {counted(count, 'other place')}, which the figures are not about. {where}")


def _result(
    reading: Reading,
    found_as: FoundAs,
    found: list[Place],
    credit: _Credit,
    also_found: Sequence[Place] = (),
    owners: Sequence[str] = (),
) -> FindAuthorsResult:
    others = sorted((name_for_tools(reading, person) for person in credit.others), key=str.casefold)
    how = f"{credit.counted} {_ALWAYS}"
    if len(others) > _MOST_OTHERS:
        how += f" `others` is cut to the first {_MOST_OTHERS} names."
    if len(owners) > _MOST_OWNERS:
        how += f" `declared_owners` is cut to the first {_MOST_OWNERS} of {len(owners):,}."
    return FindAuthorsResult(
        **caveat_fields(credit.caveat),
        found_as=found_as,
        found=found,
        first_line=credit.first_line,
        last_line=credit.last_line,
        also_found=list(also_found),
        went_by=credit.went_by,
        people=[told_apart(reading, each) for each in credit.people],
        others=others[:_MOST_OTHERS],
        other_count=len(others),
        stand_in=told_apart(reading, credit.stand_in) if credit.stand_in else None,
        left_out=credit.left_out,
        declared_owners=[_without_address(reading, owner) for owner in owners[:_MOST_OWNERS]],
        counted=how,
    )


def _without_address(reading: Reading, owner: str) -> str:
    """Returns an owner's handle, or their name in place of an e-mail address, which no tool passes on."""
    if owner.startswith("@"):
        return owner
    people = reading.view.disclosure.people(reading.directory.with_handle(owner))
    if len(people) != 1:
        return "somebody who is given only by e-mail address"
    [person] = people.values()
    return name_for_tools(reading, person)

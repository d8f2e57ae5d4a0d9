"""The product's code in a scope, and how a part of it that rests on few people is described."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from bot.tools.code.contributors import Citation, Contact, cite, contact_fields
from bot.tools.code.left_out import LeftOut, find_left_out
from bot.tools.code.places import place_at
from bot.tools.reading import Reading
from bot.tools.result import Result
from profiles.authorship.holdings import CodeFile, Holding, bus_factor, files_around, is_orphaned, with_a_stake
from profiles.expertise import is_quiet
from profiles.history.files import FileRole
from storage.reports.authors import Location, code_files, files_of, had_their_turn, locate
from storage.reports.gaps import Gaps, find_gaps
from storage.reports.presence import Presence, read_presence
from storage.reports.stakes import real_change
from storage.reports.totals import by_repo

_MOST_SUCCESSORS = 2
_MOST_CANDIDATES = 5


class Successor(Contact):
    """Somebody who could take over some code."""

    lines: int
    """How many of its lines are theirs."""
    commits_last_year: int
    """Their commits to it, of any kind."""
    knows: Literal["the code itself", "the code around it"]
    evidence: Citation
    """Their largest change there that is more than routine."""


class DependentCode(Result):
    """A file, or those files of a folder that are in the same hands, where that is nearly all of it."""

    repo: str
    path: str
    url: str | None
    files: int
    of_lines: int
    """The lines of those files."""
    commits_last_year: int
    """Everybody's commits to those files."""


@dataclass(frozen=True, slots=True)
class Code:
    """The product's code in a scope, and the people who wrote it. It is what results are made from."""

    locations: Sequence[Location]
    files: Sequence[CodeFile]
    left_out: list[LeftOut]
    gaps: Gaps
    people: dict[int, Presence]
    """The humans with lines in it, or with commits to it in the last year."""
    gone: frozenset[int]

    def named(self, people: Iterable[int]) -> list[Presence]:
        """Returns those of them who may be named."""
        return [self.people[key] for key in people if key in self.people and self.people[key].may_be_named]

    def orphaned_lines(self, files: Iterable[CodeFile]) -> int:
        """Counts the lines of those files whose authors have gone."""
        return sum(file.lines for file in files if is_orphaned(file, self.gone))


def read_code(reading: Reading) -> Code | Gaps:
    """Reads the code of the reading's scope. It returns only the gaps where too little of it is blamed to go by."""
    scope = reading.scope
    people = reading.view.people
    view = reading.visible.within(reading.view.repos)
    if people is not None:
        their_repos: set[int] = set()
        for person in people:
            their_repos.update(by_repo(view, person))
        view = view.within(their_repos)
    locations = []
    for path in scope.paths or [""]:
        locations += locate(view, path, scope.left_out.paths)
    listed = files_of(locations)
    if not all(had_their_turn(location.files) for location in locations):
        return find_gaps(view, view.repos, listed)
    product = [file for file in listed if file.role == FileRole.CODE]
    gaps = find_gaps(view, view.repos, product)
    files = code_files(view, product)
    if gaps.lack_files and not files:
        return gaps
    ids: set[int] = set()
    for file in files:
        ids.update(file.authors, file.changes.values())
    presence = read_presence(reading.visible, ids)
    gone = frozenset(key for key, each in presence.items() if each.gone)
    return Code(locations, files, find_left_out(locations, {file.id for file in product}), gaps, presence, gone)


def active_authors(reading: Reading, code: Code) -> set[int]:
    """Returns those of the reading's people who may be named and have not gone."""
    named = code.named(code.people.keys() - code.gone)
    return {each.person.id for each in named if reading.view.has_person(each.person.id)}


def key_people(reading: Reading, code: Code, files: Sequence[CodeFile]) -> list[int]:
    """Returns the people who make up the bus factor of those files. Some may have opted out."""
    return bus_factor(files, code.people.keys() - code.gone - reading.view.left_out)


def main_author(holding: Holding) -> tuple[int, int]:
    """Returns the person with most lines, and how many those are."""
    return holding.authors.most_common(1)[0]


def dependent_code(reading: Reading, holding: Holding) -> DependentCode:
    """Describes where a holding is, how large it is, and how often it changes."""
    place = place_at(reading.view, holding.repo, holding.path)
    return DependentCode(
        repo=place.repo,
        path=place.path,
        url=place.url,
        files=len(holding.files),
        of_lines=holding.lines,
        commits_last_year=len(holding.changes),
    )


def find_successors(
    reading: Reading, code: Code, holding: Holding, around: Sequence[CodeFile] | None = None
) -> list[Successor]:
    """Finds who has done real work in the code itself, or else in the files `around` it, by default its folder's."""
    if found := _successors_in(reading, code, holding, holding.files, is_nearby=False):
        return found
    nearby = files_around(holding, code.files) if around is None else around
    return _successors_in(reading, code, holding, nearby, is_nearby=True)


def _successors_in(
    reading: Reading, code: Code, holding: Holding, files: Sequence[CodeFile], *, is_nearby: bool
) -> list[Successor]:
    """Finds the people with a real change in those files who have not gone quiet and are not leaving.

    Those who are leaving are the people whom the scope names, or where it names none, the holding's main author.
    """
    view = reading.view
    leaving = reading.scope.people or [main_author(holding)[0]]
    ruled_out = {*code.gone, *view.left_out, *leaving}
    staying = code.named(person for person in with_a_stake(files, is_nearby=is_nearby) if person not in ruled_out)
    candidates = [each for each in staying if not is_quiet(each.idle)]
    commits = Counter(holding.changes.values())
    found: list[Successor] = []
    for each in candidates[:_MOST_CANDIDATES]:
        evidence = real_change(view, files, each.person.id)
        if not evidence:
            continue
        successor = Successor(
            **contact_fields(view, each),
            lines=holding.authors[each.person.id],
            commits_last_year=commits[each.person.id],
            knows="the code around it" if is_nearby else "the code itself",
            evidence=cite(view, evidence),
        )
        found.append(successor)
        if len(found) == _MOST_SUCCESSORS:
            break
    return found

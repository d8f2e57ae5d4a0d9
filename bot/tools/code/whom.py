"""Choosing what a question about whom to ask goes by: blame, a search of the code, or commits."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.tools.code.authors import Angle, AuthorsResult, about_excluded_path, read_blame
from bot.tools.code.caveats import BY_COMMITS, Caveat, instead_of_lines, remark
from bot.tools.code.code_search import search_the_code
from bot.tools.code.definitions import DefinitionResult, read_definition
from bot.tools.code.experts import ExpertsResult, read_by_commits, search_commits
from bot.tools.code.targets import Namesakes, is_file_name, paths_named
from bot.tools.reading import Reading
from profiles.authorship.symbols import symbol_in
from profiles.history.files import language_of
from profiles.prose import code
from storage.reports.authors import Location, locate
from storage.reports.gaps import find_gaps
from storage.reports.paths import has_path

WhomResult = AuthorsResult | DefinitionResult | ExpertsResult
_NOT_IN_TODAYS_CODE = remark("That is not in today’s code, so this goes by its commits.")
_PATH_LIKE = re.compile(r"[/*]|\.\w+$")


def read_experts(reading: Reading) -> WhomResult:
    """Reads who knows a topic, by commits. A name or a message that no commit mentions may still be in the code."""
    search = search_commits(reading)
    in_commits = search.matches and not search.partial and search.topic == reading.scope.topic
    if not in_commits and not reading.view.period:
        in_code = _read_from_code(reading, any_word=False)
        if in_code:
            return in_code
    return read_by_commits(reading, search)


def read_authors(reading: Reading) -> WhomResult:
    """Reads who wrote, owns or created some code, as the question's argument says."""
    angle = next((each for each in Angle if each == reading.argument), Angle.WROTE)
    return _read(reading, angle)


def read_reviewers(reading: Reading) -> WhomResult:
    """Reads who should review a change. The asker is left out, as the change is theirs."""
    view = replace(reading.view, left_out=reading.view.left_out | {reading.viewer.person or 0})
    return _read(replace(reading, view=view), Angle.REVIEWS)


def _read(reading: Reading, angle: Angle) -> WhomResult:
    """Reads the authors of the scope's topic, or else of its paths, or else of its repositories."""
    scope = reading.scope
    if not scope.all_time:  # Blame tells only of today.
        return read_by_commits(reading)
    if scope.topic:
        return _read_topic(reading, scope.topic, angle)
    paths = list(scope.paths) or [""]  # An empty one is each repository as a whole.
    found = [locate(reading.view, path, scope.left_out.paths) for path in paths]
    if not all(found):
        return _read_absent_path(reading, paths[found.index([])], angle)
    if not scope.paths:
        return _read_locations(reading, found[0], angle)
    namesakes = found[0][1:] if len(found) == 1 else []
    return _read_locations(reading, [each[0] for each in found], angle, namesakes)


def _read_topic(reading: Reading, topic: str, angle: Angle) -> WhomResult:
    """Takes a topic for a folder or a file, then for a definition or a message, and last for words in commits."""
    locations, come_first = _paths_named(reading, topic)
    code_comes_first = not come_first or angle is Angle.SYMBOL
    if code_comes_first:
        in_code = _read_from_code(reading, any_word=not angle.by_standing)
        if in_code:
            return in_code
    if locations:
        return _read_locations(reading, locations[:1], angle, locations[1:])
    if reading.scope.paths and (is_file_name(topic) or symbol_in(topic, surely=True)):
        elsewhere = remark("I found nothing called ", code(topic), " in those paths as they are today.")
        return read_by_commits(reading, instead=elsewhere + BY_COMMITS)
    absent = Caveat()
    if " " not in topic and _PATH_LIKE.search(topic):
        absent = about_absent_path(reading, topic)
    return read_by_commits(reading, instead=absent or _about_absent_name(topic, angle))


def _read_absent_path(reading: Reading, path: str, angle: Angle) -> WhomResult:
    """Reads a path that is not among today's files. One such as `Router.add` may be a method."""
    if symbol_in(path, surely=True) and not is_file_name(path) and not has_path(reading.view, path):
        others = tuple(each for each in reading.scope.paths if each != path)
        as_name = replace(reading, scope=reading.scope.but(paths=others, topic=path))
        if in_code := _read_from_code(as_name, any_word=False):
            return in_code
        return read_by_commits(reading, instead=_about_absent_name(path, angle))
    search = search_commits(reading)
    absent = about_absent_path(reading, path)
    if not absent and search.matches and not search.is_path:  # Its words are in some commits.
        absent = remark("I found no file or folder ", code(path), " in today’s code.") + BY_COMMITS
    return read_by_commits(reading, search, instead=absent)


def _paths_named(reading: Reading, topic: str) -> Namesakes:
    """Finds the folders and files that the topic names, within the paths of the question if it has any."""
    view = reading.view
    scope = reading.scope
    locations, come_first = paths_named(view, topic, scope.left_out.paths)
    if scope.paths:
        inside: set[int] = set()
        for path in scope.paths:
            for folder in locate(view, path):
                inside.update(file.id for file in (*folder.files, *folder.set_aside))
        locations = [each for each in locations if all(file.id in inside for file in each.files)]
    return Namesakes(locations, come_first and bool(locations))


def _read_locations(
    reading: Reading, locations: Sequence[Location], angle: Angle, namesakes: Sequence[Location] = ()
) -> WhomResult:
    """Reads the locations' authors by blame, or by commits where blame cannot tell."""
    result = read_blame(reading, locations, angle, namesakes=namesakes)
    return read_by_commits(reading, instead=result) if isinstance(result, Caveat) else result


def _about_absent_name(topic: str, angle: Angle) -> Caveat:
    """Says that a name is defined nowhere, as the commits that mention it are something wider."""
    symbol = symbol_in(topic, surely=True)
    if symbol is None or is_file_name(topic):
        return Caveat()
    if angle.by_standing and not symbol.owner:  # Somebody can own a topic such as PostgreSQL.
        return Caveat()
    what = "file or definition called " if language_of(topic) else "definition of "
    return remark("I found no ", what, code(topic), " in today’s code.") + BY_COMMITS


def _read_from_code(reading: Reading, *, any_word: bool) -> WhomResult | None:
    """Reads who wrote the topic as a definition or a message, or returns None where it is in no code.

    If some code could not be searched or blamed, the result goes by commits and says so.
    """
    search = search_the_code(reading, reading.scope.topic or "", any_word=any_word)
    if search is None:
        return None
    if not search.hits:
        return read_by_commits(reading, instead=search.caveat + BY_COMMITS) if search.caveat else None
    result = read_definition(reading, search)
    if isinstance(result, Caveat):
        return read_by_commits(reading, instead=result + BY_COMMITS, places=search.places)
    return result


def about_absent_path(reading: Reading, path: str) -> Caveat:
    """Explains why a path is not among today's written files, if there is more to say than that nobody knows it."""
    view = reading.view
    gaps = find_gaps(view, view.repos)
    if gaps.unlisted:
        return instead_of_lines(view, gaps)
    if excluded := about_excluded_path(reading, path):
        return excluded
    if not reading.scope.topic and (not path or has_path(view, path)):
        return _NOT_IN_TODAYS_CODE
    return Caveat()

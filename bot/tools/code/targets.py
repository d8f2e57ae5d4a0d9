"""Working out whether what is asked about is a repository, a path, or something in the code."""

from collections.abc import Sequence
from typing import NamedTuple

from identify.extensions import EXTENSIONS

from bot.tools.code.authors import about_excluded_path
from bot.tools.code.caveats import refusal, remark
from bot.tools.code.code_search import CodeSearch, search_the_code
from bot.tools.code.places import repos_named
from bot.tools.names import repo_named
from bot.tools.reading import Reading
from profiles.authorship.symbols import is_plain_word, symbol_in
from profiles.errors import BylinesError
from profiles.history.files import FileRole, language_of
from storage.reports.authors import Location, locate, locate_by_stem
from storage.reports.paths import nearest_paths
from storage.reports.view import View


class Namesakes(NamedTuple):
    """The files and folders that are called what was typed."""

    locations: list[Location]
    """The main one comes first."""
    come_first: bool
    """Whether they are meant even if something in the code has that name too."""


def repository_called(reading: Reading, target: str) -> int | None:
    """Returns the repository of the reading that the target names as a whole. A link to a file in one names none."""
    spelt = target.lower().removesuffix(".git")
    found = []
    for repo in reading.directory.repos_named(target):
        last_part = reading.directory.repos[repo].name.lower().rpartition("/")[2]
        if repo in reading.view.repos and spelt.rpartition("/")[2] == last_part:
            found.append(repo)
    if len(found) > 1:
        return repo_named(reading, target)  # It raises the error that lists them.
    return found[0] if found else None


def paths_named(view: View, typed: str, without: Sequence[str] = ()) -> Namesakes:
    """Finds the folders and files of that name. A file's extension may be left off, as in "README" and "router"."""
    locations = locate(view, typed, without)
    if exact := spelt_exactly(locations, typed):
        return Namesakes([exact[0], *(each for each in locations if each is not exact[0])], come_first=True)
    files = locate_by_stem(view, typed, without)
    documents = [each for each in (*locations, *files) if _is_standard_document(each)]
    if documents:
        documents.sort(key=lambda each: each.path.count("/"))
        # `LICENSE` and `license` are the document, but `License` may be a type.
        return Namesakes(documents, come_first=typed.isupper() or typed.islower())
    code = [each for each in spelt_exactly(files, typed) if each.files[0].role == FileRole.CODE]
    # `DatePicker` is the component before it is all of `DatePicker.tsx`.
    return Namesakes(code + locations, come_first=bool(code) and is_plain_word(typed))


def _is_standard_document(location: Location) -> bool:
    """Says whether it is a file such as `README.md` or `LICENSE`, which are spelt in capitals."""
    stem = location.path.rpartition("/")[2].partition(".")[0]
    is_standard = stem.isupper() or stem.lower() in ("readme", "changelog")
    return location.is_file and is_standard and location.files[0].role not in (FileRole.CODE, FileRole.TEST)


def spelt_exactly(locations: Sequence[Location], target: str) -> list[Location]:
    """Keeps the locations whose names have the target's letter case. `Volume` is a type before it is `volume/`."""
    return [each for each in locations if target.removeprefix("./").strip("/") in each.path]


def is_file_name(target: str) -> bool:
    """Says whether the target can only be a path. `rates.py` would otherwise be taken for the name `py`."""
    symbol = symbol_in(target, surely=True)
    is_member = symbol is not None and (symbol.owner[:1].isupper() or "(" in target)  # Such as `Response.json`.
    if " " in target or is_member:
        return False
    _, dot, extension = target.rpartition(".")
    has_extension = bool(dot) and (extension in EXTENSIONS or language_of(target) is not None)
    return has_extension or "/" in target or "*" in target


def search_for(reading: Reading, target: str) -> CodeSearch | None:
    """Searches the code, unless the target can only be a path."""
    if is_file_name(target):
        return None
    if "." in target and " " not in target and about_excluded_path(reading, target):
        return None
    return search_the_code(reading, target, any_word=True)


def not_found(reading: Reading, target: str, search: CodeSearch | None) -> BylinesError:
    """Returns the error for a target that is nowhere, with what was not searched and the likely choices."""
    if not search:
        excluded = about_excluded_path(reading, target)
        if excluded:
            return refusal(excluded)
    view = reading.view
    where = repos_named(sorted(repo.name for repo in view.repos.values()))
    if reading.scope.paths:
        caveat = remark(f"I found no definition or message “{target}” in those paths of {where}.")
    else:
        what = "file, folder, definition or message" if search else "file or folder"
        caveat = remark(f"I found no {what} “{target}” in {where}.")
    if search:
        caveat += search.caveat
    if nearest := nearest_paths(view, target):
        caveat += remark(f"The likely paths are: {', '.join(nearest)}.")
    return refusal(caveat + remark("For a method, write Type::name. For a topic, use find_experts."))

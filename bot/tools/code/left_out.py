"""The files that a total of lines does not count."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from bot.tools.result import Result
from profiles.history.files import FileRole
from storage.reports.authors import ListedFile, Location

NEVER_READ = "lock files, and paths that are known to be generated or vendored"
"""They are not listed at a sync, so there are no figures for them."""
ABOUT_LEFT_OUT = f"`left_out` has the other files, except {NEVER_READ}: those have no figures, and may be large."
_NOT_READ = "not read"
_ROLES = {
    FileRole.TEST: "tests",
    FileRole.DOCS: "docs",
    FileRole.CI: "CI",
    FileRole.BUILD: "build files",
    FileRole.CONFIG: "settings",
    FileRole.OTHER: "data",
}


class LeftOut(Result):
    """Some files that are in the place, but not in its total."""

    what: str
    """What they are, such as docs, data, binary or generated."""
    files: int
    lines: int | None
    """Null where their lines are not counted at all."""


def find_left_out(locations: Sequence[Location], counted: Collection[int]) -> list[LeftOut]:
    """Groups the files of those locations whose ids are not among the `counted`, largest first."""
    files = {}
    for location in locations:
        for file in (*location.files, *location.set_aside):
            files[file.id] = file
    groups: dict[str, list[ListedFile]] = defaultdict(list)
    for file in files.values():
        if file.skip or file.id not in counted:
            groups[_what_it_is(file)].append(file)
    left_out = []
    for what, group in groups.items():
        lines = sum(file.lines or 0 for file in group)
        left_out.append(LeftOut(what=what, files=len(group), lines=lines or None))
    return sorted(left_out, key=lambda each: (-(each.lines or 0), -each.files, each.what))


def _what_it_is(file: ListedFile) -> str:
    if file.skip:
        return file.skip.value
    if file.lines is None:
        return _NOT_READ
    return _ROLES[FileRole(file.role)]

"""Running git blame on one file, from where it was last blamed if that will do."""

import re
from collections.abc import Sequence

from jobs.git.run import Git
from profiles.authorship.lines import Origins, unpack
from profiles.text import decode
from storage.authorship.tables import TreeFile

_ENTRY = re.compile(r"^([0-9a-f]{40,64}) (\d+) (\d+) (\d+)\n((?:.*\n){0,30}?)filename (.*)$", re.MULTILINE)


def blame(git: Git, file: TreeFile, head: str, ignored: Sequence[str]) -> Origins:
    """It follows renames, and ignores whitespace and the `ignored` commits."""
    if file.blamed_at and not file.wanted_at:
        return unpack(file.origins)
    options = ["--ignore-revs-file=", *(f"--ignore-rev={sha}" for sha in ignored)]
    if file.blamed_at and git.attempt("cat-file", "-t", file.blamed_at):
        since = _blame(git, [*options, f"{file.blamed_at}..{head}"], file.path, {file.blamed_at: unpack(file.origins)})
        if since is not None:
            return since
    return _blame(git, [*options, head], file.path, {}) or []


def _blame(git: Git, options: list[str], path: str, known: dict[str, Origins]) -> Origins | None:
    """None where git stopped at a version of the file that is not `known`."""
    output = decode(git.run("blame", "--incremental", "--root", "--no-textconv", "-w", *options, "--", path))
    origins: dict[int, str] = {}
    boundaries = set()
    for sha, *numbers, headers, name in _ENTRY.findall(output):
        old, new, count = map(int, numbers)
        boundaries.update([sha] if "\nboundary\n" in headers else [])
        lines = known.get(sha, [])[old - 1 : old - 1 + count] if sha in boundaries else [sha] * count
        if len(lines) < count or (sha in boundaries and name != path):
            return None
        origins.update(enumerate(lines, new))
    return [origins[line] for line in sorted(origins)]

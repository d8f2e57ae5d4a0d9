"""Running git blame on one file, from where it was last blamed if that will do."""

import os
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from jobs.git.run import Git, GitError
from profiles.authorship.lines import Origins, unpack
from profiles.text import decode
from storage.authorship.tables import TreeFile

_MOST_RANGES = 200


class LinePlace(NamedTuple):
    """Where a line stood in the commit that added it. Lines are numbered from 1."""

    sha: str
    path: str
    line: int
    at_boundary: bool
    """Whether git was told to look no further back than that commit."""


Places = dict[int, LinePlace]
"""The place of each line, by its number in the file that was blamed."""


def blame(
    git: Git, file: TreeFile, head: str, ignored: Sequence[str], trace: Callable[[Places], Places] = dict
) -> Origins:
    """Returns the commit of each line, or raises. It follows renames, and ignores whitespace and `ignored` commits.

    `trace` is given the lines that are new since the last blame, and may follow them further back than git did.
    """
    if file.blamed_at and not file.wanted_at:
        return unpack(file.origins)
    path = path_in_git(git, head, file.path)
    # If the clone still has the commit of the last blame, git need only look at what came after it.
    if file.blamed_at and git.attempt("cat-file", "-t", file.blamed_at):
        places = _run_blame(git, ignored, [f"{file.blamed_at}..{head}"], path)
        origins = _known_origins(places, file)
        if origins is not None:
            new = {line: place for line, place in places.items() if not place.at_boundary}
            origins.update((line, place.sha) for line, place in trace(new).items())
            return [origins[line] for line in sorted(origins)]
    places = _run_blame(git, ignored, [head], path)
    if any(place.at_boundary for place in places.values()):
        raise GitError("blame stopped before the start of the history")
    places = trace(places)
    return [places[line].sha for line in sorted(places)]


def blame_lines(git: Git, revision: str, path: str, lines: Collection[int], ignored: Sequence[str]) -> Places:
    """Blames those lines of an earlier version of a file, and perhaps some between them."""
    firsts = sorted(line for line in lines if line - 1 not in lines)
    lasts = sorted(line for line in lines if line + 1 not in lines)
    if len(firsts) > _MOST_RANGES:
        # One range from the first line to the last keeps the command short.
        firsts = firsts[:1]
        lasts = lasts[-1:]
    ranges = [f"-L{first},{last}" for first, last in zip(firsts, lasts, strict=True)]
    return _run_blame(git, ignored, [*ranges, revision], path_in_git(git, revision, path))


def path_in_git(git: Git, revision: str, path: str) -> str:
    """Returns the path in the bytes that git has, which need not be UTF-8."""
    if path.isascii():
        return path
    for encoding in ("utf-8", "cp1252", "latin-1"):
        with suppress(UnicodeEncodeError):
            spelt = os.fsdecode(path.encode(encoding))
            if git.run("ls-tree", revision, "--", spelt):
                return spelt
    return path


def _run_blame(git: Git, ignored: Sequence[str], arguments: list[str], path: str) -> Places:
    # An empty --ignore-revs-file= would still open the file that the clone's own configuration names.
    options = ["--no-ignore-revs-file", *(f"--ignore-rev={sha}" for sha in ignored)]
    # Left to itself, git gives the lines of a commit that it cannot read to the next one.
    git = replace(git, strict=True)
    output = git.run("blame", "--incremental", "--root", "--no-textconv", "-w", *options, *arguments, "--", path)
    return dict(_parse_blame(output))


def _parse_blame(output: bytes) -> Iterator[tuple[int, LinePlace]]:
    """Yields each line's number and place, from the output of `git blame --incremental`."""
    boundaries = set()
    lines = iter(output.split(b"\n")[:-1])
    for first in lines:
        sha, *numbers = first.decode().split()
        old_line, new_line, length = map(int, numbers)
        for header in lines:
            if header == b"boundary":  # git says so only in a commit's first entry.
                boundaries.add(sha)
            elif header.startswith(b"filename "):
                path = _unquote(header.removeprefix(b"filename "))
                for offset in range(length):
                    yield new_line + offset, LinePlace(sha, path, old_line + offset, sha in boundaries)
                break


def _unquote(path: bytes) -> str:
    """Decodes a path from git's output. git writes one that has unusual characters as a C string."""
    if path.startswith(b'"'):
        path = path[1:-1].decode("unicode_escape").encode("latin-1")
    return decode(path)


def _known_origins(places: Places, file: TreeFile) -> dict[int, str] | None:
    """Returns the stored commits of the lines at which git stopped, or None if it stopped at another version."""
    stored = unpack(file.origins)
    origins = {}
    for line, place in places.items():
        if place.at_boundary:
            if (place.sha, place.path) != (file.blamed_at, file.path) or place.line > len(stored):
                return None
            origins[line] = stored[place.line - 1]
    return origins

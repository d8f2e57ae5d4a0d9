"""Running git blame on one file, from where it was last blamed if that will do."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from jobs.git.run import Git, GitError
from profiles.authorship.lines import Origins, unpack
from profiles.text import decode
from storage.authorship.tables import TreeFile


class _Entry(NamedTuple):
    """A run of lines that come from one commit. Lines are numbered from 1."""

    sha: str
    old_line: int
    new_line: int
    length: int
    old_path: str
    at_boundary: bool


def blame(git: Git, file: TreeFile, head: str, ignored: Sequence[str]) -> Origins:
    """Returns the commit of each line, or raises. It follows renames, and ignores whitespace and `ignored` commits."""
    if file.blamed_at and not file.wanted_at:
        return unpack(file.origins)
    # An empty --ignore-revs-file= would still open the file that the clone's own configuration names.
    options = ["--no-ignore-revs-file", *(f"--ignore-rev={sha}" for sha in ignored)]
    path = _path_in_git(git, head, file.path)
    if file.blamed_at and git.attempt("cat-file", "-t", file.blamed_at):
        entries = _run_blame(git, [*options, f"{file.blamed_at}..{head}"], path)
        origins = _origins(entries, file.path, {file.blamed_at: unpack(file.origins)})
        if origins is not None:
            return origins
    origins = _origins(_run_blame(git, [*options, head], path), file.path, {})
    if origins is None:
        raise GitError("blame stopped before the start of the history")
    return origins


def _path_in_git(git: Git, head: str, path: str) -> str:
    """Returns the path in the bytes that git has, which need not be UTF-8."""
    if path.isascii():
        return path
    for encoding in ("utf-8", "cp1252", "latin-1"):
        with suppress(UnicodeEncodeError):
            spelt = os.fsdecode(path.encode(encoding))
            if git.run("ls-tree", head, "--", spelt):
                return spelt
    return path


def _run_blame(git: Git, options: list[str], path: str) -> Iterator[_Entry]:
    # Left to itself, git gives the lines of a commit that it cannot read to the next one.
    git = replace(git, strict=True)
    output = git.run("blame", "--incremental", "--root", "--no-textconv", "-w", *options, "--", path)
    boundaries = set()
    lines = iter(output.split(b"\n")[:-1])
    for first in lines:
        sha, old_line, new_line, length = first.decode().split()
        for header in lines:
            if header == b"boundary":  # git says so only in a commit's first entry.
                boundaries.add(sha)
            elif header.startswith(b"filename "):
                old_path = decode(header.removeprefix(b"filename "))
                yield _Entry(sha, int(old_line), int(new_line), int(length), old_path, sha in boundaries)
                break


def _origins(entries: Iterator[_Entry], path: str, known: dict[str, Origins]) -> Origins | None:
    """Returns None where git stopped at a version of the file that is not `known`."""
    origins: dict[int, str] = {}
    for entry in entries:
        lines: Origins = [entry.sha] * entry.length
        if entry.at_boundary:
            start = entry.old_line - 1
            lines = known.get(entry.sha, [])[start : start + entry.length]
            if len(lines) < entry.length or entry.old_path != path:
                return None
        origins.update(enumerate(lines, entry.new_line))
    return [origins[line] for line in sorted(origins)]

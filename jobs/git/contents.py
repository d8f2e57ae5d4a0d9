"""Adding to diffs what only the whole file shows, while reading as few files as possible.

A patch without a sign of a telling header leaves a file as free of signs as it was. So the versions that such patches
join are all cleared by reading one, or none where the file is created. Only the others are read version by version.
What is found depends on the version alone, never on which commits are read together.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from jobs.git.diffs import MAX_PATCH
from jobs.git.objects import MAX_MESSAGE, read_objects
from jobs.git.run import Git
from profiles.history.commits import Diff, FileDiff, Nature
from profiles.history.contents import has_sign, may_be_translation, nature_of
from profiles.history.exclusions import Exclusions
from profiles.history.notebooks import is_notebook, source_lines

_MOST_HELD = 12 << 20
_FILE_OVERHEAD = 600
_MOST_VERSIONS = 100_000

_Version = tuple[int, bool]
"""A blob, and whether its name allows it to be a translation."""


def with_contents(git: Git, diffs: Iterable[tuple[str, Diff]], exclusions: Exclusions) -> Iterator[tuple[str, Diff]]:
    """Sets the `nature` and `in_cells` of files, in place."""
    families = _Families()
    for held in _chunks(diffs):
        if len(families) > _MOST_VERSIONS:
            families = _Families()
        places = [
            (diff.files, index)
            for _, diff in held
            for index, file in enumerate(diff.files)
            if (file.added or file.deleted) and not (file.submodule or exclusions.rule_for(file.path))
        ]
        changed = [files[index] for files, index in places]
        natures = _natures(git, families.suspects(git, [file for file in changed if not is_notebook(file.path)]))
        cells = _cell_changes(git, [file for file in changed if is_notebook(file.path)])
        for (files, index), file in zip(places, changed, strict=True) if natures or cells else ():
            if nature := natures.get((_blob(file), file.path)):
                files[index] = file._replace(nature=nature)
            elif file.objects in cells and is_notebook(file.path):
                files[index] = file._replace(in_cells=cells[file.objects])
        yield from held


class _Families:
    """Versions that either all have a sign somewhere, or all have none."""

    def __init__(self) -> None:
        self._parents: dict[_Version, _Version] = {}
        self._signed: dict[_Version, bool] = {(0, False): False, (0, True): False}

    def __len__(self) -> int:
        return len(self._parents) + len(self._signed)

    def suspects(self, git: Git, files: Sequence[FileDiff]) -> list[FileDiff]:
        versions = []
        for file in files:
            flag = may_be_translation(file.path)
            versions.append((file.new_blob or file.old_blob, flag))
            if file.patch and not has_sign(file.path, file.patch):
                self._join((file.old_blob, flag), (file.new_blob, flag))
        roots = [self._root(version) for version in versions]
        unknown: dict[_Version, FileDiff] = {}
        for root, file in zip(roots, files, strict=True):
            if root not in self._signed:
                unknown.setdefault(root, file)
        texts = read_objects(git, [_blob(file) for file in unknown.values()], MAX_MESSAGE)
        for (root, file), (text, cut) in zip(unknown.items(), texts, strict=True):
            self._signed[root] = cut or has_sign(file.path, text)
        return [file for root, file in zip(roots, files, strict=True) if self._signed[root]]

    def _join(self, one: _Version, other: _Version) -> None:
        one, other = self._root(one), self._root(other)
        if one in self._signed:
            one, other = other, one
        if one != other:
            self._parents[one] = other

    def _root(self, version: _Version) -> _Version:
        root = version
        while root in self._parents:
            root = self._parents[root]
        while version != root:
            self._parents[version], version = root, self._parents[version]
        return root


def _chunks(diffs: Iterable[tuple[str, Diff]]) -> Iterator[list[tuple[str, Diff]]]:
    held, size = [], 0
    for sha, diff in diffs:
        held.append((sha, diff))
        size += sum(len(file.patch) + _FILE_OVERHEAD for file in diff.files)
        if size > _MOST_HELD:
            yield held
            held, size = [], 0
    yield held


def _blob(file: FileDiff) -> str:
    """As the commit left it, or as it was before it was deleted."""
    return file.objects[bool(file.new_blob)]


def _natures(git: Git, files: Sequence[FileDiff]) -> dict[tuple[str, str], Nature]:
    versions = list(dict.fromkeys((_blob(file), file.path) for file in files))
    texts = read_objects(git, [blob for blob, _ in versions], MAX_MESSAGE)
    found = ((version, nature_of(version[1], text)) for version, (text, _) in zip(versions, texts, strict=True))
    return {version: nature for version, nature in found if nature}


def _cell_changes(git: Git, files: Sequence[FileDiff]) -> dict[tuple[str, str], tuple[int, int]]:
    """Lines added and deleted, by pair of blobs. None are where a version cannot be understood."""
    blobs = list(dict.fromkeys(blob for file in files for blob in file.objects if blob.strip("0")))
    texts = read_objects(git, blobs, MAX_PATCH)
    sources = {blob: source_lines(text) for blob, (text, _) in zip(blobs, texts, strict=True)}
    changes = {}
    for file in files:
        old, new = (sources.get(blob, Counter()) for blob in file.objects)
        changes[file.objects] = (0, 0) if old is None or new is None else ((new - old).total(), (old - new).total())
    return changes

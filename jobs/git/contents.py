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

_CHUNK_BYTES = 12 << 20
_FILE_OVERHEAD = 600
_MOST_VERSIONS = 100_000

_Version = tuple[int, bool]
"""A blob, and whether its name allows it to be a translation."""


def with_contents(git: Git, diffs: Iterable[tuple[str, Diff]], exclusions: Exclusions) -> Iterator[tuple[str, Diff]]:
    """Yields the same diffs, after setting the `nature` and `in_cells` of their files in place."""
    families = _Families()
    for chunk in _chunks(diffs):
        if len(families) > _MOST_VERSIONS:
            families = _Families()
        _add_contents(git, [diff for _, diff in chunk], exclusions, families)
        yield from chunk


def _add_contents(git: Git, diffs: Sequence[Diff], exclusions: Exclusions, families: "_Families") -> None:
    places = []
    for diff in diffs:
        for index, file in enumerate(diff.files):
            if (file.added or file.deleted) and not (file.submodule or exclusions.rule_for(file.path)):
                places.append((diff.files, index))
    changed = [files[index] for files, index in places]
    suspects = families.suspects(git, [file for file in changed if not is_notebook(file.path)])
    natures = _natures(git, suspects)
    cells = _cell_changes(git, [file for file in changed if is_notebook(file.path)])
    if not natures and not cells:
        return
    for files, index in places:
        file = files[index]
        if nature := natures.get((_blob(file), file.path)):
            files[index] = file._replace(nature=nature)
        elif file.objects in cells and is_notebook(file.path):
            files[index] = file._replace(in_cells=cells[file.objects])


class _Families:
    """Groups versions of files into families, in which either all have a sign somewhere or none has.

    It is a union-find: each family is known by its root.
    """

    def __init__(self) -> None:
        self._parents: dict[_Version, _Version] = {}
        self._has_sign: dict[_Version, bool] = {(0, False): False, (0, True): False}

    def __len__(self) -> int:
        return len(self._parents) + len(self._has_sign)

    def suspects(self, git: Git, files: Sequence[FileDiff]) -> list[FileDiff]:
        """Returns the files whose family has a sign. It reads one version of each family that is new."""
        versions = []
        for file in files:
            is_qt_name = may_be_translation(file.path)
            versions.append((file.new_blob or file.old_blob, is_qt_name))
            if file.patch and not has_sign(file.path, file.patch):
                self._join((file.old_blob, is_qt_name), (file.new_blob, is_qt_name))
        roots = [self._root(version) for version in versions]
        unknown: dict[_Version, FileDiff] = {}
        for root, file in zip(roots, files, strict=True):
            if root not in self._has_sign:
                unknown.setdefault(root, file)
        texts = read_objects(git, [_blob(file) for file in unknown.values()], MAX_MESSAGE)
        for (root, file), (text, cut) in zip(unknown.items(), texts, strict=True):
            self._has_sign[root] = cut or has_sign(file.path, text)
        return [file for root, file in zip(roots, files, strict=True) if self._has_sign[root]]

    def _join(self, one: _Version, other: _Version) -> None:
        one, other = self._root(one), self._root(other)
        if one in self._has_sign:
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
    """Yields the diffs in lists that are small enough to keep in memory."""
    chunk: list[tuple[str, Diff]] = []
    size = 0
    for sha, diff in diffs:
        chunk.append((sha, diff))
        size += sum(len(file.patch) + _FILE_OVERHEAD for file in diff.files)
        if size > _CHUNK_BYTES:
            yield chunk
            chunk = []
            size = 0
    yield chunk


def _blob(file: FileDiff) -> str:
    """Returns the id of the file as the commit left it, or as it was before it was deleted."""
    old, new = file.objects
    return new if file.new_blob else old


def _natures(git: Git, files: Sequence[FileDiff]) -> dict[tuple[str, str], Nature]:
    """Reads the files, and returns the nature of those that have one, by blob and path."""
    versions = list(dict.fromkeys((_blob(file), file.path) for file in files))
    texts = read_objects(git, [blob for blob, _ in versions], MAX_MESSAGE)
    natures = {}
    for (blob, path), (text, _) in zip(versions, texts, strict=True):
        if nature := nature_of(path, text):
            natures[blob, path] = nature
    return natures


def _cell_changes(git: Git, files: Sequence[FileDiff]) -> dict[tuple[str, str], tuple[int, int]]:
    """Returns the lines that were added to and deleted from each notebook's cells, by its pair of blobs.

    Both counts are 0 where a version cannot be understood.
    """
    blobs = list(dict.fromkeys(blob for file in files for blob in file.objects if blob.strip("0")))
    texts = read_objects(git, blobs, MAX_PATCH)
    sources = {blob: source_lines(text) for blob, (text, _) in zip(blobs, texts, strict=True)}
    changes = {}
    for file in files:
        old, new = (sources.get(blob, Counter()) for blob in file.objects)
        changes[file.objects] = (0, 0) if old is None or new is None else ((new - old).total(), (old - new).total())
    return changes

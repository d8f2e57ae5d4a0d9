"""Which code rests on whom, who could take it over, and how few people a repository depends on."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from profiles.history.areas import CONTAINERS, area_of

RESTING_SHARE = 2 / 3
"""A file rests on somebody who wrote this much of it."""
KNOWN_SHARE = 0.25
"""A file is known to a group of people who together wrote this much of it."""
_LEAST_LINES = 30
_FOLDER_SHARE = 0.8
_FOLDER_FILES = 3
"""A folder is one holding if this share of its lines, in at least this many files, is in the same hands."""
_LINES_FOR_A_COMMIT = 10
_LEAST_STAKE = 15
"""A successor has this many lines there, or commits that are worth as much."""
_LARGE_FILE = 500
_LARGE_FILE_SHARE = 0.3
"""A file of this many lines rests on its main author even if they wrote only this much of it."""


@dataclass(frozen=True, slots=True)
class CodeFile:
    """A file of code at the tip of a repository's branch."""

    repo: int
    path: str
    lines: int
    authors: Counter[int]
    """How many of its lines each person wrote."""
    changes: dict[int, int]
    """The person who made each of the last year's commits to it."""
    id: int = 0
    """Its id among the stored files."""

    def lines_of(self, people: Collection[int]) -> int:
        return sum(lines for person, lines in self.authors.items() if person in people)

    def share_of(self, people: Collection[int]) -> float:
        return self.lines_of(people) / max(self.lines, 1)

    @property
    def weight(self) -> float:
        """Returns how much the file would be missed. Code that is large and still changes is missed most."""
        return self.lines * math.sqrt(1 + len(self.changes))


@dataclass(frozen=True)
class Holding:
    """A file, or a folder nearly all of which is in the same hands."""

    repo: int
    path: str
    """The path of the file or the folder. That of a folder ends in a slash."""
    files: tuple[CodeFile, ...]

    @cached_property
    def lines(self) -> int:
        return sum(file.lines for file in self.files)

    @cached_property
    def authors(self) -> Counter[int]:
        return _lines_by_author(self.files)

    @cached_property
    def changes(self) -> dict[int, int]:
        return _changes_to(self.files)

    @property
    def weight(self) -> float:
        return sum(file.weight for file in self.files)


@dataclass(frozen=True, slots=True)
class Subsystem:
    """A package or a folder."""

    holding: Holding
    """Its files that rest on some people, weightiest first."""
    files: Sequence[CodeFile]
    """All its files."""


def resting_on(files: Sequence[CodeFile], people: Collection[int]) -> list[Holding]:
    """Returns what rests on any single one of those people, weightiest first."""
    by_person: dict[int, list[CodeFile]] = defaultdict(list)
    for file in files:
        if not file.authors:
            continue
        [(person, lines)] = file.authors.most_common(1)
        if person in people and lines >= RESTING_SHARE * file.lines:
            by_person[person].append(file)
    sizes = _folder_sizes(files)
    holdings: list[Holding] = []
    for own in by_person.values():
        holdings += _holdings_of(own, sizes)
    return _weightiest(holdings)


def resting_on_all(files: Sequence[CodeFile], people: Collection[int]) -> list[Holding]:
    """Returns what rests on those people together, weightiest first."""
    theirs = [file for file in files if _rests_on(file, people)]
    return _weightiest(list(_holdings_of(theirs, _folder_sizes(files))))


def subsystems_of(files: Sequence[CodeFile], holdings: Sequence[Holding]) -> list[Subsystem]:
    """Groups the holdings' files by the part of the repository that they are in, weightiest first."""
    everything: dict[tuple[int, str], list[CodeFile]] = defaultdict(list)
    for file in files:
        everything[file.repo, _subsystem_of(file.path)].append(file)
    resting_files = [file for holding in holdings for file in holding.files]
    resting: dict[tuple[int, str], list[CodeFile]] = defaultdict(list)
    for file in sorted(resting_files, key=lambda file: -file.weight):
        resting[file.repo, _subsystem_of(file.path)].append(file)
    found = []
    for (repo, path), own in resting.items():
        found.append(Subsystem(Holding(repo, path, tuple(own)), everything[repo, path]))
    return sorted(found, key=lambda each: (-each.holding.weight, each.holding.path))


def _rests_on(file: CodeFile, people: Collection[int]) -> bool:
    if file.share_of(people) >= RESTING_SHARE:
        return True
    if file.lines < _LARGE_FILE or file.share_of(people) < _LARGE_FILE_SHARE:
        return False
    lines_of_others = [lines for person, lines in file.authors.items() if person not in people]
    return file.lines_of(people) > max(lines_of_others, default=0)


def _subsystem_of(path: str) -> str:
    """Returns `upstairs/` for `upstairs/src/volume.rs`, and nothing for a file at the top."""
    folders = area_of(path).split("/")
    while len(folders) > 1 and folders[-1] in CONTAINERS:
        folders.pop()
    return "/".join(folders) + "/" if folders[0] else ""


def orphaned(files: Sequence[CodeFile], gone: Collection[int]) -> list[Holding]:
    """Returns the code that those who are gone wrote nearly all of, weightiest first."""
    lost = [file for file in files if is_orphaned(file, gone)]
    return _weightiest(list(_holdings_of(lost, _folder_sizes(files))))


def is_orphaned(file: CodeFile, gone: Collection[int]) -> bool:
    return file.share_of(gone) > 1 - KNOWN_SHARE


def bus_factor(files: Sequence[CodeFile], active: Collection[int]) -> list[int]:
    """Returns the people whose leaving would make over half of the code that is known today unknown.

    It keeps taking away whoever wrote most of what is still known, so a smaller group may exist.
    """
    known = [file for file in files if file.share_of(active) >= KNOWN_SHARE]
    half = sum(file.lines for file in known) / 2
    staying = set(active)
    leaving = []
    while known and sum(file.lines for file in known) >= half:
        lines = _lines_by_author(known)
        main_author = max(staying, key=lambda person: (lines[person], -person))
        leaving.append(main_author)
        staying.remove(main_author)
        known = [file for file in known if file.share_of(staying) >= KNOWN_SHARE]
    return leaving


def with_a_stake(files: Sequence[CodeFile], *, is_nearby: bool = False) -> list[int]:
    """Returns those with some lines or last year's commits in the files, most first. Nearby code takes far more."""
    stakes = _lines_by_author(files)
    for person in _changes_to(files).values():
        stakes[person] += _LINES_FOR_A_COMMIT
    least = 10 * _LEAST_STAKE if is_nearby else _LEAST_STAKE
    return [person for person, stake in stakes.most_common() if stake >= least]


def files_around(holding: Holding, files: Sequence[CodeFile]) -> list[CodeFile]:
    """Returns the files of the folder that the holding is in."""
    folder = holding.path.rstrip("/").rpartition("/")[0]
    return [file for file in files if file.repo == holding.repo and file.path.startswith(f"{folder}/")]


def _holdings_of(files: Sequence[CodeFile], sizes: Counter[tuple[int, str]]) -> Iterator[Holding]:
    """Groups each file with the highest folder that is nearly all such files, or leaves it by itself.

    `sizes` has the lines of each folder, counting all files and not only these.
    """
    whole_folders = _folders_filled_by(files, sizes)
    groups: dict[tuple[int, str], list[CodeFile]] = defaultdict(list)
    for file in files:
        folders = [folder for folder in _folders(file.path) if (file.repo, folder) in whole_folders]
        groups[file.repo, folders[0] if folders else file.path].append(file)
    for (repo, path), group in groups.items():
        if path.endswith("/"):
            path = _deepest_common_folder(group)
        yield Holding(repo, path, tuple(group))


def _folders_filled_by(files: Sequence[CodeFile], sizes: Counter[tuple[int, str]]) -> set[tuple[int, str]]:
    lines = _folder_sizes(files)
    counts: Counter[tuple[int, str]] = Counter()
    for file in files:
        counts.update((file.repo, folder) for folder in _folders(file.path))
    return {place for place in lines if counts[place] >= _FOLDER_FILES and lines[place] >= _FOLDER_SHARE * sizes[place]}


def _deepest_common_folder(files: Sequence[CodeFile]) -> str:
    shared = [folder for folder in _folders(files[0].path) if all(file.path.startswith(folder) for file in files)]
    return shared[-1]


def _changes_to(files: Sequence[CodeFile]) -> dict[int, int]:
    """Returns the person who made each of the last year's commits to any of the files."""
    changes: dict[int, int] = {}
    for file in files:
        changes.update(file.changes)
    return changes


def _weightiest(holdings: list[Holding]) -> list[Holding]:
    """Sorts the holdings by weight, and leaves out the very small ones."""
    return sorted((each for each in holdings if each.lines >= _LEAST_LINES), key=lambda each: (-each.weight, each.path))


def _lines_by_author(files: Sequence[CodeFile]) -> Counter[int]:
    lines: Counter[int] = Counter()
    for file in files:
        lines.update(file.authors)
    return lines


def _folder_sizes(files: Sequence[CodeFile]) -> Counter[tuple[int, str]]:
    """Returns how many lines of these files are in each folder, by repository and folder."""
    sizes: Counter[tuple[int, str]] = Counter()
    for file in files:
        for folder in _folders(file.path):
            sizes[file.repo, folder] += file.lines
    return sizes


def _folders(path: str) -> list[str]:
    """Returns the folders that a path is in, from the top, each with a slash at its end."""
    return [path[: at + 1] for at, letter in enumerate(path) if letter == "/"]

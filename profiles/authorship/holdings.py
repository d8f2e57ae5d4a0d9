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
_FOLDER_SHARE, _FOLDER_FILES = 0.8, 3
_LINES_FOR_A_COMMIT = 10
_LEAST_STAKE = 15
"""A successor has this many lines there, or commits that are worth as much."""
_LARGE_FILE, _LARGE_FILE_SHARE = 500, 0.3
"""A file of this many lines rests on its main author even if they wrote only this much of it."""


@dataclass(frozen=True, slots=True)
class CodeFile:
    repo: int
    path: str
    lines: int
    authors: Counter[int]
    """Lines by person."""
    changes: dict[int, int]
    """The person who made each of the last year's commits to it."""
    id: int = 0
    """Among the files at the tips."""

    def lines_of(self, people: Collection[int]) -> int:
        return sum(lines for person, lines in self.authors.items() if person in people)

    def share_of(self, people: Collection[int]) -> float:
        return self.lines_of(people) / max(self.lines, 1)

    @property
    def weight(self) -> float:
        """Code that is large and still changes is missed most."""
        return self.lines * math.sqrt(1 + len(self.changes))


@dataclass(frozen=True)
class Holding:
    """A file, or a folder nearly all of which is in the same hands."""

    repo: int
    path: str
    """A folder's ends in a slash."""
    files: tuple[CodeFile, ...]

    @cached_property
    def lines(self) -> int:
        return sum(file.lines for file in self.files)

    @cached_property
    def authors(self) -> Counter[int]:
        return _summed(self.files)

    @cached_property
    def changes(self) -> dict[int, int]:
        return {commit: person for file in self.files for commit, person in file.changes.items()}

    @property
    def weight(self) -> float:
        return sum(file.weight for file in self.files)


@dataclass(frozen=True, slots=True)
class Subsystem:
    """A package or a folder."""

    held: Holding
    """Its files that rest on some people, weightiest first."""
    files: Sequence[CodeFile]
    """All its files."""


def resting_on(files: Sequence[CodeFile], people: Collection[int]) -> list[Holding]:
    """What rests on any one of them, weightiest first."""
    by_person: dict[int, list[CodeFile]] = defaultdict(list)
    for file in files:
        [(person, lines)] = file.authors.most_common(1) or [(0, 0)]
        if person in people and lines >= RESTING_SHARE * file.lines:
            by_person[person].append(file)
    sizes = _folder_sizes(files)
    return _weightiest([holding for own in by_person.values() for holding in _gathered(own, sizes)])


def resting_on_all(files: Sequence[CodeFile], people: Collection[int]) -> list[Holding]:
    """Returns what rests on those people together, weightiest first."""
    theirs = [file for file in files if _rests_on(file, people)]
    return _weightiest(list(_gathered(theirs, _folder_sizes(files))))


def subsystems_of(files: Sequence[CodeFile], holdings: Sequence[Holding]) -> list[Subsystem]:
    """Groups the holdings' files by the part of the repository that they are in, weightiest first."""
    everything: dict[tuple[int, str], list[CodeFile]] = defaultdict(list)
    for file in files:
        everything[file.repo, _subsystem_of(file.path)].append(file)
    held: dict[tuple[int, str], list[CodeFile]] = defaultdict(list)
    for file in sorted((file for each in holdings for file in each.files), key=lambda file: -file.weight):
        held[file.repo, _subsystem_of(file.path)].append(file)
    found = [Subsystem(Holding(*place, tuple(own)), everything[place]) for place, own in held.items()]
    return sorted(found, key=lambda each: (-each.held.weight, each.held.path))


def _rests_on(file: CodeFile, people: Collection[int]) -> bool:
    if file.share_of(people) >= RESTING_SHARE:
        return True
    if file.lines < _LARGE_FILE or file.share_of(people) < _LARGE_FILE_SHARE:
        return False
    return file.lines_of(people) > max(
        (lines for person, lines in file.authors.items() if person not in people), default=0
    )


def _subsystem_of(path: str) -> str:
    """Returns `upstairs/` for `upstairs/src/volume.rs`, and nothing for a file at the top."""
    folders = area_of(path).split("/")
    while len(folders) > 1 and folders[-1] in CONTAINERS:
        folders.pop()
    return "/".join(folders) + "/" if folders[0] else ""


def orphaned(files: Sequence[CodeFile], gone: Collection[int]) -> list[Holding]:
    """Weightiest first."""
    lost = [file for file in files if is_orphaned(file, gone)]
    return _weightiest(list(_gathered(lost, _folder_sizes(files))))


def is_orphaned(file: CodeFile, gone: Collection[int]) -> bool:
    return file.share_of(gone) > 1 - KNOWN_SHARE


def bus_factor(files: Sequence[CodeFile], active: Collection[int]) -> list[int]:
    """The fewest people, taken greedily, without whom over half of the code that is known today would not be."""
    known = [file for file in files if file.share_of(active) >= KNOWN_SHARE]
    half, staying, leaving = sum(file.lines for file in known) / 2, set(active), []
    while known and sum(file.lines for file in known) >= half:
        lines = _summed(known)
        leaving.append(max(staying, key=lambda person: (lines[person], -person)))
        staying.remove(leaving[-1])
        known = [file for file in known if file.share_of(staying) >= KNOWN_SHARE]
    return leaving


def with_a_stake(files: Sequence[CodeFile], *, is_nearby: bool = False) -> list[int]:
    """Returns those with some lines or last year's commits in the files, most first. Nearby code takes far more."""
    commits = Counter({commit: person for file in files for commit, person in file.changes.items()}.values())
    stakes = _summed(files) + Counter({person: _LINES_FOR_A_COMMIT * count for person, count in commits.items()})
    least = 10 * _LEAST_STAKE if is_nearby else _LEAST_STAKE
    return [person for person, stake in stakes.most_common() if stake >= least]


def files_around(holding: Holding, files: Sequence[CodeFile]) -> list[CodeFile]:
    """Returns the files of the folder that the holding is in."""
    folder = holding.path.rstrip("/").rpartition("/")[0]
    return [file for file in files if file.repo == holding.repo and file.path.startswith(f"{folder}/")]


def _gathered(files: Sequence[CodeFile], sizes: Counter[tuple[int, str]]) -> Iterator[Holding]:
    """Each file goes with the highest folder that is nearly all such files, under the name that they have in common."""
    own, counts = _folder_sizes(files), Counter((file.repo, folder) for file in files for folder in _folders(file.path))
    whole = {place for place in own if counts[place] >= _FOLDER_FILES and own[place] >= _FOLDER_SHARE * sizes[place]}
    groups: dict[tuple[int, str], list[CodeFile]] = defaultdict(list)
    for file in files:
        groups[file.repo, next((f for f in _folders(file.path) if (file.repo, f) in whole), file.path)].append(file)
    for (repo, path), group in groups.items():
        shared = [folder for folder in _folders(group[0].path) if all(file.path.startswith(folder) for file in group)]
        yield Holding(repo, shared[-1] if path.endswith("/") else path, tuple(group))


def _weightiest(holdings: list[Holding]) -> list[Holding]:
    return sorted((each for each in holdings if each.lines >= _LEAST_LINES), key=lambda each: (-each.weight, each.path))


def _summed(files: Sequence[CodeFile]) -> Counter[int]:
    lines: Counter[int] = Counter()
    for file in files:
        lines.update(file.authors)
    return lines


def _folder_sizes(files: Sequence[CodeFile]) -> Counter[tuple[int, str]]:
    sizes: Counter[tuple[int, str]] = Counter()
    for file in files:
        for folder in _folders(file.path):
            sizes[file.repo, folder] += file.lines
    return sizes


def _folders(path: str) -> list[str]:
    """From the top."""
    return [path[: at + 1] for at, letter in enumerate(path) if letter == "/"]

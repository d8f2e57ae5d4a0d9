"""Finding projects by greedy cover: take the name that accounts for most work, set its items aside, and repeat."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain
from operator import countOf

from profiles.narrative.words import lexicon, plural
from profiles.projects.names import Naming, Source, in_path, in_scope, in_title, key_of, letters_of
from profiles.work.units import SHIPPED, Kind, WorkItem

_BY_PATH_ALONE = 0.45
"""How much an item counts for a name that only its paths have."""
_NAMING = (*SHIPPED, Kind.REFACTOR)
"""Upkeep may belong to a project, but never makes one: its names would be "release", "ci" and "typo"."""
_LEAST_FOR_PARTS = 12
_MANY = 40
"""Among more items than this, two that share a word are chance."""


@dataclass(frozen=True, slots=True)
class Project:
    name: str
    """Empty for a single large item, which its title names."""
    items: tuple[WorkItem, ...]
    """Heaviest first."""
    weight: float
    is_code: bool = False
    """Whether the name is an identifier, as against words."""
    is_prefix: bool = False
    """Whether it is a prefix of subjects, whose case is the team's own."""
    by_path: frozenset[str] = frozenset()
    """The hashes of the items that belong to it only by their files."""

    @property
    def commits(self) -> int:
        return sum(item.commits for item in self.items)

    @property
    def months(self) -> tuple[str, str]:
        return min(item.month for item in self.items), max(item.month for item in self.items)

    @property
    def people(self) -> list[str]:
        """In alphabetical order."""
        return sorted({item.author for item in self.items if item.author}, key=str.casefold)


@dataclass(slots=True)
class _Name:
    shares: dict[int, float]
    """By an item's index, how surely the name is its own."""
    seen: dict[Naming, int]
    """How often each, in the order in which they first came."""

    @property
    def first(self) -> Naming:
        return next(iter(self.seen))


def find_projects(items: Sequence[WorkItem], most: int, *, never: Collection[str] = ()) -> list[Project]:
    """Largest first. `items` come heaviest first. No project is called after a repository, or anything in `never`."""
    return list(_cover(tuple(items), most, tuple(never)))


@lru_cache(maxsize=64)
def _cover(items: Sequence[WorkItem], most: int, never: Sequence[str]) -> list[Project]:
    """Kept, because a follow-up, a button or a colleague's question is often about the same items."""
    banned = {key_of(part) for repo in {item.repo for item in items} for part in repo.split("/")} | set(
        map(key_of, never)
    )
    least = 3 if len(items) > _MANY else 2
    names = {key: name for key, name in _gather(items, least).items() if key not in banned}
    shipping = sum(item.kind in _NAMING for item in items) >= max(len(items) / 4, 1)
    masses = [_mass(item) if item.kind in _NAMING or not shipping else 0 for item in items]
    fitness = {key: fit for key, name in names.items() if (fit := _fitness(name, len(items)))}
    free, projects = set(range(len(items))), list[Project]()

    def score(key: str) -> float:
        own = [masses[at] * share for at, share in names[key].shares.items() if at in free and masses[at]]
        return sum(own) * fitness[key] if len(own) >= least else 0

    scores, heaviest = {key: score(key) for key in fitness}, sorted(free, key=masses.__getitem__, reverse=True)
    while len(projects) < most and free:
        # Scores only fall, so one that is still the best after being worked out again is the best.
        while (key := max(scores, key=scores.__getitem__, default="")) and scores[key] > (fresh := score(key)):
            scores[key] = fresh
        single = next(at for at in heaviest if at in free)
        if key and scores[key] > max(masses[single], 0):
            members = sorted(free.intersection(names[key].shares))
            projects.append(_project(names[key], {at: items[at] for at in members}, scores.pop(key)))
            free.difference_update(members)
        elif masses[single]:
            projects.append(Project("", (items[single],), masses[single]))
            free.remove(single)
        else:
            break
    return projects


def parts_of(project: Project, most: int) -> list[Project]:
    """The named projects inside a large one."""
    if len(project.items) < _LEAST_FOR_PARTS:
        return []
    parts = find_projects(project.items, most + 2, never=[project.name])
    sizeable = (part for part in parts if 2 < len(part.items) - len(part.by_path) < 0.8 * len(project.items))
    return unlike(sizeable, [project])[:most]


def unlike(projects: Iterable[Project], told: Iterable[Project]) -> list[Project]:
    """The named ones that are not another way to say an earlier name, as "TLS" is after "caddytls"."""
    keys, found = [letters_of(project.name) for project in told if project.name], []
    for project in projects:
        key = letters_of(project.name)
        if key and not any(key in other or key_of(key) == key_of(other) for other in keys):
            found.append(project)
            keys.append(key)
    return found


def _gather(items: Sequence[WorkItem], least: int) -> dict[str, _Name]:
    """The names that at least that many items have."""
    spelt_out = _spelt_out(items)
    namings: list[Naming] = []
    shares: dict[str, dict[int, float]] = defaultdict(dict)
    for at, item in enumerate(items):
        scopes = [spelt_out.get(each.key, each) for scope in item.scopes for each in in_scope(scope)]
        for path in item.paths:
            namings += in_path(path)
        # An author who gave a prefix has said where it belongs.
        for key, _, _ in in_path(item.paths[0]) if item.paths and not scopes else ():
            shares[key][at] = _BY_PATH_ALONE
        namings += (said := (*in_title(item.title), *scopes))
        for key, _, _ in said:
            shares[key][at] = 1
    names: dict[str, _Name] = {}
    for naming, times in Counter(namings).items():
        if len(own := shares.get(naming.key, {})) >= least:
            if naming.key not in names:
                names[naming.key] = _Name(own, {})
            names[naming.key].seen[naming] = times
    return names


def _spelt_out(items: Sequence[WorkItem]) -> dict[str, Naming]:
    """For a prefix such as `rt`, the folder that most of its items are in and that it is short for, `runtime`."""
    uses: Counter[str] = Counter()
    meanings: Counter[tuple[str, str]] = Counter()
    for item in (item for item in items if item.scopes):
        for scope in chain.from_iterable(map(in_scope, item.scopes)):
            uses[scope.key] += 1
            folders = {folder for path in item.paths[:1] for folder in path.split("/")[:-1]}
            meanings.update((scope.key, folder) for folder in sorted(folders) if _shortens(scope.written, folder))
    return {
        key: Naming(key_of(folder), folder, Source.SCOPE)
        for (key, folder), count in meanings.items()
        if 2 * count > uses[key]
    }


@lru_cache(maxsize=20_000)
def _shortens(short: str, word: str) -> bool:
    letters = iter(word.lower())
    return (
        len(short) < min(4, len(word) - 2)
        and word.isalpha()
        and word.lower().startswith(short[0].lower())
        and all(letter in letters for letter in short.lower())
    )


def _mass(item: WorkItem) -> float:
    """People remember a few large things better than many small ones."""
    return float(item.weight**1.5)


def _fitness(name: _Name, everything: int) -> float:
    """How much it looks like what a team calls something. 0 for a stray word."""
    sources = [0] * len(Source)
    for candidate, times in name.seen.items():
        sources[candidate.source] += times
    said = countOf(name.shares.values(), 1)
    placed = sources[Source.FOLDER] or sources[Source.FILE]
    if not said:
        # Nobody calls it that, and a folder that holds nearly everything tells nothing.
        return 0 if len(name.shares) > 0.6 * everything else 0.55
    if sources[Source.SCOPE] or sources[Source.PAIR]:
        # A prefix that is on most things and is no place, such as `editor` in an editor, tells nothing apart.
        catch_all = sources[Source.SCOPE] > max(0.35 * everything, _LEAST_FOR_PARTS / 2) and not sources[Source.PROPER]
        fit = 1.3 if placed else 0.2 if catch_all else 1.1
    elif sources[Source.WORD] > 2 * (sources[Source.HEAD] + sources[Source.PROPER]) and not sources[Source.FOLDER]:
        fit = 0  # It only qualifies other words, as "bound" does "text".
    elif placed or sources[Source.PROPER] * 2 > said:
        fit = 1.2 if placed else 1.1
    else:
        fit = 0.7 if sources[Source.HEAD] * 3 >= said and said > 2 else 0
    broad = not sources[Source.SCOPE] and key_of(name.first.written) in _broad_keys()
    return fit * (0.5 if broad else 1) / (1 + math.log1p(len(name.shares) / max(everything, 20)))


@cache
def _broad_keys() -> frozenset[str]:
    return frozenset(map(key_of, lexicon().broad | lexicon().general))


def _project(name: _Name, members: Mapping[int, WorkItem], weight: float) -> Project:
    items, (written, source) = tuple(members.values()), _spelling(name.seen)
    by_path = frozenset(item.sha for at, item in members.items() if name.shares[at] < 1)
    is_prefix = any(each.source is Source.SCOPE for each in name.seen)
    # Where most of it is "elbow arrows", it is not called "elbow".
    own = name.first.key
    longer = [] if is_prefix else [pair for item in items for pair, keys in _pairs(item.title) if own in keys]
    [(key, uses)] = Counter(pair.key for pair in longer).most_common(1) or [("", 0)]
    if uses >= max(0.6 * (len(items) - len(by_path)), 2):
        written, source = _spelling(Counter(pair for pair in longer if pair.key == key))
    words, last = lexicon(), written.rpartition(" ")[2]
    if not is_prefix:
        written = written.removesuffix(last) + (
            plural(last) if last in words.countable else words.activities.get(last, last)
        )
    written = " ".join(word if word in words.also_words else words.names.get(word, word) for word in written.split())
    is_code = source in (Source.FILE, Source.FOLDER) or "_" in written
    return Project(written, items, weight, is_code, is_prefix, by_path)


@lru_cache(maxsize=20_000)
def _pairs(title: str) -> list[tuple[Naming, list[str]]]:
    """Each with the keys of its two words."""
    pairs = (each for each in dict.fromkeys(in_title(title)) if each.source is Source.PAIR)
    return [(pair, [*map(key_of, pair.written.split())]) for pair in pairs]


def _spelling(seen: Mapping[Naming, int]) -> tuple[str, Source]:
    """As titles have it most often. A prefix or a path is only the machine's spelling of those words."""
    votes: Counter[str] = Counter()
    sources: dict[str, Source] = {}
    for candidate, times in seen.items():
        in_prose = candidate.source in (Source.WORD, Source.HEAD, Source.PAIR, Source.PROPER)
        votes[candidate.written] += times * (3 if in_prose else 2 if candidate.source is Source.SCOPE else 0)
        if in_prose or candidate.written not in sources or candidate.source is Source.SCOPE:
            sources[candidate.written] = candidate.source
    written = max(votes, key=votes.__getitem__)
    return written, sources[written]

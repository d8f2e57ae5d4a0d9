"""Which names the team really has for some work, and how it spells them.

A name is a folder, a prefix that is used as a place, or a phrase that the same changes have in their titles and in
their paths. A word that only recurs in titles is none.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from profiles.narrative.words import is_noun, lexicon, plural, singular
from profiles.projects.names import (
    Folder,
    Phrase,
    folders_of,
    is_any_word,
    is_short_for,
    key_of,
    keys_in_paths,
    layer_keys,
    letters_of,
    names_nothing,
    phrases_in,
    prefix_name,
    without_repo,
)
from profiles.work.units import WorkItem

_BY_FOLDER_ALONE = 0.5
"""How much an item counts for a name that only its folder has."""
_LEAST_PLACED = 0.12
"""Of the items that say a name, this share must also have it in a path."""
_LEAST_PLACED_IF_EVERYDAY = 0.3
"""The same for an everyday word, and for a prefix."""
_MANY_PLACED = 8
_SHORTEST_ENDING = 6
_MOSTLY = 0.6
_DEEPEST_FOLDER = 2
"""A folder that nobody names in a title is a heading only this near the top."""


@dataclass(frozen=True, slots=True)
class ProjectName:
    """A name in one repository, with the items that could go under it."""

    repo: str
    name: str
    words: frozenset[str]
    """The keys of its words, and of the whole."""
    is_code: bool
    is_prefix: bool
    shares: dict[int, float]
    """By an item's index, how surely the name is its own. It is 1 where its title or its prefix says the name."""
    fitness: float
    """Above 1 for a name that tells more than most, and below 1 for one that tells less."""


@dataclass(slots=True)
class _Uses:
    """The items that have one name, by their index."""

    titled: dict[int, Phrase] = field(default_factory=dict)
    prefixed: dict[int, str] = field(default_factory=dict)
    in_folder: dict[int, Folder] = field(default_factory=dict)
    placed: set[int] = field(default_factory=set)
    """Those that say it and also have it in a path."""


class _ItemNames(NamedTuple):
    """The three ways in which one item has names. Each holds them by their keys."""

    phrases: Mapping[str, Phrase]
    prefixes: Mapping[str, str]
    folders: Mapping[str, Folder]


def find_headings(items: Sequence[WorkItem], least: int) -> list[ProjectName]:
    """Returns every name that at least that many of the items share. They overlap."""
    items_in = Counter(item.repo for item in items)
    headings = []
    for (repo, key), uses in _gather(items, least).items():
        if key in layer_keys() or _is_the_whole(key, repo):
            continue
        if heading := _heading(repo, key, uses, items, least, items_in[repo]):
            headings.append(heading)
    return _joined([heading for heading in headings if not _is_half_a_name(heading, headings)])


def _is_the_whole(key: str, repo: str) -> bool:
    """Says whether it is the repository's own name or the end of it, as "tea" is of "bubbletea"."""
    owner, _, name = repo.rpartition("/")
    return key == key_of(owner) or key_of(name).endswith(key)


def _gather(items: Sequence[WorkItem], least: int) -> dict[tuple[str, str], _Uses]:
    """Returns the uses of each name that at least that many items have in one way, by its repository and its key."""
    spelt_out = _abbreviations(items)
    names = [_names_of(item, spelt_out) for item in items]
    shared = _shared_keys(items, names, least)
    uses: dict[tuple[str, str], _Uses] = defaultdict(_Uses)
    for at, (item, own) in enumerate(zip(items, names, strict=True)):
        wanted = shared[item.repo]
        for key, phrase in own.phrases.items():
            if key in wanted:
                uses[item.repo, key].titled[at] = phrase
        for key, prefix in own.prefixes.items():
            if key in wanted:
                uses[item.repo, key].prefixed[at] = prefix
        for key, folder in own.folders.items():
            if key in wanted:
                uses[item.repo, key].in_folder[at] = folder
        if said := wanted.intersection([*own.phrases, *own.prefixes]):
            for key in said & keys_in_paths((*item.paths, *item.created), item.repo.rpartition("/")[2]):
                uses[item.repo, key].placed.add(at)
    return uses


def _names_of(item: WorkItem, spelt_out: Mapping[tuple[str, str], str]) -> _ItemNames:
    repo = item.repo.rpartition("/")[2]
    prefixes = [spelt_out.get((item.repo, name), name) for name in map(prefix_name, item.scopes) if name]
    return _ItemNames(
        phrases=phrases_in(item.title, repo),
        prefixes={key_of(without_repo(name, repo)): name for name in prefixes},
        folders=folders_of(item.paths[0] if item.paths else "", repo),
    )


def _shared_keys(items: Sequence[WorkItem], names: Sequence[_ItemNames], least: int) -> dict[str, set[str]]:
    """Returns each repository's keys that enough items have in their titles, their prefixes or their folders.

    Most phrases occur only once, and are not worth a closer look.
    """
    keys: dict[tuple[str, int], list[str]] = defaultdict(list)
    for item, own in zip(items, names, strict=True):
        for way, found in enumerate(own):
            keys[item.repo, way].extend(found)
    shared: dict[str, set[str]] = defaultdict(set)
    for (repo, _), found_in_repo in keys.items():
        shared[repo].update(key for key, count in Counter(found_in_repo).items() if count >= least)
    return shared


def _abbreviations(items: Sequence[WorkItem]) -> dict[tuple[str, str], str]:
    """Returns, for a prefix such as `rt`, the folder that most of its items are in and that it is short for."""
    prefixes: Counter[tuple[str, str]] = Counter()
    meanings: Counter[tuple[str, str, str]] = Counter()
    for item in items:
        for name in filter(None, map(prefix_name, item.scopes)):
            prefixes[item.repo, name] += 1
            folders = {folder for path in item.paths[:1] for folder in path.split("/")[:-1]}
            meanings.update((item.repo, name, folder) for folder in sorted(folders) if is_short_for(name, folder))
    return {
        (repo, name): folder for (repo, name, folder), count in meanings.items() if 2 * count > prefixes[repo, name]
    }


def _heading(
    repo: str, key: str, uses: _Uses, items: Sequence[WorkItem], least: int, of_items: int
) -> ProjectName | None:
    """Returns the name with its items, or None if it is no prefix for a place, no phrase and no folder of note."""
    is_prefix = len(uses.prefixed) >= least and _is_a_place(uses, items, of_items)
    is_phrase = _is_a_phrase(uses, least)
    if not (is_prefix or is_phrase or _is_a_main_folder(uses, least)):
        return None
    name, is_code = _spelling(uses, repo.rpartition("/")[2], from_titles=is_phrase)
    # An author who gave another prefix has said where the change belongs.
    shares = {at: _BY_FOLDER_ALONE for at in uses.in_folder if not any(map(prefix_name, items[at].scopes))}
    shares |= dict.fromkeys([*uses.prefixed, *uses.placed], 1.0)
    words = next((phrase.words for phrase in uses.titled.values() if phrase.written == name), (key,))
    # An everyday word in a title may mean something else, so then the paths must agree.
    if is_phrase and not is_any_word(name):
        shares |= dict.fromkeys(uses.titled, 1.0)

    fitness = 1.0 if is_prefix or is_phrase else 0.7
    if len(words) > 1:
        fitness *= 1.25
    elif not is_prefix and is_any_word(name):
        fitness *= 0.5
    # A name that fits nearly everything tells little apart.
    fitness /= 1 + math.log1p(len(shares) / max(of_items, 20))
    return ProjectName(repo, name, frozenset({key, *words}), is_code, is_prefix, shares, fitness)


def _is_a_place(uses: _Uses, items: Sequence[WorkItem], of_items: int) -> bool:
    """Says whether a prefix stands for some files, as `tls:` does and `minor:` does not."""
    prefixed = uses.prefixed
    if len(uses.placed.intersection(prefixed)) >= _LEAST_PLACED_IF_EVERYDAY * len(prefixed):
        return True
    [(area, within)] = Counter(items[at].area for at in prefixed).most_common(1)
    in_area = sum(item.area == area for item in items)
    is_catch_all = len(prefixed) > max(0.35 * of_items, 6)
    return bool(area) and not is_catch_all and within >= _MOSTLY * max(len(prefixed), in_area / 2)


def _is_a_phrase(uses: _Uses, least: int) -> bool:
    """Says whether the words are a noun in titles, and the name of files that some of the same changes touch."""
    placed = len(uses.placed.intersection(uses.titled))
    nouns = _nouns(uses)
    if placed < 2 or len(nouns) < least or names_nothing(nouns[0].written):
        return False
    has_folder = bool(uses.placed.intersection(uses.in_folder))
    if all(map(is_any_word, nouns[0].written.split())):
        is_specific = has_folder or len(nouns[0].words) > 1 or placed >= max(_MANY_PLACED, len(uses.titled) / 2)
        return is_specific and placed >= max(least, _LEAST_PLACED_IF_EVERYDAY * len(uses.titled))
    if placed < _LEAST_PLACED * len(uses.titled):
        return False
    # One word that is only in files' names must be a term of its own, and not merely describe other words.
    is_proper = 2 * sum(not phrase.written.islower() for phrase in nouns) > len(nouns)
    stands_alone = 4 * sum(phrase.ends for phrase in nouns) >= len(nouns)
    return has_folder or len(nouns[0].words) > 1 or is_proper or stands_alone


def _nouns(uses: _Uses) -> list[Phrase]:
    """Returns the name's uses in titles in which it ends in a noun."""
    return [phrase for phrase in uses.titled.values() if is_noun(phrase.written.rpartition(" ")[2])]


def _is_a_main_folder(uses: _Uses, least: int) -> bool:
    """Says whether a folder that titles do not name is near the top, and is not the box around all the others."""
    folders = [folder for folder in uses.in_folder.values() if folder.depth <= _DEEPEST_FOLDER]
    if not folders:
        return False
    [(path, count)] = Counter(folder.path for folder in folders).most_common(1)
    folders = [folder for folder in folders if folder.path == path]
    is_box = folders[0].depth == 1 and 2 * sum(folder.is_innermost for folder in folders) < count
    return count >= least and not is_box


def _spelling(uses: _Uses, repo: str, *, from_titles: bool) -> tuple[str, bool]:
    """Returns the name as people write it most often, and whether it is an identifier."""
    nouns = _nouns(uses)
    spellings = Counter(uses.prefixed.values())
    if from_titles or len(nouns) > 1:
        spellings.update(phrase.written for phrase in nouns)
    if not spellings:
        [(path, _)] = Counter(folder.path for folder in uses.in_folder.values()).most_common(1)
        return f"{path}/", True
    spellings.update(folder.name for folder in list(uses.in_folder.values())[: spellings.total()])
    written = max(spellings, key=lambda each: spellings[each] * _readability(each, repo))
    *first, last = written.split()
    # "Work on dialogs" reads well, where "work on dialog" limps.
    if last in lexicon().nouns and not uses.prefixed:
        last = plural(last)
    return " ".join(map(_with_capitals, (*first, last))), "_" in written or "." in written


def _readability(written: str, repo: str) -> float:
    """Prefers "reverse proxy" to "reverseproxy", "TLS" to "caddytls", "IPs" to "ips" and "disks" to "Disk"."""
    readability = 1.0
    if without_repo(written, repo) != written:
        readability /= 10
    elif " " in written:
        readability *= 20
    if any(word[1:] != word[1:].lower() for word in written.split()):
        readability *= 3
    elif written.islower():
        readability *= 2
    if singular(written) != written:
        readability *= 3
    return readability


def _with_capitals(word: str) -> str:
    """Writes a well-known name as its owners do, such as "TLS" for "tls"."""
    words = lexicon()
    return word if word in words.also_words else words.names.get(word, word)


def _is_half_a_name(heading: ProjectName, headings: Sequence[ProjectName]) -> bool:
    """Says whether most of its items say a longer name, as those with "elbow" say "elbow arrows"."""
    if heading.is_prefix or heading.is_code:
        return False
    sure_items = {at for at, share in heading.shares.items() if share == 1}
    own = heading.words if len(heading.words) == 1 else heading.words - {key_of(heading.name)}
    longer = (other for other in headings if len(other.words) > len(heading.words) and own <= other.words)
    return any(len(sure_items.intersection(other.shares)) >= _MOSTLY * len(sure_items) for other in longer)


def _joined(headings: Sequence[ProjectName]) -> list[ProjectName]:
    """Puts the items of a name such as `httpcaddyfile` under the name that it ends in, where that is one too."""
    kept: list[ProjectName] = []
    for heading in sorted(headings, key=lambda each: len(each.name)):
        at = _index_of_ending(heading, kept)
        if at is None:
            kept.append(heading)
        else:
            kept[at] = replace(kept[at], shares=heading.shares | kept[at].shares)
    return kept


def _index_of_ending(heading: ProjectName, shorter: Sequence[ProjectName]) -> int | None:
    """Finds the shorter name in the same repository that a name of one word ends in."""
    if len(heading.words) != 1 or not heading.name.isalpha():
        return None
    letters = letters_of(heading.name)
    for at, other in enumerate(shorter):
        if other.repo != heading.repo:
            continue
        ending = letters_of(other.name)
        if len(ending) >= _SHORTEST_ENDING and letters.endswith(ending):
            return at
    return None

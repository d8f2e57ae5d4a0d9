"""The names that a work item could go by: its prefix, the phrases of its title, and the parts of its paths."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

import Stemmer

from profiles.history.areas import CONTAINERS
from profiles.kinds.prefix import KIND_NAMES
from profiles.narrative.words import lexicon, singular

_WORD_OR_PAUSE = re.compile(r"[^\W_]\w*(?:[.+'’-]\w+)*\+*|[,;:()/]")
_SEPARATORS = re.compile(r"[-_/ .]")
_HUMP = re.compile(r"(?<=[a-z\d])(?=[A-Z][a-z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_EXTENSION = re.compile(r"\.[a-z]{1,4}$")
_VERSION = re.compile(r"v\d.*")
_SUPPORTING = re.compile(r"\.|(?:__)?(?:docs?|examples?|tests?|scripts?|static|assets|templates|migrations)(?:__)?$")
_LONGEST = 40
_MOST_WORDS = 3
_SHORTEST_AFTER_REPO = 3


class Phrase(NamedTuple):
    """A run of words in a title."""

    written: str
    ends: bool
    """Whether no noun follows it, so that it is the thing itself and does not only describe one."""

    @property
    def words(self) -> tuple[str, ...]:
        """Returns the key of each word."""
        return tuple(key_of(part) for part in _parts(self.written))


class Folder(NamedTuple):
    name: str
    path: str
    depth: int
    """1 for the outermost of a path's telling folders."""
    is_innermost: bool


@lru_cache(maxsize=100_000)
def key_of(written: str) -> str:
    """Returns what is equal for "reverse proxy", "reverseproxy" and "ReverseProxies"."""
    # A stemmer keeps state, so threads cannot share one.
    return str(Stemmer.Stemmer("english", 0).stemWord(letters_of(written)))


def letters_of(written: str) -> str:
    """Returns the name in lower case, without its separators."""
    return _SEPARATORS.sub("", written.lower())


@lru_cache(maxsize=20_000)
def phrases_in(title: str, repo: str) -> Mapping[str, Phrase]:
    """Returns the runs of up to three words that could be a name, by their keys."""
    words = _title_words(title)
    found: dict[str, Phrase] = {}
    for start in range(len(words)):
        for end in range(start + 1, min(start + _MOST_WORDS, len(words)) + 1):
            if not _can_be_in_a_name(words[end - 1]):
                break
            written = " ".join(words[start:end])
            ends = end == len(words) or not _can_be_in_a_name(words[end])
            found.setdefault(key_of(without_repo(written, repo)), Phrase(written, ends))
    return found


@lru_cache(maxsize=5_000)
def prefix_name(scope: str) -> str:
    """Returns the name in a prefix such as `net/http`, or nothing where it tells the kind of work and not its place."""
    name = scope.rstrip("/").rpartition("/")[2] if "/" in scope and not scope[-1].isdigit() else scope
    name = _EXTENSION.sub("", name)
    if not (1 < len(name) <= _LONGEST and name[0].isalpha()) or _VERSION.fullmatch(name):
        return ""
    return "" if name.lower() in KIND_NAMES or names_nothing(name) else name


@lru_cache(maxsize=20_000)
def folders_of(path: str, repo: str) -> Mapping[str, Folder]:
    """Returns the folders of a path that say what is in them, by their keys."""
    *folders, _ = path.split("/")
    telling = []
    for at, name in enumerate(folders):
        if _SUPPORTING.match(name):
            return {}
        if name not in CONTAINERS and key_of(name) != key_of(repo):
            telling.append((name, "/".join(folders[: at + 1])))
    found = {}
    for depth, (name, whole) in enumerate(telling, 1):
        if len(name) > 1 and name[0].isalpha() and not names_nothing(name):
            found[key_of(without_repo(name, repo))] = Folder(name, whole, depth, depth == len(telling))
    return found


def keys_in_paths(paths: Iterable[str], repo: str) -> set[str]:
    """Returns the keys of the phrases that the paths' folders and files are named after."""
    keys: set[str] = set()
    for path in paths:
        *folders, file = path.split("/")
        for name in (*folders, file.strip("._").partition(".")[0]):
            keys.update(_keys_in_name(without_repo(name, repo)))
    return keys


@lru_cache(maxsize=20_000)
def _keys_in_name(name: str) -> tuple[str, ...]:
    """Returns the keys of the phrases in the name of one folder or file.

    A single word counts only at the start of a name. `InstancePage` is about instances, and is one of many pages.
    """
    parts = [part for part in _parts(name) if part not in ("test", "tests")]
    keys = []
    for start in range(len(parts)):
        shortest = 1 if start == 0 else 2
        for end in range(start + shortest, min(start + _MOST_WORDS, len(parts)) + 1):
            keys.append(key_of("".join(parts[start:end])))
    return tuple(keys)


def without_repo(name: str, repo: str) -> str:
    """Returns `tls` for `caddytls` in the repository `caddy`, so that both spellings are one name."""
    if name.lower().startswith(repo.lower()):
        rest = name[len(repo) :].lstrip("-_ ")
        # What is left of `caddyfile` is a word of any project, and so no name.
        if len(rest) >= _SHORTEST_AFTER_REPO and not is_any_word(rest):
            return rest
    return name


@lru_cache(maxsize=20_000)
def names_nothing(name: str) -> bool:
    """Says whether it is found in any repository, as `utils` and `core` are."""
    words = lexicon()
    return all(
        part in words.filler or singular(part) in words.no_names or part in words.no_names for part in _parts(name)
    )


@lru_cache(maxsize=50_000)
def is_any_word(word: str) -> bool:
    """Says whether it is an everyday word of software, which makes a name only with other evidence."""
    words = lexicon()
    lower = word.lower()
    lists = (words.general, words.broad, words.no_names, words.filler)
    return any(form in each for form in (lower, singular(lower)) for each in lists)


@lru_cache(maxsize=20_000)
def is_short_for(short: str, word: str) -> bool:
    """Says whether it is an abbreviation, as `rt` is of `runtime`."""
    if len(short) >= min(4, len(word) - 2) or not word.isalpha() or word[0].lower() != short[0].lower():
        return False
    letters = iter(word.lower())
    return all(letter in letters for letter in short.lower())


def _title_words(title: str) -> list[str]:
    """Splits a title, without the verb that opens it and without capitals that belong only to its style."""
    words = _WORD_OR_PAUSE.findall(title.replace("'s", ""))
    is_title_case = sum(word[0].isupper() for word in words) > max(2, 0.6 * len(words))
    for at, word in enumerate(words):
        if (at == 0 or is_title_case) and word.istitle() and word.isalpha():
            words[at] = word.lower()
    verb = lexicon().verbs.get(words[0].lower()) if words else None
    if verb and (verb.authoring or not verb.also_noun):
        return words[1:]
    return words


def _parts(name: str) -> Iterator[str]:
    return (part.lower() for part in _SEPARATORS.split(_HUMP.sub(" ", name)) if part)


@lru_cache(maxsize=50_000)
def _can_be_in_a_name(word: str) -> bool:
    words = lexicon()
    lower = word.lower()
    if not word[0].isalpha() or len(word) > _LONGEST or "'" in word or "’" in word or _VERSION.fullmatch(lower):
        return False
    return not any(form in each for form in (lower, singular(lower)) for each in (words.filler, words.no_parts))


@cache
def layer_keys() -> frozenset[str]:
    """Returns the keys of words such as "pages" and "components", which sort code by its form and not its subject."""
    return frozenset(map(key_of, lexicon().layers))

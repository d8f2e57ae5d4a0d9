"""The words by which a commit can be found."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

import Stemmer
from anyascii import anyascii

from profiles.messages.tickets import project_of

# One index holds all these sources, so each has a mark of its own.
SUBJECT = "s"
PATH = "p"
SKILL = "k"
LANGUAGE = "l"
TICKET = "t"
FLAG = "f"
BREAKING = f"{FLAG}breaking"
SECURITY = f"{FLAG}security"
_WORD = re.compile(r"[A-Za-z][A-Za-z0-9]*")
# A language's name stays whole, so that neither Java nor "type" finds it.
_HUMP = re.compile(r"(?:[Jj]ava|[Tt]ype|[Cc]offee)Script(?![a-z])|[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*")
FILLER = frozenset(
    "a an and are as at be by for from if in into is it its not of on or so that the this to was when with".split()  # noqa: SIM905
)
_MAX_LENGTH = 40


def stems(text: str) -> list[str]:
    """Returns the stems of the words, whole and in parts: `TokenCache` gives `tokencach`, `token` and `cach`."""
    return [stem for word in words_in(text) for stem in _word_stems(word)]


def words_in(text: str) -> list[str]:
    return _WORD.findall(text if text.isascii() else anyascii(text))


def skill_term(name: str) -> str:
    return SKILL + _squeezed(name)


def language_term(name: str) -> str:
    return LANGUAGE + _squeezed(name)


def ticket_term(key: str) -> str:
    """Returns the term for a ticket's key. The number comes first, so that A1-23 is not A12-3."""
    project = project_of(key)
    return f"{TICKET}{key[len(project) + 1 :]}{project.lower()}"


def project_term(key: str) -> str:
    """Returns the term that all the tickets of the key's project share."""
    return TICKET + project_of(key).lower()


def message_terms(tickets: Sequence[str], *, breaking: bool, security: bool) -> list[str]:
    """Returns the terms for what a commit's message and its pull request declare."""
    terms = [*map(ticket_term, tickets), *map(project_term, tickets)]
    if breaking:
        terms.append(BREAKING)
    if security:
        terms.append(SECURITY)
    return terms


def commit_terms(
    subject: str,
    paths: Iterable[str],
    skills: Iterable[str],
    languages: Iterable[str | None],
    others: Iterable[str] = (),
) -> str:
    """Returns all of a commit's terms. `others` are terms already."""
    terms = {SUBJECT + stem for stem in stems(subject)}.union(others)
    terms.update(map(skill_term, skills))
    terms.update(map(language_term, filter(None, languages)))
    terms.update(*map(_path_terms, paths))
    return " ".join(sorted(terms))


@lru_cache(maxsize=2_000)
def _squeezed(name: str) -> str:
    """Returns a name in letters and digits alone, so that `C++` is `cpp` and `C#` is `cs`."""
    return re.sub(r"[^a-z0-9]", "", anyascii(name).lower().replace("+", "p").replace("#", "s"))


@lru_cache(maxsize=20_000)
def _path_terms(path: str) -> tuple[str, ...]:
    return tuple(PATH + stem for stem in stems(re.sub(r"(?<=[^/])\.\w+$", "", path)))


@lru_cache(maxsize=100_000)
def _word_stems(word: str) -> tuple[str, ...]:
    forms = dict.fromkeys(form.lower()[:_MAX_LENGTH] for form in (word, *_HUMP.findall(word)))
    # A stemmer keeps state, so threads cannot share one.
    return tuple(Stemmer.Stemmer("english", 0).stemWords([f for f in forms if len(f) > 1 and f not in FILLER]))

"""Sorting work items into themes: by the nouns that recur in their titles, then by folder or repository."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from profiles.narrative.facts import Theme
from profiles.narrative.phrases import heaviest
from profiles.narrative.topics import known_topics, technology_names
from profiles.narrative.words import distinctive, is_ordinary, is_telling, lexicon, plural, singular
from profiles.work.units import Kind, WorkItem

_TOKEN = re.compile(r"\w+(?:[.'’+-]\w+)*|[,;:()]")
_ADJECTIVE = re.compile(r".{3,}(?:ed|ly|ble|ous|ive|less|ful|ic|al|est|lar)")
_FILE_NAME = re.compile(r"test_.*|.*\.(?:[a-z]{1,3}|json|yaml|toml|html)")
_BY_KIND = {Kind.FEATURE: "New features", Kind.FIX: "Fixes", Kind.PERFORMANCE: "Performance"}
_PLAIN_FOLDERS = frozenset({"src", "lib", "app", "pkg", "internal", "packages", "source", "main", "common", "utils"})
_IDENTIFIER = re.compile(r".*(?:_|[a-z]{3}[A-Z]).*")
_AGENT = re.compile(
    r"[a-z]{3,}(?:er|or)|engine|canvas|library|dashboard|sidebar|toolbar|gateway|cluster|database|scene|CLI|API|UI"
)
_CANDIDATES = 60


class _Token(NamedTuple):
    key: str
    """Empty if it cannot be part of a topic."""
    telling: bool
    """It can be a topic by itself."""
    closes: bool
    """The word before it ends a noun phrase."""


class _Mention(NamedTuple):
    key: str
    written: str
    head: bool
    """It ends a noun phrase here, so it is no mere adjective."""
    opens_title: bool
    after_the: bool


def by_theme(items: Sequence[WorkItem], limit: int) -> list[Theme]:
    """At most `limit` themes, main ones first. Each item is in exactly one; the last may hold the rest."""
    if limit < 1 or not items:
        return []
    ordered = heaviest(items)
    themes = recurring(ordered, limit - 1)
    rest = _left_over(ordered, themes)
    place = _repository if len({item.repo for item in ordered}) > 1 else _folder
    # Titles that say nothing would be all that some folder has to show.
    places = _grouped([item for item in rest if is_telling(item.title)], place, smallest=2)
    headings = {theme.name.lower() for theme in themes}
    themes += [theme for theme in places if theme.name.lower() not in headings][: limit - 1 - len(themes)]
    rest = _left_over(rest, themes)
    if not themes:
        themes = _grouped(rest, lambda item: _BY_KIND.get(item.kind, ""), smallest=1)[: limit - 1]
        themes.sort(key=lambda theme: list(_BY_KIND.values()).index(theme.name))
        rest = _left_over(rest, themes)
    return [*themes, Theme("Other work" if themes else "Changes", tuple(rest))] if rest else themes


def recurring(ordered: Sequence[WorkItem], limit: int) -> list[Theme]:
    """Themes named by a noun that several titles share. The items come heaviest first, and some will be in none."""
    mentions: dict[str, dict[int, _Mention]] = {}
    for at, item in enumerate(ordered):
        for mention in () if item.kind is Kind.REVERT else _mentions(item.title):
            mentions.setdefault(mention.key, {})[at] = mention
    smallest = 2 if len(ordered) < 30 else 3
    # A word of any software has to be in many titles before it says what this work was about.
    for key in lexicon().broad.intersection(mentions):
        if len(mentions[key]) < max(3, len(ordered) / 5):
            del mentions[key]
    own_names = {word for repo in {item.repo for item in ordered} for word in _name_words(repo)}
    folders = {word for area in {item.area for item in ordered} for word in _name_words(area)}
    weights = [item.weight for item in ordered]
    appeal = {
        key: strength
        for key, found in mentions.items()
        if len(found) >= smallest
        and key not in own_names
        and len({ordered[at].title for at in found}) > 1
        and (strength := _appeal(key, found, folders))
    }
    free = {key: set(mentions[key]) for key in appeal}

    def score(key: str) -> float:
        return appeal[key] * sum(map(weights.__getitem__, free[key]))

    candidates = sorted(appeal, key=score, reverse=True)[:_CANDIDATES]
    themes: list[Theme] = []
    while candidates and len(themes) < limit:
        best = max(candidates, key=score)
        members = free[best]
        topic = _as_written(list(mentions[best].values()))
        themes.append(Theme(_heading(topic.removeprefix("the ")), tuple(ordered[at] for at in sorted(members)), topic))
        candidates = [key for key in candidates if set(key.split()).isdisjoint(best.split())]
        for key in candidates:
            free[key] -= members
        candidates = [key for key in candidates if len(free[key]) >= smallest]
    return themes


def _appeal(key: str, found: dict[int, _Mention], folders: set[str]) -> float:
    """How well a recurring word names a theme: a pair of words, a name or a folder does, an adjective does not."""
    heads = sum(mention.head for mention in found.values()) / len(found)
    words, written = lexicon(), next(iter(found.values())).written
    if key not in words.broad and (key in known_topics() or f"{key}s" in known_topics()) and heads:
        return 3 if " " in key else 1.6
    if " " in key:
        return 2.2 if heads >= 0.25 and not _ADJECTIVE.fullmatch(key.partition(" ")[2]) else 0
    if _IDENTIFIER.fullmatch(written) and key not in words.names:
        return 0.9 if len(found) > 2 else 0
    named = sum(not m.written.islower() and not m.opens_title for m in found.values()) * 2 >= len(found)
    if named and not is_ordinary(written):
        return 1.4 if len(key) > 2 else 0.7
    if len(key) < 3 or _ADJECTIVE.fullmatch(key):
        return 0
    if key in words.broad:
        return 0.45
    if key in folders or key in words.countable:
        return 1.3
    return 0.6 + heads / 2 if heads >= 0.3 else 0


@lru_cache(maxsize=20_000)
def _mentions(title: str) -> tuple[_Mention, ...]:
    written = _TOKEN.findall(title)
    tokens = [*map(_token, written), _Token("", False, True)]
    if written and written[0].lower() in lexicon().verbs:
        tokens[0] = tokens[-1]
    found = []
    for at, word in enumerate(written):
        token, following = tokens[at], tokens[at + 1]
        if not token.key:
            continue
        after_the = written[at - 1] == "the"
        if token.telling:
            found.append(_Mention(token.key, word, following.closes, at == 0, after_the))
        if following.key and (token.telling or following.telling):
            pair = f"{word} {written[at + 1]}"
            if pair in title:
                found.append(_Mention(f"{token.key} {following.key}", pair, tokens[at + 2].closes, at == 0, after_the))
    return tuple(found)


@lru_cache(maxsize=50_000)
def _token(word: str) -> _Token:
    words = lexicon()
    lower = word.lower()
    key = singular(lower)
    if lower in words.empty or key in words.empty or key in words.deeds or not word[0].isalpha():
        return _Token("", False, not word[0].isdigit())
    verb = words.verbs.get(lower)
    if (
        len(word) < 2
        or len(word) > 30
        or "'" in word
        or _FILE_NAME.fullmatch(lower)
        or (verb and lower == verb.past != verb.base)
    ):
        return _Token("", False, False)
    if verb and verb.base in words.activities and lower == verb.base:
        key = verb.gerund
    return _Token(key, bool(distinctive(word)), False)


@lru_cache(maxsize=5_000)
def _name_words(name: str) -> frozenset[str]:
    return frozenset(singular(word) for word in re.split(r"[/_]", name.lower()))


def _as_written(mentions: Sequence[_Mention]) -> str:
    """The authors' own spelling, "LoRA" if some took that trouble, made able to follow "worked on"."""
    spellings: Counter[str] = Counter()
    for mention in mentions:
        careful = any(word[1:] != word[1:].lower() for word in mention.written.split())
        spellings[mention.written] += (4 if careful else 1) * (1 + mention.head) * (1 if mention.opens_title else 10)
    words = lexicon()
    parts = [
        words.names.get(part.lower())
        or technology_names().get(part.lower())
        or (part.lower() if is_ordinary(part) or _is_common(part, mentions) else part)
        for part in spellings.most_common(1)[0][0].split(" ")
    ]
    last = parts[-1]
    if last in words.activities:
        return " ".join([*parts[:-1], words.verbs[last].gerund])
    articled = sum(mention.after_the and mention.head for mention in mentions) * 3 >= len(mentions)
    if last.islower() and singular(last) == last and articled:
        return " ".join(["the", *parts])
    often_plural = sum(mention.written.endswith(f"{last}s") for mention in mentions) * 4 >= len(mentions)
    if last in words.countable or (last.islower() and often_plural and not last.endswith("ing")):
        parts[-1] = plural(last)
    elif _AGENT.fullmatch(last):
        parts.insert(0, "the")
    return " ".join(parts)


def _is_common(word: str, mentions: Sequence[_Mention]) -> bool:
    """Whether its capital is only that of a title's first word, or most authors do without it."""
    inside = [mention.written.split() for mention in mentions if not mention.opens_title]
    return word.istitle() and sum(word.lower() in each for each in inside) >= sum(word in each for each in inside)


def _heading(topic: str) -> str:
    topic = lexicon().names.get(topic, topic)
    first = topic.partition(" ")[0]
    return topic[0].upper() + topic[1:] if first.islower() and first.replace("-", "").isalpha() else topic


def _repository(item: WorkItem) -> str:
    return item.repo


def is_plain_folder(area: str, repo: str) -> bool:
    """Whether it is just where the code is, such as `src` or the project's own name."""
    name = area.rpartition("/")[2].lower()
    return not name or name in _PLAIN_FOLDERS or singular(name) in _name_words(repo)


def _folder(item: WorkItem) -> str:
    if is_plain_folder(item.area, item.repo):
        return ""
    name = item.area.rpartition("/")[2].replace("_", " ").strip()
    return {"doc": "Documentation", "docs": "Documentation", "workflows": "CI", ".github": "CI"}.get(
        name, _heading(name)
    )


def _grouped(items: Sequence[WorkItem], name_of: Callable[[WorkItem], str], smallest: int) -> list[Theme]:
    groups: dict[str, list[WorkItem]] = {}
    for item in items:
        groups.setdefault(name_of(item), []).append(item)
    themes = [Theme(name, tuple(group)) for name, group in groups.items() if name and len(group) >= smallest]
    return sorted(themes, key=lambda theme: -sum(item.weight for item in theme.items))


def _left_over(items: Sequence[WorkItem], themes: Sequence[Theme]) -> list[WorkItem]:
    taken = {id(item) for theme in themes for item in theme.items}
    return [item for item in items if id(item) not in taken]

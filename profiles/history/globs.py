"""Matching paths against lists of patterns, as `.gitattributes` and CODEOWNERS write them.

`*`, `?` and `[a-z]` match within one name of a path, and `**` matches any number of names. A backslash makes the next
character plain. A path is read once, name by name, and is compared only with the patterns that fit it so far.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Generic, TypeVar

T = TypeVar("T")

_SPECIAL = re.compile(r"[-!~*?()\[\]|{}\\]")
_WILD = re.compile(r"[*?\[\\]")
_TOKEN = re.compile(
    r"""(?P<star>\*+)
    | (?P<any>\?)
    | \[ (?=.{1,100}\]) (?P<negated>[!^]?+) (?P<members>\]?+ (?>\[:[a-z]{1,6}:\] | \\. | [^\]]){0,100}) \]
    | \\(?P<escaped>.)
    | (?P<plain>[^*?\[\\]+ | .)""",
    re.DOTALL | re.VERBOSE,
)
_MEMBER = re.compile(r"\[:(?P<named>[a-z]{1,6}):\]|\\?(?P<first>.)(?:-\\?(?P<last>.))?", re.DOTALL)
_NAMED_SETS = {
    "alnum": "a-zA-Z0-9",
    "alpha": "a-zA-Z",
    "blank": r" \t",
    "cntrl": r"\x00-\x1f\x7f",
    "digit": "0-9",
    "graph": "!-~",
    "lower": "a-z",
    "print": " -~",
    "punct": r"!-/:-@\[-`{-~",
    "space": r" \t-\r",
    "upper": "A-Z",
    "xdigit": "0-9a-fA-F",
}
_NO_RULE = -1


def anchored(pattern: str) -> str:
    """Turns a pattern as `.gitignore` would read it into one that starts at the top folder."""
    return pattern.removeprefix("/") if "/" in pattern.rstrip("/") else f"**/{pattern}"


def escaped(path: str) -> str:
    """Returns the pattern that matches only this path."""
    return _SPECIAL.sub(r"\\\g<0>", path)


class PathRules(Generic[T]):
    """Patterns, each with a value. They start at the top folder, and the last one that matches a file holds."""

    def __init__(self, rules: Iterable[tuple[str, T]]) -> None:
        self._values: list[T] = []
        patterns = {}
        for pattern, value in rules:
            if pattern and not pattern.startswith("/") and not pattern.endswith("/"):
                patterns[pattern] = len(self._values)
                self._values.append(value)
        self._top = _Step(patterns)

    def __len__(self) -> int:
        return len(self._values)

    def value_for(self, path: str) -> T | None:
        """Returns the value of the last rule that matches, or None if none does."""
        if not self._values:
            return None
        steps = {self._top}
        for name in path.split("/"):
            steps = {following for step in steps for following in step.after(name)}
        last = max((step.last_rule for step in steps), default=_NO_RULE)
        return None if last == _NO_RULE else self._values[last]


class _Step:
    """What is left of the patterns that begin alike, each with its rule's number. It is parsed on first use."""

    def __init__(self, rests: dict[str, int], *, skips_names: bool = False) -> None:
        self._rests = rests
        self._skips_names = skips_names
        self.last_rule = rests.get("", _NO_RULE)

    def after(self, name: str) -> Iterator["_Step"]:
        """Yields the steps that the next name of a path leads to."""
        plain, wild, after_stars = self._branches
        if self._skips_names:
            yield self
        if name in plain:
            yield plain[name]
        for pattern, step in wild:
            if pattern.literal in name and pattern.regex.match(name):
                yield step
        if after_stars:
            yield from after_stars.after(name)

    @cached_property
    def _branches(self) -> tuple[dict[str, "_Step"], list[tuple["_NamePattern", "_Step"]], "_Step | None"]:
        """Sorts the patterns by their next name: a plain one, one with wildcards, or `**`."""
        by_name: dict[str, dict[str, int]] = defaultdict(dict)
        for pattern, number in self._rests.items():
            if pattern:
                name, rest = _first_name(pattern)
                by_name[name][rest] = max(number, by_name[name].get(rest, _NO_RULE))
        plain, wild, after_stars = {}, [], None
        for name, rests in by_name.items():
            if name == "**":
                after_stars = _Step(rests, skips_names=True)
            elif _WILD.search(name):
                wild.append((_NamePattern(name), _Step(rests)))
            else:
                plain[name] = _Step(rests)
        return plain, wild, after_stars


def _first_name(pattern: str) -> tuple[str, str]:
    """Splits a pattern after its first name. Several `**` in a row are one, and a last one needs a name to match."""
    name, _, rest = pattern.partition("/")
    if name != "**":
        return name, rest.lstrip("/")
    start = 0
    while rest.startswith(("/", "**/"), start):
        start = rest.index("/", start) + 1
    rest = rest[start:]
    return name, "*" if rest in ("", "**") else rest


class _NamePattern:
    """A pattern for one name of a path."""

    def __init__(self, pattern: str) -> None:
        self._pattern = pattern
        self.literal = max((token["plain"] or "" for token in _TOKEN.finditer(pattern)), key=len)
        """Every name that matches holds this text, which spares compiling most patterns."""

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(_translated(self._pattern), re.DOTALL)


def _translated(pattern: str) -> str:
    """Returns the regular expression for a pattern of one name.

    What is between two stars is taken where it first fits. No later place could be better, so none is tried.
    """
    pieces: list[list[str]] = [[]]
    for token in _TOKEN.finditer(pattern):
        if token["star"]:
            pieces.append([])
        elif token["any"]:
            pieces[-1].append(".")
        elif token["members"]:
            pieces[-1].append(_translated_set(token["members"], negated=bool(token["negated"])))
        else:
            pieces[-1].append(re.escape(token["escaped"] or token["plain"]))
    first, *others = ("".join(piece) for piece in pieces)
    if not others:
        return rf"{first}\Z"
    between = "".join(f"(?>.*?{piece})" for piece in others[:-1])
    return rf"{first}{between}.*{others[-1]}\Z"


def _translated_set(members: str, *, negated: bool) -> str:
    ranges = ""
    for member in _MEMBER.finditer(members):
        if member["named"]:
            ranges += _NAMED_SETS.get(member["named"], "")
        elif not member["last"]:
            ranges += re.escape(member["first"])
        elif member["first"] <= member["last"]:
            ranges += f"{re.escape(member['first'])}-{re.escape(member['last'])}"
    if not ranges:
        return "." if negated else "(?!)"
    return f"[^{ranges}]" if negated else f"[{ranges}]"

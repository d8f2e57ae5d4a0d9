"""Telling the lines that people wrote from those that tools did."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property, lru_cache

from profiles.history.files import language_named
from profiles.history.globs import PathRules, anchored, escaped


class Rule(StrEnum):
    """Why lines are counted apart. The values are shown to users."""

    LOCK = "lock files"
    GENERATED = "generated files"
    VENDORED = "vendored code"
    SUBMODULE = "submodule pointers"
    POINTER = "Git LFS pointers"
    DATA = "word lists and tables"
    NOTEBOOK = "notebook output"
    LINE_ENDINGS = "changes of line endings"
    SUBTREE = "squashed subtrees"
    ATTRIBUTES = "files marked in .gitattributes"
    SETTING = "files matched by BYLINES_EXCLUDE"
    IGNORED_REVISION = "commits in .git-blame-ignore-revs"


_LOCK = re.compile(
    r"(?:^|/)(?:[^/]+\.(?:lock|lockb|lockfile|lock\.hcl|lock\.json)|(?:package|pnpm|conda)-lock\.(?:json|ya?ml)"
    r"|npm-shrinkwrap\.json|go(?:\.work)?\.sum|Package\.resolved|pylock(?:\.[^/]+)?\.toml)$"
)
_GENERATED = re.compile(
    r"(?:[.-]min\.(?:js|mjs|css)|\.(?:js|mjs|css)\.map|\.bundle\.js|_pb2(?:_grpc)?\.pyi?|_pb\.(?:js|rb|d\.ts)"
    r"|\.pb(?:\.gw)?\.(?:go|cc|h|swift|dart)|\.(?:g|freezed)\.dart|\.[dD]esigner\.(?:cs|vb)|\.g\.cs"
    r"|[._](?:generated|gen)\.(?:go|ts|js)|\.generated\.\w+|\.snap|\.pbxproj)$"
    r"|(?:^|/)(?:__generated__/|__snapshots__/|zz_generated|_generated_[^/]*$|\.pnp\.c?js$|(?:gradlew|mvnw)(?:\.\w+)?$)"
    r"|^dist/"
)
_VENDORED = re.compile(
    r"(?:^|/)(?:_?vendor(?:ed)?|node_modules|bower_components|third[-_]?party|3rd[-_]?party|site-packages"
    r"|Pods|Carthage|Godeps/_workspace|\.yarn/(?:releases|plugins|sdks|cache))/"
)
_ATTRIBUTE = re.compile(r"([-!]?)linguist-(generated|vendored|language)(?:=(\S{1,100}))?")
_PATTERN = re.compile(r'\s*(?:"([^"]+)"|([^#\s]\S*))\s(.*)')
_MAX_CACHED = 100_000

_Attributes = list[tuple[str, str, str]]


@dataclass(frozen=True, slots=True)
class Marking:
    """One line's worth of `.gitattributes`."""

    pattern: str
    attribute: str
    value: bool | str | None


@dataclass
class Exclusions:
    """The rules by which one repository's lines are counted apart."""

    patterns: tuple[str, ...] = ()
    """From the setting; a leading ! counts a path that other rules would leave out."""
    markings: tuple[Marking, ...] = ()
    revisions: tuple[str, ...] = ()
    languages: tuple[Marking, ...] = ()
    _known: dict[str, Rule | None] = field(default_factory=dict, repr=False, compare=False)

    def rule_for(self, path: str) -> Rule | None:
        """Returns the rule that leaves the file out, or None if its path does not."""
        if path not in self._known:
            if len(self._known) > _MAX_CACHED:
                self._known.clear()
            self._known[path] = self._decide(path)
        return self._known[path]

    def insists_on(self, path: str, attribute: str) -> bool:
        """Says whether the setting, or unsetting `linguist-ATTRIBUTE`, declares that people wrote the file."""
        return self._setting(path).startswith("!") or self._marked(path, attribute) is False

    def declared_language(self, path: str) -> str | None:
        value = self._marked(path, "language")
        return value if isinstance(value, str) else None

    @cached_property
    def _setting_rules(self) -> PathRules[str]:
        rules = []
        for pattern in self.patterns:
            rooted = anchored(pattern.removeprefix("!").rstrip("/"))
            rules += [(rooted, pattern), (f"{rooted}/**", pattern)]
        return PathRules(rules)

    @cached_property
    def _attribute_rules(self) -> dict[str, PathRules[bool | str | None]]:
        marks = (*self.markings, *self.languages)
        return {
            attribute: PathRules((mark.pattern, mark.value) for mark in marks if mark.attribute == attribute)
            for attribute in ("generated", "vendored", "language")
        }

    def _setting(self, path: str) -> str:
        """Returns the last pattern of the setting that matches the path, or nothing."""
        return self._setting_rules.value_for(path) or ""

    def _marked(self, path: str, attribute: str) -> bool | str | None:
        return self._attribute_rules[attribute].value_for(path)

    def _decide(self, path: str) -> Rule | None:
        if pattern := self._setting(path):
            return None if pattern.startswith("!") else Rule.SETTING
        generated = self._marked(path, "generated")
        vendored = self._marked(path, "vendored")
        if generated or vendored:
            return Rule.ATTRIBUTES
        if generated is None and (rule := _made_by_tool(path)):
            return rule
        return Rule.VENDORED if vendored is None and _is_vendored(path) else None


@lru_cache(maxsize=20_000)
def _made_by_tool(path: str) -> Rule | None:
    if _LOCK.search(path):
        return Rule.LOCK
    if _GENERATED.search(path):
        return Rule.GENERATED
    return None


@lru_cache(maxsize=20_000)
def _is_vendored(path: str) -> bool:
    return _VENDORED.search(path) is not None


def exclusions_from(rule_files: Mapping[str, str], patterns: Sequence[str]) -> Exclusions:
    """Returns a repository's rules, from its own files and the patterns of the setting.

    `rule_files` has the text of each `.gitattributes` and of `.git-blame-ignore-revs`, by path.
    """
    markings, languages = [], []
    macros: dict[str, _Attributes] = {}
    # Later lines and deeper files win, as in git.
    for path in sorted((path for path in rule_files if path.endswith(".gitattributes")), key=len):
        folder = escaped(path.removesuffix(".gitattributes"))
        for line in filter(None, map(_PATTERN.match, rule_files[path].splitlines())):
            pattern = line[1] or line[2]
            if pattern.startswith("[attr]"):
                macros[pattern.removeprefix("[attr]")] = _attributes_in(line[3], {})
                continue
            glob = folder + anchored(pattern)
            for sign, attribute, value in _attributes_in(line[3], macros):
                if attribute == "language":
                    named = language_named(value) if value and not sign else None
                    languages.append(Marking(glob, attribute, named))
                else:
                    markings.append(Marking(glob, attribute, _is_set(sign, value)))
    listed = rule_files.get(".git-blame-ignore-revs", "").lower()
    revisions = re.findall(r"^[^\S\n]*([0-9a-f]{7,64})\b", listed, re.MULTILINE)
    return Exclusions(tuple(patterns), tuple(markings), tuple(sorted(revisions)), tuple(languages))


def _is_set(sign: str, value: str) -> bool | None:
    """Says whether an attribute is set or unset. After a `!` it is neither."""
    if sign == "!":
        return None
    return sign != "-" and value != "false"


def _attributes_in(text: str, macros: Mapping[str, _Attributes]) -> _Attributes:
    """Returns the sign, the name and the value of each of Linguist's attributes. The last mention holds."""
    last_of_each = {}
    for word in text.split():
        attributes = macros[word] if word in macros else _ATTRIBUTE.findall(word)
        for sign, name, value in attributes:
            last_of_each[name] = (sign, name, value)
    return list(last_of_each.values())

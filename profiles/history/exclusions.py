"""Telling the lines that people wrote from those that tools did."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache

from wcmatch import glob

from profiles.history.files import language_named


class Rule(StrEnum):
    """Why lines are counted apart. The values are shown to users."""

    LOCK = "lock files"
    GENERATED = "generated files"
    VENDORED = "vendored code"
    SUBMODULE = "submodule pointers"
    POINTER = "Git LFS pointers"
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
_ATTRIBUTE = re.compile(r"([-!]?)linguist-(generated|vendored|language)(?:=(\S+))?")
_PATTERN = re.compile(r'\s*(?:"([^"]+)"|([^#\s]\S*))\s(.*)')
_MAX_CACHED = 100_000


@dataclass(frozen=True, slots=True)
class Marking:
    """One line's worth of `.gitattributes`."""

    pattern: str
    attribute: str
    value: bool | str | None


@dataclass
class Exclusions:
    patterns: tuple[str, ...] = ()
    """From the setting; a leading ! counts a path that other rules would leave out."""
    markings: tuple[Marking, ...] = ()
    revisions: tuple[str, ...] = ()
    languages: tuple[Marking, ...] = ()
    _known: dict[str, Rule | None] = field(default_factory=dict, repr=False, compare=False)

    def rule_for(self, path: str) -> Rule | None:
        if path not in self._known:
            if len(self._known) > _MAX_CACHED:
                self._known.clear()
            self._known[path] = self._decide(path)
        return self._known[path]

    def insists_on(self, path: str, attribute: str) -> bool:
        """Whether the setting, or unsetting `linguist-ATTRIBUTE`, says that people wrote the file."""
        return self._setting(path).startswith("!") or self._marked(path).get(attribute) is False

    def declared_language(self, path: str) -> str | None:
        value = next((mark.value for mark in reversed(self.languages) if matches(mark.pattern, path)), None)
        return value if isinstance(value, str) else None

    def _setting(self, path: str) -> str:
        for pattern in reversed(self.patterns):
            rooted = anchored(pattern.removeprefix("!").rstrip("/"))
            if matches(rooted, path) or matches(f"{rooted}/**", path):
                return pattern
        return ""

    def _marked(self, path: str) -> dict[str, bool | str | None]:
        return {mark.attribute: mark.value for mark in self.markings if matches(mark.pattern, path)}

    def _decide(self, path: str) -> Rule | None:
        if pattern := self._setting(path):
            return None if pattern.startswith("!") else Rule.SETTING
        marked = self._marked(path)
        if any(marked.values()):
            return Rule.ATTRIBUTES
        if marked.get("generated") is None and (rule := _made_by_tool(path)):
            return rule
        return Rule.VENDORED if marked.get("vendored") is None and _is_vendored(path) else None


@lru_cache(maxsize=20_000)
def _made_by_tool(path: str) -> Rule | None:
    return Rule.LOCK if _LOCK.search(path) else Rule.GENERATED if _GENERATED.search(path) else None


@lru_cache(maxsize=20_000)
def _is_vendored(path: str) -> bool:
    return _VENDORED.search(path) is not None


def exclusions_from(rule_files: Mapping[str, str], patterns: Sequence[str]) -> Exclusions:
    """`rule_files` holds the text of each `.gitattributes` and of `.git-blame-ignore-revs`, by path."""
    markings, languages = [], []
    macros: dict[str, str] = {}
    # Later lines and deeper files win, as in git.
    for path in sorted((path for path in rule_files if path.endswith(".gitattributes")), key=len):
        folder = glob.escape(path.removesuffix(".gitattributes"), unix=True)
        for line in filter(None, map(_PATTERN.match, rule_files[path].splitlines())):
            pattern = line[1] or line[2]
            if pattern.startswith("[attr]"):
                macros[pattern.removeprefix("[attr]")] = line[3]
                continue
            attributes = " ".join(macros.get(word, word) for word in line[3].split())
            for sign, attribute, value in _ATTRIBUTE.findall(attributes):
                if attribute == "language":
                    named = language_named(value) if value and not sign else None
                    languages.append(Marking(folder + anchored(pattern), attribute, named))
                else:
                    state = None if sign == "!" else sign != "-" and value != "false"
                    markings.append(Marking(folder + anchored(pattern), attribute, state))
    listed = rule_files.get(".git-blame-ignore-revs", "").lower()
    revisions = re.findall(r"^\s*([0-9a-f]{7,64})\b", listed, re.MULTILINE)
    return Exclusions(tuple(patterns), tuple(markings), tuple(sorted(revisions)), tuple(languages))


def anchored(pattern: str) -> str:
    """A pattern as `.gitignore` would read it, as a glob from the top."""
    return pattern.removeprefix("/") if "/" in pattern.rstrip("/") else f"**/{pattern}"


def matches(pattern: str, path: str) -> bool:
    return not pattern.endswith("/") and _compile(pattern).match(path) is not None


@lru_cache(maxsize=10_000)
def _compile(pattern: str) -> re.Pattern[str]:
    return re.compile("|".join(glob.translate(pattern, flags=glob.G | glob.D | glob.FORCEUNIX)[0]) or "(?!)")

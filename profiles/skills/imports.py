"""The modules that a diff starts to import or to depend on.

Every pattern starts with a literal, which lets the regex engine skip most of a diff.
"""

import re
from functools import cache
from typing import NamedTuple

from profiles.history.files import language_of


class Ecosystem(NamedTuple):
    """How a family of languages writes its imports and lists its dependencies."""

    languages: tuple[str, ...]
    import_line: bytes
    """A pattern for an import, from after the diff's + or -. Its groups, joined, are the module."""
    manifests: str = ""
    """A pattern for the lower-case names of dependency files. Nobody chose what is in a lock file, so none is one."""
    dependency_line: bytes = b""


ECOSYSTEMS = {
    "python": Ecosystem(
        ("Python", "Cython", "Jupyter Notebook"),
        rb' *+"?(?:import ([\w.]++)(?! (?!as |\s*#))|from ([\w.]++) import (\w*))',
        r"(?>.*?requirements).*\.(?:txt|in)|pyproject\.toml|setup\.(?:py|cfg)|pipfile",
        rb"""[ \t"']*+([A-Za-z][\w.-]*+)(?= ?[\[<>=~!;@"']|\r?\n|$)""",
    ),
    "js": Ecosystem(
        ("JavaScript", "TypeScript", "Vue", "Svelte", "Astro"),
        rb"""[ \t]*+(?:import |(?:import|export|\})[^\n'"]{0,200} from |(?:const|let|var) [^\n'"]{0,200}require\()"""
        rb"""['"](?:node:)?([^'"\n]+)""",
        r"package\.json",
        rb'[ \t]*+"([^"\n]+)": *"[\^~>\d]',
    ),
    "go": Ecosystem(
        ("Go",),
        rb'(?:import |\t)(?!return )(?:[\w.]++ )?"([\w./-]++)"(?=\r?\n|$| //)',
        r"go\.mod",
        rb"(?:require |\t)(\S++) v\S++(?! // indirect)",
    ),
    "rust": Ecosystem(
        ("Rust",), rb" *+(?:pub )?(?:use|extern crate) ([\w:]+)", r"cargo\.toml", rb"([\w-]++)(?:\.workspace)? *="
    ),
    "jvm": Ecosystem(
        ("Java", "Kotlin", "Scala", "Groovy"),
        rb"import (?:static )?([\w.]+)",
        r"pom\.xml|build\.gradle(?:\.kts)?|libs\.versions\.toml",
        rb"""(?:[ \t]*+<groupId>([\w.-]+)|[^\n'"]*+['"]([\w.-]++:[\w.-]+))""",
    ),
    "c": Ecosystem(("C", "C++", "CUDA", "Objective-C"), rb' *+# *(?:include|import) *[<"]([\w./+-]+)'),
    "dotnet": Ecosystem(
        ("C#", "F#"),
        rb"(?:global )?(?:using|open) (?:static )?([\w.]+)",
        r".*\.[cf]sproj|directory\.packages\.props",
        rb'[ \t]*+<Package\w+ Include="([\w.]+)',
    ),
    "ruby": Ecosystem(
        ("Ruby",),
        rb""" *+require[ (]['"]([\w/-]+)""",
        r"gemfile|.*\.gemspec",
        rb""" *+(?:gem|\w+\.add_\w*dependency)[ (]['"]([\w-]+)""",
    ),
    "swift": Ecosystem(("Swift",), rb"(?:@testable )?import (\w+)"),
    "dart": Ecosystem(("Dart",), rb"""import ['"]package:([\w/]+)""", r"pubspec\.yaml", rb"  (\w+):"),
    "php": Ecosystem(("PHP",), rb"use \\?([\w\\]+)", r"composer\.json", rb' *+"([\w-]+/[\w-]+)":'),
}

_OF_LANGUAGE = {language: name for name, ecosystem in ECOSYSTEMS.items() for language in ecosystem.languages}
_MANIFEST = re.compile("|".join(f"(?P<{name}>{e.manifests})" for name, e in ECOSYSTEMS.items() if e.manifests))
_SEPARATOR = re.compile(r"[./:\\]+")


class Reader(NamedTuple):
    """How to read the modules out of one file's diff."""

    ecosystem: str
    is_manifest: bool
    added: re.Pattern[bytes]
    deleted: re.Pattern[bytes]


def reader_for(path: str) -> Reader | None:
    """Returns the reader for a dependency file or a source file, or None if its ecosystem is not known."""
    manifest = _MANIFEST.fullmatch(path.rpartition("/")[2].lower())
    if manifest and manifest.lastgroup:
        return _reader(manifest.lastgroup, is_manifest=True)
    ecosystem = _OF_LANGUAGE.get(language_of(path) or "")
    return _reader(ecosystem, is_manifest=False) if ecosystem else None


@cache
def _reader(name: str, is_manifest: bool) -> Reader:
    line = ECOSYSTEMS[name].dependency_line if is_manifest else ECOSYSTEMS[name].import_line
    return Reader(name, is_manifest, re.compile(rb"\n\+" + line), re.compile(rb"\n-" + line))


def modules_in(pattern: re.Pattern[bytes], diff: bytes) -> set[bytes]:
    """Returns the modules on the lines that one of a reader's patterns matches."""
    modules = set()
    for found in pattern.findall(diff):
        if isinstance(found, bytes):
            modules.add(found)
        else:  # The pattern has several groups.
            modules.add(b".".join(group for group in found if group))
    return modules


def module_parts(module: str) -> tuple[str, ...]:
    """Splits a module's name into parts that are the same in an import, a dependency file and the vocabulary."""
    return tuple(_SEPARATOR.split(module.lower().replace("-", "_")))
